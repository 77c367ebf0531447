package matrix

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Principal returns the first k principal axes of a centred matrix, as rows, and the variance along
// each. k is at most the width. An axis along which nothing varies is zeros.
//
// It iterates on a few more than k axes, so its cost grows with the width and not with its cube.
func (m Matrix) Principal(k int) (axes Matrix, variances []float64) {
	const spare, rounds = 16, 24
	rng := rand.New(rand.NewPCG(1, 1))
	basis := New(min(k+spare, m.Width), m.Width)
	for i := range basis.Data {
		basis.Data[i] = float32(rng.NormFloat64())
	}
	for range rounds {
		basis = m.Times(basis.Transposed()).Cross(m)
		basis.orthonormalise()
	}
	scores := m.Times(basis.Transposed())
	within, variances := scores.Cross(scores).Eigen()
	axes, variances = within.Slice(0, k).Times(basis), variances[:k]
	floats.Scale(1/float64(m.Rows), variances)
	for i := range k {
		axis := axes.Row(i)
		sign := float32(math.Copysign(1, float64(slices.Max(axis)+slices.Min(axis))))
		if variances[i] <= 1e-9*variances[0] {
			sign, variances[i] = 0, 0
		}
		for c := range axis {
			axis[c] *= sign
		}
	}
	return axes, variances
}

// orthonormalise applies Gram-Schmidt to the rows. One that adds no direction becomes zeros.
func (m Matrix) orthonormalise() {
	var done [][]float64
	for i := range m.Rows {
		row := Convert[float64](m.Row(i))
		before := floats.Norm(row, 2)
		for _, other := range done {
			floats.AddScaled(row, -floats.Dot(row, other), other)
		}
		if norm := floats.Norm(row, 2); norm > 1e-7*before {
			floats.Scale(1/norm, row)
			done = append(done, row)
		} else {
			clear(row)
		}
		copy(m.Row(i), Convert[float32](row))
	}
}

// Eigen returns the eigenvectors of a finite, symmetric matrix as rows, and their values, largest first.
func (m Matrix) Eigen() (vectors Matrix, values []float64) {
	var eigen mat.EigenSym
	var columns mat.Dense
	eigen.Factorize(mat.NewSymDense(m.Width, Convert[float64](m.Data)), true)
	eigen.VectorsTo(&columns)
	order := slice.Indices(m.Width)
	slices.Reverse(order)
	return Matrix{m.Width, m.Width, Convert[float32](columns.RawMatrix().Data)}.Transposed().Take(order), slice.Pick(eigen.Values(nil), order)
}

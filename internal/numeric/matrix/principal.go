package matrix

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// spareAxes are iterated beside those that are wanted, which makes the last wanted ones settle sooner.
	spareAxes = 16
	// powerRounds is fixed, so that the cost is known and the result repeats. The tests hold it to the SVD.
	powerRounds = 24
	// negligibleVariance is the share of the first axis's variance below which an axis holds only rounding.
	negligibleVariance = 1e-9
	// negligibleLength is the share of a row's length that float32 can no longer tell from nothing.
	negligibleLength = 1e-7
)

// Principal returns the first k principal axes of a centred matrix, as rows, and the variance along
// each. k is at most the width. An axis along which nothing varies is zeros.
//
// It iterates on a few more than k axes, so its cost grows with the width and not with its cube.
func (m Matrix) Principal(k int) (axes Matrix, variances []float64) {
	basis := m.leadingSubspace(min(k+spareAxes, m.Width))
	scores := m.Times(basis.Transposed())
	rotation, sumsOfSquares := scores.Cross(scores).Eigen()
	axes = rotation.Slice(0, k).Times(basis)
	variances = sumsOfSquares[:k]
	floats.Scale(1/float64(m.Rows), variances)

	for i := range k {
		axis := axes.Row(i)
		// An axis could point either way, so its largest element is made positive.
		sign := float32(math.Copysign(1, float64(slices.Max(axis)+slices.Min(axis))))
		if variances[i] <= negligibleVariance*variances[0] {
			sign = 0
			variances[i] = 0
		}
		for c := range axis {
			axis[c] *= sign
		}
	}
	return axes, variances
}

// leadingSubspace returns orthonormal rows that span the first n principal axes, by power iteration.
func (m Matrix) leadingSubspace(n int) Matrix {
	rng := rand.New(rand.NewPCG(1, 1))
	basis := New(n, m.Width)
	for i := range basis.Data {
		basis.Data[i] = float32(rng.NormFloat64())
	}
	for range powerRounds {
		scores := m.Times(basis.Transposed())
		basis = scores.Cross(m)
		basis.orthonormalise()
	}
	return basis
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
		if norm := floats.Norm(row, 2); norm > negligibleLength*before {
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
	inColumns := Matrix{Rows: m.Width, Width: m.Width, Data: Convert[float32](columns.RawMatrix().Data)}

	largestFirst := slice.Indices(m.Width)
	slices.Reverse(largestFirst)
	vectors = inColumns.Transposed().Take(largestFirst)
	values = slice.Pick(eigen.Values(nil), largestFirst)
	return vectors, values
}

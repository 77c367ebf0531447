package cholesky_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/numeric/cholesky"
)

func TestTheFactorAgreesWithGonumAtRaggedSizes(t *testing.T) {
	for _, n := range []int{1, 2, 7, 32, 33, 71, 104} {
		rng := rand.New(rand.NewPCG(uint64(n), 0))
		draws := mat.NewDense(n, n+3, nil)
		draws.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, draws)
		var matrix, inverse mat.SymDense
		matrix.SymOuterK(1, draws)
		var oracle mat.Cholesky
		if !oracle.Factorize(&matrix) || oracle.InverseTo(&inverse) != nil {
			t.Fatal("the matrix is singular")
		}
		check := func(what string, got, want float64) {
			t.Helper()
			if isNear := math.Abs(got-want) < 1e-8; !isNear {
				t.Fatalf("%d rows, %s: got %g, want %g", n, what, got, want)
			}
		}

		f := cholesky.New(n)
		if !f.Set(matrix.At) {
			t.Fatalf("%d rows: the matrix was refused", n)
		}
		check("determinant", f.LogDeterminant(), oracle.LogDet())
		visits := 0
		f.InverseRoot().Products(func(row, earlier int, product float64) {
			visits++
			check("inverse", product, inverse.At(row, earlier))
		})
		check("visits", float64(visits), float64(n*(n+1)/2))
		v := mat.NewVecDense(n, mat.Col(nil, 0, draws))
		white := f.Whitened([][]float64{v.RawVector().Data})[0]
		check("whitened length", floats.Dot(white, white), mat.Inner(v, &inverse, v))
	}
}

func TestAMatrixThatIsNotPositiveDefiniteIsRefused(t *testing.T) {
	if cholesky.New(3).Set(func(_, _ int) float64 { return 1 }) {
		t.Error("a matrix of ones was factored")
	}
}

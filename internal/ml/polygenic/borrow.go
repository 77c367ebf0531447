package polygenic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// borrow returns the weights of the traits' scores for one trait, whose values are y. Its own score gets the slope
// that calibrates it. The scores that are most like that then explain what is left.
func borrow(scores [][]float64, trait int, y []float64) []float64 {
	// leastSlope keeps a trait's predictions in the order of its own score, however little that explains.
	const leastSlope = 0.05
	weights := make([]float64, len(scores))
	known := stats.Known(y)
	if len(known) == 0 {
		return weights
	}
	scores = slice.Map(scores, func(score []float64) []float64 { return slice.Pick(score, known) })
	own := scores[trait]
	residual := slice.Pick(y, known)

	slope := (1 + floats.Dot(own, residual)) / (1 + floats.Dot(own, own))
	weights[trait] = max(leastSlope, slope)
	if len(scores) == 1 {
		return weights
	}
	floats.AddScaled(residual, -weights[trait], own)

	lenders := mostAlike(scores, own)
	loans := ridgeRegression(slice.Pick(scores, lenders), residual)
	for k, lender := range lenders {
		weights[lender] += loans.AtVec(k)
	}
	return weights
}

// mostAlike returns the traits whose scores lie most nearly along one score, in either direction.
func mostAlike(scores [][]float64, own []float64) []int {
	// mostLenders keeps the work for a study of many traits from growing with their cube.
	const mostLenders = 64
	unlikeness := slice.Map(scores, func(score []float64) float64 {
		return -math.Abs(floats.Dot(score, own)) / (1 + floats.Norm(score, 2))
	})
	order := make([]int, len(scores))
	floats.ArgsortStable(unlikeness, order)
	return order[:min(len(order), mostLenders)]
}

// ridgeRegression returns the weights with which some rows explain y. Its penalty falls as the noise in y does.
func ridgeRegression(rows [][]float64, y []float64) *mat.VecDense {
	const penaltyPerVariance = 150
	penalty := penaltyPerVariance * floats.Dot(y, y) / float64(len(y))
	x := mat.NewDense(len(rows), len(y), slices.Concat(rows...))

	var gram mat.SymDense
	gram.SymOuterK(1, x)
	for k := range rows {
		gram.SetSym(k, k, gram.At(k, k)+1+penalty)
	}
	var products mat.VecDense
	products.MulVec(x, mat.NewVecDense(len(y), y))

	var factors mat.Cholesky
	factors.Factorize(&gram)
	var weights mat.VecDense
	_ = factors.SolveVecTo(&weights, &products) // the penalty keeps it well conditioned
	return &weights
}

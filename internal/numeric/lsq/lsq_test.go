package lsq

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var inf = math.Inf(1)

func line(upperSlope float64) Problem {
	y := []float64{1, 3, 2, 5, 4}
	return Problem{N: len(y), Lower: []float64{-inf, -inf}, Upper: []float64{inf, upperSlope}, Residuals: func(dst, p []float64) {
		for x := range y {
			dst[x] = p[0] + p[1]*float64(x) - y[x]
		}
	}}
}

func TestALineHasItsTextbookErrors(t *testing.T) {
	got := line(inf).Solve([]float64{0, 0})
	const variance = 3.6 / 3
	if !got.Converged || !floats.EqualApprox(got.Params, []float64{1.4, 0.8}, 1e-6) || !floats.EqualApprox(got.SE, []float64{math.Sqrt(variance * 0.6), math.Sqrt(variance / 10)}, 1e-6) {
		t.Errorf("got %+v", got)
	}
}

func TestABoundHoldsOneParameterAndFreesTheOther(t *testing.T) {
	if got := line(0.5).Solve([]float64{0, 0}); !floats.EqualApprox(got.Params, []float64{2, 0.5}, 1e-6) || !math.IsNaN(got.SE[1]) {
		t.Errorf("got %+v", got)
	}
}

func TestRosenbrocksValley(t *testing.T) {
	p := Problem{N: 2, Lower: []float64{-inf, -inf}, Upper: []float64{inf, inf}, Residuals: func(dst, p []float64) {
		dst[0], dst[1] = 10*(p[1]-p[0]*p[0]), 1-p[0]
	}}
	if got := p.Solve([]float64{-1.2, 1}); !got.Converged || !floats.EqualApprox(got.Params, []float64{1, 1}, 1e-6) {
		t.Errorf("got %+v", got)
	}
}

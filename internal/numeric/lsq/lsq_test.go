package lsq

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var inf = math.Inf(1)

// line asks for the intercept and the slope through five points.
func line(upperSlope float64) Problem {
	y := []float64{1, 3, 2, 5, 4}
	return Problem{
		N:     len(y),
		Lower: []float64{-inf, -inf},
		Upper: []float64{inf, upperSlope},
		Residuals: func(dst, p []float64) {
			for x := range y {
				dst[x] = p[0] + p[1]*float64(x) - y[x]
			}
		},
	}
}

func near(got []float64, want ...float64) bool { return floats.EqualApprox(got, want, 1e-6) }

func TestALineHasItsTextbookErrors(t *testing.T) {
	got := line(inf).Solve([]float64{0, 0})
	if !got.Converged || !near(got.Params, 1.4, 0.8) {
		t.Errorf("got %+v", got)
	}
	const variance = 3.6 / 3 // the RSS over the degrees of freedom
	if !near(got.SE, math.Sqrt(variance*0.6), math.Sqrt(variance/10)) {
		t.Errorf("got the standard errors %v", got.SE)
	}
}

func TestABoundHoldsOneParameterAndFreesTheOther(t *testing.T) {
	got := line(0.5).Solve([]float64{0, 0})
	if !near(got.Params, 2, 0.5) || !math.IsNaN(got.SE[1]) {
		t.Errorf("got %+v", got)
	}
}

func TestRosenbrocksValley(t *testing.T) {
	valley := Problem{
		N:     2,
		Lower: []float64{-inf, -inf},
		Upper: []float64{inf, inf},
		Residuals: func(dst, p []float64) {
			dst[0] = 10 * (p[1] - p[0]*p[0])
			dst[1] = 1 - p[0]
		},
	}
	got := valley.Solve([]float64{-1.2, 1})
	if !got.Converged || !near(got.Params, 1, 1) {
		t.Errorf("got %+v", got)
	}
}

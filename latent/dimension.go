package latent

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

// DimensionFit describes the held-out error, as a share of the variance between curves, as
// Floor + Excess · exp(-Rate · dimension).
type DimensionFit struct {
	Floor, Excess, Rate float64
	// Enough is E*: the least dimension whose fitted error is within EnoughWithin of the Floor. It is zero
	// if that lies beyond the longest that was tried.
	Enough int
}

// EnoughWithin is the share of the variance between curves that further dimensions may still explain.
const EnoughWithin = 0.01

// At returns the fitted error.
func (f DimensionFit) At(dim float64) float64 { return f.Floor + f.Excess*math.Exp(-f.Rate*dim) }

// FitDimensions fits the errors of a sweep, and reports false if it has under four dimensions, or
// if the longest explains nothing.
func (e *Forecasting) FitDimensions() (DimensionFit, bool) {
	scores := e.Overall()
	if len(scores) < 4 || !(scores[len(scores)-1].Between.Low > 0) {
		return DimensionFit{}, false
	}
	return fitDimensions(slice.Map(scores, func(s ForecastScore) int { return s.Dim }), slice.Map(scores, func(s ForecastScore) float64 { return 1 - s.Between.Value })), true
}

// fitDimensions takes rising dimensions. It weighs each error by its size, so that the large ones at
// the start do not decide the floor.
func fitDimensions(dims []int, errors []float64) DimensionFit {
	first := float64(dims[0])
	of := func(p []float64) DimensionFit {
		return DimensionFit{Floor: p[0], Excess: p[1] * math.Exp(p[2]*first), Rate: p[2]}
	}
	solution := lsq.Problem{N: len(dims), Lower: []float64{0, 0, 0.01}, Upper: []float64{10, 10, min(8, 500/first)}, Residuals: func(dst, p []float64) {
		for i, dim := range dims {
			dst[i] = (of(p).At(float64(dim)) - errors[i]) / (errors[i] + EnoughWithin)
		}
	}}.Solve([]float64{errors[len(errors)-1], max(0, errors[0]-errors[len(errors)-1]), 0.7})
	fit := of(solution.Params)
	for dim := dims[len(dims)-1]; dim >= dims[0] && fit.At(float64(dim))-fit.Floor <= EnoughWithin; dim-- {
		fit.Enough = dim
	}
	return fit
}

package forecast

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

// EnoughWithin is the share of the variance between curves that further dimensions may still explain.
const EnoughWithin = 0.01

// minSweep is the fewest dimensions that can be fitted: one more than the fit has parameters.
const minSweep = 4

// The bounds and the start of the fit.
const (
	// maxError is far above the mean curve's error, which is 1.
	maxError = 10
	// From minRate to maxRate, the error goes from hardly falling to falling at once.
	minRate = 0.01
	maxRate = 8
	// startRate about halves the excess with each dimension.
	startRate = 0.7
	// maxExponent keeps exp(rate · dimension) finite.
	maxExponent = 500
)

// DimensionFit describes the held-out error, as a share of the variance between curves, as
// Floor + Excess · exp(-Rate · dimension).
type DimensionFit struct {
	Floor  float64
	Excess float64
	Rate   float64
	// Enough is E*: the least dimension whose fitted error is within EnoughWithin of the Floor. It is zero
	// if that lies beyond the longest that was tried.
	Enough int
}

// At returns the fitted error at a dimension.
func (f DimensionFit) At(dim float64) float64 { return f.Floor + f.Excess*math.Exp(-f.Rate*dim) }

// DimensionVerdict is what a sweep shows of the effective dimension, E*.
type DimensionVerdict int

// The verdicts.
const (
	// DimensionUnknown means that the sweep has under four dimensions, or that the longest does not beat the
	// mean curve. There is no fit.
	DimensionUnknown DimensionVerdict = iota
	// DimensionAboveSweep means that the error is still falling at the longest dimension.
	DimensionAboveSweep
	// DimensionAtMost means that the shortest dimension was enough, and that a shorter one might be too.
	DimensionAtMost
	// DimensionFound means that E* is the fit's Enough.
	DimensionFound
)

// EffectiveDimension fits the errors of a sweep of dimensions, and says what the fit shows.
func (e *Evaluation) EffectiveDimension() (DimensionFit, DimensionVerdict) {
	scores := e.Overall()
	if len(scores) < minSweep || !scores[len(scores)-1].BeatsMeanCurve() {
		return DimensionFit{}, DimensionUnknown
	}
	dims := slice.Map(scores, func(s Score) int { return s.Dim })
	unexplained := slice.Map(scores, func(s Score) float64 { return 1 - s.Between.Value })
	fit := fitDimensions(dims, unexplained)
	switch {
	case fit.Enough == 0:
		return fit, DimensionAboveSweep
	case fit.Enough == dims[0] && fit.Enough > 1:
		return fit, DimensionAtMost
	default:
		return fit, DimensionFound
	}
}

// fitDimensions takes rising dimensions, and the error at each. It weighs each error by its size, so that the
// large ones at the start do not decide the floor.
func fitDimensions(dims []int, unexplained []float64) DimensionFit {
	last := len(dims) - 1
	shortest := float64(dims[0])
	// The solver's parameters are the floor, the excess at the shortest dimension, and the rate.
	fitOf := func(p []float64) DimensionFit {
		return DimensionFit{Floor: p[0], Excess: p[1] * math.Exp(p[2]*shortest), Rate: p[2]}
	}
	problem := lsq.Problem{
		N:     len(dims),
		Lower: []float64{0, 0, minRate},
		Upper: []float64{maxError, maxError, min(maxRate, maxExponent/shortest)},
		Residuals: func(dst, p []float64) {
			for i, dim := range dims {
				dst[i] = (fitOf(p).At(float64(dim)) - unexplained[i]) / (unexplained[i] + EnoughWithin)
			}
		},
	}
	start := []float64{unexplained[last], max(0, unexplained[0]-unexplained[last]), startRate}
	fit := fitOf(problem.Solve(start).Params)
	for dim := dims[last]; dim >= dims[0] && fit.At(float64(dim))-fit.Floor <= EnoughWithin; dim-- {
		fit.Enough = dim
	}
	return fit
}

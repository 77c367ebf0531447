package infer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// minError is a share of the peak. No instrument is better, and the integration's error is no evidence.
	minError = 1e-3
	// minPeak keeps the weights finite for a sample that has no positive reading.
	minPeak = 1e-9
	// weightFloor is the share of the peak that is added to a reading for its weight, since even a reading of zero
	// has an error.
	weightFloor = 0.1
)

// When enough starts agree on the best fit.
const (
	// confirmations is how many starts must find about the best fit, since one that was found once may well have a
	// better beside it.
	confirmations = 3
	// agreementRatio is the most that the sum of squares of such a fit may be, as a multiple of the best.
	agreementRatio = 1.05
	// slackDivisor allows a hundredth of the least error's variance on top, so that nearly exact fits agree too.
	slackDivisor = 100
)

// refinement is the best fit to one sample.
type refinement struct {
	// shares and standardErrors are as shares of each parameter's range.
	shares         []float64
	standardErrors []float64
	statuses       []Status
	// fitted and networkFitted are the curves of the best fit and of the network's estimate, by condition or species.
	fitted        [][]float64
	networkFitted [][]float64
}

// refine descends from the network's estimate, which is the first of the starts, and from some of the others.
func (m *Model) refine(ctx context.Context, curves []curve.Series, starts [][]float64) refinement {
	s := m.newSimulator(slice.Map(curves, func(c curve.Series) []float64 { return c.Time }))
	problem := s.leastSquares(ctx, readingsOf(curves))
	fits := descend(problem, starts)
	r := refinement{
		shares:        fits[0].Params,
		networkFitted: s.curves(starts[0]),
		fitted:        s.curves(fits[0].Params),
	}
	if m.follows(curves, r.fitted) {
		r.standardErrors, r.statuses = identifiability(problem, fits)
	} else {
		r.standardErrors, r.statuses = poorFit(len(m.free))
	}
	return r
}

// leastSquares returns the problem of fitting the readings at the simulator's times, with each parameter as a share
// of its range. Each residual is divided by the root of its reading, plus a little, since the errors of both the
// instrument and the model grow with the density.
func (s *simulator) leastSquares(ctx context.Context, observed []float64) lsq.Problem {
	peak := max(slices.Max(observed), minPeak)
	weights := slice.Map(observed, func(v float64) float64 { return 1 / math.Sqrt(peak*(max(0, v)+weightFloor*peak)) })
	residuals := func(dst, shares []float64) {
		if ctx.Err() != nil || !s.run(shares) {
			dst[0] = math.NaN()
			return
		}
		i := 0
		for _, readings := range s.readings {
			for _, v := range readings {
				dst[i] = weights[i] * (v - observed[i])
				i++
			}
		}
	}
	parameters := len(s.model.free)
	return lsq.Problem{
		N:         len(observed),
		Lower:     make([]float64, parameters),
		Upper:     slices.Repeat([]float64{1}, parameters),
		Rough:     true,
		Residuals: residuals,
	}
}

// descend returns the fits from as many starts as it takes to confirm the best, with that one first.
func descend(problem lsq.Problem, starts [][]float64) []lsq.Solution {
	var fits []lsq.Solution
	for _, start := range starts {
		fits = append(fits, problem.Solve(start))
		slices.SortStableFunc(fits, func(a, b lsq.Solution) int { return cmp.Compare(a.RSS, b.RSS) })
		if !unconfirmed(fits, problem.N) {
			break
		}
	}
	return fits
}

// unconfirmed reports whether too few of some fits to so many readings agree with the first, which is the best.
func unconfirmed(fits []lsq.Solution, readings int) bool {
	if len(fits) < confirmations {
		return true
	}
	slack := float64(readings) * minError * minError / slackDivisor
	return fits[confirmations-1].RSS > agreementRatio*fits[0].RSS+slack
}

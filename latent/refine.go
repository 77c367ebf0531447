package latent

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim"
)

const (
	mostStarts = 9
	// leastError is a share of the peak. No instrument is better, and the integration's error is no evidence.
	leastError = 1e-3
)

// valueAt undoes the scale on which parameters are handled, which is the share of their range.
func valueAt(p sim.Parameter, share float64) float64 { return p.Low + share*(p.High-p.Low) }

// simulator runs the model at one sample's times.
type simulator struct {
	*Inferrer
	solver          *sim.Solver
	times, readings [][]float64
	values          []float64
}

func (m *Inferrer) newSimulator(times [][]float64) *simulator {
	return &simulator{m, m.model.NewSolver(1e-6), times, slice.Map(times, slices.Clone), m.model.Common(m.parts.Seed)}
}

// run reports whether the solution stayed finite.
func (s *simulator) run(shares []float64) bool {
	for k, i := range s.places {
		s.values[i] = valueAt(s.free[k], shares[k])
	}
	return s.solver.Solve(s.readings, s.times, s.values) == nil
}

// refinement is the best fit to one sample.
type refinement struct {
	shares, errors []float64
	statuses       []Status
	// first and fitted are the curves of the network's estimate and of the best fit, by condition or species.
	first, fitted [][]float64
}

// refine descends from the network's estimate, which is the first of the starts, and from some others.
// Each residual is divided by the root of its reading, plus a little, since the errors of both the
// instrument and the model grow with the density.
func (m *Inferrer) refine(ctx context.Context, curves []curve.Series, starts [][]float64) refinement {
	start := starts[0]
	s := m.newSimulator(slice.Map(curves, func(c curve.Series) []float64 { return c.Time }))
	observed := readingsOf(curves)
	peak := max(slices.Max(observed), 1e-9)
	weights := slice.Map(observed, func(v float64) float64 { return 1 / math.Sqrt(peak*(max(0, v)+0.1*peak)) })
	problem := lsq.Problem{N: len(observed), Lower: make([]float64, len(start)), Upper: slices.Repeat([]float64{1}, len(start)), Rough: true, Residuals: func(dst, shares []float64) {
		if ctx.Err() != nil || !s.run(shares) {
			dst[0] = math.NaN()
			return
		}
		i := 0
		for _, readings := range s.readings {
			for _, v := range readings {
				dst[i], i = weights[i]*(v-observed[i]), i+1
			}
		}
	}}
	fits := descend(problem, starts)
	best := fits[0]
	r := refinement{shares: best.Params, first: s.curves(start), fitted: s.curves(best.Params)}
	r.errors, r.statuses = judge(problem, fits, m.describes(curves, r.fitted))
	return r
}

// descend returns fits from several starts, the best first. It goes on until three starts have found
// about the best, since one that was found once may well have a better beside it.
func descend(problem lsq.Problem, starts [][]float64) []lsq.Solution {
	const confirmations = 3
	var fits []lsq.Solution
	for len(fits) < len(starts) && (len(fits) < confirmations || fits[confirmations-1].RSS > 1.05*fits[0].RSS+float64(problem.N)*leastError*leastError/100) {
		fits = append(fits, problem.Solve(starts[len(fits)]))
		slices.SortStableFunc(fits, func(a, b lsq.Solution) int { return cmp.Compare(a.RSS, b.RSS) })
	}
	return fits
}

// curves returns the model's, which are NaN if it diverges.
func (s *simulator) curves(shares []float64) [][]float64 {
	finite := s.run(shares)
	return slice.Map(s.readings, func(readings []float64) []float64 {
		if !finite {
			return slices.Repeat([]float64{math.NaN()}, len(readings))
		}
		return slices.Clone(readings)
	})
}

func readingsOf(curves []curve.Series) []float64 {
	return slices.Concat(slice.Map(curves, func(s curve.Series) []float64 { return s.Value })...)
}

// noiseOf estimates the noise of evenly spaced readings from their third differences.
func noiseOf(readings []float64) float64 {
	if len(readings) < 4 {
		return 0
	}
	return stats.Spread(curve.Differences(curve.Differences(curve.Differences(readings)))) / math.Sqrt(20)
}

// fitOf returns R² over all the readings.
func fitOf(observed, fitted []float64) float64 {
	return 1 - math.Pow(floats.Distance(observed, fitted, 2)/floats.Distance(observed, slices.Repeat([]float64{stats.Mean(observed)}, len(observed)), 2), 2)
}

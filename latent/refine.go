package latent

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/lsq"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/sim"
)

// Status says whether a sample's curves determine a parameter.
type Status int

// The statuses.
const (
	Determined Status = iota
	// Sloppy means that quite other values fit about as well.
	Sloppy
	// AtBound means that the value cannot be told from an end of its range, and might lie beyond it.
	AtBound
	// PoorFit means that the model does not describe the curves, so no parameter means anything.
	PoorFit
)

func (s Status) String() string {
	return [...]string{"determined", "sloppy", "at_bound", "poor_fit"}[s]
}

// Parameters are handled as shares of their ranges. One is determined if its standard error is at most
// mostError, and no other fit that is about as good lies further than twice that from it.
const (
	mostError  = 0.05
	leastFit   = 0.9
	mostStarts = 9
	// leastError is a share of the peak. No instrument is better, and the integration's error is no evidence.
	leastError = 1e-3
)

func valueAt(p sim.Parameter, share float64) float64 { return p.Low + share*(p.High-p.Low) }

// simulator runs the model at one sample's times.
type simulator struct {
	*Inferrer
	solver          *sim.Solver
	times, readings [][]float64
	values          []float64
}

func (m *Inferrer) newSimulator(times [][]float64) *simulator {
	return &simulator{m, m.model.NewSolver(1e-6), times, stats.Map(times, slices.Clone), m.model.Common(m.parts.Seed)}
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
	s := m.newSimulator(stats.Map(curves, func(c curve.Series) []float64 { return c.Time }))
	observed := slices.Concat(stats.Map(curves, func(c curve.Series) []float64 { return c.Value })...)
	peak := max(slices.Max(observed), 1e-9)
	weights := stats.Map(observed, func(v float64) float64 { return 1 / math.Sqrt(peak*(max(0, v)+0.1*peak)) })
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
	residuals := make([]float64, len(observed))
	problem.Residuals(residuals, best.Params)
	r.judge(best, fits, errorVariance(residuals, len(start)), fitOf(observed, slices.Concat(r.fitted...)) >= leastFit)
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
	return stats.Map(s.readings, func(readings []float64) []float64 {
		if !finite {
			return slices.Repeat([]float64{math.NaN()}, len(readings))
		}
		return slices.Clone(readings)
	})
}

// fitOf returns R² over all the readings.
func fitOf(observed, fitted []float64) float64 {
	return 1 - math.Pow(floats.Distance(observed, fitted, 2)/floats.Distance(observed, slices.Repeat([]float64{stats.Mean(observed)}, len(observed)), 2), 2)
}

// errorVariance is the residuals' variance, raised by as much as their runs of one sign make them worth
// fewer readings. Where the model is a little wrong, hundreds of them are worth a handful.
func errorVariance(residuals []float64, parameters int) float64 {
	n, squares := len(residuals), floats.Dot(residuals, residuals)
	if n <= parameters {
		return math.Inf(1)
	}
	alike := max(0, floats.Dot(residuals[1:], residuals[:n-1])/(squares+math.SmallestNonzeroFloat64))
	return max(leastError*leastError, squares/float64(n-parameters)*min((1+alike)/(1-alike), float64(n)/4))
}

func (r *refinement) judge(best lsq.Solution, fits []lsq.Solution, variance float64, described bool) {
	const flat, asGood = 12, 16 // the precision of a uniform guess, and the χ² within which fits are alike
	n := len(r.shares)
	precision := mat.NewSymDense(n, nil)
	for a := range n {
		for b := range a + 1 {
			precision.SetSym(a, b, floats.Dot(best.Jacobian[a], best.Jacobian[b])/variance)
		}
		precision.SetSym(a, a, precision.At(a, a)+flat)
	}
	var factor mat.Cholesky
	var covariance mat.SymDense
	described = described && !math.IsNaN(mat.Sum(precision)) && factor.Factorize(precision) && factor.InverseTo(&covariance) == nil
	r.errors, r.statuses = slices.Repeat([]float64{math.NaN()}, n), slices.Repeat([]Status{PoorFit}, n)
	for k := 0; k < n && described; k++ {
		rival := slices.ContainsFunc(fits, func(f lsq.Solution) bool {
			return f.RSS-best.RSS <= asGood*variance && math.Abs(f.Params[k]-r.shares[k]) > 2*mostError
		})
		switch r.errors[k] = math.Sqrt(covariance.At(k, k)); {
		case rival || r.errors[k] > mostError:
			r.statuses[k] = Sloppy
		case min(r.shares[k], 1-r.shares[k]) <= 2*r.errors[k]:
			r.statuses[k] = AtBound
		default:
			r.statuses[k] = Determined
		}
	}
}

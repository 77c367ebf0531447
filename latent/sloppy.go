package latent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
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

// mostError is the largest standard error of a determined parameter, as a share of its range.
const mostError = 0.05

// describes reports whether a fit follows a sample's curves: all of them together, each on its own scale,
// and at their start, where a background that was not subtracted shows.
func (m *Inferrer) describes(curves []curve.Series, fitted [][]float64) bool {
	observed := readingsOf(curves)
	peak, highestStart := slices.Max(observed), 0.0
	for _, p := range m.model.Parameters {
		if p.Initial {
			highestStart = max(highestStart, p.High)
		}
	}
	for c, s := range curves {
		noise, gap := noiseOf(s.Value), floats.Distance(s.Value, fitted[c], 2)/math.Sqrt(float64(s.Len()))
		if gap > 2*noise+0.2*slices.Max(s.Value)+0.005*peak || s.Value[0] > 3*noise+1.5*max(highestStart, fitted[c][0]) {
			return false
		}
	}
	return fitOf(observed, slices.Concat(fitted...)) >= 0.9
}

// judge returns each parameter's standard error and status, given some fits with the best first.
func judge(problem lsq.Problem, fits []lsq.Solution, described bool) ([]float64, []Status) {
	best, n := fits[0], len(fits[0].Params)
	residuals := make([]float64, problem.N)
	problem.Residuals(residuals, best.Params)
	variance := errorVariance(residuals, n)
	found, known := standardErrors(best.Jacobian, residuals, variance)
	described = described && known
	errors, statuses := slices.Repeat([]float64{math.NaN()}, n), slices.Repeat([]Status{PoorFit}, n)
	for k := 0; k < n && described; k++ {
		rival := func(f lsq.Solution) bool {
			return f.RSS-best.RSS <= 9*variance && math.Abs(f.Params[k]-best.Params[k]) > 2*mostError
		}
		switch errors[k] = found[k]; {
		case errors[k] > mostError || slices.ContainsFunc(fits, rival):
			statuses[k] = Sloppy
		case min(best.Params[k], 1-best.Params[k]) <= 2*errors[k]:
			statuses[k] = AtBound
		case rival(displaced(problem, best, k, 3*mostError)) || rival(displaced(problem, best, k, -3*mostError)):
			statuses[k] = Sloppy
		default:
			statuses[k] = Determined
		}
	}
	return errors, statuses
}

// standardErrors gives each the larger of the usual one and the sandwich estimate, which holds however
// the noise varies along a curve. A uniform guess is the prior, so none exceeds its spread.
func standardErrors(jacobian [][]float64, residuals []float64, variance float64) ([]float64, bool) {
	const flat = 12 // the guess's precision
	n, usual := len(jacobian), floats.Norm(residuals, 2)/math.Sqrt(float64(len(residuals)))+math.SmallestNonzeroFloat32
	information := func(slopes [][]float64) *mat.SymDense {
		sum := mat.NewSymDense(n, nil)
		for a := range n {
			for b := range a + 1 {
				sum.SetSym(a, b, floats.Dot(slopes[a], slopes[b])/variance)
			}
			sum.SetSym(a, a, sum.At(a, a)+flat)
		}
		return sum
	}
	var factor mat.Cholesky
	var covariance mat.SymDense
	if precision := information(jacobian); math.IsNaN(mat.Sum(precision)) || !factor.Factorize(precision) || factor.InverseTo(&covariance) != nil {
		return nil, false
	}
	sizes := slice.Map(residuals, func(r float64) float64 { return r / usual })
	var sandwich mat.Dense
	sandwich.Product(&covariance, information(slice.Map(jacobian, func(slopes []float64) []float64 { return floats.MulTo(make([]float64, len(sizes)), slopes, sizes) })), &covariance)
	return slice.Map(slice.Indices(n), func(k int) float64 { return math.Sqrt(max(covariance.At(k, k), sandwich.At(k, k))) }), true
}

// displaced holds one parameter away from a fit, and briefly refits the others. The slopes at the fit do
// not show a kink nearby, beyond which the parameter may do nothing.
func displaced(problem lsq.Problem, fit lsq.Solution, k int, by float64) lsq.Solution {
	problem.Lower, problem.Upper, problem.Steps = slices.Clone(problem.Lower), slices.Clone(problem.Upper), 5
	problem.Lower[k] = min(1, max(0, fit.Params[k]+by))
	problem.Upper[k] = problem.Lower[k]
	return problem.Solve(fit.Params)
}

// errorVariance is the residuals' variance, times the number of readings over which they stay alike.
// Where the model is a little wrong, hundreds of them are worth a dozen.
func errorVariance(residuals []float64, parameters int) float64 {
	n, squares := len(residuals), floats.Dot(residuals, residuals)
	if n <= parameters {
		return math.Inf(1)
	}
	sum := squares
	for lag := 1; lag < n; lag++ {
		alike := floats.Dot(residuals[lag:], residuals[:n-lag])
		if !(alike > 0) {
			break
		}
		sum += 2 * alike
	}
	return max(leastError*leastError, sum/float64(n-parameters))
}

package latent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/lsq"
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

const (
	// mostError is the largest standard error of a determined parameter, as a share of its range.
	mostError = 0.05
	// leastFit is the R² below which the model does not describe a sample.
	leastFit = 0.9
)

// judge returns each parameter's standard error and status, given some fits with the best first.
func judge(problem lsq.Problem, fits []lsq.Solution, r2 float64) ([]float64, []Status) {
	const flat = 12 // the precision of a uniform guess
	best, n := fits[0], len(fits[0].Params)
	residuals := make([]float64, problem.N)
	problem.Residuals(residuals, best.Params)
	variance, precision := errorVariance(residuals, n), mat.NewSymDense(n, nil)
	for a := range n {
		for b := range a + 1 {
			precision.SetSym(a, b, floats.Dot(best.Jacobian[a], best.Jacobian[b])/variance)
		}
		precision.SetSym(a, a, precision.At(a, a)+flat)
	}
	var factor mat.Cholesky
	var covariance mat.SymDense
	described := r2 >= leastFit && !math.IsNaN(mat.Sum(precision)) && factor.Factorize(precision) && factor.InverseTo(&covariance) == nil
	errors, statuses := slices.Repeat([]float64{math.NaN()}, n), slices.Repeat([]Status{PoorFit}, n)
	for k := 0; k < n && described; k++ {
		rival := func(f lsq.Solution) bool {
			return f.RSS-best.RSS <= 9*variance && math.Abs(f.Params[k]-best.Params[k]) > 2*mostError
		}
		switch errors[k] = math.Sqrt(covariance.At(k, k)); {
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

package infer

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Status says whether a sample's curves determine a parameter.
type Status int

// The statuses.
const (
	// Determined means that the value can be reported.
	Determined Status = iota
	// Sloppy means that quite other values fit about as well.
	Sloppy
	// AtBound means that the value cannot be told from an end of its range, and might lie beyond it.
	AtBound
	// PoorFit means that the model does not describe the curves, so no parameter means anything.
	PoorFit
)

// String returns the status as the tables spell it.
func (s Status) String() string {
	return [...]string{"determined", "sloppy", "at_bound", "poor_fit"}[s]
}

// What makes a parameter determined. Distances are shares of its range.
const (
	// maxStandardError is the largest of a determined parameter. Its 95% interval is then a fifth of the range.
	maxStandardError = 0.05
	// maxLogError also bounds that of a logarithm, whose range may be vast. A value is then known to within 65%.
	maxLogError = 0.25
	// A rival is a fit that is worse by at most rivalChiSquare, which is three standard deviations, though its
	// parameter is over rivalDistance away.
	rivalChiSquare = 9
	rivalDistance  = 2 * maxStandardError
	// probeDistance is how far to each side a parameter is held in the search for a rival, and probeSteps how
	// briefly the others are then refitted.
	probeDistance = 3 * maxStandardError
	probeSteps    = 5
	// boundErrors is the standard errors within which a value cannot be told from an end of its range.
	boundErrors = 2
)

// verdict is what is known of each of the unknowns of a fit.
type verdict struct {
	standardErrors []float64
	statuses       []Status
	// pressed marks those that an end of their range holds back.
	pressed []bool
}

// poorFit returns the verdict on so many unknowns that mean nothing.
func poorFit(unknowns int) verdict {
	return verdict{
		standardErrors: stats.Unknowns(unknowns),
		statuses:       slices.Repeat([]Status{PoorFit}, unknowns),
		pressed:        make([]bool, unknowns),
	}
}

// pick returns the verdict on some of the unknowns.
func (v verdict) pick(indices []int) verdict {
	return verdict{
		standardErrors: slice.Pick(v.standardErrors, indices),
		statuses:       slice.Pick(v.statuses, indices),
		pressed:        slice.Pick(v.pressed, indices),
	}
}

// identifiability returns the verdict on a sample, given some fits with the best first.
func (s *subject) identifiability(problem lsq.Problem, fits []lsq.Solution) verdict {
	m := s.model
	best := fits[0]
	residuals := make([]float64, problem.N)
	problem.Residuals(residuals, best.Params)
	v := valley{problem: problem, fits: fits, variance: errorVariance(residuals, len(best.Params))}
	standard, covariance := standardErrors(best.Jacobian, s.noises(residuals, v.variance), m.priors(), v.variance)
	if covariance == nil {
		return poorFit(len(best.Params))
	}
	v.covariance = covariance
	pressed := m.allowForPressure(slice.Indices(len(standard)), best.Params, v.freeMoves(residuals), standard)

	statuses := make([]Status, len(best.Params))
	for k, share := range best.Params {
		if pressed[k] {
			statuses[k] = AtBound
			continue
		}
		if slices.ContainsFunc(fits, func(other lsq.Solution) bool { return v.isRival(k, other) }) {
			statuses[k] = Sloppy
			continue
		}
		statuses[k] = m.statusOf(k, share, standard[k])
		if statuses[k] != Determined || k >= m.backgroundIndex(0) {
			continue
		}
		if m.isCurrent() {
			standard[k] = v.widened(k, standard[k], m.largestError(k))
			statuses[k] = m.statusOf(k, share, standard[k])
		}
		if statuses[k] == Determined && k < len(m.free) && v.hasDistantRival(k) {
			statuses[k] = Sloppy
		}
	}
	return verdict{standardErrors: standard, statuses: statuses, pressed: pressed}
}

// statusOf judges one of a sample's unknowns by its value and its standard error alone.
func (m *Model) statusOf(k int, value, standardError float64) Status {
	switch isPrecise := standardError <= m.largestError(k); {
	case !isPrecise:
		return Sloppy
	case k < len(m.free) && min(value, 1-value) <= boundErrors*standardError:
		return AtBound
	default:
		return Determined
	}
}

// largestError returns the largest standard error of an unknown that is determined.
func (m *Model) largestError(k int) float64 {
	if k < len(m.free) && m.free[k].Logarithmic {
		return min(maxStandardError, maxLogError/math.Log(m.free[k].High/m.free[k].Low))
	}
	return maxStandardError
}

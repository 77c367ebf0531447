package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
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

// What makes a fit poor.
const (
	// minR2 is the least share of the variance of all a sample's readings that a fit must explain.
	minR2 = 0.9
	// A curve's root mean square error may be the sum of gapNoises times its noise, gapOfCurvePeak of its own peak,
	// and gapOfSamplePeak of the sample's. The last spares a curve that hardly grows.
	gapNoises       = 2
	gapOfCurvePeak  = 0.2
	gapOfSamplePeak = 0.005
	// A first reading may be startNoises times the noise above startRatio times the model's highest start.
	// More is the mark of a background that was not subtracted.
	startNoises = 3
	startRatio  = 1.5
)

// follows reports whether a fit follows a sample's curves: all of them together, each on its own scale, and at
// their start.
func (m *Model) follows(curves []curve.Series, fitted [][]float64) bool {
	observed := readingsOf(curves)
	samplePeak := slices.Max(observed)
	highestStart := m.highestStart()
	for c, s := range curves {
		noise := noiseOf(s.Value)
		gap := floats.Distance(s.Value, fitted[c], 2) / math.Sqrt(float64(s.Len()))
		if gap > gapNoises*noise+gapOfCurvePeak*slices.Max(s.Value)+gapOfSamplePeak*samplePeak {
			return false
		}
		if s.Value[0] > startNoises*noise+startRatio*max(highestStart, fitted[c][0]) {
			return false
		}
	}
	return r2(observed, slices.Concat(fitted...)) >= minR2
}

// highestStart returns the highest value that any of the model's starting values can take.
func (m *Model) highestStart() float64 {
	highest := 0.0
	for _, p := range m.system.Parameters {
		if p.Initial {
			highest = max(highest, p.High)
		}
	}
	return highest
}

// poorFit returns the standard errors and statuses of so many parameters that mean nothing.
func poorFit(parameters int) ([]float64, []Status) {
	return stats.Unknowns(parameters), slices.Repeat([]Status{PoorFit}, parameters)
}

// identifiability returns each parameter's standard error and status, given some fits with the best first.
func identifiability(problem lsq.Problem, fits []lsq.Solution) ([]float64, []Status) {
	best := fits[0]
	residuals := make([]float64, problem.N)
	problem.Residuals(residuals, best.Params)
	variance := errorVariance(residuals, len(best.Params))
	standard, known := standardErrors(best.Jacobian, residuals, variance)
	if !known {
		return poorFit(len(best.Params))
	}

	statuses := make([]Status, len(best.Params))
	for k, share := range best.Params {
		isRival := func(other lsq.Solution) bool {
			return other.RSS-best.RSS <= rivalChiSquare*variance && math.Abs(other.Params[k]-share) > rivalDistance
		}
		switch {
		case standard[k] > maxStandardError || slices.ContainsFunc(fits, isRival):
			statuses[k] = Sloppy
		case min(share, 1-share) <= boundErrors*standard[k]:
			statuses[k] = AtBound
		case isRival(probe(problem, best, k, probeDistance)) || isRival(probe(problem, best, k, -probeDistance)):
			statuses[k] = Sloppy
		default:
			statuses[k] = Determined
		}
	}
	return standard, statuses
}

// probe holds parameter k at a distance from a fit, and briefly refits the others. The slopes at the fit do
// not show a kink nearby, beyond which the parameter may do nothing.
func probe(problem lsq.Problem, fit lsq.Solution, k int, distance float64) lsq.Solution {
	held := min(1, max(0, fit.Params[k]+distance))
	problem.Lower = slices.Clone(problem.Lower)
	problem.Upper = slices.Clone(problem.Upper)
	problem.Lower[k] = held
	problem.Upper[k] = held
	problem.Steps = probeSteps
	return problem.Solve(fit.Params)
}

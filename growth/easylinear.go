package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
)

// The defaults of the growthrates package.
const (
	// easyLinearWidth is the number of readings in each sliding fit.
	easyLinearWidth = 5
	// easyLinearQuota is the share of the steepest slope from which a fit counts as steep.
	easyLinearQuota = 0.95
)

// easyLinear is the rule of Hall et al. (2014): fit every few readings in a row, then refit from the first steep run
// to the last.
func easyLinear(s curve.Series) (tangent Tangent, found bool) {
	var slopes []float64
	steepest := 0.0
	for first := 0; first+easyLinearWidth <= s.Len(); first++ {
		slope := logLinearFit(s, first, first+easyLinearWidth).Rate // NaN with a reading of zero or less
		slopes = append(slopes, slope)
		if slope > steepest {
			steepest = slope
		}
	}
	if steepest == 0 {
		return Tangent{}, false
	}
	isSteep := func(slope float64) bool { return slope >= easyLinearQuota*steepest }
	firstSteep := slices.IndexFunc(slopes, isSteep)
	lastSteep := len(slopes) - 1
	for !isSteep(slopes[lastSteep]) {
		lastSteep--
	}
	tangent = logLinearFit(s, firstSteep, lastSteep+easyLinearWidth)
	return tangent, tangent.Rate > 0
}

// logLinearFit returns the unweighted line through the logarithms of the readings from first up to, but without, end.
func logLinearFit(s curve.Series, first, end int) Tangent {
	var line regression
	for i := first; i < end; i++ {
		line.add(s.Time[i]-s.Time[first], math.Log(s.Value[i]), 1)
	}
	return line.tangent(s.Time[first], s.Time[end-1], 0)
}

package mixture

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// maxValues bounds the time of a fit. More values are thinned evenly, in their sorted order.
	maxValues = 5000
	// Each part needs minPartSize values and minPartShare of them all, so that a few outliers are not a part.
	minPartSize  = 5
	minPartShare = 0.02
	// minSDShare is a part's least standard deviation, as a share of that of all the values. Without it a
	// clump of equal values would be infinitely likely.
	minSDShare = 0.05
	// extraParameters is how many more a mixture has than one normal distribution: a weight, a mean and an SD.
	extraParameters = 3
	// minBICGain is the difference in BIC that is by custom very strong evidence.
	minBICGain = 10
	// Expectation-maximisation ends after maxSteps, or once the log likelihood gains no more than tolerance.
	maxSteps  = 200
	tolerance = 1e-3
)

// startingShares are the shares of the values that the lower part starts with.
var startingShares = []float64{0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97}

// Fit returns the likeliest mixture from eleven starts, and whether it is clearly better than one normal
// distribution: by 10 in BIC, with five values and 2% of them in each part.
func Fit(values []float64) (best Mixture, better bool) {
	x := slice.Spaced(slices.Sorted(slices.Values(values)), maxValues)
	if len(x) < 2*minPartSize || x[0] == x[len(x)-1] {
		return best, false
	}
	n := float64(len(x))
	_, sd := stat.PopMeanStdDev(x, nil)
	minSize := max(minPartSize-0.5, minPartShare*n) // a part's size is not a whole number
	bestLikelihood := math.Inf(-1)
	for _, share := range startingShares {
		upper := make([]float64, len(x))
		for i := range upper {
			upper[i] = min(1, max(0, float64(i+1)-share*n))
		}
		m, likelihood := maximiseLikelihood(x, upper, minSDShare*sd)
		smallerSize := n * min(m[0].Weight, m[1].Weight)
		if likelihood > bestLikelihood && smallerSize >= minSize {
			best = m
			bestLikelihood = likelihood
		}
	}
	if best[0].Mean > best[1].Mean {
		slices.Reverse(best[:])
	}
	singleLikelihood := -n * (math.Log(2*math.Pi*sd*sd) + 1) / 2
	return best, 2*(bestLikelihood-singleLikelihood) > extraParameters*math.Log(n)+minBICGain
}

// maximiseLikelihood runs expectation-maximisation from each value's share in the second part, which it
// overwrites. It returns the mixture and its log likelihood. No part gets narrower than minSD.
func maximiseLikelihood(x, upper []float64, minSD float64) (m Mixture, likelihood float64) {
	lower := slice.Map(upper, func(share float64) float64 { return 1 - share })
	last := math.Inf(-1)
	for range maxSteps {
		for k, shares := range [][]float64{lower, upper} {
			mean, sd := stat.PopMeanStdDev(x, shares)
			m[k] = Normal{Weight: stats.Mean(shares), Mean: mean, SD: max(sd, minSD)}
		}
		likelihood = m.apportion(x, lower, upper)
		if !(likelihood > last+tolerance) { // true of NaN too
			break
		}
		last = likelihood
	}
	return m, likelihood
}

// apportion sets each value's shares in the two parts, and returns the log likelihood of the values.
func (m Mixture) apportion(x, lower, upper []float64) (likelihood float64) {
	lowerPeak := m[0].logDensity(m[0].Mean)
	upperPeak := m[1].logDensity(m[1].Mean)
	for i, v := range x {
		lowerZ := (v - m[0].Mean) / m[0].SD
		upperZ := (v - m[1].Mean) / m[1].SD
		lowerLog := lowerPeak - lowerZ*lowerZ/2
		upperLog := upperPeak - upperZ*upperZ/2
		odds := math.Exp(-math.Abs(lowerLog - upperLog)) // of the less likely part, so they cannot overflow
		likelihood = likelihood + max(lowerLog, upperLog) + math.Log(1+odds)
		upper[i] = 1 / (1 + odds)
		if lowerLog > upperLog {
			upper[i] *= odds
		}
		lower[i] = 1 - upper[i]
	}
	return likelihood
}

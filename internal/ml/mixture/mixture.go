// Package mixture fits two normal distributions to values, and judges whether they show two modes.
package mixture

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Normal is a part of a mixture.
type Normal struct {
	Weight float64 `json:"weight"`
	Mean   float64 `json:"mean"`
	SD     float64 `json:"sd"`
}

func (n Normal) logDensity(x float64) float64 {
	z := (x - n.Mean) / n.SD
	return math.Log(n.Weight/n.SD/math.Sqrt(2*math.Pi)) - z*z/2
}

// Mixture has the part with the lower mean first.
type Mixture [2]Normal

// Density returns the probability density.
func (m Mixture) Density(x float64) float64 {
	return math.Exp(m[0].logDensity(x)) + math.Exp(m[1].logDensity(x))
}

// Posterior returns the probability that a value is of the upper part. It never falls as the value rises,
// though far beyond the means the wider part is the likelier on both sides.
func (m Mixture) Posterior(x float64) float64 {
	if narrow := m[0].SD < m[1].SD; m[0].SD != m[1].SD {
		a, b := 1/(m[0].SD*m[0].SD), 1/(m[1].SD*m[1].SD)
		if turn := (a*m[0].Mean - b*m[1].Mean) / (a - b); narrow && x < turn || !narrow && x > turn {
			x = turn
		}
	}
	return 1 / (1 + math.Exp(m[0].logDensity(x)-m[1].logDensity(x)))
}

// Bimodal reports whether the density between the means falls to 70% of a peak on either side, and the values
// themselves clearly do too. Two normals that are fitted to a flat distribution have a dip that it lacks.
func (m Mixture) Bimodal(values []float64) bool {
	const steps, dip = 200, 0.7
	x := floats.Span(make([]float64, steps), m[0].Mean, m[1].Mean)
	density := slice.Map(x, m.Density)
	depth := func(i int) float64 { return density[i] / min(slices.Max(density[:i+1]), slices.Max(density[i:])) }
	valley := floats.MinIdx(slice.Map(slice.Indices(steps), depth))
	left, right := x[floats.MaxIdx(density[:valley+1])], x[valley+floats.MaxIdx(density[valley:])]
	near := func(at float64) float64 {
		return float64(floats.Count(func(v float64) bool { return math.Abs(v-at) < min(x[valley]-left, right-x[valley])/2 }, values))
	}
	low, high := near(x[valley]), min(near(left), near(right))
	return depth(valley) < dip && low < dip*high && high-low > 2.2*math.Sqrt(high+low)
}

// narrowest is a part's least standard deviation, as a share of that of all the values.
const narrowest = 0.05

// Tied reports whether a part sits on a clump of equal values, so that its width means nothing.
func (m Mixture) Tied(values []float64) bool {
	return min(m[0].SD, m[1].SD) < 1.1*narrowest*stat.PopStdDev(values, nil)
}

// Fit returns the likeliest mixture from eleven starts, and whether it is clearly better than one normal
// distribution: by 10 in BIC, with five values and 2% of them in each part.
func Fit(values []float64) (best Mixture, better bool) {
	const mostValues, margin, fewest = 5000, 10, 5
	x := slice.Spaced(slices.Sorted(slices.Values(values)), mostValues)
	n := float64(len(x))
	if len(x) < 2*fewest || x[0] == x[len(x)-1] {
		return best, false
	}
	_, sd := stat.PopMeanStdDev(x, nil)
	top := math.Inf(-1)
	for _, share := range []float64{0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97} {
		upper := slice.Map(slice.Indices(len(x)), func(i int) float64 { return min(1, max(0, float64(i+1)-share*n)) })
		if m, likelihood := climb(x, upper, narrowest*sd); likelihood > top && n*min(m[0].Weight, m[1].Weight) >= max(fewest-0.5, 0.02*n) {
			best, top = m, likelihood
		}
	}
	if best[0].Mean > best[1].Mean {
		slices.Reverse(best[:])
	}
	single := -n * (math.Log(2*math.Pi*sd*sd) + 1) / 2
	return best, 2*(top-single) > 3*math.Log(n)+margin
}

// climb runs expectation-maximisation from each value's share in the second part. No part gets narrower than
// a floor, or a clump of equal values would be infinitely likely.
func climb(x, upper []float64, floor float64) (m Mixture, likelihood float64) {
	const mostSteps, tolerance = 200, 1e-3
	lower, last := slice.Map(upper, func(share float64) float64 { return 1 - share }), math.Inf(-1)
	for range mostSteps {
		for k, shares := range [][]float64{lower, upper} {
			mean, sd := stat.PopMeanStdDev(x, shares)
			m[k] = Normal{stats.Mean(shares), mean, max(sd, floor)}
		}
		peaks := [2]float64{m[0].logDensity(m[0].Mean), m[1].logDensity(m[1].Mean)}
		likelihood = 0
		for i, v := range x {
			a, b := (v-m[0].Mean)/m[0].SD, (v-m[1].Mean)/m[1].SD
			a, b = peaks[0]-a*a/2, peaks[1]-b*b/2
			odds := math.Exp(-math.Abs(a - b))
			if likelihood, upper[i] = likelihood+max(a, b)+math.Log(1+odds), 1/(1+odds); a > b {
				upper[i] *= odds
			}
			lower[i] = 1 - upper[i]
		}
		if !(likelihood > last+tolerance) {
			break
		}
		last = likelihood
	}
	return m, likelihood
}

// Package mixture fits two normal distributions to values, and judges whether they show two modes.
package mixture

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Normal is a part of a mixture.
type Normal struct {
	Weight float64 `json:"weight"`
	Mean   float64 `json:"mean"`
	SD     float64 `json:"sd"`
}

// logDensity returns the logarithm of the part's density at x, times its weight.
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
	if m[0].SD != m[1].SD {
		// The log odds are a parabola, and are held level beyond its turning point.
		lowerPrecision := 1 / (m[0].SD * m[0].SD)
		upperPrecision := 1 / (m[1].SD * m[1].SD)
		turn := (lowerPrecision*m[0].Mean - upperPrecision*m[1].Mean) / (lowerPrecision - upperPrecision)
		lowerIsNarrow := m[0].SD < m[1].SD
		if lowerIsNarrow && x < turn || !lowerIsNarrow && x > turn {
			x = turn
		}
	}
	return 1 / (1 + math.Exp(m[0].logDensity(x)-m[1].logDensity(x)))
}

const (
	// gridPoints is at how many places between the means the density is looked at.
	gridPoints = 200
	// maxValleyShare is the share of the lower peak that a valley must fall below to part two modes.
	maxValleyShare = 0.7
	// minCountZ is by how many standard errors the count at a peak must exceed that in the valley, so that
	// chance alone does not make a valley.
	minCountZ = 2.2
)

// Bimodal reports whether the density between the means falls to 70% of a peak on either side, and the values
// themselves clearly do too. Two normals that are fitted to a flat distribution have a dip that it lacks.
func (m Mixture) Bimodal(values []float64) bool {
	x := floats.Span(make([]float64, gridPoints), m[0].Mean, m[1].Mean)
	density := slice.Map(x, m.Density)
	shareOfPeak := make([]float64, gridPoints)
	for i := range density {
		lowerPeak := min(slices.Max(density[:i+1]), slices.Max(density[i:]))
		shareOfPeak[i] = density[i] / lowerPeak
	}
	valley := floats.MinIdx(shareOfPeak)
	leftPeak := x[floats.MaxIdx(density[:valley+1])]
	rightPeak := x[valley+floats.MaxIdx(density[valley:])]

	radius := min(x[valley]-leftPeak, rightPeak-x[valley]) / 2
	countNear := func(at float64) float64 {
		return float64(floats.Count(func(v float64) bool { return math.Abs(v-at) < radius }, values))
	}
	inValley := countNear(x[valley])
	atPeak := min(countNear(leftPeak), countNear(rightPeak))
	return shareOfPeak[valley] < maxValleyShare &&
		inValley < maxValleyShare*atPeak &&
		atPeak-inValley > minCountZ*math.Sqrt(atPeak+inValley)
}

// Tied reports whether a part sits on a clump of equal values, so that its width means nothing.
func (m Mixture) Tied(values []float64) bool {
	const slack = 1.1 // a part this near to the least width was held there
	return min(m[0].SD, m[1].SD) < slack*minSDShare*stat.PopStdDev(values, nil)
}

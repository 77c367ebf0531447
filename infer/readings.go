package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// thirdDifferenceVariance is the variance of the third differences of independent noise of variance 1:
// 1 + 9 + 9 + 1.
const thirdDifferenceVariance = 20

// readingsOf returns the readings of some curves, one curve after another.
func readingsOf(curves []curve.Series) []float64 {
	return slices.Concat(slice.Map(curves, valuesOf)...)
}

func valuesOf(s curve.Series) []float64 { return s.Value }

// noiseOf estimates the standard deviation of evenly spaced readings from their third differences, in which
// little of a smooth curve is left.
func noiseOf(readings []float64) float64 {
	const order = 3
	if len(readings) <= order {
		return 0
	}
	differences := readings
	for range order {
		differences = curve.Differences(differences)
	}
	return stats.Spread(differences) / math.Sqrt(thirdDifferenceVariance)
}

// r2 returns the share of the readings' variance that a fit explains.
func r2(observed, fitted []float64) float64 {
	mean := slices.Repeat([]float64{stats.Mean(observed)}, len(observed))
	return 1 - math.Pow(floats.Distance(observed, fitted, 2)/floats.Distance(observed, mean, 2), 2)
}

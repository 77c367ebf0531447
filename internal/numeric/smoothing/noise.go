package smoothing

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Residuals returns how far each inner value lies off the line between its neighbours, scaled to
// have the standard deviation of the values' own errors.
func Residuals(times, values []float64) []float64 {
	scaled := make([]float64, max(0, len(values)-2))
	for i := range scaled {
		weightAfter := (times[i+1] - times[i]) / (times[i+2] - times[i])
		weightBefore := 1 - weightAfter
		offLine := values[i+1] - weightBefore*values[i] - weightAfter*values[i+2]
		scaled[i] = offLine / math.Sqrt(1+weightAfter*weightAfter+weightBefore*weightBefore)
	}
	return scaled
}

// RobustSD returns the standard deviation of residuals, unswayed by the largest.
func RobustSD(residuals []float64) float64 {
	const sdPerMedianDeviation = 1.4826 // for normal errors
	return sdPerMedianDeviation * stats.Median(slice.Map(residuals, math.Abs))
}

// LocalNoise returns the standard deviation of each value's error, from those around it. It goes by how the Residuals
// change from one to the next, so that a curve's bend does not count. There must be four values or more.
func LocalNoise(times, values []float64) []float64 {
	const (
		// reach is how many changes are taken on each side.
		reach = 12
		// The change from one residual to the next has this many times the variance of a value.
		varianceOfChange = 10.0 / 3
	)
	residuals := Residuals(times, values)
	changes := make([]float64, len(residuals)-1)
	for i := range changes {
		changes[i] = (residuals[i+1] - residuals[i]) / math.Sqrt(varianceOfChange)
	}
	return slice.Map(slice.Indices(len(values)), func(i int) float64 {
		first := max(0, min(i-1-reach, len(changes)-2*reach))
		return RobustSD(changes[first:min(len(changes), first+2*reach)])
	})
}

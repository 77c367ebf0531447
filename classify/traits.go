package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// The traits of a curve, in the order in which saved models take them. Times are in points, and a rise is above
// the curve's start.
const (
	highestRise = iota
	lastRise
	meanRise
	steepestSlope
	timeOfSteepestSlope
	timeToHalfRise
	steepestLogSlope
	traitCount
)

const (
	// spanDivisor takes the start and each slope over a twentieth of the curve, so that no one reading decides them.
	spanDivisor = 20
	// logFloorShare is the share of the highest rise that is added before the logarithm, so that the noise at the
	// start does not pass for fast growth.
	logFloorShare = 0.02
)

// traits measures each channel of each row. Unlike those of package growth, these need no background
// and exist for every curve, as a classifier's input must.
func traits(f *frame.Frame, x matrix.Matrix) matrix.Matrix {
	all := matrix.New(x.Rows, traitCount*len(f.Channels))
	for row := range x.Rows {
		for c := range f.Channels {
			measured := measureTraits(f.Readings(x.Row(row), c))
			copy(all.Row(row)[c*traitCount:], matrix.Convert[float32](measured[:]))
		}
	}
	return all
}

// measureTraits returns the traits of evenly spaced readings, which it overwrites.
func measureTraits(readings []float64) [traitCount]float64 {
	span := max(1, len(readings)/spanDivisor)
	rises := readings
	floats.AddConst(-stats.Mean(readings[:span]), rises)
	highest := max(0, slices.Max(rises))
	floor := max(logFloorShare*highest, math.SmallestNonzeroFloat32)

	slopes := make([]float64, len(rises)-span)
	largestRatio := 0.0
	for i := range slopes {
		before, after := rises[i], rises[i+span]
		slopes[i] = after - before
		largestRatio = max(largestRatio, (max(0, after)+floor)/(max(0, before)+floor))
	}
	halfway := slices.IndexFunc(rises, func(rise float64) bool { return rise >= highest/2 })
	return [traitCount]float64{
		highestRise:         highest,
		lastRise:            rises[len(rises)-1],
		meanRise:            stats.Mean(rises),
		steepestSlope:       slices.Max(slopes),
		timeOfSteepestSlope: float64(floats.MaxIdx(slopes)),
		timeToHalfRise:      float64(halfway),
		steepestLogSlope:    math.Log(largestRatio),
	}
}

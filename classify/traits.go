package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

const traitCount = 7

// traits measures each channel of each row. Unlike those of package growth, these need no background
// and exist for every curve, as a classifier's input must.
func traits(f *frame.Frame, x matrix.Matrix) matrix.Matrix {
	all := matrix.New(x.Rows, traitCount*len(f.Channels))
	for i := range x.Rows {
		for c := range f.Channels {
			measured := measure(f.Readings(x.Row(i), c))
			copy(all.Row(i)[c*traitCount:], matrix.Convert[float32](measured[:]))
		}
	}
	return all
}

// measure returns the highest, last and mean rise above the start, the steepest slope and its time, the
// time to half the highest rise, and the steepest slope of the logarithm. Times are in points.
func measure(readings []float64) [traitCount]float64 {
	span := max(1, len(readings)/20) // slopes are taken over this many intervals
	floats.AddConst(-stats.Mean(readings[:span]), readings)
	top := max(0, slices.Max(readings))
	floor := max(0.02*top, math.SmallestNonzeroFloat32)
	slopes, rate := make([]float64, len(readings)-span), 0.0
	for i := range slopes {
		slopes[i] = readings[i+span] - readings[i]
		rate = max(rate, (max(0, readings[i+span])+floor)/(max(0, readings[i])+floor))
	}
	half := slices.IndexFunc(readings, func(v float64) bool { return v >= top/2 })
	return [...]float64{top, readings[len(readings)-1], stats.Mean(readings), slices.Max(slopes), float64(floats.MaxIdx(slopes)), float64(half), math.Log(rate)}
}

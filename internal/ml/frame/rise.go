package frame

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// startOf returns the level of a curve's first readings. It takes several if there are many, so that no one decides it.
func startOf(readings []float64) float64 {
	const readingsPerStartReading = 40
	return stats.Mean(readings[:max(1, len(readings)/readingsPerStartReading)])
}

// Rise is a curve above its start.
type Rise struct {
	Values []float64
	// Highest is above zero. For a curve that only falls or stays flat, it is a share of its largest fall.
	Highest float64
}

// NewRise takes a curve's readings, which it overwrites.
func NewRise(readings []float64) Rise {
	const leastShareOfFall = 0.1
	floats.AddConst(-startOf(readings), readings)
	highest := max(slices.Max(readings), -leastShareOfFall*slices.Min(readings), math.SmallestNonzeroFloat32)
	return Rise{Values: readings, Highest: highest}
}

// Reaches returns the index at which the curve first reaches a share of its Highest, or 0 if it never does.
func (r Rise) Reaches(share float64) int {
	return max(0, slices.IndexFunc(r.Values, func(v float64) bool { return v >= share*r.Highest }))
}

// Coarse returns the means of so many equal stretches of some values, or the values if they are no more.
func Coarse(values []float64, stretches int) []float64 {
	means := make([]float64, min(stretches, len(values)))
	for i := range means {
		means[i] = stats.Mean(values[i*len(values)/len(means) : (i+1)*len(values)/len(means)])
	}
	return means
}

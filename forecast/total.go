package forecast

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
)

// Total is the output that is the sum of all the species.
const Total = "total"

// hasTotal reports whether there are densities to add up.
func (s setting) hasTotal() bool {
	return len(speciesOf(s.Roles)) > 1 && s.Frame.Transform == curve.Raw
}

// sumOf returns the sum of some channels of a forecast, in which no species counts as negative.
func (s setting) sumOf(row []float32, channels []int) []float64 {
	sum := make([]float64, s.Frame.Points)
	for _, c := range channels {
		for point, v := range s.Frame.Values(row, c) {
			if len(channels) > 1 {
				v = max(0, v)
			}
			sum[point] += v
		}
	}
	return sum
}

// newTotalBand returns the band of the Total, which is far narrower than the species' own bands added up.
func (s *study) newTotalBand(held []Held) band {
	species := speciesOf(s.Roles)
	readings := func(h Held) []float64 {
		sum := make([]float64, s.Frame.Points)
		for _, c := range species {
			floats.Add(sum, s.readings(h.row, c))
		}
		if s.Roles[species[0]].Start != none {
			sum[0] = math.NaN()
		}
		return sum
	}
	return s.newBand(held, readings, func(h Held) []float64 { return s.sumOf(h.predicted, species) })
}

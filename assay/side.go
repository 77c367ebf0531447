package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// side is the measured wells of a condition, or of its controls, sorted into their repeats.
type side struct {
	wells []int
	// repeats lists those that have any of the wells. For each, members has the wells and means their mean.
	repeats []int
	members [][]int
	means   sample
}

// sideOf takes each of the design's wells' values, and keeps those of the given wells that have one.
func (d *Design) sideOf(values []float64, wells []int) side {
	s := side{wells: measuredWells(wells, values)}
	s.members = split(s.wells, d.repeat)
	for _, own := range s.members {
		s.repeats = append(s.repeats, d.repeat.Of[own[0]])
		s.means = append(s.means, meanOf(own, values))
	}
	return s
}

// in returns the side's part in the given repeats, in their order. It must have wells in each.
func (s side) in(repeats []int) side {
	places := slice.Map(repeats, func(repeat int) int { return slices.Index(s.repeats, repeat) })
	members := slice.Pick(s.members, places)
	return side{wells: slices.Concat(members...), repeats: repeats, members: members, means: slice.Pick(s.means, places)}
}

// weighted is a well's share in a mean or a difference.
type weighted struct {
	well   int
	weight float64
}

// weights returns each well's share in the side's mean on a basis, times a sign.
func (s side) weights(basis Basis, sign float64) []weighted {
	var weights []weighted
	for _, own := range s.members {
		weight := sign / float64(len(s.members)*len(own))
		if basis == Wells {
			weight = sign / float64(len(s.wells))
		}
		for _, i := range own {
			weights = append(weights, weighted{well: i, weight: weight})
		}
	}
	return weights
}

// leastVariance returns the variance below which the readings cannot show that single wells like these agree.
// It takes the likeliest values of all the wells.
func (d *Design) leastVariance(m Measure, values []float64, wells []int) float64 {
	if m.Logarithmic {
		leastRatio := math.Log2(1 + growth.Repeatability)
		return leastRatio * leastRatio
	}
	sum := 0.0
	for _, i := range wells {
		resolution := m.Trait.Resolution(values[i], d.Traits[i].Resolution)
		sum += resolution * resolution
	}
	return sum / float64(len(wells))
}

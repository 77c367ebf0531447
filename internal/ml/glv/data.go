package glv

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Community is one culture.
type Community struct {
	// Start has each species' density at time 0, which is zero for one that was not inoculated.
	Start []float64
	// Readings has each species' densities, at times in hours since the start. Those at the start are not used.
	Readings []curve.Series
}

const (
	// mostReadings of a curve are fitted. Further ones mostly repeat the model's own error.
	mostReadings = 16
	// ceilingRatio is how far above its highest reading a species' ceiling lies.
	ceilingRatio = 4
)

// culture is a community as it is fitted.
type culture struct {
	members []int
	start   []float64
	// curves has each member's readings after the start.
	curves []curve.Series
	// times has all the times at which any member was read.
	times []float64
}

// cultureOf returns a culture, which has no times if nothing was read after the start.
func cultureOf(c Community) culture {
	members := membersOf(c.Start)
	own := culture{members: members, start: slice.Pick(c.Start, members)}
	for _, readings := range slice.Pick(c.Readings, members) {
		later := slice.Keep(slice.Indices(readings.Len()), func(i int) bool { return readings.Time[i] > 0 })
		slices.Reverse(later) // the last reading is always kept
		later = slice.Spaced(later, mostReadings)
		slices.Reverse(later)
		values := slice.Map(later, func(i int) float64 { return max(0, readings.Value[i]) })
		own.curves = append(own.curves, curve.Series{Time: slice.Pick(readings.Time, later), Value: values})
		own.times = append(own.times, slice.Pick(readings.Time, later)...)
	}
	own.times = slice.SortedDistinct(own.times)
	return own
}

// total returns the sum of the members' densities at a time.
func (c culture) total(hours float64) float64 {
	sum := 0.0
	for _, readings := range c.curves {
		if readings.Len() > 0 {
			sum += readings.At(hours)
		}
	}
	return sum
}

// sizes are the typical magnitudes in some cultures, which set the scale of the priors and of the errors.
type sizes struct {
	// total is the density of a community that has grown.
	total float64
	// rise is the hours that a community takes to get most of the way there.
	rise float64
	// inoculum, density and highest go by species. The density of one that dies out is taken as its inoculum.
	inoculum []float64
	density  []float64
	highest  []float64
	// foldChanges has each species' mean reading over its inoculum.
	foldChanges []float64
}

func sizesOf(cultures []culture, species int) sizes {
	const (
		// grownShare of its highest total marks the end of a community's growth.
		grownShare = 0.7
		// The growth ended at some time before the reading that shows it, on average at about this share of it.
		beforeReading = 0.7
	)
	starts := make([][]float64, species)
	readings := make([][]float64, species)
	var peaks, rises []float64
	for _, c := range cultures {
		for k, i := range c.members {
			starts[i] = append(starts[i], c.start[k])
			readings[i] = append(readings[i], c.curves[k].Value...)
		}
		totals := slice.Map(c.times, c.total)
		peak := slices.Max(totals)
		grown := slices.IndexFunc(totals, func(total float64) bool { return total >= grownShare*peak })
		peaks = append(peaks, peak)
		rises = append(rises, beforeReading*c.times[grown])
	}

	s := sizes{total: max(stats.Mean(peaks), math.SmallestNonzeroFloat32), rise: stats.Median(rises)}
	for i := range species {
		if len(readings[i]) == 0 { // it is given the sizes of an ordinary member
			starts[i] = cultures[0].start
			readings[i] = []float64{s.total / float64(species)}
		}
		s.inoculum = append(s.inoculum, stats.Median(starts[i]))
		s.density = append(s.density, max(s.inoculum[i], stats.Mean(readings[i])))
		s.foldChanges = append(s.foldChanges, stats.Mean(readings[i])/s.inoculum[i])
		s.highest = append(s.highest, max(slices.Max(readings[i]), slices.Max(starts[i])))
	}
	return s
}

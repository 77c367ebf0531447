package frame

import (
	"maps"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A bubble or a slip of the keyboard can outweigh a whole plate's differences, above all in a
// derivative. Only such gross readings are dropped: smaller jolts can be a strain's own mark.
const (
	// A spike is at least one part in so many of the range of a curve that grew well, which is the range at this
	// quantile.
	partsOfRange  = 3
	grownQuantile = 0.8

	// fewestForSpikes is the number of readings under which one that stands out may be a real peak.
	fewestForSpikes = 20
	// A spike is this many times the difference between its neighbours, so a steep rise is none.
	neighbourRatio = 4

	// A spike is stepRatio times the usual step among spikeWindow readings on either side. The usual step is that
	// at stepQuantile, which is low enough to pass over the steps to and from two spikes.
	stepRatio    = 10
	spikeWindow  = 6
	stepQuantile = 0.6
)

// leastSpike returns the height under which no reading of these curves is a spike.
func leastSpike(curves []curve.Series) float64 {
	ranges := make([]float64, len(curves))
	for i, s := range curves {
		ranges[i] = slices.Max(s.Value) - slices.Min(s.Value)
	}
	return stats.Quantile(ranges, grownQuantile) / partsOfRange
}

// withoutSpikes returns a sample without its spikes, and whether it had any.
func (f *Frame) withoutSpikes(sample curve.Sample) (curve.Sample, bool) {
	hadSpikes := false
	for _, c := range f.Channels {
		s := sample.Series[c.Name]
		spikes := c.findSpikes(s.Value)
		if len(spikes) == 0 {
			continue
		}
		hadSpikes = true
		sample.Series = maps.Clone(sample.Series) // the caller's set keeps its readings
		sample.Series[c.Name] = withoutReadings(s, spikes)
	}
	return sample, hadSpikes
}

// withoutReadings returns a copy of a series that lacks some readings, whose indices must rise.
func withoutReadings(s curve.Series, dropped []int) curve.Series {
	kept := slice.Keep(slice.Indices(s.Len()), func(i int) bool {
		_, isDropped := slices.BinarySearch(dropped, i)
		return !isDropped
	})
	return curve.Series{Time: slice.Pick(s.Time, kept), Value: slice.Pick(s.Value, kept), Overflow: s.Overflow}
}

// findSpikes returns the indices of the spikes. At either end, a spike cannot be told from a fast change.
func (c Channel) findSpikes(values []float64) []int {
	if len(values) < fewestForSpikes {
		return nil
	}
	var spikes []int
	for i := 1; i < len(values)-1; i++ {
		before, after := values[i-1], values[i+1]
		height := max(values[i]-max(before, after), min(before, after)-values[i])
		if height <= c.Spike || height <= neighbourRatio*math.Abs(before-after) {
			continue
		}
		if standsOutOfWindow(values, i, height) {
			spikes = append(spikes, i)
		}
	}
	return spikes
}

// standsOutOfWindow reports whether reading i, which is height away from both its neighbours, is also far beyond
// the steps and the level around it.
func standsOutOfWindow(values []float64, i int, height float64) bool {
	window := values[max(0, i-spikeWindow):min(len(values), i+spikeWindow+1)]
	steps := slice.Map(curve.Differences(window), math.Abs)
	usualStep := stats.Quantile(steps, stepQuantile)
	// A sound reading between two spikes stands off them both, but not off the rest.
	offLevel := math.Abs(values[i] - stats.Median(window))
	return height > stepRatio*usualStep && offLevel > height/2
}

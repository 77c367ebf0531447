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

// leastSpike is a third of the range of a curve that grew well.
func leastSpike(curves []curve.Series) float64 {
	return stats.Quantile(slice.Map(curves, func(s curve.Series) float64 { return slices.Max(s.Value) - slices.Min(s.Value) }), 0.8) / 3
}

// despiked returns a sample without its spikes, and whether it had any.
func (f *Frame) despiked(sample curve.Sample) (_ curve.Sample, spiked bool) {
	for _, c := range f.Channels {
		s := sample.Series[c.Name]
		if spikes := c.spikes(s.Value); len(spikes) > 0 {
			kept := slices.DeleteFunc(slice.Indices(s.Len()), func(i int) bool { _, is := slices.BinarySearch(spikes, i); return is })
			sample.Series, spiked = maps.Clone(sample.Series), true
			sample.Series[c.Name] = curve.Series{Time: slice.Pick(s.Time, kept), Value: slice.Pick(s.Value, kept), Overflow: s.Overflow}
		}
	}
	return sample, spiked
}

// spikes lists the readings that stand far off both neighbours, and far beyond the steps around them.
// At either end, a spike cannot be told from a fast change.
func (c Channel) spikes(values []float64) []int {
	const fewest, ratio = 20, 10
	var spikes []int
	for i := 1; i < len(values)-1 && len(values) >= fewest; i++ {
		a, b := i-1, i+1
		excess := max(values[i]-max(values[a], values[b]), min(values[a], values[b])-values[i])
		if excess <= c.Spike || excess <= 4*math.Abs(values[a]-values[b]) {
			continue
		}
		// A reading between two spikes stands off them both, but not off the rest.
		near := values[max(0, i-6):min(len(values), i+7)]
		if pace := stats.Quantile(slice.Map(curve.Differences(near), math.Abs), 0.6); excess > ratio*pace && math.Abs(values[i]-stats.Median(near)) > excess/2 {
			spikes = append(spikes, i)
		}
	}
	return spikes
}

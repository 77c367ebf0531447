package forecast

import (
	"fmt"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// A table leaves absent species out if its samples have at least fewestPatterns sets of channels. With fewer, it is
	// more likely that a signal was read in only some wells.
	fewestPatterns = 3
	// A curve that never changes, and lies under the channel's highest start by pseudocountRatio, stands for zero.
	pseudocountRatio = 100
)

// withAbsentAsZero returns a set with zeros where a species has no readings, or has a pseudocount. It also counts the
// curves that it has changed.
func withAbsentAsZero(set *curve.Set) (filled *curve.Set, changed int) {
	patterns := slice.Group(set.Samples, func(s curve.Sample) string {
		return fmt.Sprint(slice.Keep(set.Channels, func(channel string) bool { return s.Series[channel].Len() > 0 }))
	})
	filled = &curve.Set{Channels: set.Channels, Columns: set.Columns, Samples: slices.Clone(set.Samples)}
	for _, channel := range set.Channels {
		highestStart := 0.0
		for _, sample := range set.Samples {
			if s := sample.Series[channel]; s.Len() > 0 {
				highestStart = max(highestStart, s.Value[0])
			}
		}
		for i, sample := range filled.Samples {
			s := sample.Series[channel]
			isLeftOut := s.Len() == 0 && len(patterns) >= fewestPatterns
			isPseudocount := s.Len() > 1 && s.Value[0] > 0 && s.Value[0] < highestStart/pseudocountRatio &&
				slices.Min(s.Value) == slices.Max(s.Value)
			if len(set.Channels) > 1 && !sample.Blank && (isLeftOut || isPseudocount) {
				times := timesOfLongest(sample, set.Channels)
				filled.Samples[i].Series = maps.Clone(sample.Series)
				filled.Samples[i].Series[channel] = curve.Series{Time: times, Value: make([]float64, len(times))}
				changed++
			}
		}
	}
	return filled, changed
}

// timesOfLongest returns those of the sample's curve that has the most readings.
func timesOfLongest(sample curve.Sample, channels []string) []float64 {
	var times []float64
	for _, channel := range channels {
		if own := sample.Series[channel].Time; len(own) > len(times) {
			times = own
		}
	}
	return times
}

// HasDifferingMembers reports whether a set looks like communities, of which some lack a species that others have.
func HasDifferingMembers(set *curve.Set) bool {
	set, _ = withAbsentAsZero(set)
	differing := slice.Keep(set.Channels, func(channel string) bool {
		var fromZero, fromInoculum []float64 // the peaks of the curves
		for _, sample := range set.Samples {
			switch s := sample.Series[channel]; {
			case s.Len() < 2 || sample.Blank:
			case s.Value[0] == 0:
				fromZero = append(fromZero, slices.Max(s.Value))
			case s.Value[0] > 0:
				fromInoculum = append(fromInoculum, slices.Max(s.Value))
			}
		}
		return stats.Median(fromZero) < riseShare*stats.Median(fromInoculum)
	})
	return len(differing) > 0 && len(set.Channels) > 1
}

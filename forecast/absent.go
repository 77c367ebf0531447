package forecast

import (
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// Empty curves stand for absent species only if at least half of the samples have one, in fewestLeftOut channels or
	// in every channel. Otherwise it is more likely that a signal was not read in some wells.
	fewestLeftOut = 3
	// A curve that never changes, and lies under the channel's usual start by pseudocountRatio, stands for zero.
	pseudocountRatio = 100
)

// withAbsentAsZero returns a set with zeros where a species has no readings, has only a zero at the start, or has a
// pseudocount. It also counts the curves that it has changed.
func withAbsentAsZero(set *curve.Set, o Options) (filled *curve.Set, changed int) {
	if len(set.Channels) < 2 {
		return set, 0
	}
	species := likelySpecies(set, o)
	isEmptyAbsent := len(o.Species) > 0 || leavesAbsentOut(set, species)
	filled = &curve.Set{Channels: set.Channels, Columns: set.Columns, Samples: slices.Clone(set.Samples)}
	for _, channel := range species {
		faintest := usualStart(set, channel) / pseudocountRatio
		for i, sample := range filled.Samples {
			s := sample.Series[channel]
			isLeftOut := s.Len() == 0 && isEmptyAbsent || s.Len() == 1 && s.Value[0] == 0
			isPseudocount := s.Len() > 1 && s.Value[0] > 0 && s.Value[0] < faintest && isLevel(s)
			if !sample.Blank && (isLeftOut || isPseudocount) {
				times := timesOfLongest(sample, set.Channels)
				filled.Samples[i].Series = maps.Clone(sample.Series)
				filled.Samples[i].Series[channel] = curve.Series{Time: times, Value: make([]float64, len(times))}
				changed++
			}
		}
	}
	return filled, changed
}

func isLevel(s curve.Series) bool { return slices.Min(s.Value) == slices.Max(s.Value) }

// usualStart returns the median first reading of those of a channel's curves that change, or NaN if none does.
func usualStart(set *curve.Set, channel string) float64 {
	var starts []float64
	for _, sample := range set.Samples {
		if s := sample.Series[channel]; s.Len() > 0 && !isLevel(s) {
			starts = append(starts, s.Value[0])
		}
	}
	return stats.Median(starts)
}

// likelySpecies returns the channels that the user calls species, and those that start from an inoculum like the
// others'. A metabolite without readings was not measured, and is not known to be zero.
func likelySpecies(set *curve.Set, o Options) []string {
	// A name that is no channel's is refused when the roles are chosen.
	named, _ := findChannels(set, o.Species, option.Species)
	metabolites, _ := findChannels(set, o.Metabolites, option.Metabolite)

	starts := slice.Map(set.Channels, func(channel string) float64 { return usualStart(set, channel) })
	inoculum := stats.Median(slice.Keep(starts, func(start float64) bool { return start > 0 }))
	likely := slice.Keep(slice.Indices(len(starts)), func(c int) bool {
		isInoculated := starts[c] > 0 && starts[c] <= otherUnitRatio*inoculum
		return slices.Contains(named, c) || isInoculated && !slices.Contains(metabolites, c)
	})
	return slice.Pick(set.Channels, likely)
}

// leavesAbsentOut reports whether so many curves of the species are empty that they must stand for absence.
func leavesAbsentOut(set *curve.Set, species []string) bool {
	samples := slice.Keep(set.Samples, func(s curve.Sample) bool { return !s.Blank })
	leftOut := map[string]bool{}
	incomplete := 0
	for _, sample := range samples {
		empty := slice.Keep(species, func(channel string) bool { return sample.Series[channel].Len() == 0 })
		maps.Copy(leftOut, slice.SetOf(empty))
		if len(empty) > 0 {
			incomplete++
		}
	}
	return 2*incomplete >= len(samples) && len(leftOut) >= min(fewestLeftOut, len(set.Channels))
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
	set, _ = withAbsentAsZero(set, Options{})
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

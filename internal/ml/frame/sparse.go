package frame

import (
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// FewReadings is the most of a curve that cannot be told between its readings.
const FewReadings = 12

// ChooseCommunities is Choose for communities. If they were read only a few times, the frame has the usual times of
// those readings, and a sample is kept whatever it lacks after its start. Its row then holds values that were not read.
func ChooseCommunities(ctx context.Context, set *curve.Set, in learn.Input, workers int) (*Table, error) {
	isSparse := usualTimes(set) != nil && in.Interval == 0
	return choose(ctx, &Table{isOfCommunities: isSparse}, set, in, "", workers)
}

// ownTimes returns the times of a channel whose curves were read too seldom for even steps, or else nil. It takes the
// times that nearly all the curves cover.
func (t *Table) ownTimes(set *curve.Set, curves []curve.Series, start, end float64) []float64 {
	var times []float64
	switch {
	case t.Transform == curve.Derivative:
	case t.isOfCommunities:
		times = usualTimes(set)
	default:
		times = slice.Keep(unevenTimes(curves), func(hours float64) bool { return hours >= start && hours <= end })
	}
	if len(times) < minPoints {
		return nil
	}
	return times
}

// usualTimes returns the median time of each reading, among the curves that have the commonest number of them.
// It is nil unless they are few.
func usualTimes(set *curve.Set) []float64 {
	var curves []curve.Series
	for _, channel := range set.Channels {
		curves = append(curves, curvesOf(set, channel)...)
	}
	var commonest []curve.Series
	for _, alike := range slice.Group(curves, curve.Series.Len) {
		if len(alike) > len(commonest) {
			commonest = alike
		}
	}
	if len(commonest) == 0 || commonest[0].Len() > FewReadings {
		return nil
	}
	return slice.Map(slice.Indices(commonest[0].Len()), func(i int) float64 {
		return stats.Median(slice.Map(commonest, func(s curve.Series) float64 { return s.Time[i] }))
	})
}

// hasEveryStart reports whether a sample has a reading at the start of each channel.
func (f *Frame) hasEveryStart(sample curve.Sample) bool {
	const nearShare = 0.25 // of the first step
	for c, channel := range f.Channels {
		s, times := sample.Series[channel.Name], f.Times(c)
		if s.Len() == 0 || s.Time[0] > times[0]+nearShare*(times[1]-times[0]) {
			return false
		}
	}
	return true
}

// unevenTimes returns the times at which most of some curves were read, if those are few and uneven, as 0, 6, 24 and
// 48 h are. Even steps would miss the readings, and a straight line between so few is no measurement.
func unevenTimes(curves []curve.Series) []float64 {
	few := slice.Keep(curves, func(s curve.Series) bool { return s.Len() <= FewReadings })
	for _, alike := range slice.Group(few, func(s curve.Series) string { return fmt.Sprint(s.Time) }) {
		gaps := curve.Differences(alike[0].Time)
		if 2*len(alike) >= len(curves) && slices.Max(gaps) > sparseRatio*slices.Min(gaps) {
			return alike[0].Time
		}
	}
	return nil
}

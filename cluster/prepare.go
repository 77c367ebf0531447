package cluster

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	minCurves = 3
	minPoints = 3
	maxPoints = 10000
)

func (o Options) channel(set *curve.Set) (string, error) {
	if o.Channel == "" && len(set.Channels) > 0 {
		return set.Channels[0], nil
	}
	return set.Channel(o.Channel)
}

// prepare puts the curves on one clock and one scale. It returns the set of those that can be
// compared, and the clock's step.
func (f *fit) prepare(set *curve.Set) (*curve.Set, float64, error) {
	channel, err := f.Options.channel(set)
	if err != nil {
		return nil, 0, err
	}
	series := func() []curve.Series {
		return slice.Map(set.Samples, func(s curve.Sample) curve.Series { return s.Series[channel] })
	}
	var short, overflowed []string
	keep := func(long func(curve.Series) bool) error {
		set = set.Filter(func(i int) bool {
			s := set.Samples[i]
			if !s.Blank && !long(s.Series[channel]) {
				short = append(short, s.ID)
				return false
			}
			return !s.Blank
		})
		if len(set.Samples) < minCurves {
			return fmt.Errorf("%w: it takes %d curves that are not blanks and have %d points each, and channel %q has %d (too short: %s)",
				ErrNothingToCluster, minCurves, minPoints, channel, len(set.Samples), text.List(short))
		}
		return nil
	}
	if err := keep(func(s curve.Series) bool { return s.Len() >= minPoints }); err != nil {
		return nil, 0, err
	}
	grid := curve.CommonGrid(series(), f.Options.Interval)
	if err := keep(func(s curve.Series) bool { _, points := grid.Span(s); return points >= minPoints }); err != nil {
		return nil, 0, err
	}
	floor := cmp.Or(f.Options.Floor, curve.DefaultFloor(series(), f.Options.LeastFloor))
	for _, sample := range set.Samples {
		s := sample.Series[channel]
		if _, points := grid.Span(s); points > maxPoints {
			return nil, 0, fmt.Errorf("curve %q would have %d points, and the limit is %d; give a longer --interval", sample.ID, points, maxPoints)
		}
		if len(s.Overflow) > 0 {
			overflowed = append(overflowed, sample.ID)
		}
		s = f.Options.Transform.Apply(grid.Resample(s), floor)
		if !(max(slices.Max(s.Value), -slices.Min(s.Value)) <= curve.MaxValue) {
			return nil, 0, fmt.Errorf("curve %q has values past %g; correct them, or rescale the readings", sample.ID, curve.MaxValue)
		}
		f.Curves = append(f.Curves, s)
	}
	f.Samples = set.Samples
	f.notePreparation(channel, series(), grid.Step, floor)
	if len(short) > 0 {
		f.Notes.Warnf(code.Todo, "Left out of the clustering, with fewer than %d points: %s.", minPoints, text.List(short))
	}
	if len(overflowed) > 0 {
		f.Notes.Warnf(code.Todo, "Clustered without their readings past the detector's range: %s.", text.List(overflowed))
	}
	return set, grid.Step, nil
}

func (f *fit) notePreparation(channel string, all []curve.Series, step, floor float64) {
	raised := ""
	if f.Options.Transform == curve.Log {
		raised = fmt.Sprintf(", with readings below %g raised to it", floor)
	}
	f.Notes.Assumef(code.Todo, "Clustered channel %s every %.4g min on the %s scale%s, by %s differences.", channel, 60*step, f.Options.Transform, raised, f.Options.Cost)
	var sparse []string
	for i, s := range all {
		if slices.Max(curve.Differences(s.Time)) > 3.5*step {
			sparse = append(sparse, f.Samples[i].ID)
		}
	}
	if len(sparse) > 0 {
		f.Notes.Warnf(code.Todo, "Gaps of over three intervals were filled with straight lines in %s: %s.", text.Count(len(sparse), "curve"), text.List(sparse))
	}
}

func (f *fit) readLabels(set *curve.Set) error {
	if f.Options.Label == "" {
		return nil
	}
	column, values, err := set.Column(f.Options.Label)
	if err != nil {
		return err
	}
	levels := curve.Levels(values)
	f.Label, f.labels = column, classesOf(values, levels)
	var unlabelled []string
	for i, value := range values {
		if value == "" {
			unlabelled = append(unlabelled, set.Samples[i].ID)
		}
	}
	if len(levels) < 2 || len(levels) == len(values)-len(unlabelled) {
		return fmt.Errorf("column %q has %s among %d curves, so it cannot score clusters; choose a column with at least two values that curves share",
			column, text.Count(len(levels), "value"), len(values))
	}
	if len(unlabelled) > 0 {
		f.Notes.Warnf(code.Todo, "Clustered but not scored, having no %s: %s.", column, text.List(unlabelled))
	}
	return nil
}

// classesOf returns each value's index among the levels, or -1.
func classesOf(values, levels []string) []int {
	index := map[string]int{}
	for i, level := range levels {
		index[level] = i + 1
	}
	return slice.Map(values, func(value string) int { return index[value] - 1 })
}

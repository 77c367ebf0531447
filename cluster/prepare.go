package cluster

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// minCurves is the fewest that can be grouped in more than one way.
	minCurves = 3
	// minPoints leaves a curve's derivative two points, and so one difference for DDTW to compare.
	minPoints = 3
	// maxPoints bounds the time of warping, which grows with its square.
	maxPoints = 10000
)

// channel returns the set's spelling of the channel to cluster.
func (o Options) channel(set *curve.Set) (string, error) {
	if o.Channel == "" && len(set.Channels) > 0 {
		return set.Channels[0], nil
	}
	return set.Channel(o.Channel)
}

// selection is the samples whose curves can be compared.
type selection struct {
	set     *curve.Set
	channel string
	// tooShort names the samples that were left out.
	tooShort curve.IDs
}

// readings returns each sample's series, as it was read.
func (s *selection) readings() []curve.Series {
	return slice.Map(s.set.Samples, func(sample curve.Sample) curve.Series { return sample.Series[s.channel] })
}

// idsWhere names the samples whose readings pass a test.
func (s *selection) idsWhere(pass func(curve.Series) bool) curve.IDs {
	var ids curve.IDs
	for _, sample := range s.set.Samples {
		if pass(sample.Series[s.channel]) {
			ids = append(ids, sample.ID)
		}
	}
	return ids
}

// dropShort leaves out the curves that have too few points by a given count. It fails if too few curves remain.
func (s *selection) dropShort(points func(curve.Series) int) error {
	isShort := func(series curve.Series) bool { return points(series) < minPoints }
	s.tooShort = append(s.tooShort, s.idsWhere(isShort)...)
	readings := s.readings()
	s.set = s.set.Filter(func(i int) bool { return !isShort(readings[i]) })
	if len(s.set.Samples) < minCurves {
		return curve.Errorf(code.NothingToCluster,
			"%w: it takes %d curves that are not blanks and have %d points each, and channel %q has %d (too short: %s)",
			ErrNothingToCluster, minCurves, minPoints, s.channel, len(s.set.Samples), s.tooShort)
	}
	return nil
}

// prepareCurves chooses the samples that can be compared, and puts their curves on one clock and one scale.
func (f *fitRun) prepareCurves(set *curve.Set) error {
	o := f.options
	channel, err := o.channel(set)
	if err != nil {
		return err
	}
	cultures := set.Filter(func(i int) bool { return !set.Samples[i].Blank })
	selected := &selection{set: cultures, channel: channel}
	if err := selected.dropShort(curve.Series.Len); err != nil {
		return err
	}
	grid := curve.CommonGrid(selected.readings(), o.Interval)
	if err := selected.dropShort(func(s curve.Series) int { return pointsOn(grid, s) }); err != nil {
		return err
	}
	f.set = selected.set
	f.Samples = selected.set.Samples
	f.step = grid.Step

	readings := selected.readings()
	floor := cmp.Or(o.Floor, curve.DefaultFloor(readings, o.LeastFloor))
	for i, s := range readings {
		prepared, err := prepareCurve(f.Samples[i].ID, s, grid, o.Transform, floor)
		if err != nil {
			return err
		}
		if i > 0 && slices.Equal(prepared.Time, f.Curves[i-1].Time) {
			prepared.Time = f.Curves[i-1].Time // one clock for them all halves their memory
		}
		f.Curves = append(f.Curves, prepared)
	}
	f.notePreparation(selected, floor)
	return nil
}

// pointsOn returns how many of a grid's times a series covers.
func pointsOn(grid curve.Grid, s curve.Series) int {
	_, points := grid.Span(s)
	return points
}

// prepareCurve resamples and transforms one sample's readings.
func prepareCurve(id string, s curve.Series, grid curve.Grid, t curve.Transform, floor float64) (curve.Series, error) {
	if points := pointsOn(grid, s); points > maxPoints {
		return curve.Series{}, curve.Errorf(code.PastLimit,
			"curve %q would have %d points, and the limit is %d; give a longer %v",
			id, points, maxPoints, option.Interval)
	}
	s = t.Apply(grid.Resample(s), floor)
	largest := max(slices.Max(s.Value), -slices.Min(s.Value))
	if !(largest <= curve.MaxValue) { // which NaN is not either
		return curve.Series{}, curve.Errorf(code.PastLimit,
			"curve %q has values past %g; correct them, or rescale the readings", id, curve.MaxValue)
	}
	return s, nil
}

// notePreparation says how the curves were compared, and which were filled in or left out.
func (f *fitRun) notePreparation(selected *selection, floor float64) {
	// gapInSteps is over three intervals, with room for a clock that runs late.
	const gapInSteps = 3.5
	o := f.options
	raised := ""
	if o.Transform == curve.Log {
		raised = fmt.Sprintf(", with readings below %g raised to it", floor)
	}
	f.Notes.Assumef(code.ClusterSettings, "Clustered %s every %.4g min on the %s scale%s, by %s differences.",
		curve.NameChannels(selected.channel), 60*f.step, o.Transform, raised, o.Cost)

	hasGap := func(s curve.Series) bool { return slices.Max(curve.Differences(s.Time)) > gapInSteps*f.step }
	if gapped := selected.idsWhere(hasGap); len(gapped) > 0 {
		f.Notes.Warnf(code.ClusteredWithGaps, "Gaps of over three intervals were filled with straight lines in %s: %s.",
			text.Count(len(gapped), "curve"), gapped)
	}
	if len(selected.tooShort) > 0 {
		f.Notes.Warnf(code.TooShortToCluster, "Left out of the clustering, with fewer than %d points: %s.",
			minPoints, selected.tooShort)
	}
	hasOverflow := func(s curve.Series) bool { return len(s.Overflow) > 0 }
	if overflowed := selected.idsWhere(hasOverflow); len(overflowed) > 0 {
		f.Notes.Warnf(code.ClusteredWithGaps, "Clustered without their readings past the detector's range: %s.",
			overflowed)
	}
}

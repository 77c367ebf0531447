package frame

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// chooseClocks gives each channel the times that nearly all its curves cover, at one number of points.
// Curves are cut and not padded, since the length of a run would otherwise be there to learn.
func (t *Table) chooseClocks(set *curve.Set, interval float64) error {
	ends := make([]float64, len(set.Channels))
	readings := 0
	for c, name := range set.Channels {
		curves := curvesOf(set, name)
		if len(curves) == 0 {
			return unsuitablef(code.TooLittleToLearn, "no sample has %d readings in channel %s; choose others with %v or %v", minReadings, name, option.Channel.Among(t.signalNames()...), option.Where)
		}
		ch := Channel{Name: name, Interval: curve.CommonGrid(curves, 0).Step}
		starts, stops := slice.Map(curves, func(s curve.Series) float64 { return -s.Time[0] }), slice.Map(curves, curve.Series.End)
		ch.Start, ends[c] = -edge(starts, stats.Median(stops)), edge(stops, stats.Median(starts))
		span := ends[c] - ch.Start
		ch.Step = cmp.Or(interval, ch.Interval*max(1, math.Ceil(span/ch.Interval/defaultPoints-0.001)))
		count := math.Floor(span/ch.Step+0.05) + 1
		switch {
		case !(count >= minReadings):
			return unsuitablef(code.TooLittleToLearn, "the curves of channel %s share under %d points %.4g min apart; select curves from one run with %v, or give a shorter %v", name, minReadings, 60*ch.Step, option.Where, option.Interval)
		case count > maxPoints || count*float64(len(set.Channels)) > maxWidth || count*float64(len(set.Channels)*len(set.Samples)) > maxCells:
			return unsuitablef(code.PastLimit, "%s with %s of %.0f points are past the limits of %d points, %d to a sample and %d million in all; give a longer %v, or choose channels with %v",
				text.Count(len(set.Samples), "sample"), text.Count(len(set.Channels), "channel"), count, maxPoints, maxWidth, maxCells/1_000_000, option.Interval, option.Channel.Among(t.signalNames()...))
		}
		if usual := stats.Median(stops) + stats.Median(starts); span < 0.9*usual {
			t.noteCut(set, ch, ends[c], usual)
		}
		if last := ch.Start + (count-1)*ch.Step; ends[c]-last > 0.05*ch.Step {
			ends[c] = last
		}
		t.Channels, readings = append(t.Channels, ch), max(readings, int(count))
	}
	t.Points = readings - t.readings() // of no points, there is one reading or none
	for c := range t.Channels {
		ch := &t.Channels[c]
		ch.Step = (ends[c] - ch.Start) / float64(readings-1)
		ch.Interval = max(ch.Interval, ch.Step)
	}
	return nil
}

// edge returns the end that keeps the most readings, if a few curves that stop before it are given up.
// Each curve runs from -behind to its end. Starts are given as their negatives.
func edge(ends []float64, behind float64) float64 {
	ends = slices.Sorted(slices.Values(ends))
	kept := func(i int) float64 { return float64(len(ends)-i) * (ends[i] + behind) }
	best := 0
	for i := 1; i <= max(1, len(ends)/20) && len(ends)-i >= minSamples; i++ {
		if kept(i) > 1.1*kept(0) && kept(i) > kept(best) {
			best = i
		}
	}
	return ends[best]
}

func (t *Table) noteCut(set *curve.Set, ch Channel, end, usual float64) {
	short := set.Filter(func(i int) bool {
		s := set.Samples[i].Series[ch.Name]
		return s.Len() > 0 && s.End()-s.Time[0] < 0.9*usual
	})
	cause := ""
	if slices.ContainsFunc(short.Samples, func(s curve.Sample) bool { return len(s.Series[ch.Name].Overflow) > 0 }) {
		cause = ", or pass the detector's range"
	}
	t.Notes.Warnf(code.CutToSharedTimes, "Channel %q was cut to %.4g to %.4g h, though half its curves last %.4g h or more, because these end sooner%s: %s. To use more, leave them out with %v.",
		ch.Name, ch.Start, end, usual, cause, listed(short.Samples), option.Where)
}

func (t *Table) noteClocks() {
	clocks, distinct := slice.Codes(slice.Map(t.Channels, func(c Channel) string {
		clock := fmt.Sprintf("every %.3g min from %.3g to %.3g h", 60*c.Step, c.Start, t.end(c))
		if t.Transform == curve.Log {
			clock += fmt.Sprintf(", with readings below %g raised to it", c.Floor)
		}
		return clock
	}))
	names := make([][]string, len(distinct))
	for c, clock := range clocks {
		names[clock] = append(names[clock], t.Channels[c].Name)
	}
	for i, clock := range distinct {
		t.Notes.Assumef(code.ModelInput, "The model takes the %s scale of %s (%s), %s.", t.Transform, text.Count(len(names[i]), "channel"), text.List(names[i]), clock)
	}
}

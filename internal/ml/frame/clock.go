package frame

import (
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

const (
	// defaultPoints is the most steps that a run is divided into, unless the user gives an interval.
	defaultPoints = 300
	// strideTolerance keeps a rounding error from doubling the step of a run that has just defaultPoints.
	strideTolerance = 0.001
	// stepTolerance is the share of a step by which a reader's clock may drift, and the last point still count.
	stepTolerance = 0.05
	// shortRun is the share of the usual length under which a run is reported as cut short.
	shortRun = 0.9
)

// clock is the sampling that would suit one channel by itself.
type clock struct {
	channel Channel
	// end is the time of the last reading, in hours.
	end      float64
	readings int
}

// chooseClocks gives each channel the times that nearly all its curves cover, at one number of points.
// Curves are cut and not padded, since the length of a run would otherwise be there to learn.
// The interval is in hours, or is 0 for the curves' own.
func (t *Table) chooseClocks(set *curve.Set, interval float64) error {
	var clocks []clock
	readings := 0
	for _, name := range set.Channels {
		c, err := t.chooseClock(set, name, interval)
		if err != nil {
			return err
		}
		clocks = append(clocks, c)
		readings = max(readings, c.readings)
	}

	t.Points = readings
	if t.Transform == curve.Derivative {
		t.Points = readings - 1
	}
	for _, c := range clocks {
		ch := c.channel
		if len(ch.Own) != readings {
			ch.Own = nil
		}
		ch.Step = (c.end - ch.Start) / float64(readings-1)
		ch.Interval = max(ch.Interval, ch.Step)
		t.Channels = append(t.Channels, ch)
	}
	return nil
}

func (t *Table) chooseClock(set *curve.Set, name string, interval float64) (clock, error) {
	curves := curvesOf(set, name)
	if len(curves) == 0 {
		return clock{}, unsuitablef(code.TooLittleToLearn,
			"no sample has %d readings in channel %s; choose others with %v or %v",
			minPoints, name, option.Channel.Among(t.signalNames()...), option.Where)
	}
	start, end, usualSpan := sharedTimes(curves)
	if own := t.ownTimes(set, curves, start, end); own != nil && interval == 0 {
		ch := Channel{Name: name, Start: own[0], Interval: slices.Max(curve.Differences(own)), Own: own}
		return clock{channel: ch, end: own[len(own)-1], readings: len(own)}, t.checkSize(set, ch, float64(len(own)))
	}
	span := end - start

	ch := Channel{Name: name, Start: start, Step: interval, Interval: curve.CommonGrid(curves, 0).Step}
	if interval == 0 {
		stride := max(1, math.Ceil(span/ch.Interval/defaultPoints-strideTolerance))
		ch.Step = ch.Interval * stride
	}
	readings := math.Floor(span/ch.Step+stepTolerance) + 1
	if err := t.checkSize(set, ch, readings); err != nil {
		return clock{}, err
	}
	if span < shortRun*usualSpan {
		t.noteCut(set, ch, end, usualSpan)
	}
	if last := start + (readings-1)*ch.Step; end-last > stepTolerance*ch.Step {
		end = last
	}
	return clock{channel: ch, end: end, readings: int(readings)}, nil
}

// checkSize refuses a number of readings that is too small or too large. It is a float, since it may be huge or NaN.
func (t *Table) checkSize(set *curve.Set, ch Channel, readings float64) error {
	fewest := minPoints
	if t.Transform == curve.Derivative {
		fewest++
	}
	if readings < float64(fewest) || math.IsNaN(readings) {
		return unsuitablef(code.TooLittleToLearn,
			"the curves of channel %s share under %d points %.4g min apart; "+
				"select curves from one run with %v, or give a shorter %v",
			ch.Name, fewest, minutesPerHour*ch.Step, option.Where, option.Interval)
	}
	width := readings * float64(len(set.Channels))
	cells := width * float64(len(set.Samples))
	if readings > maxPoints || width > maxWidth || cells > maxCells {
		return unsuitablef(code.PastLimit,
			"%s with %s of %.0f points are past the limits of %d points, %d to a sample and %d million in all; "+
				"give a longer %v, or choose channels with %v",
			text.Count(len(set.Samples), "sample"), text.Count(len(set.Channels), "channel"), readings,
			maxPoints, maxWidth, maxCells/1_000_000,
			option.Interval, option.Channel.Among(t.signalNames()...))
	}
	return nil
}

// sharedTimes returns the times that nearly all the curves cover, and the hours from their median start to their
// median end.
func sharedTimes(curves []curve.Series) (start, end, usualSpan float64) {
	ends := slice.Map(curves, curve.Series.End)
	// With time reversed, a start is chosen just as an end is.
	negatedStarts := slice.Map(curves, func(s curve.Series) float64 { return -s.Time[0] })
	usualEnd := stats.Median(ends)
	usualStart := -stats.Median(negatedStarts)

	start = -bestEnd(negatedStarts, -usualEnd)
	end = bestEnd(ends, usualStart)
	return start, end, usualEnd - usualStart
}

// bestEnd returns the end that keeps the most readings from start on, if a few curves that stop before it are
// given up.
func bestEnd(ends []float64, start float64) float64 {
	const (
		// One curve may be given up, or one in so many, so that a stray short one does not cut all the rest.
		curvesPerLoss = 20
		// That loss must be repaid by this many times as many readings.
		leastGain = 1.1
	)
	ends = slices.Sorted(slices.Values(ends))
	hoursKept := func(givenUp int) float64 { return float64(len(ends)-givenUp) * (ends[givenUp] - start) }

	mostGivenUp := min(max(1, len(ends)/curvesPerLoss), len(ends)-minSamples)
	best := 0
	for givenUp := 1; givenUp <= mostGivenUp; givenUp++ {
		kept := hoursKept(givenUp)
		if kept > leastGain*hoursKept(0) && kept > hoursKept(best) {
			best = givenUp
		}
	}
	return ends[best]
}

// noteCut names the curves whose early end has shortened a channel.
func (t *Table) noteCut(set *curve.Set, ch Channel, end, usualSpan float64) {
	var short curve.IDs
	otherCause := ""
	for _, sample := range set.Samples {
		s := sample.Series[ch.Name]
		if s.Len() > 0 && s.End()-s.Time[0] < shortRun*usualSpan {
			short = append(short, sample.ID)
			if len(s.Overflow) > 0 {
				otherCause = ", or pass the detector's range"
			}
		}
	}
	t.Notes.Warnf(code.CutToSharedTimes,
		"Channel %q was cut to %.4g to %.4g h, though half its curves last %.4g h or more, "+
			"because these end sooner%s: %s. To use more, leave them out with %v.",
		ch.Name, ch.Start, end, usualSpan, otherCause, short, option.Where)
}

// noteClocks says how the channels are sampled, in one note for those that are sampled alike.
func (t *Table) noteClocks() {
	clockOf, descriptions := slice.Codes(slice.Map(t.Channels, t.describeClock))
	names := make([][]string, len(descriptions))
	for c, i := range clockOf {
		names[i] = append(names[i], t.Channels[c].Name)
	}
	for i, description := range descriptions {
		t.Notes.Assumef(code.ModelInput, "The model takes the %s scale of %s, %s.",
			t.Transform, curve.NameChannels(names[i]...), description)
	}
}

func (f *Frame) describeClock(c Channel) string {
	description := fmt.Sprintf("every %.3g min from %.3g to %.3g h", minutesPerHour*c.Step, c.Start, f.end(c))
	if c.Own != nil {
		hours := slice.Map(c.Own, func(t float64) string { return fmt.Sprintf("%.3g", t) })
		description = "at " + text.And(hours, FewReadings) + " h"
	}
	if f.Transform == curve.Log {
		description += fmt.Sprintf(", with readings below %g raised to it", c.Floor)
	}
	return description
}

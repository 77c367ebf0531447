package frame

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// These are multiples of a channel's interval.
const (
	// sparseRatio is how much longer an interval may be before it counts as another.
	sparseRatio = 1.25
	// intervalTolerance allows for a reader whose cycles take a little longer than was set.
	intervalTolerance = 1.05
	// oneMissing spans one missing reading at the start or the end, but not two.
	oneMissing = 1.5
	// bridgedGap is the longest gap that passes without a flag: three intervals, but not four.
	bridgedGap = 3.5
	// harmlessGap spans one missing reading, which never leaves a sample out, however short the run.
	harmlessGap = 2.5
)

// These are shares of a run's length.
const (
	// A curve may always lack leastSlack at either end, and never more than mostSlack.
	leastSlack = 0.02
	mostSlack  = 0.1
	// longGap is more than a straight line can stand in for.
	longGap = 0.25
)

// sampleFlags returns how a sample's curves fail to fit the frame. If that leaves it out, there is one flag.
// A curve may have been read up to sparsest times as seldom as the frame's.
func (f *Frame) sampleFlags(sample curve.Sample, sparsest float64) []learn.Flag {
	var all []learn.Flag
	for _, c := range f.Channels {
		flags := f.channelFlags(sample.Series[c.Name], c, sparsest)
		if slices.ContainsFunc(flags, learn.Flag.LeavesOut) {
			return flags
		}
		all = append(all, flags...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// channelFlags is sampleFlags for one curve.
func (f *Frame) channelFlags(s curve.Series, c Channel, sparsest float64) []learn.Flag {
	if s.Len() < 2 {
		return []learn.Flag{learn.NoChannel}
	}
	end := f.end(c)
	span := end - c.Start
	interval := s.Interval()
	gap := longestGap(s, c.Start, end)
	// A missing first or last reading is made up for by holding the one beside it.
	slack := max(oneMissing*c.Interval, intervalTolerance*interval, leastSlack*span)
	slack = min(slack, mostSlack*span)
	switch {
	case interval > intervalTolerance*sparsest*c.Interval:
		return []learn.Flag{learn.TooSparse}
	case s.Time[0] > c.Start+slack || s.End() < end-slack:
		return []learn.Flag{learn.TooShort}
	case gap > max(longGap*span, harmlessGap*c.Interval):
		return []learn.Flag{learn.LongGap}
	}

	var flags []learn.Flag
	overflows := slices.ContainsFunc(s.Overflow, func(t float64) bool { return t >= c.Start && t <= end })
	if overflows || gap > bridgedGap*max(c.Interval, interval) {
		flags = append(flags, learn.Gap)
	}
	if interval > sparseRatio*c.Interval {
		flags = append(flags, learn.Sparse)
	}
	return flags
}

// longestGap returns the most hours between two readings, counting only those from start to end.
func longestGap(s curve.Series, start, end float64) float64 {
	longest := 0.0
	for i := 1; i < s.Len(); i++ {
		longest = max(longest, min(s.Time[i], end)-max(s.Time[i-1], start))
	}
	return longest
}

// noteFlags adds a warning for each flag that any case has.
func (t *Table) noteFlags() {
	for i, ids := range learn.Flagged(t.Cases) {
		if len(ids) == 0 {
			continue
		}
		flag := learn.Flag(i)
		outcome := ""
		if flag.LeavesOut() {
			outcome = ", left without a result"
		}
		t.Notes.Warnf(code.FlaggedForModel, "%s in %s%s (%s): %s",
			flag, text.Count(len(ids), "sample"), outcome, curve.IDs(ids), flag.Meaning())
	}
}

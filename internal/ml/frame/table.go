package frame

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Table is a set in a frame.
type Table struct {
	*Frame
	// Cases has every selected sample that is not a blank, and RowOf its row, or -1 if it was left out.
	Cases []learn.Case
	RowOf []int
	// Set has the sample of each row of X, less its background.
	Set   *curve.Set
	X     matrix.Matrix
	Notes curve.Notes
}

// fill makes the rows. A curve may have been read up to sparsest times as seldom as the frame's.
func (t *Table) fill(ctx context.Context, set *curve.Set, sparsest float64, workers int) error {
	t.Cases = make([]learn.Case, len(set.Samples))
	if err := parallel.Do(ctx, workers, len(set.Samples), func(i int) {
		sample, spiked := t.despiked(set.Samples[i])
		c := learn.Case{Sample: sample, Flags: t.judge(sample, sparsest), Novelty: math.NaN()}
		if spiked && !c.LeftOut() {
			c.Flags = append(c.Flags, learn.Spike)
		}
		t.Cases[i] = c
	}); err != nil {
		return err
	}
	rows := 0
	t.RowOf = slice.Map(t.Cases, func(c learn.Case) int {
		if c.LeftOut() {
			return -1
		}
		rows++
		return rows - 1
	})
	t.Set = &curve.Set{Channels: set.Channels, Columns: set.Columns, Samples: slice.Map(t.Used(), func(i int) curve.Sample { return t.Cases[i].Sample })}
	t.X = matrix.New(rows, t.Width())
	times := slice.Map(slice.Indices(len(t.Channels)), t.Times)
	return parallel.Do(ctx, workers, rows, func(row int) {
		for c, ch := range t.Channels {
			t.put(t.X.Row(row), c, times[c], t.Set.Samples[row].Series[ch.Name])
		}
	})
}

// put writes one channel of a row.
func (f *Frame) put(row []float32, channel int, times []float64, s curve.Series) {
	const most = 1e30
	sampled := f.Transform.Apply(curve.Series{Time: times, Value: slice.Map(times, s.At)}, f.Channels[channel].Floor)
	for i, v := range sampled.Value {
		row[i*len(f.Channels)+channel] = float32(min(most, max(-most, v)))
	}
}

// sparseRatio is how much longer an interval may be before it counts as another.
const sparseRatio = 1.25

func (f *Frame) judge(sample curve.Sample, sparsest float64) []learn.Flag {
	var flags []learn.Flag
	for _, c := range f.Channels {
		s, end := sample.Series[c.Name], f.end(c)
		if s.Len() < 2 {
			return []learn.Flag{learn.NoChannel}
		}
		interval, gap := s.Interval(), 0.0
		for i := 1; i < s.Len(); i++ {
			gap = max(gap, min(s.Time[i], end)-max(s.Time[i-1], c.Start))
		}
		// A missing first or last reading is made up for by holding the one beside it.
		slack := min(max(1.5*c.Interval, 1.05*interval, 0.02*(end-c.Start)), 0.1*(end-c.Start))
		bridged := gap > 3.5*max(c.Interval, interval)
		switch {
		case interval > 1.05*sparsest*c.Interval:
			return []learn.Flag{learn.TooSparse}
		case s.Time[0] > c.Start+slack || s.End() < end-slack:
			return []learn.Flag{learn.TooShort}
		case gap > max((end-c.Start)/4, 2.5*c.Interval):
			return []learn.Flag{learn.LongGap}
		case bridged || slices.ContainsFunc(s.Overflow, func(t float64) bool { return t >= c.Start && t <= end }):
			flags = append(flags, learn.Gap)
		}
		if interval > sparseRatio*c.Interval {
			flags = append(flags, learn.Sparse)
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

func (t *Table) noteFlags() {
	for f, ids := range learn.Flagged(t.Cases) {
		flag, outcome := learn.Flag(f), ""
		if flag.LeavesOut() {
			outcome = ", left without a result"
		}
		if len(ids) > 0 {
			t.Notes.Warnf(code.FlaggedForModel, "%s in %s%s (%s): %s", flag, text.Count(len(ids), "sample"), outcome, curve.IDs(ids), flag.Meaning())
		}
	}
}

// Scaling centres each number on the mean of the given rows, and gives each channel's deviations from
// that mean curve a variance of 1. Optical densities share one scale, so that a condition in which
// nothing grows does not have its noise magnified; so do the conditions of any other signal.
func (t *Table) Scaling(rows []int) matrix.Scaling {
	mean, variance := t.X.Moments(rows)
	unitOf := func(column int) int {
		if signal := column % len(t.Signals); !t.Signals[signal].Density {
			return 1 + signal
		}
		return 0
	}
	sums, counts := make([]float64, 1+len(t.Signals)), make([]float64, 1+len(t.Signals))
	for column, v := range variance {
		sums[unitOf(column)] += v
		counts[unitOf(column)]++
	}
	for column := range variance {
		variance[column] = sums[unitOf(column)] / counts[unitOf(column)]
	}
	return matrix.NewScaling(mean, variance)
}

// Used returns the case of each row.
func (t *Table) Used() []int {
	return slices.DeleteFunc(slice.Indices(len(t.Cases)), func(i int) bool { return t.RowOf[i] < 0 })
}

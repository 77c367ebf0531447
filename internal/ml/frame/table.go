package frame

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Table is a set in a frame.
type Table struct {
	*Frame
	// Cases has every selected sample that is not a blank.
	Cases []learn.Case
	// RowOf has each case's row, or -1 if it was left out.
	RowOf []int
	// Set has the sample of each row of X, less its background.
	Set   *curve.Set
	X     matrix.Matrix
	Notes curve.Notes

	// isOfCommunities is set by ChooseCommunities.
	isOfCommunities bool
	// joined has the well of each condition, by the id of the sample that they were joined into.
	joined map[string][]curve.Sample
}

// Well returns the well that gave one channel of a row. Unlike a joined sample, it has its own plate and layout.
func (t *Table) Well(row, channel int) curve.Sample {
	sample := t.Set.Samples[row]
	if t.Join == "" {
		return sample
	}
	return t.joined[sample.ID][channel/len(t.Signals)]
}

// fill makes the cases and the rows. A curve may have been read up to sparsest times as seldom as the frame's.
func (t *Table) fill(ctx context.Context, set *curve.Set, sparsest float64, workers int) error {
	t.Cases = make([]learn.Case, len(set.Samples))
	err := parallel.Do(ctx, workers, len(set.Samples), func(i int) {
		t.Cases[i] = t.newCase(set.Samples[i], sparsest)
		if t.isOfCommunities && t.hasEveryStart(set.Samples[i]) {
			t.Cases[i].Flags = nil
		}
	})
	if err != nil {
		return err
	}

	kept := make([]curve.Sample, 0, len(t.Cases))
	t.RowOf = make([]int, len(t.Cases))
	for i, c := range t.Cases {
		if c.LeftOut() {
			t.RowOf[i] = -1
			continue
		}
		t.RowOf[i] = len(kept)
		kept = append(kept, c.Sample)
	}
	t.Set = &curve.Set{Channels: set.Channels, Columns: set.Columns, Samples: kept}

	t.X = matrix.New(len(kept), t.Width())
	times := slice.Map(slice.Indices(len(t.Channels)), t.Times)
	return parallel.Do(ctx, workers, len(kept), func(row int) {
		for c, ch := range t.Channels {
			t.put(t.X.Row(row), c, times[c], kept[row].Series[ch.Name])
		}
	})
}

// newCase returns a sample without its spikes, and with its flags.
func (f *Frame) newCase(sample curve.Sample, sparsest float64) learn.Case {
	sample, hadSpikes := f.withoutSpikes(sample)
	c := learn.Case{Sample: sample, Flags: f.sampleFlags(sample, sparsest), Novelty: math.NaN()}
	if hadSpikes && !c.LeftOut() {
		c.Flags = append(c.Flags, learn.Spike)
	}
	return c
}

// Used returns the index in Cases of each row.
func (t *Table) Used() []int {
	return slice.Keep(slice.Indices(len(t.Cases)), func(i int) bool { return t.RowOf[i] >= 0 })
}

// Scaling centres each number on the mean of the given rows, and gives each channel's deviations from
// that mean curve a variance of 1. Optical densities share one scale, so that a condition in which
// nothing grows does not have its noise magnified; so do the conditions of any other signal.
func (t *Table) Scaling(rows []int) matrix.Scaling {
	mean, variance := t.X.Moments(rows)
	sums := make([]float64, t.scales())
	counts := make([]float64, t.scales())
	for column, v := range variance {
		scale := t.scaleOf(column)
		sums[scale] += v
		counts[scale]++
	}
	for column := range variance {
		scale := t.scaleOf(column)
		variance[column] = sums[scale] / counts[scale]
	}
	return matrix.NewScaling(mean, variance)
}

// scaleOf numbers the scale of a row's column: 0 for an optical density, and else one more than its signal's index.
func (f *Frame) scaleOf(column int) int {
	signal := column % len(f.Signals)
	if f.Signals[signal].Density {
		return 0
	}
	return 1 + signal
}

// scales returns how many numbers scaleOf may give.
func (f *Frame) scales() int { return 1 + len(f.Signals) }

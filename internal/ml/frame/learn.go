package frame

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// unsuitablef returns an error that says why a set cannot be learnt from.
func unsuitablef(c code.Code, format string, args ...any) error {
	return curve.Wrapf("these curves cannot be learnt from: %w", curve.Errorf(c, format, args...))
}

// Learn is Choose for curves that are to be learnt from, and so must be several and differ.
func Learn(ctx context.Context, set *curve.Set, in learn.Input, label string, workers int) (*Table, error) {
	t, err := Choose(ctx, set, in, label, workers)
	switch {
	case err != nil:
		return nil, err
	case t.X.Rows < minSamples:
		return nil, unsuitablef(code.TooLittleToLearn, "it takes %d samples that are not blanks and have every channel (%s), and there are %d; choose channels with %v, or add curves",
			minSamples, text.List(t.Set.Channels), t.X.Rows, option.Channel.Among(set.Channels...))
	case !slices.ContainsFunc(slice.Indices(t.X.Rows), func(i int) bool { return !slices.Equal(t.X.Row(i), t.X.Row(0)) }):
		return nil, unsuitablef(code.IdenticalCurves, "all the curves are the same on the %s scale; check the file, or try another %v", t.Transform, option.Transform.Among(curve.Log.String(), curve.Raw.String(), curve.Derivative.String()))
	}
	t.noteOutlier()
	return t, nil
}

// Choose chooses the frame for a set, and returns the set in it. With a label, which is a layout
// column, samples that have no value in it are dropped.
func Choose(ctx context.Context, set *curve.Set, in learn.Input, label string, workers int) (*Table, error) {
	f := &Frame{Transform: *cmp.Or(in.Transform, new(curve.Derivative))}
	if f.Transform < curve.Log || f.Transform > curve.Derivative || !(in.Floor >= 0 && in.Interval >= 0) || math.IsInf(in.Floor+in.Interval, 0) {
		return nil, curve.Errorf(code.BadOption, "the transform must be known, and the floor and interval finite and not negative")
	}
	t := &Table{Frame: f}
	used, err := selected(set, in.Where)
	if err != nil {
		return nil, err
	}
	if err := t.chooseSignals(set, used, in.Background); err != nil {
		return nil, err
	}
	used, noise, err := t.gather(ctx, set, slice.Map(f.Signals, func(s Signal) string { return s.Name }), in.Selection, workers)
	if err != nil {
		return nil, err
	}
	if in.Join != "" {
		if used, err = t.chooseJoin(used, in.Join); err != nil {
			return nil, err
		}
	}
	if used, err = t.labelled(used, label); err != nil {
		return nil, err
	}
	if err := t.chooseClocks(used, in.Interval); err != nil {
		return nil, err
	}
	t.chooseLevels(used, in.Floor, noise)
	t.noteClocks()
	if err := t.fill(ctx, used, math.Inf(1), workers); err != nil {
		return nil, err
	}
	t.noteFlags()
	return t, nil
}

func (t *Table) labelled(set *curve.Set, label string) (*curve.Set, error) {
	if label == "" {
		return set, nil
	}
	label, values, err := set.Column(label)
	if err != nil {
		return nil, curve.Blame(option.Label, err)
	}
	if unlabelled := set.Filter(func(i int) bool { return values[i] == "" }); len(unlabelled.Samples) == len(set.Samples) {
		return nil, curve.Errorf(code.NoLabel, "%v: no sample has a value of %s; fill it in, or choose another column", option.Label.Among(set.Columns...), label)
	} else if len(unlabelled.Samples) > 0 {
		t.Notes.Warnf(code.NoLabel, "Left out, having no %s: %s. To classify them, give the model to auxo predict.", label, listed(unlabelled.Samples))
	}
	return set.Filter(func(i int) bool { return values[i] != "" }), nil
}

func listed(samples []curve.Sample) curve.IDs {
	return slice.Map(samples, func(s curve.Sample) string { return s.ID })
}

// chooseLevels sets the floor and the least spike, which a signal's conditions share.
func (t *Table) chooseLevels(set *curve.Set, floor float64, noise []float64) {
	for signal := range t.Signals {
		var curves []curve.Series
		for c := signal; c < len(t.Channels); c += len(t.Signals) {
			curves = append(curves, curvesOf(set, t.Channels[c].Name)...)
		}
		spike, floor := leastSpike(curves), cmp.Or(floor, curve.DefaultFloor(curves, noise[signal]))
		for c := signal; c < len(t.Channels); c += len(t.Signals) {
			if t.Channels[c].Spike = spike; t.Transform == curve.Log {
				t.Channels[c].Floor = floor
			}
		}
	}
}

// noteOutlier warns of a sample that sets the scale of all the rest.
func (t *Table) noteOutlier() {
	const enough = 20 // of fewer samples, one that is merely different could hold half the variance
	rows := slice.Indices(t.X.Rows)
	scaling := t.Scaling(rows)
	squares := slice.Map(rows, func(row int) float64 { return scaling.MeanSquare(t.X.Row(row), scaling.Centre) })
	if worst := floats.MaxIdx(squares); len(rows) >= enough && squares[worst] > floats.Sum(squares)/float64(2*len(t.Signals)) {
		t.Notes.Warnf(code.DominantSample, "Sample %s alone holds %.0f%% of the variance between the curves, so it distorts the model and its scores. Look for a wrong reading in it.",
			curve.IDs{t.Set.Samples[worst].ID}, 100*squares[worst]/floats.Sum(squares))
	}
}

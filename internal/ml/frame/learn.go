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
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Learn is Choose for curves that are to be learnt from, and so must be several and differ.
func Learn(ctx context.Context, set *curve.Set, in learn.Input, label string, workers int) (*Table, error) {
	t, err := Choose(ctx, set, in, label, workers)
	if err != nil {
		return nil, err
	}
	if err := t.CheckLearnable(set); err != nil {
		return nil, err
	}
	return t, nil
}

// CheckLearnable returns an error if the table of a set has too few curves to learn from, or they do not differ.
func (t *Table) CheckLearnable(set *curve.Set) error {
	if t.X.Rows < minSamples {
		return unsuitablef(code.TooLittleToLearn,
			"it takes %d samples that are not blanks and have every channel (%s), and there are %d; "+
				"choose channels with %v, or add curves",
			minSamples, text.List(t.Set.Channels), t.X.Rows, option.Channel.Among(set.Channels...))
	}
	if t.rowsAreIdentical() {
		return unsuitablef(code.IdenticalCurves,
			"all the curves are the same on the %s scale; check the file, or try another %v",
			t.Transform, option.Transform.Among(slice.Map(curve.Transforms(), curve.Transform.String)...))
	}
	t.noteDominantSample()
	return nil
}

// unsuitablef returns an error that says why a set cannot be learnt from.
func unsuitablef(c code.Code, format string, args ...any) error {
	return curve.Wrapf("these curves cannot be learnt from: %w", curve.Errorf(c, format, args...))
}

func (t *Table) rowsAreIdentical() bool {
	for row := range t.X.Rows {
		if !slices.Equal(t.X.Row(row), t.X.Row(0)) {
			return false
		}
	}
	return true
}

// noteDominantSample warns of a sample that sets the scale of all the rest, by holding half of a signal's variance.
func (t *Table) noteDominantSample() {
	const (
		fewestSamples = 20 // among fewer, one that is merely different could hold that much
		mostSignals   = 5  // of more, one signal's half is so small a share that any sample could hold it
	)
	if t.X.Rows < fewestSamples || len(t.Signals) > mostSignals {
		return
	}
	scaling := t.Scaling(slice.Indices(t.X.Rows))
	squares := make([]float64, t.X.Rows)
	for row := range squares {
		squares[row] = scaling.MeanSquare(t.X.Row(row), scaling.Centre)
	}
	total := floats.Sum(squares)
	worst := floats.MaxIdx(squares)
	if squares[worst] > total/float64(2*len(t.Signals)) {
		t.Notes.Warnf(code.DominantSample,
			"Sample %s alone holds %.0f%% of the variance between the curves, "+
				"so it distorts the model and its scores. Look for a wrong reading in it.",
			curve.IDs{t.Set.Samples[worst].ID}, 100*squares[worst]/total)
	}
}

// Choose chooses the frame for a set, and returns the set in it. With a label, which is a layout
// column, samples that have no value in it are dropped.
func Choose(ctx context.Context, set *curve.Set, in learn.Input, label string, workers int) (*Table, error) {
	return choose(ctx, &Table{}, set, in, label, workers)
}

func choose(ctx context.Context, t *Table, set *curve.Set, in learn.Input, label string, workers int) (*Table, error) {
	t.Frame = &Frame{Transform: curve.Derivative}
	if in.Transform != nil {
		t.Transform = *in.Transform
	}
	err := cmp.Or(
		allowed.OneOf(option.Transform, t.Transform, curve.Transforms()...),
		allowed.Positive(option.Floor, in.Floor),
		allowed.Positive(option.Interval, in.Interval),
		in.Background.Check(),
	)
	if err != nil {
		return nil, err
	}

	if err := t.chooseSignals(set, in.Selection); err != nil {
		return nil, err
	}
	used, noise, err := t.gather(ctx, set, t.signalNames(), in.Selection, workers)
	if err != nil {
		return nil, err
	}
	if in.Join != "" {
		used, err = t.chooseJoin(used, in.Join)
		if err != nil {
			return nil, err
		}
	}
	if label != "" {
		used, err = t.labelled(used, label)
		if err != nil {
			return nil, err
		}
	}

	if err := t.chooseClocks(used, in.Interval); err != nil {
		return nil, err
	}
	t.chooseLevels(used, in.Floor, noise)
	t.noteClocks()
	anyInterval := math.Inf(1) // only a trained model has a limit
	if err := t.fill(ctx, used, anyInterval, workers); err != nil {
		return nil, err
	}
	t.noteFlags()
	return t, nil
}

// labelled returns the samples that have a value in the label's column.
func (t *Table) labelled(set *curve.Set, label string) (*curve.Set, error) {
	label, values, err := set.Column(label)
	if err != nil {
		return nil, curve.Blame(option.Label, err)
	}
	unlabelled := idsWhere(set, func(i int) bool { return values[i] == "" })
	if len(unlabelled) == len(set.Samples) {
		return nil, curve.Errorf(code.NoLabel,
			"%v: no sample has a value of %s; fill it in, or choose another column",
			option.Label.Among(set.Columns...), label)
	}
	if len(unlabelled) > 0 {
		t.Notes.Warnf(code.NoLabel,
			"Left out, having no %s: %s. To classify them, give the model to auxo predict.", label, unlabelled)
	}
	return set.Filter(func(i int) bool { return values[i] != "" }), nil
}

// idsWhere returns the ids of the samples whose indices pass a test.
func idsWhere(set *curve.Set, pass func(i int) bool) curve.IDs {
	var ids curve.IDs
	for i, sample := range set.Samples {
		if pass(i) {
			ids = append(ids, sample.ID)
		}
	}
	return ids
}

// chooseLevels sets the floor and the least spike, which a signal's conditions share. It takes the user's floor,
// or 0, and each signal's noise.
func (t *Table) chooseLevels(set *curve.Set, givenFloor float64, noise []float64) {
	for signal := range t.Signals {
		var channels []*Channel
		var curves []curve.Series
		for c := signal; c < len(t.Channels); c += len(t.Signals) {
			channels = append(channels, &t.Channels[c])
			curves = append(curves, curvesOf(set, t.Channels[c].Name)...)
		}
		spike := leastSpike(curves)
		floor := 0.0
		if t.Transform == curve.Log {
			floor = cmp.Or(givenFloor, curve.DefaultFloor(curves, noise[signal]))
		}
		for _, ch := range channels {
			ch.Spike = spike
			ch.Floor = floor
		}
	}
}

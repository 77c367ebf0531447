// Package classify predicts a layout column, such as the strain or its resistance, from curves. It
// compares support vector machines on embeddings, on whole curves and on simple traits.
//
// Everything that learns, from the scaling to the choice of representation, sees training samples only.
// Just the clock and the logarithm's floor, which no label affects, come from all the curves.
package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Options are the options of Fit and Evaluate. Only the Label is needed.
type Options struct {
	// Label is the layout column to predict. Samples that have no value in it are left out.
	Label string
	learn.Input
	// With Dims, the classifier takes one of those embeddings. Without, it takes whole curves, unless
	// traits or an embedding of 2, 5, 10 or 20 dimensions are clearly better.
	learn.Network
	learn.Validation
	Seed uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

// A machine takes four bytes times the square of the samples to train, and may keep every one.
const (
	maxSamples = 20_000
	maxClasses = 2000
	maxCells   = 100_000_000
)

// budget is the time points that each autoencoder may train on, counted once for each pass.
const budget = 5e6

// Fit chooses and trains a classifier on all of a set.
func Fit(ctx context.Context, set *curve.Set, o Options) (*Model, error) {
	if o.Scheme == learn.Grouped {
		o.Scheme = learn.None
	}
	e, err := Evaluate(ctx, set, o)
	if err != nil {
		return nil, err
	}
	return e.Model, nil
}

// Evaluate cross-validates the whole of the procedure, and then trains a model on all of the set.
func Evaluate(ctx context.Context, set *curve.Set, o Options) (*Evaluation, error) {
	s, err := newStudy(ctx, set, o)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{Label: s.label, Classes: s.Design.ClassNames, Columns: s.Table.Set.Columns, Cases: slice.Pick(s.Table.Cases, s.Table.Used())}
	all := slice.Indices(s.Table.X.Rows)
	folds := []validate.Fold{{Train: all}}
	if o.Scheme != learn.None {
		folds = s.Design.CrossValidation(o.Seed)
	}
	results, err := s.compare(ctx, folds)
	if err != nil {
		return nil, err
	}
	best := s.choose(results...)
	final := results[0][best]
	if o.Scheme != learn.None {
		s.score(e, folds, results)
		if final, err = s.retrain(ctx, s.representations[best], all); err != nil {
			return nil, err
		}
	}
	if e.Model, err = s.newModel(ctx, e, final, results[0][best], folds[0]); err != nil {
		return nil, err
	}
	e.Notes = s.Table.Notes
	return e, nil
}

// study is a classification under way.
type study struct {
	autoenc.Trainer
	label           string
	representations []Representation
}

func newStudy(ctx context.Context, set *curve.Set, o Options) (*study, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if o.Label == "" {
		return nil, errors.New("name the layout column to predict with --label")
	}
	label, _, err := set.Column(o.Label)
	if err != nil {
		return nil, fmt.Errorf("--label: %w", err)
	}
	if join, _, _ := set.Column(o.Join); o.Join != "" && join == label {
		return nil, fmt.Errorf("wells joined across %s have no one %[1]s to predict; choose another column for --join or --label", label)
	}
	table, err := frame.Learn(ctx, set, o.Input, label, o.Workers)
	if err != nil {
		return nil, err
	}
	_, values, _ := table.Set.Column(label)
	switch classes := curve.Levels(values); {
	case len(values) > maxSamples || len(classes) > maxClasses || len(table.X.Data) > maxCells:
		return nil, fmt.Errorf("%d samples of %d points in %d classes are past the limits of %d samples, %d million points in all and %d classes; select fewer with --where, or give a longer --interval",
			len(values), table.Width(), len(classes), maxSamples, maxCells/1_000_000, maxClasses)
	case len(classes) < 2 || len(classes) == len(values):
		return nil, fmt.Errorf("--label: column %q has %s among %d samples (%s); choose a column with at least two values that samples share",
			label, text.Count(len(classes), "value"), len(values), text.List(slice.Map(classes, text.Short)))
	}
	design, err := validate.Choose(table.Set, label, o.Validation)
	if err != nil {
		return nil, err
	}
	table.Notes.Add(design.Notes...)
	return &study{Trainer: autoenc.Trainer{Table: table, Design: design, Network: o.Network, Seed: o.Seed, Workers: o.Workers, Progress: o.Progress}, label: label}, nil
}

// compare trains each representation's classifier on each fold, and applies it to the held-out side.
func (s *study) compare(ctx context.Context, folds []validate.Fold) ([][]*candidate, error) {
	fewest := slices.Min(slice.Map(folds, func(f validate.Fold) int { return len(f.Train) }))
	dims, err := s.Dimensions(fewest, 2, 5, 10, 20)
	if err != nil {
		return nil, err
	}
	for _, source := range []Source{Curves, Traits} {
		s.representations = append(s.representations, Representation{source, source.width(s.Table.Frame, nil)})
	}
	var jobs []autoenc.Job
	for _, dim := range dims {
		s.representations = append(s.representations, Representation{Embedding, dim})
		for _, fold := range folds {
			jobs = append(jobs, autoenc.Job{Dim: dim, Rows: fold.Train})
		}
	}
	networks, err := s.Train(ctx, jobs, s.EpochsFor(budget, jobs[0]))
	if err != nil {
		return nil, err
	}
	networks = append(make([]*autoenc.Model, 2*len(folds)), networks...) // the first two have none
	results, advance := make([][]*candidate, len(folds)), s.Progress.Stage("classifying", len(networks))
	for i, network := range networks {
		f := i % len(folds)
		c, err := s.train(ctx, s.representations[i/len(folds)], network, folds[f])
		if err != nil {
			return nil, err
		}
		results[f] = append(results[f], c)
		advance(1)
	}
	return results, nil
}

// choose returns the representation that did best within the training sides of the folds. Whole curves,
// which come first, give way only to one that is clearly better: the best of several close ones is
// mostly luck, and does worse on new samples.
func (s *study) choose(folds ...[]*candidate) int {
	var tested []int
	losses := make([][]float64, len(s.representations))
	for _, candidates := range folds {
		tested = append(tested, candidates[0].tested...)
		for r, c := range candidates {
			losses[r] = append(losses[r], c.losses...)
		}
	}
	allowed := slices.DeleteFunc(slice.Indices(len(losses)), func(r int) bool { return len(s.Dims) > 0 && s.representations[r].Source != Embedding })
	best := slices.MinFunc(allowed, func(a, b int) int { return cmp.Compare(floats.Sum(losses[a]), floats.Sum(losses[b])) })
	if gain := floats.SubTo(make([]float64, len(tested)), losses[0], losses[best]); len(s.Dims) > 0 || s.Design.Groups.Among(tested).Mean(gain).Low > 0 {
		return best
	}
	return 0
}

func (s *study) retrain(ctx context.Context, r Representation, rows []int) (*candidate, error) {
	networks := []*autoenc.Model{nil}
	if job := (autoenc.Job{Dim: r.Dim, Rows: rows}); r.Source == Embedding {
		var err error
		if networks, err = s.Train(ctx, []autoenc.Job{job}, s.EpochsFor(budget, job)); err != nil {
			return nil, err
		}
	}
	s.Progress.Stage("classifying", -1)
	return s.train(ctx, r, networks[0], validate.Fold{Train: rows})
}

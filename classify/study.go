package classify

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/forest"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A machine takes four bytes times the square of the samples to train, and may keep every one.
const (
	maxSamples = 20_000
	maxClasses = 2000
	maxCells   = 100_000_000
)

// budget is the time points that each autoencoder may train on, counted once for each pass.
const budget = 5e6

// defaultDims are the lengths of embedding that are tried when none is given.
var defaultDims = []int{2, 5, 10, 20}

// fewestForNetwork is the number of samples from which an autoencoder is trained unasked. With fewer, its embedding
// classifies no better than the principal components that it starts from, and takes most of the time.
const fewestForNetwork = 400

// The indices of two of a study's representations.
const (
	wholeCurves = 0
	trees       = 2
)

// study is a classification under way.
type study struct {
	autoenc.Trainer
	label string
	// representations are those that are compared: the whole curves, the traits, the trees and the embeddings.
	representations []Representation
	varied          forest.Samples
}

// newStudy turns the labelled curves into rows, and chooses how to hold samples out.
func newStudy(ctx context.Context, set *curve.Set, o Options) (*study, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	label, err := findLabel(set, o)
	if err != nil {
		return nil, err
	}
	t, err := frame.Learn(ctx, set, o.Input, label, o.Workers)
	if err != nil {
		return nil, err
	}
	if err := checkClasses(t, label); err != nil {
		return nil, err
	}
	design, err := validate.Choose(t.Set, label, o.Validation)
	if err != nil {
		return nil, err
	}
	t.Notes.Add(design.Notes...)
	trainer := autoenc.Trainer{
		Table:    t,
		Design:   design,
		Network:  o.Network,
		Seed:     o.Seed,
		Workers:  o.Workers,
		Progress: o.Progress,
	}
	s := &study{Trainer: trainer, label: label}
	s.varied, err = s.varyCurves(ctx)
	return s, err
}

// findLabel returns the column to predict, as the set spells it.
func findLabel(set *curve.Set, o Options) (string, error) {
	if o.Label == "" {
		return "", curve.Errorf(code.MissingOption,
			"name the layout column to predict with %v", option.Label.Among(set.Columns...))
	}
	label, _, err := set.Column(o.Label)
	if err != nil {
		return "", curve.Blame(option.Label, err)
	}
	if join, _, _ := set.Column(o.Join); o.Join != "" && join == label {
		others := slice.Keep(set.Columns, func(column string) bool { return column != label })
		return "", curve.Errorf(code.ConflictingOptions,
			"wells joined across %s have no one %s to predict; choose another column for %v or %v",
			label, label, option.Join.Among(others...), option.Label.Among(others...))
	}
	return label, nil
}

// checkClasses refuses a table that is too large, or whose label does not divide it into classes.
func checkClasses(t *frame.Table, label string) error {
	_, values, _ := t.Set.Column(label)
	classes := curve.Levels(values)
	if len(values) > maxSamples || len(classes) > maxClasses || len(t.X.Data) > maxCells {
		return curve.Errorf(code.PastLimit,
			"%d samples of %d points in %d classes are past the limits of %d samples, %d million points in all "+
				"and %d classes; select fewer with %v, or give a longer %v",
			len(values), t.Width(), len(classes), maxSamples, maxCells/1_000_000, maxClasses,
			option.Where, option.Interval)
	}
	if len(classes) < 2 || len(classes) == len(values) {
		return curve.Errorf(code.NoClassesToLearn,
			"%v: column %q has %s among %d samples (%s); choose a column with at least two values that samples share",
			option.Label.Among(t.Set.Columns...), label, text.Count(len(classes), "value"), len(values),
			text.List(slice.Map(classes, text.Short)))
	}
	return nil
}

// trainCandidates lists the study's representations, trains a classifier of each on each fold, and applies it to the
// held-out side. The result is by fold, and then by representation.
func (s *study) trainCandidates(ctx context.Context, folds []validate.Fold) ([][]*candidate, error) {
	fewestRows := slices.Min(slice.Map(folds, func(fold validate.Fold) int { return len(fold.Train) }))
	dims, err := s.Dimensions(fewestRows, defaultDims...)
	if err != nil {
		return nil, err
	}
	s.representations = []Representation{
		{Source: Curves, Dim: Curves.width(s.Table.Frame, nil)},
		{Source: Traits, Dim: Traits.width(s.Table.Frame, nil)},
		{Source: Trees, Dim: Trees.width(s.Table.Frame, nil)},
	}
	for _, dim := range dims {
		s.representations = append(s.representations, Representation{Source: Embedding, Dim: dim})
	}
	networks, err := s.trainEmbeddings(ctx, dims, folds)
	if err != nil {
		return nil, err
	}

	advance := s.Progress.Stage("classifying", len(s.representations)*len(folds))
	perFold := len(s.representations)
	candidates, err := s.trainEach(ctx, len(folds)*perFold, func(s *study, job int) (*candidate, error) {
		k, r := job/perFold, s.representations[job%perFold]
		var network *autoenc.Model
		if r.Source == Embedding {
			network = networks[slices.Index(dims, r.Dim)][k]
		}
		defer advance(1)
		return s.train(ctx, r, network, folds[k])
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(candidates, func(c *candidate) bool { return len(c.tested) == 0 }) {
		s.Table.Notes.Warnf(code.ClassifierNotTuned,
			"With so few groups of each class, none could be held out within training. "+
				"The classifier was not tuned, and its probabilities are not calibrated.")
	}
	return slices.Collect(slices.Chunk(candidates, perFold)), nil
}

// trainEach runs some numbered jobs, each with the study as it is to use it. Those of a small set run side by side,
// since one alone cannot keep the cores busy. Those of a large set take turns, since each needs much memory.
func (s *study) trainEach(
	ctx context.Context, jobs int, train func(s *study, job int) (*candidate, error),
) ([]*candidate, error) {
	const mostSideBySide = 3000 // samples, whose machine takes 36 MB
	if s.Table.X.Rows > mostSideBySide {
		return parallel.Each(ctx, 1, slice.Indices(jobs), func(job, _ int) (*candidate, error) { return train(s, job) })
	}
	return parallel.Each(ctx, s.Workers, slice.Indices(jobs), func(job, workers int) (*candidate, error) {
		own := *s
		own.Workers = workers
		return train(&own, job)
	})
}

// trainEmbeddings trains an autoencoder of each dimension on each fold. The result is by dimension, and then by fold.
func (s *study) trainEmbeddings(ctx context.Context, dims []int, folds []validate.Fold) ([][]*autoenc.Model, error) {
	var jobs []autoenc.Job
	for _, dim := range dims {
		for _, fold := range folds {
			jobs = append(jobs, autoenc.Job{Dim: dim, Rows: fold.Train})
		}
	}
	var networks []*autoenc.Model
	var err error
	if s.trainsNetworks() {
		networks, err = s.Train(ctx, jobs, s.EpochsFor(budget, jobs[0]))
	} else {
		linear := func(job autoenc.Job, _ int) (*autoenc.Model, error) { return s.Linear(job), nil }
		networks, err = parallel.Each(ctx, s.Workers, jobs, linear)
	}
	if err != nil {
		return nil, err
	}
	return slices.Collect(slices.Chunk(networks, len(folds))), nil
}

// trainsNetworks reports whether the embeddings are autoencoders, and not only principal components. They are for a
// large set, or if the user has described the network.
func (s *study) trainsNetworks() bool {
	return len(s.Dims) > 0 || s.IsDescribed() || s.Table.X.Rows >= fewestForNetwork
}

// retrain trains one representation's classifier, and any autoencoder that it takes, on the given rows.
func (s *study) retrain(ctx context.Context, r Representation, rows []int) (*candidate, error) {
	fold := validate.Fold{Train: rows}
	var network *autoenc.Model
	if r.Source == Embedding {
		networks, err := s.trainEmbeddings(ctx, []int{r.Dim}, []validate.Fold{fold})
		if err != nil {
			return nil, err
		}
		network = networks[0][0]
	}
	s.Progress.Stage("classifying", -1)
	return s.train(ctx, r, network, fold)
}

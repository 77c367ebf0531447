// Package latent compresses each sample's curves to a few numbers with an autoencoder, and restores
// them, denoised, from those.
package latent

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/sweep"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/shard"
)

// Options are the options of Fit and Evaluate. The zero value embeds the derivatives in 10 dimensions.
type Options struct {
	learn.Input
	// The model is of the longest of the Network's Dims.
	learn.Network
	learn.Validation
	// Budget is how many time points, counted once for each pass, the training for one dimension may
	// take. It is DefaultBudget by default, and given Epochs override it.
	Budget float64
	Seed   uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
	// Store, if set, keeps each trained autoencoder, and supplies those that it has already. See Tasks.
	Store *shard.Store
}

// DefaultBudget takes about ten seconds on two cores.
const DefaultBudget = 25e6

// Each fold trains another network, so only as many are scored as hold out this many samples and groups.
const (
	enoughSamples = 150
	enoughGroups  = 30
)

// Evaluation is a model, its embedding of the set, and the evidence for it.
type Evaluation struct {
	Model *Model
	*Embedding
	// Split is the zero value, and Scores is empty, when the Scheme is None. Otherwise Scores has both
	// methods at each dimension, rising.
	Split  learn.Split
	Scores []Score
	// HeldOut reports, for each of the Cases, whether Model was trained without it.
	HeldOut []bool
}

// Validated reports whether any samples were held out, and so whether there are scores.
func (e *Evaluation) Validated() bool { return len(e.Scores) > 0 }

// HeldOutCount returns how many samples the Model was trained without. It is zero unless the Model is the very one
// that was scored.
func (e *Evaluation) HeldOutCount() int {
	count := 0
	for _, held := range e.HeldOut {
		if held {
			count++
		}
	}
	return count
}

// Fit trains a model on all of a set. The Validation only decides which samples check the training.
func Fit(ctx context.Context, set *curve.Set, o Options) (*Model, error) {
	o.Scheme = learn.None
	e, err := Evaluate(ctx, set, o)
	if err != nil {
		return nil, err
	}
	return e.Model, nil
}

// Evaluate scores autoencoders and PCA on held-out samples, and returns a model too. Where one fold
// of five is enough for the scores, that is the very model that was scored. For a smaller set more
// folds are scored, and the model is then trained on all of it.
func Evaluate(ctx context.Context, set *curve.Set, o Options) (*Evaluation, error) {
	s, err := newStudy(ctx, set, o)
	if err != nil {
		return nil, err
	}
	trained, err := s.trainer.Train(ctx, s.plan.Jobs, s.epochs)
	if err != nil {
		return nil, err
	}

	e := &Evaluation{HeldOut: s.heldOutCases()}
	if len(s.plan.Folds) > 0 {
		e.Split = s.trainer.Design.Split
		e.Split.Folds = len(s.plan.Folds)
		e.Scores, err = s.score(ctx, trained)
		if err != nil {
			return nil, err
		}
	}
	e.Model, err = newModel(ctx, s.trainer.Table, trained[s.plan.Kept()], o.Workers)
	if err != nil {
		return nil, err
	}
	e.Embedding, err = e.Model.embed(ctx, s.trainer.Table, o.Workers)
	if err != nil {
		return nil, err
	}
	return e, nil
}

// Tasks lists the autoencoders that Evaluate would train, so that several processes can share them.
// Evaluate then takes their results from the Options' Store.
func Tasks(ctx context.Context, set *curve.Set, o Options) ([]shard.Task, error) {
	s, err := newStudy(ctx, set, o)
	if err != nil {
		return nil, err
	}
	return s.trainer.Tasks(s.plan.Jobs, s.epochs), nil
}

// study is the training that an evaluation takes.
type study struct {
	trainer autoenc.Trainer
	plan    sweep.Plan
	epochs  int
}

// newStudy turns the curves into rows, chooses how to hold samples out, and plans the training.
func newStudy(ctx context.Context, set *curve.Set, o Options) (*study, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	t, err := frame.Learn(ctx, set, o.Input, "", o.Workers)
	if err != nil {
		return nil, err
	}
	design, err := validate.Choose(t.Set, "", o.Validation)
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
		Store:    o.Store,
	}
	var folds []validate.Fold
	if o.Scheme != learn.None {
		folds = design.EnoughFolds(enoughSamples, enoughGroups, o.Seed)
	}
	plan, err := sweep.New(trainer, folds)
	if err != nil {
		return nil, err
	}
	keptDim := plan.Jobs[plan.Kept()].Dim
	budgeted := slice.Keep(plan.Jobs, func(job autoenc.Job) bool { return job.Dim == keptDim })
	epochs := trainer.EpochsFor(cmp.Or(o.Budget, DefaultBudget), budgeted...)
	return &study{trainer: trainer, plan: plan, epochs: epochs}, nil
}

// heldOutCases reports, for each case, whether it has a row that the kept model does not train on.
func (s *study) heldOutCases() []bool {
	training := s.plan.Jobs[s.plan.Kept()].Rows
	return slice.Map(s.trainer.Table.RowOf, func(row int) bool {
		_, seen := slices.BinarySearch(training, row)
		return row >= 0 && !seen
	})
}

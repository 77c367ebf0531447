// Package latent compresses each sample's curves to a few numbers with an autoencoder, and restores
// them, denoised, from those.
package latent

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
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
	p, err := newPlan(ctx, set, o)
	if err != nil {
		return nil, err
	}
	t, table, design, folds, jobs := p.trainer, p.trainer.Table, p.trainer.Design, p.folds, p.jobs
	last := jobs[len(jobs)-1]
	trained, err := t.Train(ctx, jobs, p.epochs)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{}
	if len(folds) > 0 {
		e.Split = design.Split
		e.Split.Folds = len(folds)
		if e.Scores, err = score(ctx, t, folds, jobs, trained); err != nil {
			return nil, err
		}
	}
	e.HeldOut = slice.Map(table.RowOf, func(row int) bool {
		_, seen := slices.BinarySearch(last.Rows, row)
		return row >= 0 && !seen
	})
	if e.Model, err = newModel(ctx, table, trained[len(jobs)-1], o.Workers); err != nil {
		return nil, err
	}
	e.Embedding, err = e.Model.embed(ctx, table, o.Workers)
	return e, err
}

// Tasks lists the autoencoders that Evaluate would train, so that several processes can share them.
// Evaluate then takes their results from the Options' Store.
func Tasks(ctx context.Context, set *curve.Set, o Options) ([]shard.Task, error) {
	p, err := newPlan(ctx, set, o)
	if err != nil {
		return nil, err
	}
	return p.trainer.Tasks(p.jobs, p.epochs), nil
}

// plan is the training that an evaluation takes.
type plan struct {
	trainer autoenc.Trainer
	folds   []validate.Fold
	jobs    []autoenc.Job
	epochs  int
}

func newPlan(ctx context.Context, set *curve.Set, o Options) (*plan, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	table, err := frame.Learn(ctx, set, o.Input, "", o.Workers)
	if err != nil {
		return nil, err
	}
	design, err := validate.Choose(table.Set, "", o.Validation)
	if err != nil {
		return nil, err
	}
	table.Notes.Add(design.Notes...)
	p := &plan{trainer: autoenc.Trainer{Table: table, Design: design, Network: o.Network, Seed: o.Seed, Workers: o.Workers, Progress: o.Progress, Store: o.Store}}
	if o.Scheme != learn.None {
		p.folds = design.EnoughFolds(150, 30, o.Seed)
	}
	if p.jobs, err = listJobs(p.trainer, p.folds); err != nil {
		return nil, err
	}
	last := p.jobs[len(p.jobs)-1]
	longest := slice.Keep(p.jobs, func(job autoenc.Job) bool { return job.Dim == last.Dim })
	p.epochs = p.trainer.EpochsFor(cmp.Or(o.Budget, DefaultBudget), longest...)
	return p, nil
}

// listJobs lists a job for each fold at each dimension. The last is the one whose model is kept.
func listJobs(t autoenc.Trainer, folds []validate.Fold) ([]autoenc.Job, error) {
	fewest := t.Table.X.Rows
	for _, fold := range folds {
		fewest = min(fewest, len(fold.Train))
	}
	dims, err := t.Dimensions(fewest, 10)
	if err != nil {
		return nil, err
	}
	var jobs []autoenc.Job
	for _, dim := range dims {
		for k, fold := range folds {
			name := fmt.Sprintf("embedding, dimension %d, fold %d", dim, k+1)
			jobs = append(jobs, autoenc.Job{Name: name, Dim: dim, Rows: fold.Train})
		}
	}
	if len(folds) != 1 {
		jobs = append(jobs, autoenc.Job{Name: "embedding, all samples", Dim: dims[len(dims)-1], Rows: slice.Indices(t.Table.X.Rows)})
	}
	return jobs, nil
}

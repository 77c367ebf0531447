package polygenic

import (
	"cmp"
	"context"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Method is a kind of model.
type Method int

// The methods.
const (
	Ensemble Method = iota
	Boost
	Lasso
	Net
)

// Spec says how to learn.
type Spec struct {
	Method Method
	// Trees and Depth replace the defaults, or the paper's grid.
	Trees int
	Depth int
	// Paper searches the paper's grids. It is not for the Ensemble.
	Paper bool
	// Linear makes the Ensemble learn values as they are, and not their ranks.
	Linear  bool
	Seed    uint64
	Workers int
}

// fewestStrains is what a head needs to learn from.
const fewestStrains = 5

// Fit learns the targets.
func Fit(ctx context.Context, d *Data, targets []Target, s Spec) (*Predictor, error) {
	if s.Method == Ensemble {
		return fitEnsemble(ctx, d, targets, s)
	}
	heads, err := parallel.Each(ctx, s.Workers, targets, func(t Target, workers int) (*Head, error) {
		l := learner{Data: d, Spec: s}
		l.Workers = workers
		var err error
		l.y, err = d.latent(ctx, t, workers)
		if err != nil {
			return nil, err
		}
		if t.isNumber() {
			return l.fit(ctx, stats.Known(t.Values))
		}
		return l.calibrated(ctx, t)
	})
	return &Predictor{Heads: heads}, err
}

// learner learns one trait by itself.
type learner struct {
	*Data
	y []float64
	Spec
}

func (l learner) fit(ctx context.Context, strains []int) (*Head, error) {
	switch {
	case len(strains) < fewestStrains:
		return &Head{}, nil
	case l.Method == Lasso:
		return l.lasso(ctx, strains)
	case l.Method == Net:
		return l.network(ctx, strains)
	case l.Paper:
		return l.tunedBoost(ctx, strains)
	}
	trees, err := boost.Fit(ctx, l.Index(), strains, l.y, l.Boosting())
	return &Head{Trees: trees}, err
}

// Boosting returns the options of the Boost method, which are scikit-learn's defaults.
func (s Spec) Boosting() boost.Options {
	return boost.Options{
		Trees:   cmp.Or(s.Trees, 100),
		Depth:   cmp.Or(s.Depth, 3),
		Rate:    0.1,
		Seed:    s.Seed,
		Workers: s.Workers,
	}
}

// folds are those within a training set.
func (l learner) folds(strains []int) []validate.Fold {
	const folds = 4
	return validate.Singly(len(l.y)).Folds(strains, folds, l.Seed+1)
}

// calibrated fits classes or dilutions as numbers. Its scores for held-out strains then show how to turn a score into a
// probability, or into a dilution.
func (l learner) calibrated(ctx context.Context, t Target) (*Head, error) {
	strains := stats.Known(l.y)
	head, err := l.fit(ctx, strains)
	if err != nil || head.empty() {
		return head, err
	}
	var scores []float64
	var scored []int
	for _, fold := range l.folds(strains) {
		inner, err := l.fit(ctx, fold.Train)
		if err != nil {
			return nil, err
		}
		if !inner.empty() {
			scores = append(scores, inner.scores(l.Genomes, fold.Test)...)
			scored = append(scored, fold.Test...)
		}
	}
	switch {
	case len(scores) == 0:
		return &Head{}, nil
	case t.Binary:
		head.Scale = sigmoid(scores, slice.Pick(t.Values, scored))
	default:
		head.Steps = t.stepsFor(scored, scores)
	}
	return head, nil
}

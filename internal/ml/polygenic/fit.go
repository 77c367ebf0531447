package polygenic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/lasso"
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
	Trees, Depth int
	// Paper searches the paper's grids. It is not for the Ensemble.
	Paper bool
	// Linear makes the Ensemble learn values as they are, and not their ranks.
	Linear  bool
	Seed    uint64
	Workers int
}

// Target is a trait. Its value is NaN for each strain that is not to be learnt from.
type Target struct {
	Values []float64
	// Binary values are 0 or 1, and are predicted as a probability.
	Binary bool
}

// Only returns the target without its values for any but some strains.
func (t Target) Only(strains []int) Target {
	values := slices.Repeat([]float64{math.NaN()}, len(t.Values))
	for _, i := range strains {
		values[i] = t.Values[i]
	}
	return Target{values, t.Binary}
}

// Predictor has a head for each trait.
type Predictor struct {
	Heads []*Head `json:"heads"`
	// Ridge adds to the heads' scores, and each row of Mix then weighs all the scores for one trait.
	Ridge *Ridge      `json:"ridge,omitempty"`
	Mix   [][]float64 `json:"mix,omitempty"`
}

// Head is a model of one kind, or none if there was too little to learn from.
type Head struct {
	Trees *boost.Model `json:"trees,omitempty"`
	Lasso *lasso.Model `json:"lasso,omitempty"`
	Net   *Network     `json:"net,omitempty"`
	Scale Scale        `json:"scale"`
	Leaps []Leap       `json:"leaps,omitempty"`
	// Tuning is nil unless settings were searched.
	Tuning *Tuning `json:"-"`
}

// fewestStrains is what a head needs to learn from.
const fewestStrains = 5

// Fit learns the targets.
func Fit(ctx context.Context, d *Data, targets []Target, s Spec) (*Predictor, error) {
	if s.Method == Ensemble {
		return fitEnsemble(ctx, d, targets, s)
	}
	heads, err := parallel.Each(ctx, s.Workers, targets, func(t Target, workers int) (*Head, error) {
		l := learner{d, t.Values, s}
		l.Workers = workers
		if t.Binary {
			return l.calibrated(ctx)
		}
		return l.fit(ctx, stats.Known(t.Values))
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
	return boost.Options{Trees: cmp.Or(s.Trees, 100), Depth: cmp.Or(s.Depth, 3), Rate: 0.1, Seed: s.Seed, Workers: s.Workers}
}

// folds are those within a training set.
func (l learner) folds(strains []int) []validate.Fold {
	return validate.Singly(len(l.y)).Folds(strains, 4, l.Seed+1)
}

// calibrated fits 0 and 1 as numbers, and turns its scores into probabilities by those for held-out strains.
func (l learner) calibrated(ctx context.Context) (*Head, error) {
	strains := stats.Known(l.y)
	head, err := l.fit(ctx, strains)
	if err != nil || head.empty() {
		return head, err
	}
	var scores, observed []float64
	for _, fold := range l.folds(strains) {
		inner, err := l.fit(ctx, fold.Train)
		if err != nil {
			return nil, err
		}
		if !inner.empty() {
			scores, observed = append(scores, inner.scores(l.Genomes, fold.Test)...), append(observed, slice.Pick(l.y, fold.Test)...)
		}
	}
	if len(scores) == 0 {
		return &Head{}, nil
	}
	head.Scale = sigmoid(scores, observed)
	return head, nil
}

func (h *Head) empty() bool { return h.Trees == nil && h.Lasso == nil && h.Net == nil }

func (h *Head) scores(g Genomes, strains []int) []float64 {
	switch {
	case h.Trees != nil:
		return h.Trees.Predict(g.Features.Rows, strains)
	case h.Lasso != nil:
		return h.Lasso.Predict(g.Features.Rows, strains)
	case h.Net != nil:
		return h.Net.predict(g.Features.Rows, strains)
	}
	return make([]float64, len(strains))
}

// Predict returns each trait's predictions for some strains. They are NaN for a trait that was not learnt.
func (p *Predictor) Predict(g Genomes, strains []int) [][]float64 {
	scores := slice.Map(p.Heads, func(h *Head) []float64 { return h.scores(g, strains) })
	if p.Ridge != nil {
		for t, part := range p.Ridge.predict(g, strains) {
			floats.Add(scores[t], part)
		}
	}
	if p.Mix != nil {
		scores = slice.Map(p.Mix, func(weights []float64) []float64 { return mixed(scores, weights) })
	}
	for t, h := range p.Heads {
		if scores[t] = slice.Map(scores[t], h.Scale.value); h.empty() {
			floats.AddConst(math.NaN(), scores[t])
		}
		for i, strain := range strains {
			scores[t][i] += leapOf(h.Leaps, g.Features.Rows, strain)
		}
	}
	return scores
}

func mixed(scores [][]float64, weights []float64) []float64 {
	sum := make([]float64, len(scores[0]))
	for t, weight := range weights {
		if weight != 0 {
			floats.AddScaled(sum, weight, scores[t])
		}
	}
	return sum
}

// Reliance returns how much each trait's predictions depend on each feature, bar through distances. A trait's
// shares add up to 1, unless there are none. It takes the features' frequencies.
func (p *Predictor) Reliance(frequencies []float64) [][]float64 {
	all := slice.Map(p.Heads, func(h *Head) []float64 {
		shares := make([]float64, len(frequencies))
		switch {
		case h.Trees != nil:
			for f, share := range h.Trees.Importance() {
				shares[f] = share
			}
		case h.Lasso != nil:
			for k, f := range h.Lasso.Features {
				shares[f] = h.Lasso.Weights[k] * h.Lasso.Weights[k] * frequencies[f] * (1 - frequencies[f])
			}
		case h.Net != nil:
			for k, f := range h.Net.Features {
				shares[f] = float64(-h.Net.Inputs[k][0] * h.Net.Inputs[k][1]) // the input's variance
			}
		}
		return shares
	})
	if p.Mix != nil {
		all = slice.Map(p.Mix, func(weights []float64) []float64 { return mixed(all, slice.Map(weights, math.Abs)) })
	}
	for t, shares := range all {
		floats.Scale(1/max(floats.Sum(shares), 1e-300), shares)
		for _, l := range p.Heads[t].Leaps { // each counts for more than all the rest
			shares[l.Feature] += 2
		}
		floats.Scale(1/max(floats.Sum(shares), 1e-300), shares)
	}
	return all
}

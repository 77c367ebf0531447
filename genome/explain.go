package genome

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/shard"
)

// Explanation is of one boosted model for each trait, which learns its values as they are from all the strains.
// That is the Boost method's model for a number. It is not the Ensemble, whose kernel has no exact SHAP values.
type Explanation struct {
	Trees, Depth int
	// Accounts has one for each trait.
	Accounts     []*Account
	Effects      []Effect
	Interactions []Interaction
	Notes        curve.Notes
}

// Model describes what is explained.
func (e *Explanation) Model() string {
	return fmt.Sprintf("%s of depth %d, boosted on each trait's own values", text.Count(e.Trees, "tree"), e.Depth)
}

// Account explains one trait's model.
type Account struct {
	// Findings are in order of importance.
	Findings []*Finding
	// Score is the explained model's on the random folds, or nil without validation.
	Score *Score
	// Each strain's prediction is the Baseline, plus its SHAP value of each finding, plus that of the Other features.
	Baseline         float64
	Predicted, Other []float64

	explained
}

// explained is a boosted model that takes the rows of x, which are some of a study's patterns.
type explained struct {
	model    *boost.Model
	patterns []int
	x        bitmat.Matrix
}

// newExplained renumbers a model of some patterns.
func newExplained(model *boost.Model, all bitmat.Matrix) explained {
	patterns := model.Renumber(nil)
	return explained{model, patterns, all.Take(patterns)}
}

func (e explained) predict() []float64 { return e.model.Predict(e.x.Rows, slice.Indices(e.x.Width)) }

// importance returns each pattern's share of the mean absolute SHAP value, over up to 2,000 strains.
func (e explained) importance() map[int]float64 {
	some := e.x.TakeColumns(slice.Spaced(slice.Indices(e.x.Width), 2000))
	values := slice.Map(e.patterns, func(int) []float64 { return make([]float64, some.Width) })
	e.model.Shap(some, func(k int) []float64 { return values[k] })
	sizes, shares := slice.Map(values, func(v []float64) float64 { return floats.Norm(v, 1) }), map[int]float64{}
	for k, total := 0, floats.Sum(sizes); k < len(sizes); k++ {
		shares[e.patterns[k]] = sizes[k] / total
	}
	return shares
}

// Merit returns ρ, or 0 without validation.
func (a *Account) Merit() float64 {
	if a.Score == nil {
		return 0
	}
	return a.Score.Rho.Value
}

// Doubtful reports whether validation found that the model predicts no better than chance.
func (a *Account) Doubtful() bool { return a.Score != nil && !a.Score.BeatsChance() }

// explanationFolds returns the folds on which the explained models are scored, which are none without validation.
func (s *Study) explanationFolds(o Options) split {
	if o.Scheme == learn.None {
		return split{}
	}
	return s.crossValidation(Random, validate.Singly(len(s.Strains)), o.Seed)
}

// explainedModels has a task for each trait, by its index. It fits a boosted model to all the strains, and then one to each fold.
func (s *Study) explainedModels(folds split, o Options) shard.Stage[int, []*boost.Model] {
	return shard.Stage[int, []*boost.Model]{
		Jobs: slice.Indices(len(s.Traits)),
		Name: func(t int) string { return fmt.Sprintf("explanation, trait %d", t+1) },
		Run: func(ctx context.Context, index, workers int) ([]*boost.Model, error) {
			t := s.Traits[index]
			trainings := append([][]int{stats.Known(t.Values)}, slice.Map(folds.learnable(t), func(r round) []int { return r.Train })...)
			return parallel.Each(ctx, workers, trainings, func(train []int, workers int) (*boost.Model, error) {
				return boost.Fit(ctx, s.all.Index(), train, t.Values, o.spec(Boost, workers).Boosting())
			})
		},
	}
}

// Explain finds the features that matter for each trait.
func Explain(ctx context.Context, s *Study, o Options) (*Explanation, error) {
	named, err := s.genes(o.Genes)
	if err = cmp.Or(s.checkTraits(o), err); err != nil {
		return nil, err
	}
	settings := o.spec(Boost, 1).Boosting()
	e := &Explanation{Trees: settings.Trees, Depth: settings.Depth}
	folds := s.explanationFolds(o)
	models, err := s.explainedModels(folds, o).Reporting(o.Progress, "explaining").Results(ctx, o.Store, o.Workers)
	if err != nil {
		return nil, err
	}
	missing := s.all.missingCalls()
	e.Accounts, err = parallel.Each(ctx, o.Workers, slice.Indices(len(s.Traits)), func(t, _ int) (*Account, error) {
		a := s.explain(newExplained(models[t][0], s.all.Features), cmp.Or(o.Top, 20))
		a.validate(s.Traits[t], folds, slice.Map(models[t][1:], func(m *boost.Model) explained { return newExplained(m, s.all.Features) }), o.Seed)
		for _, f := range a.Findings {
			s.describe(f, s.Traits[t], missing)
			f.Independent = f.Independent && !a.Doubtful()
		}
		return a, nil
	})
	if err != nil {
		return nil, err
	}
	e.markSharedFindings(s)
	e.measureEffects(s, named)
	if doubtful := slice.Keep(slice.Indices(len(s.Traits)), func(t int) bool { return e.Accounts[t].Doubtful() }); len(doubtful) > 0 {
		e.Notes.Warnf(code.Todo, "The findings may be noise for these traits, whose explained models predict no better than chance: %s.",
			text.List(slice.Map(doubtful, func(t int) string { return s.Traits[t].Name })))
	}
	return e, nil
}

func (s *Study) explain(e explained, top int) *Account {
	d, n := s.all, len(s.Strains)
	a := &Account{Findings: findings(d.Features, e.importance(), top), Baseline: e.model.Expected(), Predicted: e.predict(), Other: make([]float64, n), explained: e}
	gains := map[int]float64{}
	for k, share := range e.model.Importance() {
		gains[e.patterns[k]] = share
	}
	into := map[int][]float64{}
	for _, f := range a.Findings {
		f.SHAP, f.Gain = make([]float64, n), f.weight(gains)
		for _, pattern := range f.patterns {
			into[pattern] = f.SHAP
		}
	}
	e.model.Shap(a.x, func(k int) []float64 {
		if values, found := into[a.patterns[k]]; found {
			return values
		}
		return a.Other
	})
	return a
}

// learnable returns the rounds that have training strains with a trait, and only those strains for training.
func (s split) learnable(t Trait) []round {
	return slice.Keep(slice.Map(s.rounds, func(r round) round {
		r.Train = stats.Known(t.target().Only(r.Train).Values)
		return r
	}), func(r round) bool { return len(r.Train) > 0 })
}

// validate takes the model of each learnable round, for the score and the findings' stability.
func (a *Account) validate(t Trait, folds split, models []explained, seed uint64) {
	const leading = 20
	var outcomes []outcome
	for k, r := range folds.learnable(t) {
		e := models[k]
		outcomes = append(outcomes, outcome{r, e.predict(), nil})
		importance := e.importance()
		shares := append([]float64{math.SmallestNonzeroFloat64}, slices.Sorted(maps.Values(importance))...)
		for _, f := range a.Findings {
			if f.weight(importance) >= shares[max(0, len(shares)-leading)] {
				f.Stability++
			}
		}
	}
	for _, f := range a.Findings {
		f.Stability /= float64(len(outcomes))
	}
	if len(outcomes) > 0 {
		score, _, _ := scoreOf(t, outcomes, folds.groups, seed)
		a.Score = &score
	}
}

// markSharedFindings lists, for each finding, the other drugs for which one of its features is a firm finding.
func (e *Explanation) markSharedFindings(s *Study) {
	drugs := map[int][]string{}
	for t, a := range e.Accounts {
		for _, f := range a.firm() {
			for _, pattern := range f.patterns {
				drugs[pattern] = append(drugs[pattern], conditionOf(s.Traits[t].Name).drug)
			}
		}
	}
	for t, a := range e.Accounts {
		own := conditionOf(s.Traits[t].Name).drug
		for _, f := range a.Findings {
			all := curve.Levels(slices.Concat(slice.Map(f.patterns, func(pattern int) []string { return drugs[pattern] })...))
			f.OtherDrugs = slice.Keep(all, func(drug string) bool { return own != "" && !strings.EqualFold(drug, own) })
		}
	}
}

// firm returns the findings that have 2% of the importance and lead in most folds, if the model can predict.
func (a *Account) firm() []*Finding {
	return slice.Keep(a.Findings, func(f *Finding) bool { return f.Importance >= 0.02 && !(f.Stability < 0.7) && !a.Doubtful() })
}

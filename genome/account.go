package genome

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Account explains one trait's model.
type Account struct {
	// Findings are in order of importance.
	Findings []*Finding
	// Score is the explained model's on the random folds, or nil without validation.
	Score *Score
	// Predicted has each strain's prediction. That is the Baseline, plus the strain's SHAP value of each finding,
	// plus its value in Other.
	Predicted []float64
	Baseline  float64
	// Other has each strain's sum of SHAP values over the features that are in no finding.
	Other []float64

	model attribution.Model
	// trait has the values that are explained.
	trait Trait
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

// newAccount finds the top groups of a model's features, and shares each prediction out among them.
func (s *Study) newAccount(model attribution.Model, top int) *Account {
	a := &Account{
		Predicted: model.Predict(),
		Baseline:  model.Baseline(),
		Other:     make([]float64, len(s.Strains)),
		model:     model,
	}
	importance, gains := model.Importance(), model.Gains()
	findingOf := map[int]*Finding{}
	for _, g := range attribution.TopGroups(s.all.Features, importance, top) {
		f := &Finding{
			Group:      s.all.newGroup(g),
			Importance: g.Sum(importance),
			Gain:       g.Sum(gains),
			Frequency:  s.all.frequency(g.Lead()),
			SHAP:       make([]float64, len(s.Strains)),
		}
		a.Findings = append(a.Findings, f)
		for _, pattern := range g.Patterns {
			findingOf[pattern] = f
		}
	}
	model.AddSHAP(func(pattern int) []float64 {
		if f, found := findingOf[pattern]; found {
			return f.SHAP
		}
		return a.Other
	})
	return a
}

// crossValidate sets the Score and the findings' Stability. It takes a model for each of the split's roundsFor the
// trait. Without any, the Score stays nil and the Stability is NaN.
func (a *Account) crossValidate(
	ctx context.Context, s *Study, t Trait, folds split, models []attribution.Model, seed uint64,
) error {
	var outcomes []outcome
	for k, r := range folds.roundsFor(t) {
		target, err := s.target(ctx, t, r.Train)
		if err != nil {
			return err
		}
		held := learnt{Predicted: models[k].Predict(), Offsets: target.Offsets}
		outcomes = append(outcomes, outcome{round: r, learnt: held})
	}
	importances := slice.Map(models, attribution.Model.Importance)
	for _, f := range a.Findings {
		f.Stability = stabilityOf(f.patterns, importances)
	}
	if len(outcomes) > 0 {
		held := gatherHeldOut(t, outcomes)
		held.rankWithinBatches()
		a.Score = new(held.score(folds.groups, seed))
	}
	return nil
}

// stabilityOf returns the share of some folds' models in which a group is among the leading patterns, or NaN for none.
func stabilityOf(g attribution.Group, importances []map[int]float64) float64 {
	leading := slice.Keep(importances, func(shares map[int]float64) bool {
		return g.Sum(shares) >= leastLeadingImportance(shares)
	})
	return float64(len(leading)) / float64(len(importances))
}

// leastLeadingImportance returns what it takes to rank among a model's leading patterns. If it uses fewer than
// that, any importance above 0 will do.
func leastLeadingImportance(importance map[int]float64) float64 {
	// This does not follow Options.Top, so that Stability means the same in every run.
	const leading = 20
	shares := slices.Sorted(maps.Values(importance))
	if len(shares) < leading {
		return math.SmallestNonzeroFloat64
	}
	return shares[len(shares)-leading]
}

// firmFindings returns those that are worth following through other traits. A doubtful model has none.
func (a *Account) firmFindings() []*Finding {
	const (
		// A finding with a smaller share hardly moves the predictions.
		leastImportance = 0.02
		// This asks for four folds out of five.
		leastStability = 0.7
	)
	if a.Doubtful() {
		return nil
	}
	return slice.Keep(a.Findings, func(f *Finding) bool {
		return f.Importance >= leastImportance && (f.Stability >= leastStability || math.IsNaN(f.Stability))
	})
}

// firmGroups returns the groups of up to so many of the first firm findings.
func (a *Account) firmGroups(most int) []*Group {
	return slice.Map(slice.First(a.firmFindings(), most), func(f *Finding) *Group { return &f.Group })
}

package genome

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/shard"
)

// Explanation is of one boosted model for each trait, which learns its values, less any offsets, from all the
// strains. MICs are in dilutions, and a bound is the first dilution past it.
// That is the Boost method's model for a number. It is not the Ensemble, whose kernel has no exact SHAP values.
type Explanation struct {
	Trees int
	Depth int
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

// BestTraits returns the traits that have findings, from the highest Merit down.
func (e *Explanation) BestTraits() []int {
	traits := slice.Keep(slice.Indices(len(e.Accounts)), func(t int) bool { return len(e.Accounts[t].Findings) > 0 })
	slices.SortStableFunc(traits, func(a, b int) int {
		return cmp.Compare(e.Accounts[b].Merit(), e.Accounts[a].Merit())
	})
	return traits
}

// Explain finds the features that matter for each trait.
func Explain(ctx context.Context, s *Study, o Options) (*Explanation, error) {
	if err := s.checkTraits(o); err != nil {
		return nil, err
	}
	named, err := s.groupsNamed(o.Genes)
	if err != nil {
		return nil, err
	}
	accounts, err := s.accounts(ctx, o)
	if err != nil {
		return nil, err
	}
	boosting := o.spec(Boost, 1).Boosting()
	e := &Explanation{Trees: boosting.Trees, Depth: boosting.Depth, Accounts: accounts}
	e.addOtherDrugs(s)
	e.addEffects(s, named)
	e.addInteractions(s, named)
	e.warnOfDoubtfulTraits(s)
	return e, nil
}

// explanationSplit returns the folds on which the explained models are scored, which are none without validation.
func (s *Study) explanationSplit(o Options) split {
	if o.Scheme == learn.None {
		return split{}
	}
	return s.randomSplit(o.Seed)
}

// explanationStage has a task for each trait. It fits a boosted model to all the strains, and then one to each fold.
func (s *Study) explanationStage(folds split, o Options) shard.Stage[int, []*boost.Model] {
	return shard.Stage[int, []*boost.Model]{
		Jobs: slice.Indices(len(s.Traits)),
		Name: func(t int) string { return fmt.Sprintf("explanation, trait %d", t+1) },
		Run: func(ctx context.Context, t, workers int) ([]*boost.Model, error) {
			trait := s.Traits[t]
			trainings := append([][]int{trait.measured()}, trainingSets(folds.roundsFor(trait))...)
			return parallel.Each(ctx, workers, trainings, func(train []int, workers int) (*boost.Model, error) {
				target, err := s.target(ctx, trait, train)
				if err != nil {
					return nil, err
				}
				return boost.Fit(ctx, s.all.Index(), train, target.Net(), o.spec(Boost, workers).Boosting())
			})
		},
	}
}

// accounts explains each trait by itself.
func (s *Study) accounts(ctx context.Context, o Options) ([]*Account, error) {
	folds := s.explanationSplit(o)
	boosted, err := s.explanationStage(folds, o).Reporting(o.Progress, "explaining").Results(ctx, o.Store, o.Workers)
	if err != nil {
		return nil, err
	}
	uncalled := s.all.uncalledBySite()
	return parallel.Each(ctx, o.Workers, slice.Indices(len(s.Traits)), func(t, _ int) (*Account, error) {
		models := slice.Map(boosted[t], func(m *boost.Model) attribution.Model {
			return attribution.NewModel(m, s.all.Features)
		})
		a := s.newAccount(models[0], cmp.Or(o.Top, defaultTop))
		if err := a.crossValidate(ctx, s, s.Traits[t], folds, models[1:], o.Seed); err != nil {
			return nil, err
		}
		trait, err := s.netTrait(ctx, s.Traits[t])
		if err != nil {
			return nil, err
		}
		a.trait = trait
		for _, f := range a.Findings {
			f.Contrast = contrastOf(f.SHAP, &f.Group, trait)
			f.Known, f.KnownR = s.closestKnownGene(f.patterns.Carriers)
			f.Alleles = s.all.testAlleles(f.patterns, trait, uncalled)
			s.testAgainstTree(f, trait)
			f.Independent = f.Independent && !a.Doubtful()
		}
		return a, nil
	})
}

// addOtherDrugs lists, for each finding, the other drugs for which one of its features is a firm finding.
func (e *Explanation) addOtherDrugs(s *Study) {
	drugs := slice.Map(s.Traits, Trait.drug)
	drugsOfPattern := map[int][]string{}
	for t, a := range e.Accounts {
		for _, f := range a.firmFindings() {
			for _, pattern := range f.patterns.Patterns {
				drugsOfPattern[pattern] = append(drugsOfPattern[pattern], drugs[t])
			}
		}
	}
	for t, a := range e.Accounts {
		if drugs[t] == "" {
			continue
		}
		isOther := func(drug string) bool { return !strings.EqualFold(drug, drugs[t]) }
		for _, f := range a.Findings {
			var predicted []string
			for _, pattern := range f.patterns.Patterns {
				predicted = append(predicted, drugsOfPattern[pattern]...)
			}
			f.OtherDrugs = slice.Keep(curve.Levels(predicted), isOther)
		}
	}
}

func (e *Explanation) warnOfDoubtfulTraits(s *Study) {
	var doubtful []string
	for t, a := range e.Accounts {
		if a.Doubtful() {
			doubtful = append(doubtful, s.Traits[t].Name)
		}
	}
	if len(doubtful) > 0 {
		e.Notes.Warnf(code.UnpredictedTraits,
			"The findings may be noise for these traits, whose explained models predict no better than chance: %s.",
			text.List(doubtful))
	}
}

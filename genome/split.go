package genome

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// foldCount makes each fold hold out a fifth of the strains, as the paper does.
const foldCount = 5

// Validation is a way to hold strains out.
type Validation int

// The validations. Random scores hold for new strains of the same lineages, and the others for new lineages.
const (
	Random Validation = iota
	Lineage
)

func (v Validation) String() string { return [...]string{"random", "lineage"}[v] }

// Question words whom the scores hold for.
func (v Validation) Question() string { return [...]string{"for new strains", "for new lineages"}[v] }

// split is the rounds of one validation.
type split struct {
	validation Validation
	// groups are the sets of strains that are held out together.
	groups validate.Partition
	rounds []round
}

// round learns some traits from some strains, and predicts them for others.
type round struct {
	validate.Fold
	// number is that of the fold, counting from 1.
	number int
	traits []int
}

// splits returns the validations that the options ask for, and that the lineages allow.
func (s *Study) splits(o Options, notes *curve.Notes) []split {
	// With more lineages than this for each strain, most lineages have one member.
	const mostLineagesPerStrain = 0.75
	switch {
	case o.Scheme == learn.None:
		return nil
	case o.Protocol == Paper:
		return []split{s.paperSplit(o.Seed)}
	case o.Scheme == learn.Random:
		return []split{s.randomSplit(o.Seed)}
	case s.lineages.Count < 2:
		notes.Warnf(code.LineagesUntested,
			"By %s all the strains are of one lineage, so none can be held out.", s.LineageSource)
		return []split{s.randomSplit(o.Seed)}
	}
	if float64(s.lineages.Count) > mostLineagesPerStrain*float64(len(s.Strains)) {
		notes.Warnf(code.LineagesUntested, "By %s most strains are lineages by themselves, "+
			"so holding out lineages differs little from holding out strains.", s.LineageSource)
	}
	return []split{s.randomSplit(o.Seed), s.crossValidation(Lineage, validate.Grouped(s.lineages), o.Seed)}
}

// paperSplit holds out a different random fifth for each trait.
func (s *Study) paperSplit(seed uint64) split {
	singly := validate.Singly(len(s.Strains))
	paper := split{validation: Random, groups: singly.Groups}
	for t, trait := range s.Traits {
		traitSeed := seed + uint64(t)<<32 // far from the seeds that a user would try next
		folds := singly.Folds(trait.measured(), foldCount, traitSeed)
		paper.rounds = append(paper.rounds, round{Fold: folds[0], number: 1, traits: []int{t}})
	}
	return paper
}

// randomSplit holds out strains singly. It spreads the classes of the first trait that has them over the folds.
func (s *Study) randomSplit(seed uint64) split {
	singly := validate.Singly(len(s.Strains))
	if t := slices.IndexFunc(s.Traits, func(t Trait) bool { return t.Classes != nil }); t >= 0 {
		// By their bits, the missing values make one class too.
		singly.Classes = validate.PartitionOf(slice.Map(s.Traits[t].Values, math.Float64bits))
	}
	return s.crossValidation(Random, singly, seed)
}

// crossValidation holds a strain out for all the traits at once.
func (s *Study) crossValidation(v Validation, d *validate.Design, seed uint64) split {
	folds := split{validation: v, groups: d.Groups}
	for k, fold := range d.Folds(slice.Keep(s.everyone(), s.isMeasured), foldCount, seed) {
		folds.rounds = append(folds.rounds, round{Fold: fold, number: k + 1, traits: slice.Indices(len(s.Traits))})
	}
	return folds
}

// isMeasured reports whether a strain has a curve, or a value of any trait.
func (s *Study) isMeasured(strain int) bool {
	return s.Curves != nil || slices.ContainsFunc(s.Traits, func(t Trait) bool { return !math.IsNaN(t.Values[strain]) })
}

// roundsFor returns the rounds that can learn a trait, with only the training strains that have a value of it.
func (s split) roundsFor(t Trait) []round {
	var rounds []round
	for _, r := range s.rounds {
		r.Train = stats.Known(t.target().Only(r.Train).Values)
		if len(r.Train) > 0 {
			rounds = append(rounds, r)
		}
	}
	return rounds
}

// trainingSets returns the training strains of each round.
func trainingSets(rounds []round) [][]int {
	return slice.Map(rounds, func(r round) []int { return r.Train })
}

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
	Validation
	groups validate.Partition
	rounds []round
}

// round learns some traits from some strains, and predicts them for others.
type round struct {
	validate.Fold
	number int
	traits []int
}

// splits returns the validations that the options ask for, and that the lineages allow.
func (s *Study) splits(o Options, notes *curve.Notes) []split {
	singly := validate.Singly(len(s.Strains))
	if o.Scheme == learn.None {
		return nil
	}
	if o.Protocol == Paper {
		paper := split{Random, singly.Groups, nil}
		for t, trait := range s.Traits {
			paper.rounds = append(paper.rounds, round{singly.Folds(stats.Known(trait.Values), foldCount, o.Seed+uint64(t)<<32)[0], 1, []int{t}})
		}
		return []split{paper}
	}
	all := []split{s.crossValidation(Random, singly, o.Seed)}
	switch count := s.lineages.Count; {
	case o.Scheme == learn.Random:
	case count < 2:
		notes.Warnf(code.Todo, "By %s all the strains are of one lineage, so none can be held out.", s.LineageSource)
	default:
		if all = append(all, s.crossValidation(Lineage, validate.Grouped(s.lineages), o.Seed)); 4*count > 3*len(s.Strains) {
			notes.Warnf(code.Todo, "By %s most strains are lineages by themselves, so holding out lineages differs little from holding out strains.", s.LineageSource)
		}
	}
	return all
}

// crossValidation holds a strain out for all the traits at once. It spreads the classes of the first trait
// that has them.
func (s *Study) crossValidation(v Validation, d *validate.Design, seed uint64) split {
	if t := slices.IndexFunc(s.Traits, func(t Trait) bool { return t.Classes != nil }); t >= 0 && v == Random {
		d.Classes = validate.PartitionOf(slice.Map(s.Traits[t].Values, math.Float64bits))
	}
	measured := slice.Keep(slice.Indices(len(s.Strains)), func(i int) bool {
		return s.Curves != nil || slices.ContainsFunc(s.Traits, func(t Trait) bool { return !math.IsNaN(t.Values[i]) })
	})
	cv := split{v, d.Groups, nil}
	for k, fold := range d.Folds(measured, foldCount, seed) {
		cv.rounds = append(cv.rounds, round{fold, k + 1, slice.Indices(len(s.Traits))})
	}
	return cv
}

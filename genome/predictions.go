package genome

import (
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Predictions are a model's for new strains.
type Predictions struct {
	Strains []string
	Traits  []Trait
	// Curves is nil unless the model is of whole curves. There are then no Traits, and one Coverage.
	Curves *Curves
	// Coverage is, for each trait and strain, the share of what the model relies on that the files list and have
	// called. Below LeastCoverage, the prediction is NaN.
	Coverage [][]float64
	// Features counts the model's features.
	Features int
	// Found counts those of them that the files list.
	Found int
	// Novelty is each strain's distance to the nearest training strain, where 1 is the most that counts as alike.
	Novelty []float64
	// Unseen marks the strains with a reported gene that no training strain had.
	Unseen []bool
	// Posteriors has each strain's probability of resistance, for each trait that can call it, and nil for the others.
	Posteriors [][]float64
	Notes      curve.Notes

	genes [][]reportedGene
	// calls and doubts go as Posteriors does, and rules has the rule of each trait, or none.
	calls  [][]Call
	doubts [][][]string
	rules  []*caller
}

// Posterior returns a strain's probability of resistance by a trait, or NaN.
func (p *Predictions) Posterior(trait, strain int) float64 {
	if trait >= len(p.Posteriors) || p.Posteriors[trait] == nil {
		return math.NaN()
	}
	return p.Posteriors[trait][strain]
}

// LowestCoverage returns the lowest Coverage of any trait and strain.
func (p *Predictions) LowestCoverage() float64 { return slices.Min(slices.Concat(p.Coverage...)) }

// NovelStrains returns the names of the strains that are far from every training strain.
func (p *Predictions) NovelStrains() []string {
	return slice.Pick(p.Strains, slice.Keep(slice.Indices(len(p.Strains)), p.isNovel))
}

func (p *Predictions) isNovel(strain int) bool { return p.Novelty[strain] > 1 }

// Flags is a set of doubts about a prediction. It prints as their names, between semicolons.
type Flags uint

// The flags.
const (
	// LowCoverage means that the Coverage is under LeastCoverage, so that there is no prediction.
	LowCoverage Flags = 1 << iota
	// Unlike means that the strain is far from every training strain.
	Unlike
	// UnseenGene means that the strain has a reported gene that no training strain had.
	UnseenGene
	// TooFewToCall means that training held too few resistant strains, or susceptible ones, for a call.
	TooFewToCall
	// MissesResistance means that there is no call, since the model missed most resistant strains when it was tested.
	MissesResistance
	// DoubtfulGene means that there is no call, since the strain has DoubtfulGenes.
	DoubtfulGene
)

func (f Flags) String() string {
	// These are in the order of the bits.
	names := []string{
		"low_coverage", learn.Unlike.String(), "unseen_gene", "too_few_to_call", "misses_resistance", "doubtful_gene",
	}
	set := slice.Keep(slice.Indices(len(names)), func(bit int) bool { return f&(1<<bit) != 0 })
	return strings.Join(slice.Pick(names, set), ";")
}

// Flags returns the doubts about one prediction. For whole curves, the trait is 0.
func (p *Predictions) Flags(trait, strain int) Flags {
	var flags Flags
	if p.Coverage[trait][strain] < LeastCoverage {
		flags |= LowCoverage
	}
	if p.isNovel(strain) {
		flags |= Unlike
	}
	if p.Unseen[strain] {
		flags |= UnseenGene
	}
	if len(p.DoubtfulGenes(trait, strain)) > 0 {
		flags |= DoubtfulGene
	}
	if trait >= len(p.rules) || p.rules[trait] == nil || p.rules[trait].Refusal == "" {
		return flags
	}
	if p.rules[trait].Refusal == MissesResistant {
		return flags | MissesResistance
	}
	return flags | TooFewToCall
}

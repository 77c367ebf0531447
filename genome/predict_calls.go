package genome

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/drug"
	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// FewestCarriers is how many strains with a gene must have been tested with a drug, for a model to know its effect.
const FewestCarriers = 3

// rareGenes returns the reported genes that fewer than that of a trait's measured strains have.
func (s *Study) rareGenes(t Trait) []string {
	measured := bitmat.Of(len(s.Strains), t.measured())
	var rare []string
	for _, set := range slice.Keep(s.Sets, func(set *FeatureSet) bool { return set.source.Format.ListsHits() }) {
		for place, gene := range set.Features {
			if set.bits.Rows[place].Shared(measured) < FewestCarriers {
				rare = append(rare, gene.Name)
			}
		}
	}
	return rare
}

// reportedGene is a hit in a new strain.
type reportedGene struct {
	name string
	// isUnseen is set if no training strain had it.
	isUnseen bool
	// classes says what it resists, if isClassified.
	classes      string
	isClassified bool
}

// mayResist reports whether the gene could act on a drug.
func (g reportedGene) mayResist(name string) bool {
	if genotype.IsBroken(g.name) {
		return false
	}
	return !g.isClassified || g.classes != "" && drug.MayResist(g.classes, name)
}

// Call returns the verdict on a strain by a trait. A strain is not called susceptible if it has a gene that could
// resist the drug, and that the model saw seldom or never.
func (p *Predictions) Call(trait, strain int) Call {
	if trait >= len(p.calls) || p.calls[trait] == nil {
		return NoCall
	}
	return p.calls[trait][strain]
}

// UnseenGenes returns a strain's reported genes that no training strain had.
func (p *Predictions) UnseenGenes(strain int) []string {
	if p.genes == nil {
		return nil
	}
	unseen := slice.Keep(p.genes[strain], func(g reportedGene) bool { return g.isUnseen })
	return slice.Map(unseen, func(g reportedGene) string { return g.name })
}

// DoubtfulGenes returns a strain's genes for which its call by a trait is left empty.
func (p *Predictions) DoubtfulGenes(trait, strain int) []string {
	if trait >= len(p.doubts) || p.doubts[trait] == nil {
		return nil
	}
	return p.doubts[trait][strain]
}

// addCalls takes a model's rules, and needs the predicted values.
func (p *Predictions) addCalls(rules []*caller) {
	p.rules = rules
	p.Posteriors = make([][]float64, len(p.Traits))
	p.calls = make([][]Call, len(p.Traits))
	p.doubts = make([][][]string, len(p.Traits))
	refused := map[Refusal][]string{}
	var withheld []string
	for t, rule := range rules {
		trait := p.Traits[t]
		switch {
		case rule == nil:
		case rule.Refusal != "":
			refused[rule.Refusal] = append(refused[rule.Refusal], trait.Name)
		default:
			predicted := trait.onLearntScale(trait.Values)
			p.Posteriors[t] = slice.Map(predicted, rule.posterior)
			p.calls[t] = slice.Map(predicted, rule.call)
			if rule.Basis != TwoModes {
				withheld = append(withheld, p.withholdCalls(t, rule)...)
			}
		}
	}
	for _, refusal := range slices.Sorted(maps.Keys(refused)) {
		p.Notes.Warnf(code.FewResistant, "No strain is called for %s, since in training %s.",
			strings.Join(refused[refusal], ", "), refusal.Message())
	}
	if strains := curve.Levels(withheld); len(strains) > 0 {
		p.Notes.Warnf(code.UnseenGenes, "Some calls are left empty for %s with a gene that the model saw seldom or never, "+
			"and that could resist the drug. Test them in the lab: %s.", text.Count(len(strains), "strain"), curve.IDs(strains))
	}
}

// withholdCalls empties a trait's calls that a doubtful gene could overturn, and returns those strains.
func (p *Predictions) withholdCalls(t int, rule *caller) (strains []string) {
	isRare, drug := slice.SetOf(rule.Rare), p.Traits[t].drug()
	isDoubtful := func(g reportedGene) bool { return (g.isUnseen || isRare[g.name]) && g.mayResist(drug) }
	p.doubts[t] = make([][]string, len(p.Strains))
	for strain, call := range p.calls[t] {
		doubtful := slice.Keep(p.genes[strain], isDoubtful)
		if call == Resistant || len(doubtful) == 0 {
			continue
		}
		p.doubts[t][strain] = slice.Map(doubtful, func(g reportedGene) string { return g.name })
		p.calls[t][strain] = NoCall
		p.Posteriors[t][strain] = math.NaN()
		strains = append(strains, p.Strains[strain])
	}
	return strains
}

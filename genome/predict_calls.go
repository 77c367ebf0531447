package genome

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Call returns the verdict on a strain by a trait. A strain is not called susceptible if it has a gene that the model
// never saw, and that could resist the drug.
func (p *Predictions) Call(trait, strain int) Call {
	if trait >= len(p.calls) || p.calls[trait] == nil {
		return NoCall
	}
	return p.calls[trait][strain]
}

// UnseenGenes returns a strain's reported genes that no training strain had.
func (p *Predictions) UnseenGenes(strain int) []string {
	if p.unseen == nil {
		return nil
	}
	return slice.Map(p.unseen[strain], func(g unseenGene) string { return g.name })
}

// addCalls takes a model's rules, and needs the predicted values.
func (p *Predictions) addCalls(rules []*caller) {
	p.rules = rules
	p.Posteriors = make([][]float64, len(p.Traits))
	p.calls = make([][]Call, len(p.Traits))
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
				withheld = append(withheld, p.withholdCalls(t)...)
			}
		}
	}
	for _, refusal := range slices.Sorted(maps.Keys(refused)) {
		p.Notes.Warnf(code.FewResistant, "No strain is called for %s, since in training %s.",
			strings.Join(refused[refusal], ", "), refusal.Message())
	}
	if strains := curve.Levels(withheld); len(strains) > 0 {
		p.Notes.Warnf(code.UnseenGenes, "Some calls are left empty for %s with a gene that the model never saw, and that "+
			"could resist the drug. Test them in the lab: %s.", text.Count(len(strains), "strain"), curve.IDs(strains))
	}
}

// withholdCalls empties a trait's calls that an unseen gene could overturn, and returns those strains.
func (p *Predictions) withholdCalls(t int) (strains []string) {
	mayResist := func(g unseenGene) bool { return g.mayResist(p.Traits[t]) }
	for strain, call := range p.calls[t] {
		if call != Resistant && call != NoCall && slices.ContainsFunc(p.unseen[strain], mayResist) {
			p.calls[t][strain] = NoCall
			p.Posteriors[t][strain] = math.NaN()
			strains = append(strains, p.Strains[strain])
		}
	}
	return strains
}

package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

func (r *run) describeLearntMICs(g *GenomeStudy) {
	if slices.ContainsFunc(g.Study.Traits, genome.Trait.IsMIC) {
		r.describe("MICs were learnt on the log2 scale, with those past the tested range as censored, and predicted as " +
			"the dilution most likely to be within one of the truth. Essential agreement is the share of the predictions " +
			"within one dilution of the observed MIC, once both are cut to the tested range.")
	}
}

// describeCalls says, for the Methods, what the calls rest on and how they were judged.
func (r *run) describeCalls(g *GenomeStudy) {
	called := slice.Keep(g.Traits.Callings, func(c *genome.Calling) bool { return c.Declined == "" })
	if len(called) == 0 {
		return
	}
	r.describe("Resistance was called from %s.", describeBases(called))
	if slices.ContainsFunc(called, func(c *genome.Calling) bool { return c.Truth != nil && c.Basis != genome.TwoModes }) {
		r.describe("Very major errors are the share of the resistant strains that were called susceptible, and major " +
			"errors the share of the susceptible strains that were called resistant.")
	}
}

func describeBases(called []*genome.Calling) string {
	words := curve.Levels(slice.Map(called, func(c *genome.Calling) string {
		return [...]string{
			genome.TwoModes:         "the two modes of the predictions",
			genome.GivenBreakpoints: "the given breakpoints",
			genome.GivenLabels:      "the given labels",
			genome.GapInMICs:        "a gap in the observed MICs, which is no clinical breakpoint",
		}[c.Basis]
	}))
	return strings.Join(words, ", or from ")
}

// MICTraits returns the indices of the traits that are MICs.
func (g *GenomeStudy) MICTraits() []int {
	return slice.Keep(slice.Indices(len(g.Study.Traits)), func(t int) bool { return g.Study.Traits[t].IsMIC() })
}

// describeAgreements words the mean essential agreement of some traits, for new lineages and for the baseline too.
// It takes the words for new strains.
func (g *GenomeStudy) describeAgreements(traits []int, forStrains string) string {
	meanOf := func(c *genome.Comparison) string { return phrase.Percent(meanEssentialAgreement(c, traits)) }
	words := forStrains + " of new strains"
	if byLineage := g.Traits.Find(genome.Chosen, genome.Lineage); byLineage != nil {
		words += ", and " + meanOf(byLineage) + " in new lineages"
	}
	return words + ". The commonest MIC alone gets " + meanOf(g.Traits.Find(genome.Commonest, genome.Random)) + "."
}

func meanEssentialAgreement(c *genome.Comparison, traits []int) float64 {
	shares := slice.Map(traits, func(t int) float64 { return c.Scores[t].Agreement.Essential.Value })
	return stats.Mean(stats.WithoutNaN(shares))
}

func (r *run) summariseAgreement(g *GenomeStudy) {
	if traits := g.MICTraits(); len(traits) > mostTraitsNamed {
		mean := phrase.Percent(meanEssentialAgreement(g.Traits.Comparisons[0], traits))
		r.summarise("On average over %d drugs, the predicted MIC is within one dilution for %s",
			len(traits), g.describeAgreements(traits, mean))
	}
}

func (g *GenomeStudy) describeEssentialAgreement(trait int, name string) string {
	share := g.Traits.Comparisons[0].Scores[trait].Agreement.Essential
	return "For " + name + ", the predicted MIC is within one dilution for " +
		g.describeAgreements([]int{trait}, percentWithInterval(share))
}

func percentWithInterval(e learn.Estimate) string {
	return fmt.Sprintf("%s (95%% CI %s to %s)", phrase.Percent(e.Value), phrase.Percent(e.Low), phrase.Percent(e.High))
}

// DrugTraits returns the indices of the traits that were measured with a drug, whether or not they gave calls.
func (g *GenomeStudy) DrugTraits() []int {
	return slice.Keep(slice.Indices(len(g.Traits.Callings)), func(t int) bool {
		refusal := g.Traits.Callings[t].Declined
		return refusal != genome.NoDrug && refusal != genome.AlreadyClasses
	})
}

func (r *run) summariseCalls(g *GenomeStudy) {
	nameOf := func(t int) string { return text.Short(g.Study.Traits[t].Name) }
	refusalOf := func(t int) genome.Refusal { return g.Traits.Callings[t].Declined }
	drugs := g.DrugTraits()
	called := slice.Keep(drugs, func(t int) bool { return refusalOf(t) == "" })
	if len(called) > 0 {
		r.summarise("Strains were called resistant or susceptible for %s, from %s.",
			text.And(slice.Map(called, nameOf), mostNamed), describeBases(slice.Pick(g.Traits.Callings, called)))
		r.summariseErrors(g, called)
	}
	for _, alike := range slice.Group(drugs, refusalOf) {
		if refusal := refusalOf(alike[0]); refusal != "" {
			r.summarise("No strain was called for %s, since %s.",
				text.And(slice.Map(alike, nameOf), mostNamed), refusal.Message())
		}
	}
}

// summariseErrors gives those of the trait whose resistant strains are most often missed.
func (r *run) summariseErrors(g *GenomeStudy, called []int) {
	agreementOf := func(t int) genome.Agreement { return g.Traits.Comparisons[0].Scores[t].Agreement }
	judged := slice.Keep(called, func(t int) bool {
		return !math.IsNaN(agreementOf(t).VeryMajor.Value) && !math.IsNaN(agreementOf(t).Major.Value)
	})
	if len(judged) == 0 {
		return
	}
	worst := slices.MaxFunc(judged, func(a, b int) int {
		return cmp.Compare(agreementOf(a).VeryMajor.Value, agreementOf(b).VeryMajor.Value)
	})
	opening := "For " + text.Short(g.Study.Traits[worst].Name)
	if len(judged) > 1 && agreementOf(worst).VeryMajor.Value > 0 {
		opening += ", which is missed most often"
	}
	r.summarise("%s, %s of the resistant new strains were called susceptible, and %s of the susceptible ones "+
		"resistant. These calls are for research, and not for treating patients.",
		opening, percentWithInterval(agreementOf(worst).VeryMajor), phrase.Percent(agreementOf(worst).Major.Value))
}

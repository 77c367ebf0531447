package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addGenome(g *analysis.GenomeStudy) {
	if g.Curves != nil {
		p.addGenomeCurves(g)
		p.addAssociations(g, g.RankedChannels())
		return
	}
	isValidated := len(g.Traits.Comparisons) > 0
	if isValidated {
		p.addResistance(g)
	}
	p.addFindings(g)
	if isValidated {
		p.addGenomeScores(g)
	}
	p.addAssociations(g, g.RankedTraits())
}

func (p *page) addGenomeScores(g *analysis.GenomeStudy) {
	s := p.addSection("Prediction")
	s.list(chosenScoreTable(g))
	for _, drawn := range figure.GenomeScores(g.Study, g.Traits) {
		p.lead(s, p.titled(strings.TrimSuffix(drawn.Caption, "."), drawn))
	}
	s.list(heldStrainTable(g))
	p.Tuning.list(otherScoreTable(g))
}

// heldStrainTable has the best-predicted traits.
func heldStrainTable(g *analysis.GenomeStudy) pageTable {
	const mostTraits = 3 // Each takes two columns.
	study := g.Study
	t := newTable("Each strain's held-out prediction", slice.Indices(len(study.Strains)),
		"A trait of two classes is 0 or 1, and its prediction a probability. predictions.csv has every trait.")
	t.names("Strain", func(i int) string { return study.Strains[i] })
	t.names("Lineage", func(i int) string { return study.Lineages[i] })
	for _, trait := range slice.First(g.RankedTraits(), mostTraits) {
		observed, predicted := study.Traits[trait], g.Traits.Comparisons[0].Predicted[trait]
		t.numbers(observed.Name+", observed", observed.WordOf)
		t.numbers(observed.Name+", predicted", func(i int) string { return observed.Word(predicted[i]) })
	}
	return t.pageTable
}

// newTraitTable starts a table that has a row for each of a study's traits, by its index.
func newTraitTable(title string, study *genome.Study, note string) *tableOf[int] {
	t := newTable(title, slice.Indices(len(study.Traits)), note)
	t.names("Trait", func(trait int) string { return study.Traits[trait].Name })
	return t
}

func newScoreTable(title string, study *genome.Study, note string) *tableOf[int] {
	t := newTraitTable(title, study, note)
	t.names("Kind of score", func(trait int) string { return study.Traits[trait].Measure() })
	return t
}

func skillOf(c *genome.Comparison) func(trait int) string {
	return func(trait int) string { return phrase.Score(c.Scores[trait].Skill()) }
}

func chosenScoreTable(g *analysis.GenomeStudy) pageTable {
	t := newScoreTable("How well each trait is predicted", g.Study,
		"The score is ρ for a number and AUC for two classes. It is for held-out strains, with its 95% interval. "+
			"The later columns are for new strains. The permutation P is how often shuffled traits score as well, "+
			"and cannot be below 0.001."+text.If(len(g.MICTraits()) > 0, " The MAE of an MIC is in twofold dilutions."))
	e := g.Traits
	for _, c := range e.Comparisons {
		if c.Role == genome.Chosen {
			t.numbers("Score "+c.Validation.Question(), skillOf(c))
		}
	}
	randomFolds := e.Comparisons[0]
	scores := randomFolds.Scores
	t.numbers("Strains", func(trait int) string { return strconv.Itoa(scores[trait].Strains) })
	t.numbers("Test MAE", func(trait int) string { return phrase.Number(scores[trait].MAE.Value) })
	t.numbers("Training MAE", func(trait int) string { return phrase.Number(scores[trait].TrainingMAE) })
	t.numbers("Permutation P", func(trait int) string { return phrase.Number(scores[trait].P) })
	t.numbers("Noise ceiling", func(trait int) string { return phrase.Number(e.Ceilings[trait]) })
	t.numbers("ρ ÷ ceiling", func(trait int) string { return phrase.Number(e.CorrectedRho(randomFolds, trait)) })
	t.numbers("Setting", func(trait int) string { return scores[trait].Setting })
	return t.pageTable
}

func otherScoreTable(g *analysis.GenomeStudy) pageTable {
	t := newScoreTable("Other models, for comparison",
		g.Study, "These have the same folds. Lineage alone says nothing of a new lineage. "+
			"scores.csv holds every figure.")
	for _, c := range g.Traits.Comparisons {
		if c.Role != genome.Chosen && c.Role != genome.Smaller && c.Role != genome.Commonest {
			t.numbers(c.Label()+", "+c.Validation.Question(), skillOf(c))
		}
	}
	return t.pageTable
}

// percentToATenth words a share with one decimal, so that a column of them lines up.
func percentToATenth(share float64) string {
	return text.If(!math.IsNaN(share), fmt.Sprintf("%.1f%%", 100*share))
}

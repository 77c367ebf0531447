package report

import (
	"fmt"
	"math"
	"slices"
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
		p.addGenomeCurves(g.Study, g.Curves)
		return
	}
	p.addFindings(g)
	if len(g.Traits.Comparisons) == 0 {
		return
	}
	s := p.addSection("Prediction")
	s.list(chosenScoreTable(g))
	for _, drawn := range figure.GenomeScores(g.Study, g.Traits) {
		p.lead(s, p.titled(strings.TrimSuffix(drawn.Caption, "."), drawn))
	}
	s.list(heldStrainTable(g))
	p.Tuning.list(otherScoreTable(g))
	p.addCalls(g)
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
		t.numbers(observed.Name+", observed", func(i int) string { return phrase.Number(observed.Values[i]) })
		t.numbers(observed.Name+", predicted", func(i int) string { return phrase.Number(predicted[i]) })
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
			"and cannot be below 0.001.")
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
		if c.Role != genome.Chosen && c.Role != genome.Smaller {
			t.numbers(c.Label()+", "+c.Validation.Question(), skillOf(c))
		}
	}
	return t.pageTable
}

func (p *page) addCalls(g *analysis.GenomeStudy) {
	isAboutDrug := func(trait int) bool { return g.Traits.Callings[trait].Declined != genome.NoDrug }
	if !slices.ContainsFunc(g.NumericTraits(), isAboutDrug) {
		return
	}
	t := newTraitTable("Strains that are called resistant", g.Study,
		"Calls come from two normal distributions that are fitted to the held-out predictions. "+
			"They are no clinical breakpoints. λ is the distance between two that are fitted to the observed values, "+
			"in the susceptible one's standard deviations. Where those make one mode, it may measure only a skew.")
	column := func(cell func(*genome.Calling) string) func(int) string {
		return func(trait int) string { return cell(g.Traits.Callings[trait]) }
	}
	t.numbers("Resistant", column(func(c *genome.Calling) string {
		return text.If(c.Declined == "", percentToATenth(c.Resistant.Share))
	}))
	t.numbers("λ", column(func(c *genome.Calling) string {
		return text.If(!math.IsNaN(c.Advantage), phrase.Number(c.Advantage)+text.If(!c.Separate, " (one mode)"))
	}))
	t.numbers("Labelled", column(func(c *genome.Calling) string {
		return text.If(c.Clinical != nil, strconv.Itoa(c.Labelled))
	}))
	t.numbers("Precision", column(func(c *genome.Calling) string { return phrase.Score(c.Precision) }))
	t.numbers("Recall", column(func(c *genome.Calling) string { return phrase.Score(c.Recall) }))
	t.names("Not called, since", column(func(c *genome.Calling) string { return p.word(c.Declined.Message()) }))
	s := p.addSection("Resistance calls")
	s.list(t.pageTable)
	for _, drawn := range figure.Callings(g.Study, g.Traits) {
		s.show(p.titled("Susceptible and resistant strains", drawn))
	}
}

// percentToATenth words a share with one decimal, so that a column of them lines up.
func percentToATenth(share float64) string {
	return text.If(!math.IsNaN(share), fmt.Sprintf("%.1f%%", 100*share))
}

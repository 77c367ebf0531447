package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addResistance(g *analysis.GenomeStudy) {
	mics, drugs := g.MICTraits(), g.DrugTraits()
	if len(mics)+len(drugs) == 0 {
		return
	}
	s := p.addSection("Resistance")
	if len(mics) > 0 {
		s.list(essentialAgreementTable(g))
		ranked := slice.Keep(g.RankedTraits(), func(t int) bool { return g.Study.Traits[t].IsMIC() })
		p.lead(s, p.titled("Predicted against observed MICs", figure.MICs(g.Study, g.Traits, ranked)))
	}
	for _, c := range g.Traits.Comparisons {
		if c.Role == genome.Chosen {
			s.list(errorTable(g, c))
		}
	}
	s.list(p.callTable(g))
	for _, drawn := range figure.Callings(g.Study, g.Traits) {
		s.show(p.titled("Susceptible and resistant strains", drawn))
	}
}

// percentWithInterval words a share and its interval with one decimal each.
func percentWithInterval(e learn.Estimate) string {
	return text.If(!math.IsNaN(e.Value), fmt.Sprintf("%.1f%% (%.1f to %.1f)", 100*e.Value, 100*e.Low, 100*e.High))
}

func newDrugTable(title string, study *genome.Study, traits []int, note string) *tableOf[int] {
	t := newTable(title, traits, note)
	t.names("Trait", func(trait int) string { return study.Traits[trait].Name })
	return t
}

func essentialAgreementTable(g *analysis.GenomeStudy) pageTable {
	t := newDrugTable("Predicted MICs within one dilution", g.Study, g.MICTraits(),
		"This is the essential agreement for held-out strains, with its 95% interval. Where nearly all the strains have "+
			"one MIC, it is high for any model, so compare it with that of the commonest MIC.")
	t.names("Tested range", func(trait int) string {
		dilutions := g.Study.Traits[trait].Dilutions()
		return dilutions[0] + " to " + dilutions[len(dilutions)-1]
	})
	essential := func(c *genome.Comparison) func(int) string {
		return func(trait int) string { return percentWithInterval(c.Scores[trait].Agreement.Essential) }
	}
	for _, c := range g.Traits.Comparisons {
		if c.Role == genome.Chosen {
			t.numbers(text.Capitalised(c.Validation.Question()), essential(c))
		}
	}
	t.numbers("Commonest MIC", essential(g.Traits.Find(genome.Commonest, genome.Random)))
	return t.pageTable
}

// errorTable has no rows unless there are labels or breakpoints.
func errorTable(g *analysis.GenomeStudy, c *genome.Comparison) pageTable {
	judged := slice.Keep(g.DrugTraits(), func(trait int) bool {
		return !math.IsNaN(c.Scores[trait].Agreement.Categorical.Value)
	})
	t := newDrugTable("Errors of the calls "+c.Validation.Question(), g.Study, judged,
		"Each share has its 95% interval. The calls are for research, and not for treating patients.")
	t.explain("Categorical agreement", "The share of the strains whose call is their own S, I or R.")
	t.explain("Very major errors", "The share of the resistant strains that were called susceptible.")
	t.explain("Major errors", "The share of the susceptible strains that were called resistant.")
	column := func(c *genome.Comparison, share func(genome.Agreement) learn.Estimate) func(int) string {
		return func(trait int) string { return percentWithInterval(share(c.Scores[trait].Agreement)) }
	}
	categorical := func(a genome.Agreement) learn.Estimate { return a.Categorical }
	t.numbers("Categorical agreement", column(c, categorical))
	t.numbers("Very major errors", column(c, func(a genome.Agreement) learn.Estimate { return a.VeryMajor }))
	t.numbers("Major errors", column(c, func(a genome.Agreement) learn.Estimate { return a.Major }))
	if baseline := g.Traits.Find(genome.Commonest, c.Validation); baseline != nil {
		t.numbers("Agreement of the commonest result", column(baseline, categorical))
	}
	return t.pageTable
}

func (p *page) callTable(g *analysis.GenomeStudy) pageTable {
	t := newDrugTable("Strains that are called resistant", g.Study, g.DrugTraits(),
		"Calls from two modes, or from a gap in the MICs, rest on no clinical breakpoints.")
	t.explain("λ", "The distance between two distributions that are fitted to the observed values, in the susceptible "+
		"one's standard deviations. Where those make one mode, it may measure only a skew.")
	column := func(cell func(*genome.Calling) string) func(int) string {
		return func(trait int) string { return cell(g.Traits.Callings[trait]) }
	}
	t.names("Called from", column(func(c *genome.Calling) string { return text.If(c.Declined == "", c.Basis.String()) }))
	t.names("Categories", column(func(c *genome.Calling) string {
		if c.Breakpoints == nil {
			return ""
		}
		return fmt.Sprintf("S ≤ %.4g, R ≥ %.4g", c.Breakpoints[0], c.Breakpoints[1])
	}))
	t.numbers("Resistant", column(func(c *genome.Calling) string {
		return text.If(c.Declined == "", percentToATenth(c.Resistant.Share))
	}))
	t.numbers("λ", column(func(c *genome.Calling) string {
		return text.If(!math.IsNaN(c.Advantage), phrase.Number(c.Advantage)+text.If(!c.Separate, " (one mode)"))
	}))
	t.numbers("Labelled", column(func(c *genome.Calling) string {
		return text.If(c.Truth != nil, strconv.Itoa(c.Labelled))
	}))
	t.numbers("Precision", column(func(c *genome.Calling) string { return phrase.Score(c.Precision) }))
	t.numbers("Recall", column(func(c *genome.Calling) string { return phrase.Score(c.Recall) }))
	t.names("Not called, since", column(func(c *genome.Calling) string { return p.word(c.Declined.Message()) }))
	return t.pageTable
}

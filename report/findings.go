package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// Of a study's best-predicted traits, this many get a page of findings, and this many a tree too.
// A tree of a thousand strains is the slowest figure to draw, and features.csv has every trait.
const (
	mostFindingPages = 60
	mostTrees        = 10
)

func (p *page) addFindings(g *analysis.GenomeStudy) {
	study, e := g.Study, g.Explanation
	s := p.addSection("Genes that matter")
	best := slice.Keep(g.RankedTraits(), func(trait int) bool { return len(e.Accounts[trait].Findings) > 0 })
	if len(study.Traits) > 1 {
		s.list(firstFindingTable(study, e))
	}
	for _, drawn := range figure.Doses(e) {
		s.show(p.titled("Each gene's effect by dose", drawn))
	}
	if len(best) > mostTrees {
		s.remark(fmt.Sprintf("The traits follow from the best predicted. Up to %d are listed, and the first %d have a tree. "+
			"features.csv has every trait.", mostFindingPages, mostTrees))
	}
	for rank, trait := range slice.First(best, mostFindingPages) {
		name := study.Traits[trait].Name
		own := s
		if len(study.Traits) > 1 {
			own = &section{Title: name}
			s.Folds = append(s.Folds, own)
		}
		own.list(findingTable(g, trait))
		findings := p.titled("What the findings add to "+name, figure.Findings(study, e, trait))
		if rank == 0 && !e.Accounts[trait].Doubtful() {
			p.lead(own, findings)
		} else {
			own.show(findings)
		}
		p.showNeighbourhoods(own, g, trait)
		own.list(interactionTable(name, measuredInteractions(e, trait)))
		if rank < mostTrees {
			own.show(
				p.titled("The findings for "+name+" on the tree", figure.Phylogeny(study, e, trait)),
				p.titled("Which findings for "+name+" go together", figure.Correlations(study, e, trait)),
			)
		}
	}
}

// firstFindingTable has each trait's first three findings.
func firstFindingTable(study *genome.Study, e *genome.Explanation) pageTable {
	t := newTraitTable("The first findings of each trait", study,
		"The findings are those of "+e.Model()+". "+
			"Its own held-out score stands here. Beside each finding is its share of the importance. "+
			"A star marks an association that arose repeatedly on the tree. None of this proves a cause.")
	for rank, heading := range []string{"First", "Second", "Third"} {
		t.names(heading, func(trait int) string {
			findings := e.Accounts[trait].Findings
			if rank >= len(findings) {
				return ""
			}
			finding := findings[rank]
			return fmt.Sprintf("%s (%.0f%%)%s", finding.Label(), 100*finding.Importance, star(finding))
		})
	}
	t.numbers("Score for new strains", func(trait int) string {
		score := e.Accounts[trait].Score
		if score == nil {
			return ""
		}
		return study.Traits[trait].Measure() + " " + phrase.Score(score.Skill())
	})
	return t.pageTable
}

func star(finding *genome.Finding) string { return text.If(finding.Independent, " *") }

// explainRanking defines the columns that the findings of traits and of curves share.
func explainRanking[Row any](t *tableOf[Row]) {
	t.explain("Importance", "The finding's share of all that the model bases its predictions on.")
	t.explain("Stability", "The share of the rounds of testing that rank it among their first 20.")
	t.explain("Frequency", "The share of the strains that have it.")
}

func findingTable(g *analysis.GenomeStudy, trait int) pageTable {
	t := newTable("Findings for "+g.Study.Traits[trait].Name, g.Explanation.Accounts[trait].Findings,
		"A star marks an association that arose repeatedly on the tree. None of this proves a cause. "+
			"features.csv has every name.")
	explainRanking(t)
	t.explain("Effect", "How much it changes the prediction, as a share of the trait's range.")
	t.explain("Pairs", "Strains on separate branches that differ in both the feature and the trait. "+
		"A pair is supporting if the feature goes with the higher value.")
	t.explain("Worst P", "The P value of the least favourable way to form those pairs.")
	t.explain("Sister P", "The P value between close relatives that differ in the feature.")
	t.names("Finding", (*genome.Finding).Label)
	t.names("Annotation", func(f *genome.Finding) string { return f.Annotation() })
	t.names("Travels with", func(f *genome.Finding) string {
		return text.If(f.Known != "", fmt.Sprintf("%s (r %.2f)", f.Known, f.KnownR))
	})
	t.names("Also predicts", func(f *genome.Finding) string { return strings.Join(f.OtherDrugs, ", ") })
	t.numbers("Importance", func(f *genome.Finding) string { return percentToATenth(f.Importance) })
	t.numbers("Stability", func(f *genome.Finding) string { return phrase.Number(f.Stability) })
	t.numbers("Frequency", func(f *genome.Finding) string { return percentToATenth(f.Frequency) })
	t.numbers("Effect", func(f *genome.Finding) string { return percentToATenth(f.Share) })
	t.numbers("Pairs (supporting, opposing)", func(f *genome.Finding) string {
		return fmt.Sprintf("%d (%d, %d)", f.Pairs, f.Supporting, f.Opposing)
	})
	t.numbers("Worst P", func(f *genome.Finding) string { return phrase.Number(f.WorstP) })
	t.numbers("Sister P", func(f *genome.Finding) string { return phrase.Number(f.SisterP) + star(f) })
	addEvidence(t, g, trait, func(f *genome.Finding) *genome.Group { return &f.Group })
	return t.pageTable
}

func measuredInteractions(e *genome.Explanation, trait int) []genome.Interaction {
	return slice.Keep(e.Interactions, func(i genome.Interaction) bool {
		return i.Trait == trait && !math.IsNaN(i.SHAP)
	})
}

func interactionTable(trait string, interactions []genome.Interaction) pageTable {
	t := newTable("How genes act together on "+trait, interactions,
		"One gene's effect with and without another, in the trait's units. "+
			"SHAP values give each gene half of what the two do together, and switching the gene on in the model does not.")
	t.names("Gene", func(i genome.Interaction) string { return i.Gene.Label() })
	t.names("Among strains", func(i genome.Interaction) string {
		if i.OtherPresent {
			return "with " + i.Other.Label()
		}
		return "without " + i.Other.Label()
	})
	t.numbers("Strains with it, and without", func(i genome.Interaction) string {
		return fmt.Sprintf("%d, %d", i.With, i.Without)
	})
	t.numbers("By SHAP", func(i genome.Interaction) string { return phrase.Number(i.SHAP) })
	t.numbers("By switching", func(i genome.Interaction) string { return phrase.Number(i.Switched) })
	return t.pageTable
}

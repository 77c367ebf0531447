package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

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

func (p *page) addFindings(study *genome.Study, e *genome.Explanation) {
	g := gallery{Title: "Findings", Tables: []pageTable{firstFindingTable(study, e)}, Figures: figure.Doses(e)}
	best := e.BestTraits()
	withPages := slices.Sorted(slices.Values(slice.First(best, mostFindingPages)))
	for _, trait := range withPages {
		folded := gallery{
			Title:   study.Traits[trait].Name,
			Tables:  []pageTable{findingTable(e.Accounts[trait])},
			Figures: []figure.Figure{figure.Findings(study, e, trait)},
		}
		if interactions := measuredInteractions(e, trait); len(interactions) > 0 {
			folded.Tables = append(folded.Tables, interactionTable(interactions))
		}
		if slices.Contains(slice.First(best, mostTrees), trait) {
			folded.Figures = append(folded.Figures, figure.Phylogeny(study, e, trait))
		}
		g.Pages = append(g.Pages, folded)
	}
	p.addGallery(g)
}

// firstFindingTable has each trait's first three findings.
func firstFindingTable(study *genome.Study, e *genome.Explanation) pageTable {
	t := newTraitTable(study, "What is explained is "+e.Model()+", fitted to all the strains. "+
		"Its own held-out score stands here. "+
		"A finding is a feature and those linked to it, with their share of the importance. "+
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

func star(finding *genome.Finding) string { return when(finding.Independent, " *") }

func findingTable(account *genome.Account) pageTable {
	// Later findings seldom have any importance to speak of, and features.csv has them.
	const mostFindings = 10
	t := newTable(slice.First(account.Findings, mostFindings),
		"Stability is the share of the folds that rank it in their first 20. "+
			"The effect is the difference in median SHAP value, as a share of the trait's range. "+
			"Pairs are strains on separate branches that differ in both the feature and the trait: "+
			"supporting if the feature goes with the higher value. features.csv has every name.")
	t.names("Finding", (*genome.Finding).Label)
	t.names("Annotation", func(f *genome.Finding) string { return text.Short(f.Annotation()) })
	t.names("Travels with", func(f *genome.Finding) string {
		return when(f.Known != "", fmt.Sprintf("%s (r %.2f)", text.Short(f.Known), f.KnownR))
	})
	t.names("Also predicts", func(f *genome.Finding) string { return text.Short(strings.Join(f.OtherDrugs, ", ")) })
	t.numbers("Importance", func(f *genome.Finding) string { return percentToATenth(f.Importance) })
	t.numbers("Stability", func(f *genome.Finding) string { return phrase.Number(f.Stability) })
	t.numbers("Frequency", func(f *genome.Finding) string { return percentToATenth(f.Frequency) })
	t.numbers("Effect", func(f *genome.Finding) string { return percentToATenth(f.Share) })
	t.numbers("Pairs (supporting, opposing)", func(f *genome.Finding) string {
		return fmt.Sprintf("%d (%d, %d)", f.Pairs, f.Supporting, f.Opposing)
	})
	t.numbers("Worst P", func(f *genome.Finding) string { return phrase.Number(f.WorstP) })
	t.numbers("Sister P", func(f *genome.Finding) string { return phrase.Number(f.SisterP) + star(f) })
	return t.pageTable
}

func measuredInteractions(e *genome.Explanation, trait int) []genome.Interaction {
	return slice.Keep(e.Interactions, func(i genome.Interaction) bool {
		return i.Trait == trait && !math.IsNaN(i.SHAP)
	})
}

func interactionTable(interactions []genome.Interaction) pageTable {
	t := newTable(interactions, "One gene's effect with and without another, in the trait's units. "+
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

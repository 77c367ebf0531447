package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

func percent(share float64) string {
	if math.IsNaN(share) {
		return ""
	}
	return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}

func when(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}

func traitColumn(s *genome.Study) column {
	return column{"Trait", func(t int) string { return text.Short(s.Traits[t].Name) }}
}

// FirstFindings returns each trait's first three findings.
func FirstFindings(s *genome.Study, e *genome.Explanation) Table {
	columns := []column{traitColumn(s)}
	for k, heading := range []string{"First", "Second", "Third"} {
		columns = append(columns, column{heading, func(t int) string {
			if found := e.Accounts[t].Findings; k < len(found) {
				return fmt.Sprintf("%s (%.0f%%)%s", found[k].Label(), 100*found[k].Importance, when(found[k].Independent, " *"))
			}
			return ""
		}})
	}
	return tabulate(len(s.Traits), len(columns), "What is explained is "+e.Model()+", fitted to all the strains. Its own held-out score stands here. "+
		"A finding is a feature and those linked to it, with their share of the importance. A star marks an association that arose repeatedly on the tree. None of this proves a cause.",
		append(columns, column{"Score for new strains", func(t int) string {
			if score := e.Accounts[t].Score; score != nil {
				return s.Traits[t].Measure() + " " + Estimate(score.Skill())
			}
			return ""
		}})...)
}

// Findings returns a trait's findings, and any interactions.
func Findings(e *genome.Explanation, trait int) []Table {
	found := e.Accounts[trait].Findings
	of := func(heading string, cell func(f *genome.Finding) string) column {
		return column{heading, func(k int) string { return cell(found[k]) }}
	}
	tables := []Table{tabulate(min(len(found), 10), 4, "Stability is the share of the folds that rank it in their first 20. The effect is the difference in median SHAP value, as a share of the trait's range. "+
		"Pairs are strains on separate branches that differ in both the feature and the trait: supporting if the feature goes with the higher value. features.csv has every name.",
		of("Finding", (*genome.Finding).Label),
		of("Annotation", func(f *genome.Finding) string { return text.Short(f.Annotation()) }),
		of("Travels with", func(f *genome.Finding) string {
			return when(f.Known != "", fmt.Sprintf("%s (r %.2f)", text.Short(f.Known), f.KnownR))
		}),
		of("Also predicts", func(f *genome.Finding) string { return text.Short(strings.Join(f.OtherDrugs, ", ")) }),
		of("Importance", func(f *genome.Finding) string { return percent(f.Importance) }),
		of("Stability", func(f *genome.Finding) string { return brief(f.Stability) }),
		of("Frequency", func(f *genome.Finding) string { return percent(f.Frequency) }),
		of("Effect", func(f *genome.Finding) string { return percent(f.Share) }),
		of("Pairs (supporting, opposing)", func(f *genome.Finding) string { return fmt.Sprintf("%d (%d, %d)", f.Pairs, f.Supporting, f.Opposing) }),
		of("Worst P", func(f *genome.Finding) string { return brief(f.WorstP) }),
		of("Sister P", func(f *genome.Finding) string { return brief(f.SisterP) + when(f.Independent, " *") }),
	)}
	pairs := slice.Keep(e.Interactions, func(in genome.Interaction) bool { return in.Trait == trait && !math.IsNaN(in.SHAP) })
	if len(pairs) == 0 {
		return tables
	}
	return append(tables, tabulate(len(pairs), 2, "One gene's effect with and without another, in the trait's units. SHAP values give each gene half of what the two do together, and switching the gene on in the model does not.",
		column{"Gene", func(k int) string { return pairs[k].Gene.Label() }},
		column{"Among strains", func(k int) string { return "with" + when(!pairs[k].OtherPresent, "out") + " " + pairs[k].Other.Label() }},
		column{"Strains with it, and without", func(k int) string { return fmt.Sprint(pairs[k].With, ", ", pairs[k].Without) }},
		column{"By SHAP", func(k int) string { return brief(pairs[k].SHAP) }},
		column{"By switching", func(k int) string { return brief(pairs[k].Switched) }}))
}

// Callings returns the outcome of the resistance calls for each trait.
func Callings(s *genome.Study, e *genome.Evaluation) Table {
	of := func(heading string, cell func(c *genome.Calling) string) column {
		return column{heading, func(t int) string { return cell(e.Callings[t]) }}
	}
	return tabulate(len(s.Traits), 2, "Calls come from two normal distributions that are fitted to the held-out predictions. They are no clinical breakpoints. "+
		"λ is the distance between two that are fitted to the observed values, in the susceptible one's standard deviations. Where those make one mode, it may measure only a skew.",
		traitColumn(s),
		of("Resistant", func(c *genome.Calling) string { return when(c.Declined == "", percent(c.Resistant.Share)) }),
		of("λ", func(c *genome.Calling) string {
			return when(!math.IsNaN(c.Advantage), brief(c.Advantage)+when(!c.Separate, " (one mode)"))
		}),
		of("Labelled", func(c *genome.Calling) string { return when(c.Clinical != nil, strconv.Itoa(c.Labelled)) }),
		of("Precision", func(c *genome.Calling) string { return Estimate(c.Precision) }),
		of("Recall", func(c *genome.Calling) string { return Estimate(c.Recall) }),
		of("Declined, since", func(c *genome.Calling) string { return c.Declined.Message().Word(option.AsFlag) }))
}

// CurveScores returns the scores of curves that were predicted from genomes.
func CurveScores(e *genome.CurveEvaluation) Table {
	t := Table{
		Header: []string{"Channel", "Held out", "R²", "R² of the mean curve", "Gain", "Gain from lineage alone"}, Names: 2,
		Note: "With 95% intervals. R² is over all strains and times. The gain is the share of the mean curve's squared error that is removed.",
	}
	for _, h := range e.Held {
		for c, s := range h.Scores {
			t.Rows = append(t.Rows, []string{h.Channels()[c], h.Validation.Question(), Estimate(s.R2), Estimate(s.MeanCurve), Estimate(s.Gain), Estimate(s.LineageGain)})
		}
	}
	return t
}

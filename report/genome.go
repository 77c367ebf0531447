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
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addGenome(g *analysis.GenomeStudy) {
	if g.Curves != nil {
		p.addGenomeCurves(g.Study, g.Curves)
		return
	}
	if len(g.Traits.Comparisons) > 0 {
		p.addGallery(gallery{
			Title:   "Prediction",
			Tables:  []pageTable{chosenScoreTable(g), otherScoreTable(g)},
			Figures: figure.GenomeScores(g.Study, g.Traits),
		})
		p.addCalls(g)
	}
	p.addFindings(g.Study, g.Explanation)
}

// newTraitTable starts a table that has a row for each of a study's traits, by its index.
func newTraitTable(study *genome.Study, note string) *tableOf[int] {
	t := newTable(slice.Indices(len(study.Traits)), note)
	t.names("Trait", func(trait int) string { return text.Short(study.Traits[trait].Name) })
	return t
}

func newScoreTable(study *genome.Study, note string) *tableOf[int] {
	t := newTraitTable(study, note)
	t.names("Score", func(trait int) string { return study.Traits[trait].Measure() })
	return t
}

func skillOf(c *genome.Comparison) func(trait int) string {
	return func(trait int) string { return phrase.Score(c.Scores[trait].Skill()) }
}

func chosenScoreTable(g *analysis.GenomeStudy) pageTable {
	t := newScoreTable(g.Study, "Scores are for held-out strains, uncorrected, with 95% intervals. "+
		"ρ is Spearman's, averaged over the folds. "+
		"New strains have relatives in training, and new lineages have none. "+
		"The other columns are for new strains. P cannot be below 0.001.")
	e := g.Traits
	for _, c := range e.Comparisons {
		if c.Role == genome.Chosen {
			t.numbers(c.Model+" "+c.Validation.Question(), skillOf(c))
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
	t := newScoreTable(g.Study, "The same folds, for comparison. Lineage alone says nothing of a new lineage. "+
		"scores.csv holds every figure.")
	for _, c := range g.Traits.Comparisons {
		if c.Role != genome.Chosen && c.Role != genome.Smaller {
			t.numbers(c.Label()+", "+c.Validation.Question(), skillOf(c))
		}
	}
	return t.pageTable
}

func (p *page) addCalls(g *analysis.GenomeStudy) {
	if len(g.NumericTraits()) == 0 {
		return
	}
	t := newTraitTable(g.Study,
		"Calls come from two normal distributions that are fitted to the held-out predictions. "+
			"They are no clinical breakpoints. λ is the distance between two that are fitted to the observed values, "+
			"in the susceptible one's standard deviations. Where those make one mode, it may measure only a skew.")
	column := func(cell func(*genome.Calling) string) func(int) string {
		return func(trait int) string { return cell(g.Traits.Callings[trait]) }
	}
	t.names("Resistant", column(func(c *genome.Calling) string {
		return when(c.Declined == "", percentToATenth(c.Resistant.Share))
	}))
	t.numbers("λ", column(func(c *genome.Calling) string {
		return when(!math.IsNaN(c.Advantage), phrase.Number(c.Advantage)+when(!c.Separate, " (one mode)"))
	}))
	t.numbers("Labelled", column(func(c *genome.Calling) string {
		return when(c.Clinical != nil, strconv.Itoa(c.Labelled))
	}))
	t.numbers("Precision", column(func(c *genome.Calling) string { return phrase.Score(c.Precision) }))
	t.numbers("Recall", column(func(c *genome.Calling) string { return phrase.Score(c.Recall) }))
	t.numbers("Declined, since", column(func(c *genome.Calling) string { return p.word(c.Declined.Message()) }))
	p.addGallery(gallery{
		Title:   "Resistance calls",
		Tables:  []pageTable{t.pageTable},
		Figures: figure.Callings(g.Study, g.Traits),
	})
}

// percentToATenth words a share with one decimal, so that a column of them lines up.
func percentToATenth(share float64) string {
	return when(!math.IsNaN(share), fmt.Sprintf("%.1f%%", 100*share))
}

func (p *page) addGenomeCurves(study *genome.Study, e *genome.CurveEvaluation) {
	if len(e.Held) == 0 {
		return
	}
	t := pageTable{
		Header: []string{"Channel", "Held out", "R²", "R² of the mean curve", "Gain", "Gain from lineage alone"},
		Names:  2,
		Note: "With 95% intervals. R² is over all strains and times. " +
			"The gain is the share of the mean curve's squared error that is removed.",
	}
	for _, held := range e.Held {
		for c, score := range held.Scores {
			t.Rows = append(t.Rows, []string{
				held.Channels()[c],
				held.Validation.Question(),
				phrase.Score(score.R2),
				phrase.Score(score.MeanCurve),
				phrase.Score(score.Gain),
				phrase.Score(score.LineageGain),
			})
		}
	}
	hardest := e.Held[len(e.Held)-1]
	subject := "Some predictions " + hardest.Validation.Question()
	p.addGallery(gallery{
		Title:   "Curves from genomes",
		Tables:  []pageTable{t},
		Figures: []figure.Figure{figure.GenomeCurves(subject, study.Strains, hardest.Curves, study.Curves)},
	})
}

func (p *page) addNewStrains(predictions *genome.Predictions) {
	g := gallery{Title: "Predictions", Tables: []pageTable{newStrainTable(predictions)}}
	if predictions.Curves != nil {
		drawn := figure.GenomeCurves("Some of the predictions", predictions.Strains, predictions.Curves, nil)
		g.Figures = []figure.Figure{drawn}
	}
	p.addGallery(g)
}

func newStrainTable(predictions *genome.Predictions) pageTable {
	// A larger table makes the page slow, and predictions.csv has the rest.
	const mostCells = 20_000
	columns := 2 + len(predictions.Traits)
	rows := slice.Indices(min(len(predictions.Strains), mostCells/columns))

	t := newTable(rows, "Novelty is the distance to the nearest training strain, "+
		"and above 1 a strain is unlike them all. predictions.csv holds every strain.")
	t.names("Strain", func(i int) string { return predictions.Strains[i] })
	t.numbers("Novelty", func(i int) string { return phrase.Number(predictions.Novelty[i]) })
	for _, trait := range predictions.Traits {
		heading := text.Short(trait.Name)
		if trait.Classes != nil {
			heading += ": probability of " + text.Short(trait.Classes[1])
		}
		t.numbers(heading, func(i int) string { return phrase.Number(trait.Values[i]) })
	}
	return t.pageTable
}

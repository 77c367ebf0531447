package analysis

import (
	"math"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

func (g *GenomeStudy) writeHeldTraits(out *csvWriter) {
	out.header("strain", "trait", "validation", "fold", "observed", "predicted")
	out.endRow()

	chosen := slice.Keep(g.Traits.Comparisons, func(c *genome.Comparison) bool { return c.Role == genome.Chosen })
	for t, trait := range g.Study.Traits {
		for _, c := range chosen {
			for i, fold := range c.Fold[t] {
				if fold == 0 {
					continue
				}
				out.text(g.Study.Strains[i], trait.Name, c.Validation.String())
				out.counts(fold)
				out.numbersTo(sourceDigits, trait.Values[i])
				out.numbers(c.Predicted[t][i])
				out.endRow()
			}
		}
	}
}

func (g *GenomeStudy) writeTraitScores(out *csvWriter) {
	out.header("trait", "validation", "model", "features", "training_strains", "strains")
	out.estimateHeader("rho", "auc", "mae")
	out.header("training_mae", "shuffled_rho", "permutation_p", "ceiling", "corrected_rho", "tuning_rho", "setting")
	out.endRow()

	for t, trait := range g.Study.Traits {
		for _, c := range g.Traits.Comparisons {
			score := c.Scores[t]
			out.text(trait.Name, c.Validation.String(), c.Model, c.Features)
			out.counts(score.Trained, score.Strains)
			out.estimates(score.Rho, score.AUC, score.MAE)
			out.numbers(score.TrainingMAE, score.Null, score.P)
			out.numbers(g.Traits.Ceilings[t], g.Traits.CorrectedRho(c, t), score.TuningRho)
			out.text(score.Setting)
			out.endRow()
		}
	}
}

func (g *GenomeStudy) writeCallings(out *csvWriter) {
	out.header("trait", "declined")
	out.header("resistant", "susceptible_mean", "susceptible_sd", "resistant_mean", "resistant_sd", "resistant_share")
	out.header("lambda", "observed_bimodal", "label", "labelled")
	out.estimateHeader("precision", "recall")
	out.endRow()

	for t, calling := range g.Traits.Callings {
		// A table is read beside the manual, so it names options as the manual does.
		out.text(g.Study.Traits[t].Name, calling.Declined.Message().Word(option.AsFlag))
		if calling.Declined != "" {
			out.empty(6)
		} else {
			out.text(calling.Direction.String())
			out.numbers(calling.Susceptible.Mean, calling.Susceptible.SD)
			out.numbers(calling.Resistant.Mean, calling.Resistant.SD, calling.Resistant.Share)
		}
		out.numbers(calling.Advantage)
		if math.IsNaN(calling.Advantage) {
			out.empty(1)
		} else {
			out.boolean(calling.Separate)
		}
		if calling.Clinical == nil {
			out.empty(2)
		} else {
			out.text(calling.Clinical.Name)
			out.counts(calling.Labelled)
		}
		out.estimates(calling.Precision, calling.Recall)
		out.endRow()
	}
}

func (g *GenomeStudy) writeCalls(out *csvWriter) {
	out.header("strain", "trait", "predicted", "call", "posterior", "clinical")
	out.endRow()

	randomFolds := g.Traits.Comparisons[0]
	for t, calling := range g.Traits.Callings {
		for _, i := range stats.Known(calling.Posterior) {
			label := genome.NoCall
			if calling.Clinical != nil {
				label = genome.CallOf(calling.Clinical.Values[i])
			}
			out.text(g.Study.Strains[i], g.Study.Traits[t].Name)
			out.numbers(randomFolds.Predicted[t][i])
			out.text(genome.CallOf(calling.Posterior[i]).String())
			out.numbers(calling.Posterior[i])
			out.text(label.String())
			out.endRow()
		}
	}
}

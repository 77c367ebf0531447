package analysis

import (
	"math"
	"strconv"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

func (g *GenomeStudy) writeHeldTraits(out *csvWriter) {
	out.header("strain", "trait", "validation", "fold", "observed", "predicted")
	out.header("observed_bound", "predicted_bound", "batch_effect")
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
				out.text(trait.Bound(i).String(), trait.PredictedBound(c.Predicted[t][i]).String())
				if c.Offsets[t] == nil {
					out.empty(1)
				} else {
					out.numbers(c.Offsets[t][i])
				}
				out.endRow()
			}
		}
	}
}

func (g *GenomeStudy) writeTraitScores(out *csvWriter) {
	out.header("trait", "validation", "model", "features", "training_strains", "strains")
	out.estimateHeader("rho", "auc", "mae")
	out.header("training_mae", "shuffled_rho", "permutation_p", "ceiling", "corrected_rho", "tuning_rho", "setting")
	out.estimateHeader("essential_agreement", "categorical_agreement", "very_major_error", "major_error")
	out.endRow()

	for t, trait := range g.Study.Traits {
		for _, c := range g.Traits.Comparisons {
			score := c.Scores[t]
			if c.Role == genome.Commonest && score.Strains == 0 {
				continue
			}
			out.text(trait.Name, c.Validation.String(), c.Model, c.Features)
			out.counts(score.Trained, score.Strains)
			out.estimates(score.Rho, score.AUC, score.MAE)
			out.numbers(score.TrainingMAE, score.Null, score.P)
			out.numbers(g.Traits.Ceilings[t], g.Traits.CorrectedRho(c, t), score.TuningRho)
			out.text(score.Setting)
			a := score.Agreement
			out.estimates(a.Essential, a.Categorical, a.VeryMajor, a.Major)
			out.endRow()
		}
	}
}

func (g *GenomeStudy) writeCallings(out *csvWriter) {
	out.header("trait", "declined")
	out.header("resistant", "susceptible_mean", "susceptible_sd", "resistant_mean", "resistant_sd", "resistant_share")
	out.header("lambda", "observed_bimodal", "label", "labelled")
	out.estimateHeader("precision", "recall")
	out.header("basis", "susceptible_up_to", "resistant_from")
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
			out.empty(1)
		} else {
			out.text(calling.Clinical.Name)
		}
		out.text(text.If(calling.Truth != nil, strconv.Itoa(calling.Labelled)))
		out.estimates(calling.Precision, calling.Recall)
		out.text(text.If(calling.Declined == "", calling.Basis.String()))
		if calling.Breakpoints == nil {
			out.empty(2)
		} else {
			out.numbers(calling.Breakpoints...)
		}
		out.endRow()
	}
}

func (g *GenomeStudy) writeCalls(out *csvWriter) {
	out.header("strain", "trait", "predicted", "call", "posterior", "clinical")
	out.endRow()

	randomFolds := g.Traits.Comparisons[0]
	for t, calling := range g.Traits.Callings {
		for i, call := range calling.Calls {
			if call == genome.NoCall {
				continue
			}
			label := genome.NoCall
			if calling.Truth != nil {
				label = calling.Truth[i]
			}
			out.text(g.Study.Strains[i], g.Study.Traits[t].Name)
			out.numbers(randomFolds.Predicted[t][i])
			out.text(call.String())
			out.numbers(calling.Posterior[i])
			out.text(label.String())
			out.endRow()
		}
	}
}

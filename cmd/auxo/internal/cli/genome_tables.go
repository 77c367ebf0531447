package cli

import (
	"io"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/file/table"
)

func writeStrains(w io.Writer, s *genome.Study) error {
	out := table.NewWriter(w, "strain", "lineage")
	for i, strain := range s.Strains {
		out.Row(strain, s.Lineages[i])
	}
	return out.Close()
}

func writeUnmatched(w io.Writer, s *genome.Study) error {
	out := table.NewWriter(w, "strain", "in", "not_in", "near_match")
	for _, u := range s.Unmatched {
		out.Row(u.Strain, u.In, u.NotIn, u.Near)
	}
	return out.Close()
}

func writeHeldStrains(w io.Writer, s *genome.Study, e *genome.Evaluation) error {
	out := table.NewWriter(w, "strain", "trait", "validation", "fold", "observed", "predicted")
	for t, trait := range s.Traits {
		for _, c := range e.Comparisons {
			for i, fold := range c.Fold[t] {
				if fold > 0 && c.Role == genome.Chosen {
					out.Row(s.Strains[i], trait.Name, c.Validation.String(), strconv.Itoa(fold), table.Format(trait.Values[i], 15), cells(c.Predicted[t][i])[0])
				}
			}
		}
	}
	return out.Close()
}

func writeGenomeScores(w io.Writer, s *genome.Study, e *genome.Evaluation) error {
	out := table.NewWriter(w, slices.Concat([]string{"trait", "validation", "model", "features", "training_strains", "strains"}, estimateHeader("rho", "auc", "mae"),
		[]string{"training_mae", "shuffled_rho", "permutation_p", "ceiling", "corrected_rho", "tuning_rho", "setting"})...)
	for t, trait := range s.Traits {
		for _, c := range e.Comparisons {
			score := c.Scores[t]
			out.Row(slices.Concat([]string{trait.Name, c.Validation.String(), c.Model, c.Features, strconv.Itoa(score.Trained), strconv.Itoa(score.Strains)},
				estimateCells(score.Rho, score.AUC, score.MAE),
				cells(score.TrainingMAE, score.Null, score.P, e.Ceilings[t], e.CorrectedRho(c, t), score.TuningRho), []string{score.Setting})...)
		}
	}
	return out.Close()
}

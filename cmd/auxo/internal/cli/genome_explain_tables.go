package cli

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

func counts(values ...int) []string { return slice.Map(values, strconv.Itoa) }

func writeFindings(w io.Writer, s *genome.Study, e *genome.Explanation) error {
	out := table.NewWriter(w, "trait", "rank", "feature", "importance", "pairs", "supporting", "opposing", "best_p", "worst_p", "sister_p", "independent_of_lineage",
		"gain", "stability", "frequency", "direction", "effect", "effect_share", "known_gene", "known_r", "other_drugs", "annotation")
	for t, a := range e.Accounts {
		for k, f := range a.Findings {
			out.Row(slices.Concat([]string{s.Traits[t].Name, strconv.Itoa(k + 1), f.Names()}, cells(f.Importance), counts(f.Pairs, f.Supporting, f.Opposing),
				[]string{table.Format(f.BestP, 12), table.Format(f.WorstP, 12), cells(f.SisterP)[0], strconv.FormatBool(f.Independent)}, cells(f.Gain, f.Stability, f.Frequency), []string{f.Direction()},
				cells(f.Effect(), f.Share), []string{f.Known}, cells(f.KnownR), []string{strings.Join(f.OtherDrugs, ";"), f.Annotation()})...)
		}
	}
	return out.Close()
}

func writeShap(w io.Writer, s *genome.Study, e *genome.Explanation) error {
	most := slices.Max(slice.Map(e.Accounts, func(a *genome.Account) int { return len(a.Findings) }))
	out := table.NewWriter(w, append([]string{"strain", "trait", "predicted", "baseline", "other"}, slice.Map(slice.Indices(most), func(k int) string { return fmt.Sprint("rank_", k+1) })...)...)
	for t, a := range e.Accounts {
		for i, strain := range s.Strains {
			values := append([]float64{a.Predicted[i], a.Baseline, a.Other[i]}, slice.Map(a.Findings, func(f *genome.Finding) float64 { return f.SHAP[i] })...)
			out.Row(slices.Concat([]string{strain, s.Traits[t].Name}, cells(values...), make([]string, most-len(a.Findings)))...)
		}
	}
	return out.Close()
}

func writeEffects(w io.Writer, s *genome.Study, e *genome.Explanation) error {
	out := table.NewWriter(w, "feature", "trait", "series", "dose", "effect", "effect_share", "shap_with", "shap_without")
	for _, f := range e.Effects {
		out.Row(append([]string{f.Gene.Names(), s.Traits[f.Trait].Name, f.Series}, cells(f.Dose, f.Effect(), f.Share, f.With, f.Without)...)...)
	}
	return out.Close()
}

func writeInteractions(w io.Writer, s *genome.Study, e *genome.Explanation) error {
	out := table.NewWriter(w, "trait", "feature", "other", "other_present", "strains_with", "strains_without", "shap_effect", "switched_effect")
	for _, in := range e.Interactions {
		out.Row(slices.Concat([]string{s.Traits[in.Trait].Name, in.Gene.Names(), in.Other.Names(), strconv.FormatBool(in.OtherPresent)}, counts(in.With, in.Without), cells(in.SHAP, in.Switched))...)
	}
	return out.Close()
}

func writeAlleles(w io.Writer, s *genome.Study, e *genome.Explanation) error {
	out := table.NewWriter(w, "trait", "rank", "variant", "annotation", "strains_with", "strains_without", "strains_uncalled", "difference", "anova_f", "anova_p")
	for t, a := range e.Accounts {
		for k, f := range a.Findings {
			for _, v := range f.Alleles {
				out.Row(slices.Concat([]string{s.Traits[t].Name, strconv.Itoa(k + 1), v.Name, v.Annotation}, counts(v.With, v.Without, v.Uncalled), cells(v.Difference, v.F, v.P))...)
			}
		}
	}
	return out.Close()
}

func writeCallings(w io.Writer, s *genome.Study, e *genome.Evaluation) error {
	out := table.NewWriter(w, slices.Concat([]string{"trait", "declined", "resistant", "susceptible_mean", "susceptible_sd", "resistant_mean", "resistant_sd", "resistant_share", "lambda", "observed_bimodal", "label", "labelled"},
		estimateHeader("precision", "recall"))...)
	for t, c := range e.Callings {
		fitted, bimodal, label := make([]string, 6), "", make([]string, 2)
		if c.Declined == "" {
			fitted = append([]string{c.Direction.String()}, cells(c.Susceptible.Mean, c.Susceptible.SD, c.Resistant.Mean, c.Resistant.SD, c.Resistant.Share)...)
		}
		if !math.IsNaN(c.Advantage) {
			bimodal = strconv.FormatBool(c.Separate)
		}
		if c.Clinical != nil {
			label = []string{c.Clinical.Name, strconv.Itoa(c.Labelled)}
		}
		out.Row(slices.Concat([]string{s.Traits[t].Name, c.Declined.Message().Word(option.AsFlag)}, fitted, cells(c.Advantage), []string{bimodal}, label, estimateCells(c.Precision, c.Recall))...)
	}
	return out.Close()
}

func writeCalls(w io.Writer, s *genome.Study, e *genome.Evaluation) error {
	out := table.NewWriter(w, "strain", "trait", "predicted", "call", "posterior", "clinical")
	for t, c := range e.Callings {
		for _, i := range stats.Known(c.Posterior) {
			label := ""
			if c.Clinical != nil {
				label = genome.CallOf(c.Clinical.Values[i]).String()
			}
			out.Row(s.Strains[i], s.Traits[t].Name, cells(e.Comparisons[0].Predicted[t][i])[0], genome.CallOf(c.Posterior[i]).String(), cells(c.Posterior[i])[0], label)
		}
	}
	return out.Close()
}

package cli

import (
	"io"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

func writeMeasures(w io.Writer, key string, names []string, measures []assay.Measure) error {
	out := table.NewWriter(w, append([]string{key}, slice.Map(measures, func(m assay.Measure) string { return m.Name() })...)...)
	for i, name := range names {
		out.Row(append([]string{name}, cells(slice.Map(measures, func(m assay.Measure) float64 { return m.Values[i] })...)...)...)
	}
	return out.Close()
}

func writeSummaries(w io.Writer, d *assay.Design, all []contrasted) error {
	out := table.NewWriter(w, layoutHeader(slices.Concat([]string{"channel", "trait"}, estimateHeader("mean"), []string{"sd", "n", "basis", "wells", "wells_measured"}), d.Columns)...)
	for _, c := range all {
		for _, s := range c.Summaries {
			out.Row(slices.Concat([]string{c.channel, c.Measure.Name()}, estimateCells(s.Mean), cells(s.SD), counts(s.N), []string{s.Basis.String()}, counts(len(s.Wells), s.Measured), s.Values)...)
		}
	}
	return out.Close()
}

func writeComparisons(w io.Writer, d *assay.Design, all []contrasted) error {
	out := table.NewWriter(w, layoutHeader(slices.Concat([]string{"channel", "trait"}, estimateHeader("difference"), []string{"ratio", "hedges_g", "p", "p_holm", "p_fdr", "n", "n_control", "basis"}), d.Columns)...)
	for _, c := range all {
		for _, v := range c.Comparisons {
			out.Row(slices.Concat([]string{c.channel, c.Measure.Name()}, estimateCells(v.Difference), cells(c.Ratio(v), v.Effect, v.P, v.Holm, v.FDR), counts(v.N, v.ControlN), []string{v.Basis.String()}, v.Values)...)
		}
	}
	return out.Close()
}

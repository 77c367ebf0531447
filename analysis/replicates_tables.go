package analysis

import (
	"github.com/auxo-bio/auxo/assay"
)

// measureTable has a row for each name, under the column that key heads, and a column for each measure.
func measureTable(key string, names []string, measures []assay.Measure) func(*csvWriter) {
	return func(out *csvWriter) {
		out.header(key)
		for _, measure := range measures {
			out.header(measure.Name())
		}
		out.endRow()

		for i, name := range names {
			out.text(name)
			for _, measure := range measures {
				out.numbers(measure.Values[i])
			}
			out.endRow()
		}
	}
}

func (s *Replicates) writeSummaries(out *csvWriter) {
	out.header("channel", "trait")
	out.estimateHeader("mean")
	out.header("sd", "n", "basis", "wells", "wells_measured")
	out.layoutHeader(s.Design.Columns)
	out.endRow()

	for _, contrast := range s.Contrasts {
		for _, summary := range contrast.Summaries {
			out.text(contrast.Channel, contrast.Measure.Name())
			out.estimates(summary.Mean)
			out.numbers(summary.SD)
			out.counts(summary.N)
			out.text(summary.Basis.String())
			out.counts(len(summary.Wells), summary.Measured)
			out.text(summary.Values...)
			out.endRow()
		}
	}
}

func (s *Replicates) writeComparisons(out *csvWriter) {
	out.header("channel", "trait")
	out.estimateHeader("difference")
	out.header("ratio", "hedges_g", "p", "p_holm", "p_fdr", "n", "n_control", "basis", "ratio_low", "ratio_high")
	out.layoutHeader(s.Design.Columns)
	out.endRow()

	for _, contrast := range s.Contrasts {
		for _, c := range contrast.Comparisons {
			out.text(contrast.Channel, contrast.Measure.Name())
			out.estimates(c.Difference)
			out.numbers(contrast.Ratio(c), c.Effect, c.P, c.Holm, c.FDR)
			out.counts(c.N, c.ControlN)
			out.text(c.Basis.String())
			ratio := contrast.RatioInterval(c)
			out.numbers(ratio.Low, ratio.High)
			out.text(c.Values...)
			out.endRow()
		}
	}
}

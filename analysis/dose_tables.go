package analysis

import (
	"math"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

func (d *Doses) writeSeries(out *csvWriter) {
	out.header("mic")
	out.estimateHeader("ic50")
	out.header("unit", "slope", "top", "bottom", "r2", "replicates", "replicate_mics", "flags", "mic_80")
	out.header("agent")
	out.estimateHeader("ec50", "fold_change", "mu_max", "ks", "ki", "virulence_index")
	out.header("mv50")
	out.layoutHeader(d.Columns)
	out.endRow()

	for _, series := range d.Series {
		out.text(series.MIC.String())
		out.estimates(series.IC50)
		out.text(series.Unit)
		switch falling, rising := series.Fit, series.Induction; {
		case falling != nil:
			out.numbers(falling.Slope, falling.Top, falling.Bottom, falling.R2)
		case rising != nil && !math.IsNaN(series.EC50.Value):
			out.numbers(rising.Slope, rising.Top, rising.Bottom, rising.R2)
		default:
			out.empty(4)
		}
		if series.Kind == assay.Drug {
			out.counts(len(series.Replicates))
		} else {
			out.empty(1)
		}
		out.list(slice.Map(series.Replicates, func(r assay.Replicate) string { return r.MIC.String() }))
		out.list(words(series.Flags))
		out.text(series.MIC80.String(), series.Kind.String())
		out.estimates(series.EC50, series.FoldChange)
		if m := series.Monod; m == nil {
			out.empty(9)
		} else {
			out.estimates(m.MuMax, m.Ks, m.Ki)
		}
		if v := series.Virulence; v == nil {
			out.empty(4)
		} else {
			out.estimates(v.Index)
			out.numbers(v.MV50)
		}
		out.text(series.Values...)
		out.endRow()
	}
}

func (d *Doses) writeReplicates(out *csvWriter) {
	out.header("mic", "replicate", "skipped_wells", "wells")
	out.layoutHeader(d.Columns)
	out.endRow()

	for _, series := range d.Series {
		for _, replicate := range series.Replicates {
			out.text(replicate.MIC.String(), replicate.Name)
			out.list(wellIDs(d.Design, replicate.Skipped))
			out.list(wellIDs(d.Design, replicate.Wells))
			out.text(series.Values...)
			out.endRow()
		}
	}
}

func (d *Doses) writeWells(out *csvWriter) {
	out.header("id", "dose", "response", "final", "grew")
	out.layoutHeader(d.Columns)
	out.endRow()

	for _, series := range d.Series {
		for k, well := range series.Wells {
			out.text(d.Design.Set.Samples[well].ID)
			out.numbers(d.Doses[well], d.Responses[well], d.Design.Traits[well].Final)
			if series.Grew == nil {
				out.empty(1)
			} else {
				out.boolean(series.Grew[k])
			}
			out.text(series.Values...)
			out.endRow()
		}
	}
}

func (d *Doses) writeVirulence(out *csvWriter) {
	out.header("moi")
	out.estimateHeader("local_virulence")
	out.header("until_h", "wells", "wells_lysed")
	out.layoutHeader(d.Columns)
	out.endRow()

	for _, series := range slice.Keep(d.Series, func(s *assay.Series) bool { return s.Virulence != nil }) {
		for _, local := range series.Virulence.Local {
			out.numbers(local.MOI)
			out.estimates(local.Lost)
			out.numbers(series.Virulence.Until)
			out.counts(len(local.Wells), d.CountLysed(local.Wells))
			out.text(series.Values...)
			out.endRow()
		}
	}
}

// CountLysed returns how many of some wells lysed.
func (d *Doses) CountLysed(wells []int) int {
	return slice.Count(wells, func(i int) bool { return d.Design.Traits[i].Flags&growth.Lysis != 0 })
}

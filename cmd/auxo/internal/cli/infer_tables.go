package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim"
)

func parameterNames(in *infer.Result, suffix string) []string {
	return slice.Map(in.Parameters, func(p sim.Parameter) string { return p.Name + suffix })
}

func writeParameters(w io.Writer, in *infer.Result) error {
	names := parameterNames(in, "")
	out := table.NewWriter(w, layoutHeader(slices.Concat([]string{"id"}, names, parameterNames(in, "_se"), []string{"r2", "sloppy", "at_bound", "flags"}), in.Columns)...)
	for i, c := range in.Cases {
		results, flags := make([]string, 2*len(names)+3), flagCell(c)
		if fit := in.Fits[i]; fit != nil {
			having := func(status infer.Status) string {
				return strings.Join(slice.Pick(names, slices.DeleteFunc(slice.Indices(len(names)), func(k int) bool { return fit.Statuses[k] != status })), ";")
			}
			results = append(cells(slices.Concat(fit.Values, fit.Errors, []float64{fit.R2()})...), having(infer.Sloppy), having(infer.AtBound))
			if fit.Poor() {
				flags = strings.TrimPrefix(flags+";"+infer.PoorFit.String(), ";")
			}
		}
		out.Row(withLayout(slices.Concat([]string{c.Sample.ID}, results, []string{flags}), c.Sample, in.Columns)...)
	}
	return out.Close()
}

func writeFitted(w io.Writer, in *infer.Result) error {
	out := table.NewWriter(w, "id", "channel", "time_h", "observed", "predicted", "network")
	for i, fit := range in.Fits {
		for c := 0; fit != nil && c < len(in.Channels) && out.Err() == nil; c++ {
			for k, at := range fit.Observed[c].Time {
				out.Row(append([]string{in.Cases[i].Sample.ID, in.Channels[c]}, cells(at, fit.Observed[c].Value[k], fit.Fitted[c][k], fit.NetworkFitted[c][k])...)...)
			}
		}
	}
	return out.Close()
}

func writeBestFits(w io.Writer, in *infer.Result) error {
	out := table.NewWriter(w, "id", "parameter", "status", "best_fit", "network")
	for i, fit := range in.Fits {
		for k := 0; fit != nil && k < len(in.Parameters); k++ {
			out.Row(append([]string{in.Cases[i].Sample.ID, in.Parameters[k].Name, fit.Statuses[k].String()}, cells(fit.Best[k], fit.Network[k])...)...)
		}
	}
	return out.Close()
}

func writeRecovery(w io.Writer, in *infer.Result) error {
	out := table.NewWriter(w, "parameter", "low", "high", "network_r2", "refined_r2", "determined", "close")
	for k, r := range in.Recovery {
		p := in.Parameters[k]
		out.Row(append([]string{p.Name}, cells(p.Low, p.High, r.Network, r.Refined, r.Determined, r.Close)...)...)
	}
	return out.Close()
}

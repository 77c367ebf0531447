package analysis

import (
	"math"

	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim"
)

func writeParameters(out *csvWriter, inferred *infer.Result) {
	out.header("id")
	for _, parameter := range inferred.Parameters {
		out.header(parameter.Name)
	}
	for _, parameter := range inferred.Parameters {
		out.header(parameter.Name + "_se")
	}
	out.header("r2", "sloppy", "at_bound", "flags")
	readouts := readoutHeader(inferred.Model)
	out.header(readouts...)
	out.layoutHeader(inferred.Columns)
	out.endRow()

	for i, c := range inferred.Cases {
		flags := words(c.Flags)
		out.text(c.Sample.ID)
		fit := inferred.Fits[i]
		if fit == nil {
			out.empty(2*len(inferred.Parameters) + 3)
		} else {
			out.numbers(fit.Values...)
			out.numbers(fit.Errors...)
			out.numbers(fit.R2())
			out.list(parametersWithStatus(inferred.Parameters, fit, infer.Sloppy))
			out.list(parametersWithStatus(inferred.Parameters, fit, infer.AtBound))
			if fit.Poor() {
				flags = append(flags, infer.PoorFit.String())
			}
		}
		out.list(flags)
		if fit == nil {
			out.empty(len(readouts))
		} else {
			out.numbers(readoutCells(inferred.Model, fit)...)
		}
		out.layout(c.Sample, inferred.Columns)
		out.endRow()
	}
}

// readoutHeader names the columns of the scales and the backgrounds that were fitted.
func readoutHeader(model *infer.Model) []string {
	var header []string
	for _, prefix := range readoutPrefixes(model) {
		if model.FitsScale() {
			header = append(header, prefix+"scale", prefix+"scale_se")
		}
		if model.FitsBackground() {
			header = append(header, prefix+"background", prefix+"background_se")
		}
	}
	return header
}

func readoutPrefixes(model *infer.Model) []string {
	if len(model.Signals()) == 0 {
		return []string{"readings_"}
	}
	return slice.Map(model.Signals(), func(signal string) string { return "readings_" + signal + "_" })
}

func readoutCells(model *infer.Model, fit *infer.SampleFit) []float64 {
	var cells []float64
	for _, readout := range fit.Readouts {
		if model.FitsScale() {
			cells = append(cells, readout.Scale.Value(), readout.Scale.Error)
		}
		if model.FitsBackground() {
			cells = append(cells, readout.Background.Value(), readout.Background.Error)
		}
	}
	return cells
}

func parametersWithStatus(parameters []sim.Parameter, fit *infer.SampleFit, status infer.Status) []string {
	var names []string
	for k, parameter := range parameters {
		if fit.Statuses[k] == status {
			names = append(names, parameter.Name)
		}
	}
	return names
}

func writeFittedCurves(out *csvWriter, inferred *infer.Result) {
	out.header("id", "channel", "time_h", "observed", "predicted", "network")
	out.endRow()

	for _, i := range inferred.Fitted() {
		if out.failed() {
			return
		}
		fit := inferred.Fits[i]
		for c, channel := range inferred.Channels {
			observed := fit.Observed[c]
			for t, hours := range observed.Time {
				out.text(inferred.Cases[i].Sample.ID, channel)
				out.numbers(hours, observed.Value[t], fit.Fitted[c][t], fit.NetworkFitted[c][t])
				out.endRow()
			}
		}
	}
}

func writeBestFits(out *csvWriter, inferred *infer.Result) {
	out.header("id", "parameter", "status", "best_fit", "network")
	out.endRow()

	for _, i := range inferred.Fitted() {
		fit := inferred.Fits[i]
		for k, parameter := range inferred.Parameters {
			out.text(inferred.Cases[i].Sample.ID, parameter.Name, fit.Statuses[k].String())
			out.numbers(fit.Best[k], fit.Network[k])
			out.endRow()
		}
		for signal, prefix := range readoutPrefixes(inferred.Model) {
			if inferred.Model.FitsScale() {
				writeBestReadout(out, inferred.Cases[i].Sample.ID, prefix+"scale", fit.Readouts[signal].Scale)
			}
			if inferred.Model.FitsBackground() {
				writeBestReadout(out, inferred.Cases[i].Sample.ID, prefix+"background", fit.Readouts[signal].Background)
			}
		}
	}
}

func writeRecovery(out *csvWriter, inferred *infer.Result) {
	out.header("parameter", "low", "high", "network_r2", "refined_r2", "determined", "close")
	out.endRow()

	for k, recovery := range inferred.Recovery {
		parameter := inferred.Parameters[k]
		out.text(parameter.Name)
		out.numbers(parameter.Low, parameter.High)
		out.numbers(recovery.Network, recovery.Refined, recovery.Determined, recovery.Close)
		out.endRow()
	}
}

func writeBestReadout(out *csvWriter, id, name string, m infer.Measurement) {
	status := infer.Determined
	if math.IsNaN(m.Error) {
		status = infer.Sloppy
	}
	out.text(id, name, status.String())
	out.numbers(m.Best)
	out.empty(1) // the network does not estimate it
	out.endRow()
}

func writeSharedValues(out *csvWriter, inferred *infer.Result) {
	out.header("parameter", "column", "group", "samples", "value", "se", "status", "unit")
	out.endRow()

	for _, v := range inferred.Shared {
		parameter := inferred.Parameters[v.Parameter]
		out.text(parameter.Name, parameter.Sharing.Column, v.Group)
		out.counts(v.Samples)
		out.numbers(v.Value, v.Error)
		out.text(v.Status.String(), parameter.Unit)
		out.endRow()
	}
}

func writeContenders(out *csvWriter, contenders []infer.Contender) {
	out.header("model", "fitted_values")
	out.estimateHeader("held_out_error", "excess")
	out.header("chosen")
	out.endRow()

	for _, c := range contenders {
		out.text(c.Name)
		out.counts(c.Parameters)
		out.estimates(c.Error, c.Excess)
		out.boolean(c.Chosen)
		out.endRow()
	}
}

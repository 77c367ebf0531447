package analysis

import (
	"github.com/auxo-bio/auxo/infer"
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
	out.layoutHeader(inferred.Columns)
	out.endRow()

	for i, c := range inferred.Cases {
		flags := words(c.Flags)
		out.text(c.Sample.ID)
		if fit := inferred.Fits[i]; fit == nil {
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
		out.layout(c.Sample, inferred.Columns)
		out.endRow()
	}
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

package analysis

import (
	"math"

	"github.com/auxo-bio/auxo/forecast"
)

func writeHeldForecasts(out *csvWriter, e *forecast.Evaluation) {
	out.header("id", "channel", "time_h", "observed", "predicted", "fold", "low", "high")
	out.endRow()

	for _, held := range e.Held {
		if out.failed() {
			return
		}
		for c, channel := range e.Channels {
			trajectory := held.Trajectory(c)
			for t, hours := range trajectory.Time {
				out.text(held.Sample.ID, channel)
				out.numbers(hours, trajectory.Observed[t], trajectory.Predicted[t])
				out.counts(held.Fold)
				out.numbers(trajectory.Low[t], trajectory.High[t])
				out.endRow()
			}
		}
	}
}

func writeForecastScores(out *csvWriter, e *forecast.Evaluation) {
	out.header("dim", "channel")
	out.estimateHeader("r2", "between", "mean_curve_r2", "nearest_r2", "ceiling_r2", "coverage", "r")
	out.header("mean_curve_r")
	for _, method := range words(forecast.Methods()) {
		out.header(method+"_r2", method+"_r", method+"_weight")
	}
	out.endRow()

	for _, score := range e.Scores {
		out.counts(score.Dim)
		out.text(e.ChannelName(score))
		out.estimates(score.R2, score.Between, score.MeanCurve, score.Nearest, score.Ceiling, score.Coverage, score.R)
		out.numbers(score.MeanCurveR)
		for _, method := range forecast.Methods() {
			weight := math.NaN()
			if score.Channel != forecast.AllChannels {
				weight = e.Model.Weights(score.Channel)[method]
			}
			out.numbers(score.MethodR2[method], score.MethodR[method], weight)
		}
		out.endRow()
	}
}

func writeNewForecasts(out *csvWriter, p *forecast.Predictions) {
	out.header("id", "channel", "time_h", "predicted", "low", "high", "flags")
	out.endRow()

	for i, id := range p.IDs {
		if out.failed() {
			return
		}
		flags := ""
		if p.Extrapolates(i) {
			flags = "extrapolation"
		}
		for c, channel := range p.Channels {
			trajectory := p.Trajectory(i, c)
			for t, hours := range trajectory.Time {
				out.text(id, channel)
				out.numbers(hours, trajectory.Predicted[t], trajectory.Low[t], trajectory.High[t])
				out.text(flags)
				out.endRow()
			}
		}
	}
}

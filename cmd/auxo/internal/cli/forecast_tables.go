package cli

import (
	"io"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/file/table"
)

func writeHeldForecasts(w io.Writer, e *forecast.Evaluation) error {
	out := table.NewWriter(w, "id", "channel", "time_h", "observed", "predicted", "fold", "low", "high")
	for _, h := range e.Held {
		for c := 0; c < len(e.Channels) && out.Err() == nil; c++ {
			t := h.Trajectory(c)
			for i, at := range t.Time {
				out.Row(slices.Concat([]string{h.Sample.ID, e.Channels[c]}, cells(at, t.Observed[i], t.Predicted[i], float64(h.Fold), t.Low[i], t.High[i]))...)
			}
		}
	}
	return out.Close()
}

func writeForecastScores(w io.Writer, e *forecast.Evaluation) error {
	out := table.NewWriter(w, append([]string{"dim", "channel"}, estimateHeader("r2", "between", "mean_curve_r2", "nearest_r2", "ceiling_r2", "coverage")...)...)
	for _, s := range e.Scores {
		out.Row(append([]string{strconv.Itoa(s.Dim), channelOf(e, s)}, estimateCells(s.R2, s.Between, s.MeanCurve, s.Nearest, s.Ceiling, s.Coverage)...)...)
	}
	return out.Close()
}

func writeForecasts(w io.Writer, p *forecast.Predictions) error {
	out := table.NewWriter(w, "id", "channel", "time_h", "predicted", "low", "high", "flags")
	for i, id := range p.IDs {
		flags := ""
		if p.Extrapolates(i) {
			flags = "extrapolation"
		}
		for c := 0; c < len(p.Channels) && out.Err() == nil; c++ {
			t := p.Trajectory(i, c)
			for k, at := range t.Time {
				out.Row(slices.Concat([]string{id, p.Channels[c]}, cells(at, t.Predicted[k], t.Low[k], t.High[k]), []string{flags})...)
			}
		}
	}
	return out.Close()
}

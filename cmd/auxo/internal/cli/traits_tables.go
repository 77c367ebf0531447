package cli

import (
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report"
)

// cells formats results, to more digits than any measurement has.
func cells(values ...float64) []string {
	return slice.Map(values, func(v float64) string { return table.Format(v, 7) })
}

func writeTraits(w io.Writer, g *report.Growth) error {
	out := table.NewWriter(w, layoutHeader([]string{
		"id", "channel", "growth_rate_per_h", "doubling_time_h", "lag_h", "yield", "max_od", "auc", "flags",
		growth.YieldAtName(g.YieldAt), "half_rise_h", "growth_rate_se", "lag_se", "window_start_h", "window_end_h", "background", "noise_floor", "plate", "well",
	}, g.Columns)...)
	for _, m := range g.Channels {
		for i, t := range m.Traits {
			c := m.Cultures[i]
			from, to := math.NaN(), math.NaN()
			if t.Tangent != nil {
				from, to = t.Tangent.From, t.Tangent.To
			}
			out.Row(withLayout(slices.Concat(
				[]string{c.Sample.ID, m.Name}, cells(t.Rate, t.DoublingTime(), t.Lag, t.Yield, t.Max, t.Area), []string{t.Flags.String()},
				cells(t.YieldAt, t.HalfRise, t.RateSE, t.LagSE, from, to, c.Background, t.Floor), []string{c.Sample.Plate, c.Sample.Well.String()},
			), c.Sample, g.Columns)...)
		}
	}
	return out.Close()
}

func writeFits(w io.Writer, g *report.Growth) error {
	out := table.NewWriter(w, "id", "channel", "model", "r", "r_se", "k", "k_se", "n0", "n0_se", "lag_h", "lag_se", "shape", "shape_se", "rmse", "aic", "best", "flags")
	for _, m := range g.Channels {
		for i, t := range m.Traits {
			for _, f := range t.Fits {
				row := []string{m.Cultures[i].Sample.ID, m.Name, f.Model.String()}
				for _, p := range []growth.Parameter{f.Rate, f.Capacity, f.Start, f.Lag, f.Shape} {
					row = append(row, cells(p.Value, p.SE)...)
				}
				best := !math.IsNaN(f.AIC) && !slices.ContainsFunc(t.Fits, func(other growth.Fit) bool { return other.AIC < f.AIC })
				out.Row(append(append(row, cells(f.RMSE, f.AIC)...), strconv.FormatBool(best), f.Flags.String())...)
			}
		}
	}
	return out.Close()
}

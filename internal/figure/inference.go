package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Inference draws fits from the best to the worst and, if it was measured, each parameter's recovery.
func Inference(in *infer.Result) []Figure {
	const shown, columns = 4, 4
	ranked := in.Fitted()
	fits := make([]float64, len(in.Fits))
	for _, i := range ranked {
		fits[i] = in.Fits[i].R2()
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(fits[b], fits[a]) })
	few := append(slices.Clone(slice.Spaced(ranked[:len(ranked)-1], shown-1)), ranked[len(ranked)-1])
	titles := slice.Map(few, func(i int) string {
		return fmt.Sprintf("%.18s, R² %s", in.Cases[i].Sample.ID, table.Format(fits[i], 4))
	})
	caption := "Samples from the best fitted to the worst, with their R²: the readings in black, the network's estimate in blue, and the refined fit in orange."
	figures := []Figure{grid("fits", caption, scaleLabels(in.Channels, curve.Raw), titles, func(p *plot.Plot, c, column int) {
		fit := in.Fits[few[column]]
		nameNext(p, "readings")
		addLine(p, fit.Observed[c], ink, 0.8)
		for stage, values := range [][]float64{fit.NetworkFitted[c], fit.Fitted[c]} {
			if !math.IsNaN(values[0]) {
				nameNext(p, [...]string{"network", "refined"}[stage])
				addSegments(p, fit.Observed[c].Time, values, groupColour(5*stage, 0.9), 1.1)
			}
		}
	})}
	var plots []*plot.Plot
	for k, r := range in.Recovery[:min(len(in.Recovery), mostPanels)] {
		dots := slice.Map(slice.Spaced(slice.Indices(len(r.Truths)), 300), func(i int) plotter.XY { return plotter.XY{X: r.Truths[i], Y: r.Estimates[i]} })
		plots = append(plots, agreement(fmt.Sprintf("%s (R² %.2f)", in.Parameters[k].Name, r.Network), "True", "Estimated", dots))
	}
	if len(plots) > 0 {
		height := vg.Length(165 * ((len(plots) + columns - 1) / columns))
		figures = append(figures, render("recovery", "The network's estimates for simulations that it did not learn from. They are not yet refined, so a cloud here may still be determined.", height, panels(plots, columns)))
	}
	return figures
}

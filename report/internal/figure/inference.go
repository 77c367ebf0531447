package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Inference draws fits from the best to the worst and, if it was measured, each parameter's recovery.
func Inference(in *infer.Result) []Figure {
	figures := []Figure{rankedFits(in)}
	if len(in.Recovery) > 0 {
		figures = append(figures, parameterRecovery(in))
	}
	return figures
}

func rankedFits(in *infer.Result) Figure {
	const (
		longestID = 18 // This leaves room for the R².
		r2Digits  = 4
		caption   = "Samples from the best fitted to the worst, with their R²: the readings in black, " +
			"the network's estimate in blue, and the refined fit in orange."
	)
	cases := bestToWorst(in)
	grid := timeGrid{rowLabels: scaleLabels(in.Channels, curve.Raw)}
	for _, i := range cases {
		title := clip(in.Cases[i].Sample.ID, longestID) + ", R² " + table.Format(in.Fits[i].R2(), r2Digits)
		grid.columnTitles = append(grid.columnTitles, title)
	}
	grid.fill = func(p *plot.Plot, channel, column int) {
		fit := in.Fits[cases[column]]
		readings := fit.Observed[channel]
		nameSeries(p, "readings")
		addSeries(p, readings, ink, 0.8)
		addModelCurve(p, "network", readings.Time, fit.NetworkFitted[channel], blue)
		addModelCurve(p, "refined", readings.Time, fit.Fitted[channel], orange)
	}
	return grid.render("fits", caption)
}

// bestToWorst returns a few of the fitted cases, at even steps in rank from the best, and then the very worst.
func bestToWorst(in *infer.Result) []int {
	ranked := in.Fitted()
	if len(ranked) == 0 {
		return nil
	}
	r2 := make([]float64, len(in.Fits))
	for _, i := range ranked {
		r2[i] = in.Fits[i].R2()
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(r2[b], r2[a]) })
	last := len(ranked) - 1
	return slices.Concat(slice.Spaced(ranked[:last], gridColumns-1), ranked[last:])
}

// addModelCurve draws a model's values, unless they are NaN because it could not be integrated.
func addModelCurve(p *plot.Plot, name string, times, values []float64, colour int) {
	if len(values) > 0 && !math.IsNaN(values[0]) {
		nameSeries(p, name)
		addLine(p, times, values, groupColour(colour, 0.9), 1.1)
	}
}

// parameterRecovery draws the network's estimates against the truth, in a panel for each parameter.
func parameterRecovery(in *infer.Result) Figure {
	const (
		mostDots  = 300 // More would hide each other in a small panel.
		columns   = 4
		rowHeight = 165
		caption   = "The network's estimates for simulations that it did not learn from. " +
			"They are not yet refined, so a cloud here may still be determined."
	)
	var plots []*plot.Plot
	for i, r := range slice.First(in.Recovery, mostPanels) {
		title := fmt.Sprintf("%s (R² %.2f)", in.Parameters[i].Name, r.Network)
		points := slice.Spaced(pairs(r.Truths, r.Estimates), mostDots)
		plots = append(plots, agreementPlot(title, "True", "Estimated", points))
	}
	return render("recovery", caption, stackHeight(len(plots), columns, rowHeight), panels(plots, columns))
}

package figure

import (
	"cmp"
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim"
)

// ParameterHeading names a model's parameter, with its unit if it has one.
func ParameterHeading(p sim.Parameter) string {
	if p.Unit == "" {
		return p.Name
	}
	return p.Name + " (" + p.Unit + ")"
}

// Recovery draws the network's estimates against the truth, in a panel for each parameter.
func Recovery(in *infer.Result) Figure {
	const (
		mostDots = 300 // More would hide each other in a small panel.
		caption  = "The network's estimates for simulations that it did not learn from. " +
			"They are not yet refined, so a cloud here may still be determined."
	)
	var plots []*plot.Plot
	for i, r := range slice.First(in.Recovery, mostPanels) {
		heading := ParameterHeading(in.Parameters[i])
		points := slice.Spaced(pairs(r.Truths, r.Estimates), mostDots)
		plots = append(plots, agreementPlot("R² "+phrase.Share(r.Network), heading+", true", heading+", estimated", points))
	}
	return inGrid("recovery", caption, plots).
		withKeys(agreementLegend("one of a sample of the simulations")).
		withNote(onlySome(len(plots), len(in.Recovery), "parameters"))
}

// Parameters draws the values that the samples determine, in a panel for each parameter. It reports false if there
// are none.
func Parameters(in *infer.Result) (Figure, bool) {
	const rowHeight = 95
	var plots []*plot.Plot
	for k, summary := range in.Summaries() {
		if summary.Determined == 0 {
			continue
		}
		meaning := cmp.Or(in.Parameters[k].Meaning, in.Parameters[k].Name)
		title := fmt.Sprintf("%s: %d of %d samples", meaning, summary.Determined, summary.Fitted)
		p := newPlot(title, ParameterHeading(in.Parameters[k]), "")
		values := stats.WithoutNaN(slice.Map(in.Fitted(), func(i int) float64 { return in.Fits[i].Values[k] }))
		points := make(plotter.XYs, len(values))
		for i, value := range values {
			points[i] = plotter.XY{X: value, Y: jitter(i + 1)}
		}
		addDots(p, points, groupColour(blue, 0.6), crowdRadius(len(points)))
		p.HideY()
		p.Y.Min, p.Y.Max = rowSpan(1)
		plots = append(plots, p)
	}
	shown := slice.First(plots, mostPanels)
	parameters := newFigure("parameters", "The parameters that the curves determine.", 3, rowHeight, shown...).
		withKeys(new(legend).add("a sample that determines the parameter", dotMark(groupColour(blue, 0.6)))).
		withNote(onlySome(len(shown), len(in.Parameters), "parameters"))
	return parameters, len(plots) > 0
}

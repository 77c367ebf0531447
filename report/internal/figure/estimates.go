package figure

import (
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Ranking draws the first of some ranked conditions, each with its band.
func Ranking(r *forecast.Ranking) Figure {
	const mostRows = 20
	shown := slice.First(r.Ranked, mostRows)
	names := slice.Map(slice.Indices(len(shown)), func(i int) string {
		if r.Conditions.Members != nil && len(r.Describe(i)) > longestRowName {
			return fmt.Sprintf("Rank %d: %d species", i+1, len(r.Conditions.Members[i]))
		}
		return r.Describe(i)
	})
	estimates := slice.Map(shown, func(c forecast.Ranked) learn.Estimate {
		return learn.Estimate{Value: c.Predicted, Low: c.Low, High: c.High}
	})
	marks := estimateLegend(fmt.Sprintf("forecast, with its %.0f%% band", 100*forecast.BandLevel))
	f := estimateRows("ranking", "The first of the ranked "+r.Noun(2)+".", "Forecast "+r.Quantity(), names, estimates)
	if !math.IsNaN(r.BestTested) {
		bottom, top := rowSpan(len(shown))
		dashed(addLine(f.panels[0], []float64{r.BestTested, r.BestTested}, []float64{bottom, top}, grey, 1))
		marks.add("the best forecast among those tested", dashedMark(grey))
	}
	return f.withKeys(marks).withNote(onlySome(len(shown), len(r.Ranked), r.Noun(2)))
}

// longestRowName is the characters that a row's name has room for.
const longestRowName = 45

// Contenders draws the held-out error of each of some models.
func Contenders(contenders []infer.Contender) Figure {
	names := slice.Map(contenders, func(c infer.Contender) string { return c.Name + text.If(c.Chosen, " (chosen)") })
	percentages := slice.Map(contenders, infer.Contender.Percent)
	f := estimateRows("models", "How well each model predicts readings that were hidden from its fit.",
		"Held-out error (% of the highest reading)", names, percentages)
	f.panels[0].X.Min = 0
	return f.withKeys(intervalLegend("root mean square error"))
}

// SharedValues draws the determined values of each parameter that is shared by a column. It reports false if there
// are none.
func SharedValues(in *infer.Result) (Figure, bool) {
	const mostRows = 40
	determined := slice.Keep(in.Shared, func(v infer.SharedValue) bool {
		return v.Status == infer.Determined && v.Group != ""
	})
	var plots []*plot.Plot
	rows, shown := 0, 0
	for _, values := range slice.Group(determined, func(v infer.SharedValue) int { return v.Parameter }) {
		values = slice.First(values, mostRows)
		estimates := slice.Map(values, func(v infer.SharedValue) learn.Estimate {
			return learn.Estimate{Value: v.Value, Low: v.Value - 2*v.Error, High: v.Value + 2*v.Error}
		})
		names := slice.Map(values, func(v infer.SharedValue) string { return v.Group })
		plots = append(plots, estimatePanel(ParameterHeading(in.Parameters[values[0].Parameter]), names, estimates))
		rows = max(rows, len(values))
		shown += len(values)
	}
	height := heightOfRows(rows)
	f := newFigure("shared", "The values that groups of samples share.", min(len(plots), 3), height, plots...)
	return f.noLowerThan(height).withKeys(estimateLegend("value, with two standard errors to each side")).
		withNote(onlySome(shown, len(determined), "determined values")), len(plots) > 0
}

func estimateLegend(words string) *legend {
	colour := groupColour(blue, 1)
	return new(legend).add(words, lineMark(colour), dotMark(colour))
}

func heightOfRows(rows int) vg.Length {
	const (
		axisHeight = 60
		rowHeight  = 16
	)
	return vg.Length(axisHeight + rowHeight*rows)
}

// estimateRows returns a figure of one estimatePanel.
func estimateRows(name, caption, axis string, names []string, estimates []learn.Estimate) Figure {
	height := heightOfRows(len(names))
	return newFigure(name, caption, 1, height, estimatePanel(axis, names, estimates)).noLowerThan(height)
}

// estimatePanel draws a named row for each of some estimates, with its interval.
func estimatePanel(axis string, names []string, estimates []learn.Estimate) *plot.Plot {
	p := newPlot("", axis, "")
	colour := groupColour(blue, 1)
	for row, e := range estimates {
		if y := -float64(row); !math.IsNaN(e.Value) {
			addInterval(p, plotter.XY{X: e.Low, Y: y}, plotter.XY{X: e.High, Y: y}, colour, 1)
			addDots(p, plotter.XYs{{X: e.Value, Y: y}}, colour, 3)
		}
	}
	nameRows(&p.Y, names)
	return p
}

package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Bands draws each condition's mean curve and its spread. Conditions that differ only in their colour share a panel,
// if the colours are few.
func (t *Theme) Bands(d Conditions) Figure {
	conditions := slice.Pick(d.Conditions, t.inOrder(d.Columns, d.Conditions))
	column, colours := noColumn, &legend{}
	if d.Colouring.fitsPalette() {
		column, colours = slices.Index(d.Columns, d.Colouring.Column), t.shownColours(d).legend(lineMark)
	}
	panelOf, titles := groupByOtherColumns(conditions, d.Columns, column)

	plots := slice.Map(slice.First(titles, mostPanels), func(title string) *plot.Plot {
		return newPlot(title, timeLabel, d.Axis)
	})
	for k, condition := range conditions {
		curves := conditionCurves(d.Set, condition, d.Set.Channels[0])
		if panelOf[k] < len(plots) && len(curves) > 0 {
			nameSeries(plots[panelOf[k]], condition.Label)
			addMeanAndSpread(plots[panelOf[k]], curves, d.colourOf(condition, 1))
		}
	}
	shareAxes(plots)
	for _, p := range plots {
		if t.Log {
			p.Y.Min = d.LogBottom
			makeLogarithmic(&p.Y)
		}
	}

	const caption = "Each condition's mean curve, with a band of one standard deviation between its wells."
	marks := new(legend).add("mean ± one standard deviation between wells",
		areaMark(faded(ink, bandOpacity)), lineMark(ink))
	return inGrid("bands", caption, plots).withKeys(colours, marks).
		withNote(t.sayHidden(d), onlySome(len(plots), len(titles), "panels"))
}

// bandOpacity lets the lines and bands behind a band show.
const bandOpacity = 0.2

// conditionCurves returns the curves of those of a condition's wells that were read more than once.
func conditionCurves(set *curve.Set, condition assay.Condition, channel string) []curve.Series {
	var curves []curve.Series
	for _, well := range condition.Wells {
		if s := set.Samples[well].Series[channel]; s.Len() > 1 {
			curves = append(curves, s)
		}
	}
	return curves
}

// addMeanAndSpread draws the mean of some curves within a band of one standard deviation.
func addMeanAndSpread(p *plot.Plot, curves []curve.Series, colour color.NRGBA) {
	times, values := aligned(curves)
	var low, means, high []float64
	for _, atTime := range values {
		mean, sd := atTime[0], 0.0
		if len(atTime) > 1 {
			mean, sd = stats.Mean(atTime), stat.StdDev(atTime, nil)
		}
		low = append(low, mean-sd)
		means = append(means, mean)
		high = append(high, mean+sd)
	}
	addBand(p, times, low, high, faded(colour, bandOpacity))
	addLine(p, times, means, colour, 1.3)
}

// aligned returns the times that at least half of some curves reach, and the values of those curves at each. The
// times are among those of the curve that has the most readings.
func aligned(curves []curve.Series) (times []float64, values [][]float64) {
	const (
		// A sample of this many curves and times looks the same as all of them, and bounds the work.
		mostCurves = 501
		mostTimes  = 200
		// slack, in hours, lets a curve reach a time that differs from its own first or last only by rounding.
		slack = 1e-9
	)
	curves = slice.Keep(curves, func(s curve.Series) bool { return s.Len() > 0 })
	if len(curves) == 0 {
		return nil, nil
	}
	curves = slice.Spaced(curves, mostCurves)
	longest := slices.MaxFunc(curves, func(a, b curve.Series) int { return a.Len() - b.Len() })
	for _, t := range slice.Spaced(longest.Time, mostTimes) {
		var reached []float64
		for _, s := range curves {
			if t >= s.Time[0]-slack && t <= s.End()+slack {
				reached = append(reached, s.At(t))
			}
		}
		if 2*len(reached) >= len(curves) {
			times = append(times, t)
			values = append(values, reached)
		}
	}
	return times, values
}

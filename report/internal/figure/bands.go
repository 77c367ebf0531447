package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// noColumn is the index of a column that was not found.
const noColumn = -1

// Bands draws each condition's mean curve and its spread, in the design's first channel. The first column that has
// few enough values sets the colour, and the others set the panel.
func Bands(d *assay.Design) Figure {
	const mostBandPanels = 24 // Eight rows of three fill a page.
	channel := d.Set.Channels[0]
	column := colourColumn(d)
	colourOf, colourNames := groupByColumn(d.Conditions, column)
	panelOf, titles := groupByOtherColumns(d.Conditions, column)

	var plots []*plot.Plot
	for _, title := range slice.First(titles, mostBandPanels) {
		plots = append(plots, newPlot(clip(title, longestName), timeLabel, correctedLabel(channel)))
	}
	legend := plot.NewLegend()
	if column != noColumn {
		legend.Add(text.Short(d.Columns[column]))
	}
	inLegend := map[int]bool{}
	for k, condition := range d.Conditions {
		curves := conditionCurves(d.Set, condition, channel)
		if panelOf[k] >= len(plots) || len(curves) == 0 {
			continue
		}
		p, colour := plots[panelOf[k]], colourOf[k]
		nameSeries(p, condition.Label)
		line := addMeanAndSpread(p, curves, colour)
		if column != noColumn && !inLegend[colour] {
			inLegend[colour] = true
			legend.Add(cmp.Or(text.Short(colourNames[colour]), "none"), line)
		}
	}
	shareAxes(plots)

	caption := fmt.Sprintf(
		"Each condition's mean, with a band of one standard deviation between its wells, in %d of %s.",
		len(plots), text.Count(len(titles), "panel"),
	)
	columns := columnCount(len(plots), 1, 3)
	rowHeight := 370 - 55*columns // Narrower panels are lower too.
	height := stackHeight(len(plots), columns, rowHeight)
	return render("bands", caption, height, withLegend(panels(plots, columns), legend))
}

// colourColumn returns the first column that varies and has no more values than there are colours, or noColumn.
func colourColumn(d *assay.Design) int {
	for column := range d.Columns {
		_, values := groupByColumn(d.Conditions, column)
		if len(values) > 1 && len(values) <= len(Palette) {
			return column
		}
	}
	return noColumn
}

// groupByColumn returns the values of a column, and the index of each condition's among them. With noColumn, all
// the conditions are one group.
func groupByColumn(conditions []assay.Condition, column int) (groupOf []int, values []string) {
	cells := make([]string, len(conditions))
	if column != noColumn {
		for i, c := range conditions {
			cells[i] = c.Values[column]
		}
	}
	return slice.Codes(cells)
}

// groupByOtherColumns groups conditions that differ in one column at most. It returns the index of each condition's
// group, and a title for each group.
func groupByOtherColumns(conditions []assay.Condition, column int) (groupOf []int, titles []string) {
	cells := make([]string, len(conditions))
	for i, c := range conditions {
		others := c.Values
		if column != noColumn {
			others = slices.Concat(c.Values[:column], c.Values[column+1:])
		}
		cells[i] = strings.Join(others, ", ")
	}
	return slice.Codes(cells)
}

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

// addMeanAndSpread draws the mean of some curves within a band of one standard deviation, and returns the mean's line.
func addMeanAndSpread(p *plot.Plot, curves []curve.Series, group int) *plotter.Line {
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
	addBand(p, times, low, high, groupColour(group, 0.2))
	return addLine(p, times, means, groupColour(group, 1), 1.3)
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

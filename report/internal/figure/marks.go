package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/learn"
)

// The functions of this file add marks to a panel and, but for addGuide, their coordinates to the figure's data.

// pairs returns a point for each x. There must be as many values of y.
func pairs(x, y []float64) plotter.XYs {
	points := make(plotter.XYs, len(x))
	for i := range x {
		points[i] = plotter.XY{X: x[i], Y: y[i]}
	}
	return points
}

// thinned returns points at even steps along a line, with both its ends.
func thinned(x, y []float64) plotter.XYs {
	const mostPoints = 300 // A panel is too narrow to show more.
	stride := 1 + len(x)/mostPoints
	points := make(plotter.XYs, 0, len(x)/stride+2) // with room for both ends
	for i := range x {
		if i%stride == 0 || i == len(x)-1 {
			points = append(points, plotter.XY{X: x[i], Y: y[i]})
		}
	}
	return points
}

func newLine(points plotter.XYs, colour color.Color, width vg.Length) *plotter.Line {
	return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colour, Width: width}}
}

// dashed breaks a line into dashes, and returns it.
func dashed(line *plotter.Line) *plotter.Line {
	line.Dashes = []vg.Length{4, 3}
	return line
}

// longLine is a line that asks for room at two corners only. Asking at every point takes longer than drawing it.
type longLine struct{ *plotter.Line }

// GlyphBoxes implements plot.GlyphBoxer.
func (l longLine) GlyphBoxes(p *plot.Plot) []plot.GlyphBox {
	left, right, bottom, top := l.DataRange()
	return newLine(plotter.XYs{{X: left, Y: bottom}, {X: right, Y: top}}, l.Color, l.Width).GlyphBoxes(p)
}

// addLine joins some points, thinned to what a figure can show.
func addLine(p *plot.Plot, x, y []float64, colour color.Color, width vg.Length) *plotter.Line {
	line := newLine(thinned(x, y), colour, width)
	if len(x) > 0 {
		p.Add(longLine{line})
	}
	p.Add(record{shape: lineShape, points: line.XYs})
	return line
}

// addSeries draws a series against time.
func addSeries(p *plot.Plot, s curve.Series, colour color.Color, width vg.Length) {
	addLine(p, s.Time, s.Value, colour, width)
}

// addGuide draws a pale line that only helps the eye.
func addGuide(p *plot.Plot, from, to plotter.XY, width vg.Length) {
	p.Add(newLine(plotter.XYs{from, to}, pale, width))
}

// addDots draws a filled circle at each point.
func addDots(p *plot.Plot, points plotter.XYs, colour color.Color, radius vg.Length) *plotter.Scatter {
	style := draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}
	dots := &plotter.Scatter{XYs: points, GlyphStyle: style}
	p.Add(dots, record{shape: pointShape, points: points})
	return dots
}

// addRing rings a point in red.
func addRing(p *plot.Plot, x, y float64) {
	centre := plotter.XYs{{X: x, Y: y}}
	p.Add(record{shape: ringShape, points: centre})
	for _, radius := range []vg.Length{4.5, 5, 5.5} { // The width of gonum's ring is fixed, so three make a bold one.
		style := draw.GlyphStyle{Color: red, Radius: radius, Shape: draw.RingGlyph{}}
		p.Add(&plotter.Scatter{XYs: centre, GlyphStyle: style})
	}
}

// addBand fills the area between two lines.
func addBand(p *plot.Plot, x, low, high []float64, colour color.Color) {
	lower, upper := pairs(x, low), pairs(x, high)
	outline := slices.Concat(lower, upper)
	slices.Reverse(outline[len(lower):])
	p.Add(&plotter.Polygon{XYs: []plotter.XYs{outline}, Color: colour})
	p.Add(record{shape: bandLowShape, points: lower})
	p.Add(record{shape: bandHighShape, points: upper})
}

// addInterval draws a line between the ends of an interval, unless either is not known.
func addInterval(p *plot.Plot, low, high plotter.XY, colour color.Color, width vg.Length) {
	if ends := (plotter.XYs{low, high}); plotter.CheckFloats(low.X, low.Y, high.X, high.Y) == nil {
		p.Add(newLine(ends, colour, width), record{shape: intervalShape, points: ends})
	}
}

// addEstimates joins some estimates with a line, and draws the interval of each.
func addEstimates(p *plot.Plot, x []float64, estimates []learn.Estimate, colour color.Color) *plotter.Line {
	values := make([]float64, len(estimates))
	for i, estimate := range estimates {
		values[i] = estimate.Value
		addInterval(p, plotter.XY{X: x[i], Y: estimate.Low}, plotter.XY{X: x[i], Y: estimate.High}, colour, 0.8)
	}
	line := addLine(p, x, values, colour, 1.4)
	addDots(p, line.XYs, colour, 2.5)
	return line
}

// addBar draws a bar that rises from 0, and is centred on a whole number.
func addBar(p *plot.Plot, x, height float64, colour color.Color) {
	const halfWidth = 0.4
	left, right := x-halfWidth, x+halfWidth
	outline := plotter.XYs{{X: left}, {X: left, Y: height}, {X: right, Y: height}, {X: right}}
	p.Add(&plotter.Polygon{XYs: []plotter.XYs{outline}, Color: colour})
	p.Add(record{shape: barShape, points: plotter.XYs{{X: x, Y: height}}})
}

// agreementPlot draws dots about the line on which x equals y.
func agreementPlot(title, xLabel, yLabel string, points plotter.XYs) *plot.Plot {
	p := newPlot(title, xLabel, yLabel)
	addCloud(p, points)
	if len(points) > 0 {
		ends := []float64{min(p.X.Min, p.Y.Min), max(p.X.Max, p.Y.Max)}
		addLine(p, ends, ends, ink, 0.6)
	}
	return p
}

// agreementLegend is that of agreementPlot, for dots that each stand for the given thing.
func agreementLegend(dot string) *legend {
	return new(legend).add(dot, dotMark(groupColour(blue, 1))).add("perfect agreement", lineMark(ink))
}

// intervalLegend explains the marks of addEstimates.
func intervalLegend(estimate string) *legend {
	return estimateLegend(estimate + ", with its 95% interval")
}

// addCloud draws dots that are small and faint enough to show where hundreds of them crowd.
func addCloud(p *plot.Plot, points plotter.XYs) {
	addDots(p, points, groupColour(blue, 0.4), max(1.1, crowdRadius(len(points))-0.5))
}

// addHistogram draws how many of the known values fall in each of some equal bins, and returns the width of a bin.
func addHistogram(p *plot.Plot, values []float64, bins int) (binWidth float64) {
	values = stats.WithoutNaN(values)
	if len(values) == 0 {
		return 0
	}
	histogram, _ := plotter.NewHist(plotter.Values(values), bins) // It fails only if there are no bins.
	histogram.FillColor = pale
	histogram.LineStyle.Width = 0
	tops := make(plotter.XYs, len(histogram.Bins))
	for i, bin := range histogram.Bins {
		tops[i] = plotter.XY{X: (bin.Min + bin.Max) / 2, Y: bin.Weight}
	}
	p.Add(histogram, record{shape: barShape, points: tops})
	return histogram.Width
}

// knownRange returns the least and the greatest of the values that are not NaN, or NaN if there are none.
func knownRange(values []float64) (least, greatest float64) {
	known := stats.WithoutNaN(values)
	if len(known) == 0 {
		return math.NaN(), math.NaN()
	}
	return slices.Min(known), slices.Max(known)
}

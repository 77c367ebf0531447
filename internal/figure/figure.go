// Package figure draws the static figures, and writes the data behind them. It is the only importer of gonum/plot.
package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Figure is a finished picture.
type Figure struct {
	// Name is the file's, without its extension.
	Name    string
	Caption string
	SVG     string

	height  vg.Length
	paint   func(draw.Canvas)
	diagram bool
}

// Palette is the colours of groups, as CSS. It opens with Okabe and Ito's, which readers with any
// common colour blindness can tell apart.
var Palette = []string{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933", "#882255", "#44aa99"}

var (
	ink  = color.Gray{Y: 40}
	grey = color.Gray{Y: 150}
	pale = color.Gray{Y: 215}
)

// groupColour returns the colour of a group counted from 0, with an opacity from 0 to 1.
func groupColour(group int, opacity float64) color.Color {
	rgb, _ := strconv.ParseUint(Palette[group%len(Palette)][1:], 16, 32)
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: uint8(255 * opacity)}
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.TextStyle.Font, p.Legend.TextStyle.Font = sans(11), sans(9)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Tick.Marker = sans(11), sans(9), roundTicks{}
	}
	return p
}

// turnLabels stands an axis's labels on end.
func turnLabels(axis *plot.Axis) {
	axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
}

// roundTicks marks an axis at 1, 2 or 5 times a power of ten.
type roundTicks struct{ least float64 }

func (r roundTicks) Ticks(lo, hi float64) []plot.Tick {
	step := math.Pow(10, math.Floor(math.Log10((hi-lo)/7)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (hi-lo)/step > 7 {
			step *= factor
		}
	}
	step = max(step, r.least)
	var ticks []plot.Tick
	for i := range 12 {
		if at := (math.Ceil(lo/step-1e-9) + float64(i)) * step; at <= hi+1e-9*step {
			ticks = append(ticks, plot.Tick{Value: at, Label: strconv.FormatFloat(at, 'g', 7, 64)})
		}
	}
	return ticks
}

// addLine draws a series, thinned to what a figure can show.
func addLine(p *plot.Plot, s curve.Series, colour color.Color, width vg.Length) *plotter.Line {
	const mostPoints = 300
	line := &plotter.Line{LineStyle: draw.LineStyle{Color: colour, Width: width}}
	for i := range s.Len() {
		if i%(1+s.Len()/mostPoints) == 0 || i == s.Len()-1 {
			line.XYs = append(line.XYs, plotter.XY{X: s.Time[i], Y: s.Value[i]})
		}
	}
	if s.Len() > 0 {
		p.Add(line)
	}
	if colour != pale { // which is only a guide
		p.Add(data{shape: "line", at: line.XYs})
	}
	return line
}

func addSegments(p *plot.Plot, x, y []float64, colour color.Color, width vg.Length) *plotter.Line {
	return addLine(p, curve.Series{Time: x, Value: y}, colour, width)
}

func addDots(p *plot.Plot, at plotter.XYs, colour color.Color, radius vg.Length) *plotter.Scatter {
	dots := &plotter.Scatter{XYs: at, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}}
	p.Add(dots, data{shape: "point", at: at})
	return dots
}

func addBand(p *plot.Plot, x, low, high []float64, colour color.Color) {
	edge := func(y []float64) plotter.XYs {
		return slice.Map(slice.Indices(len(x)), func(i int) plotter.XY { return plotter.XY{X: x[i], Y: y[i]} })
	}
	back := edge(high)
	slices.Reverse(back)
	p.Add(&plotter.Polygon{XYs: []plotter.XYs{append(edge(low), back...)}, Color: colour}, data{shape: "band low", at: edge(low)}, data{shape: "band high", at: edge(high)})
}

// addEstimates joins scores with a line, and draws their intervals.
func addEstimates(p *plot.Plot, x []float64, scores []learn.Estimate, colour color.Color) *plotter.Line {
	for i, s := range scores {
		ends := plotter.XYs{{X: x[i], Y: s.Low}, {X: x[i], Y: s.High}}
		p.Add(&plotter.Line{XYs: ends, LineStyle: draw.LineStyle{Color: colour, Width: 0.8}}, data{shape: "interval", at: ends})
	}
	line := addSegments(p, x, slice.Map(scores, func(s learn.Estimate) float64 { return s.Value }), colour, 1.4)
	addDots(p, line.XYs, colour, 2.5)
	return line
}

// markDimensions labels an axis on which the dimensions lie at their logarithms, and returns those.
func markDimensions(axis *plot.Axis, dims []int) []float64 {
	at := slice.Map(dims, func(dim int) float64 { return math.Log(float64(dim)) })
	axis.Min, axis.Max = at[0]-0.25, at[len(at)-1]+0.25
	axis.Tick.Marker = plot.ConstantTicks(slice.Map(slice.Indices(len(dims)), func(i int) plot.Tick { return plot.Tick{Value: at[i], Label: strconv.Itoa(dims[i])} }))
	return at
}

// beside paints a figure with a legend to its right, where it covers no data.
func beside(paint func(draw.Canvas), legend plot.Legend) func(draw.Canvas) {
	legend.Top, legend.Left, legend.TextStyle.Font, legend.Padding = true, true, sans(10), 2
	return func(c draw.Canvas) {
		width := min(c.Size().X/3, legend.Rectangle(c).Size().X)
		paint(draw.Crop(c, 0, -width-14, 0, 0))
		legend.Draw(draw.Crop(c, c.Size().X-width, 0, 0, -16))
	}
}

// addMark rings a point.
func addMark(p *plot.Plot, x, y float64) {
	p.Add(data{shape: "ring", at: plotter.XYs{{X: x, Y: y}}})
	for _, radius := range []vg.Length{4.5, 5, 5.5} {
		style := draw.GlyphStyle{Color: color.NRGBA{R: 213, G: 40, A: 255}, Radius: radius, Shape: draw.RingGlyph{}}
		p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: x, Y: y}}, GlyphStyle: style})
	}
}

// panels lays plots out in rows of the given length.
func panels(plots []*plot.Plot, columns int) func(draw.Canvas) {
	return func(c draw.Canvas) {
		tiles := draw.Tiles{Cols: columns, Rows: (len(plots) + columns - 1) / columns, PadX: 12, PadY: 10}
		for i, p := range plots {
			p.Draw(tiles.At(c, i%columns, i/columns))
		}
	}
}

// ScaleLabel names a channel's values under a transform.
func ScaleLabel(channel string, t curve.Transform) string {
	name := text.Short(channel)
	return [...]string{curve.Log: "ln(" + name + ")", curve.Raw: name, curve.Derivative: name + " per hour"}[t]
}

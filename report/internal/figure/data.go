package figure

import (
	"io"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/auxo-bio/auxo/internal/file/table"
)

// A figure's data cannot stray from its picture, because both come from the same drawing. Each mark has a record
// beside it in its plot. On any other canvas a record does nothing, and on a dataCanvas it writes its rows.

// dataDigits is the number of significant digits in a figure's data, which is more than any instrument gives.
const dataDigits = 7

// shape is the kind of a mark, as the figure's data names it.
type shape string

const (
	lineShape     shape = "line"
	pointShape    shape = "point"
	ringShape     shape = "ring"
	intervalShape shape = "interval"
	bandLowShape  shape = "band low"
	bandHighShape shape = "band high"
	barShape      shape = "bar"
	tileShape     shape = "tile"
)

// dataCanvas is a canvas on which a figure's panels write their data.
type dataCanvas struct {
	recorder.Canvas
	out *table.Writer
	// panels are those that have written so far.
	panels []*plot.Plot
	// series is the name that the current panel last gave.
	series string
	// elements counts the marks so far.
	elements int
}

// Stroke drops the path, which a recorder would keep until the whole figure is written.
func (*dataCanvas) Stroke(vg.Path) {}

// Fill does likewise.
func (*dataCanvas) Fill(vg.Path) {}

// writeData writes a row of CSV for each point of each mark. No label is cut.
func (s sheet) writeData(w io.Writer) error {
	out := table.NewWriter(w, "panel", "title", "x_axis", "y_axis", "series", "element", "shape", "x", "y", "value")
	canvas := draw.NewCanvas(&dataCanvas{out: out}, s.width, s.height)
	for _, p := range s.renamedPanels() {
		p.Draw(canvas)
	}
	return out.Close()
}

// enterPanel returns the dataCanvas on which a panel is being drawn, or nil if it is being drawn as a picture.
func enterPanel(c draw.Canvas, p *plot.Plot) *dataCanvas {
	switch inner := c.Canvas.(type) {
	case draw.Canvas:
		return enterPanel(inner, p)
	case *dataCanvas:
		if !slices.Contains(inner.panels, p) {
			inner.panels = append(inner.panels, p)
			inner.series = ""
		}
		return inner
	}
	return nil
}

// seriesName is a plot.Plotter that draws nothing, and names the records that follow it in its panel.
type seriesName string

// nameSeries names the data that is added to a plot from here on.
func nameSeries(p *plot.Plot, name string) { p.Add(seriesName(name)) }

// Plot implements plot.Plotter.
func (name seriesName) Plot(c draw.Canvas, p *plot.Plot) {
	if canvas := enterPanel(c, p); canvas != nil {
		canvas.series = string(name)
	}
}

// record is a plot.Plotter that draws nothing, and holds the data of one mark.
type record struct {
	shape  shape
	points plotter.XYs
	// values has the number that each point's colour stands for, or is nil.
	values []float64
}

// Plot implements plot.Plotter.
func (r record) Plot(c draw.Canvas, p *plot.Plot) {
	canvas := enterPanel(c, p)
	if canvas == nil {
		return
	}
	canvas.elements++
	panel := strconv.Itoa(len(canvas.panels))
	element := strconv.Itoa(canvas.elements)
	for i, point := range r.points {
		value := ""
		if r.values != nil {
			value = table.Format(r.values[i], dataDigits)
		}
		x, y := readAxis(p.X, point.X), readAxis(p.Y, point.Y)
		canvas.out.Row(
			panel, p.Title.Text, p.X.Label.Text, p.Y.Label.Text,
			canvas.series, element, string(r.shape), x, y, value,
		)
	}
}

// readAxis returns what a position stands for: a number or, on an axis of names, the nearest name.
func readAxis(axis plot.Axis, position float64) string {
	switch ticks := axis.Tick.Marker.(type) {
	case scaledTicks:
		return table.Format(ticks.number(position), dataDigits)
	case hiddenNames:
		return ticks.at(position)
	case plot.ConstantTicks:
		return nearestLabel(ticks, position)
	}
	return table.Format(position, dataDigits)
}

// nearestLabel returns the label of the tick nearest to a position, or the position itself if there are no ticks.
func nearestLabel(ticks plot.ConstantTicks, position float64) string {
	nearest := plot.Tick{Value: math.Inf(1), Label: table.Format(position, dataDigits)}
	for _, tick := range ticks {
		if math.Abs(tick.Value-position) < math.Abs(nearest.Value-position) {
			nearest = tick
		}
	}
	return nearest.Label
}

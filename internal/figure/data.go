package figure

import (
	"io"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/auxo-bio/auxo/internal/file/table"
)

// ledger is a canvas on which a figure's panels write their data.
type ledger struct {
	recorder.Canvas
	out    *table.Writer
	panels []*plot.Plot
	// series is the name that the panel last gave, and element counts what has been drawn.
	series  string
	element int
}

func (f Figure) writeData(w io.Writer) error {
	l := &ledger{out: table.NewWriter(w, "panel", "title", "x_axis", "y_axis", "series", "element", "shape", "x", "y", "value")}
	f.draw(l)
	return l.out.Close()
}

// data draws nothing, and tells a ledger what is drawn beside it. Without a shape, it names what follows.
type data struct {
	series, shape string
	at            plotter.XYs
	values        []float64
}

// nameNext names the data that is added to a plot from here on.
func nameNext(p *plot.Plot, series string) { p.Add(data{series: series}) }

func (d data) Plot(c draw.Canvas, p *plot.Plot) {
	for inner, nested := c, true; nested; inner, nested = c.Canvas.(draw.Canvas) {
		c = inner
	}
	l, listening := c.Canvas.(*ledger)
	if !listening {
		return
	}
	if !slices.Contains(l.panels, p) {
		l.panels, l.series = append(l.panels, p), ""
	}
	if d.shape == "" {
		l.series = d.series
		return
	}
	l.element++
	for i, at := range d.at {
		value := ""
		if d.values != nil {
			value = table.Format(d.values[i], 7)
		}
		l.out.Row(strconv.Itoa(len(l.panels)), p.Title.Text, p.X.Label.Text, p.Y.Label.Text, l.series, strconv.Itoa(l.element), d.shape, reading(p.X, at.X), reading(p.Y, at.Y), value)
	}
}

// scaledTicks mark an axis whose positions stand for other numbers.
type scaledTicks struct {
	plot.ConstantTicks
	number func(position float64) float64
}

// reading returns what a position stands for: a number, or on an axis of names the nearest.
func reading(axis plot.Axis, position float64) string {
	switch ticks := axis.Tick.Marker.(type) {
	case scaledTicks:
		position = ticks.number(position)
	case plot.ConstantTicks:
		best := plot.Tick{Value: math.Inf(1), Label: table.Format(position, 7)}
		for _, tick := range ticks {
			if math.Abs(tick.Value-position) < math.Abs(best.Value-position) {
				best = tick
			}
		}
		return best.Label
	}
	return table.Format(position, 7)
}

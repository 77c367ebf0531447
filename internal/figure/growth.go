package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// maxCurves is the most lines in one panel; more would only make a blot.
const maxCurves = 400

// Curves draws a channel's curves on linear and logarithmic axes, with the fitted windows.
func Curves(name string, ch *growth.Channel, traits []growth.Traits) Figure {
	label := text.Short(ch.Name) + ", less background"
	linear, logarithmic := newPlot("", "Time (h)", label), newPlot("", "Time (h)", label)
	indices := slice.Spaced(slice.Indices(len(ch.Cultures)), maxCurves)
	_, highest := valueRange(ch.Cultures)
	bottom := LogBottom(ch)
	raise := func(s curve.Series) curve.Series {
		s.Value = slice.Map(s.Value, func(v float64) float64 { return max(v, bottom) })
		return s
	}
	for _, i := range indices {
		nameNext(linear, ch.Cultures[i].Sample.ID)
		nameNext(logarithmic, ch.Cultures[i].Sample.ID)
		addLine(linear, ch.Cultures[i].Series, lineColour(ch.Cultures[i], 0.45), 0.6)
		addLine(logarithmic, raise(ch.Cultures[i].Series), lineColour(ch.Cultures[i], 0.3), 0.6)
	}
	for _, i := range indices {
		if t := traits[i].Tangent; t != nil {
			nameNext(logarithmic, ch.Cultures[i].Sample.ID+", fitted window")
			ends := []float64{t.From, t.To}
			addLine(logarithmic, raise(curve.Series{Time: ends, Value: slice.Map(ends, t.At)}), groupColour(5, 0.8), 1)
		}
	}
	logarithmic.Y.Scale, logarithmic.Y.Tick.Marker = plot.LogScale{}, plot.TickerFunc(func(lo, hi float64) []plot.Tick {
		// Room would be kept for the label of a tick above the axis.
		return slices.DeleteFunc(plot.LogTicks{Prec: -1}.Ticks(lo, hi), func(t plot.Tick) bool { return t.Value > hi })
	})
	logarithmic.Y.Min, logarithmic.Y.Max = bottom, max(highest, 10*bottom, logarithmic.Y.Max)
	caption := fmt.Sprintf("%d of the %d curves of channel %s. Orange marks the readings that gave each rate; blanks are grey.", len(indices), len(ch.Cultures), ch.Name)
	return render(name, caption, 280, panels([]*plot.Plot{linear, logarithmic}, 2))
}

// LogBottom returns the power of ten at which a channel's logarithmic axis starts: near the noise, or
// below the lowest reading if that is higher.
func LogBottom(ch *growth.Channel) float64 {
	lowest := math.Inf(1)
	for _, c := range ch.Cultures {
		if c.Series.Len() > 0 {
			lowest = min(lowest, slices.Min(c.Series.Value))
		}
	}
	_, highest := valueRange(ch.Cultures)
	if lowest <= 0 || lowest > highest {
		return math.Pow(10, math.Round(math.Log10(max(ch.NoiseFloor()/5, highest/1e5, 1e-30))))
	}
	return math.Pow(10, math.Floor(math.Log10(max(lowest, ch.NoiseFloor()/5, highest/1e10))))
}

func lineColour(c growth.Culture, opacity float64) color.Color {
	if c.Sample.Blank {
		return grey
	}
	return groupColour(0, opacity)
}

// valueRange spans zero and every reading.
func valueRange(cultures []growth.Culture) (lo, hi float64) {
	for _, c := range cultures {
		if c.Series.Len() > 0 {
			lo, hi = min(lo, slices.Min(c.Series.Value)), max(hi, slices.Max(c.Series.Value))
		}
	}
	return lo, hi
}

// Plate draws each culture's curve in its well, and marks those with a quality flag. All must have a well, on one plate.
func Plate(name, channel string, cultures []growth.Culture, traits []growth.Traits) Figure {
	rows, columns := curve.PlateSize(slice.Map(cultures, func(c growth.Culture) curve.Well { return c.Sample.Well }))
	lo, hi := valueRange(cultures)
	hours := math.SmallestNonzeroFloat32
	for _, c := range cultures {
		if c.Series.Len() > 0 {
			hours = max(hours, c.Series.End())
		}
	}
	title := strings.TrimPrefix(text.Short(cultures[0].Sample.Plate)+", "+text.Short(channel), ", ")
	p := newPlot(fmt.Sprintf("%s: each well spans 0 to %.3g h, and %.2g to %.3g", title, hours, lo, hi), "", "")
	var across, down plot.ConstantTicks
	for column := range columns + 1 {
		addSegments(p, []float64{float64(column), float64(column)}, []float64{0, -float64(rows)}, pale, 0.5)
		across = append(across, plot.Tick{Value: float64(column) + 0.5, Label: strconv.Itoa(column + 1)})
	}
	for row := range rows + 1 {
		addSegments(p, []float64{0, float64(columns)}, []float64{-float64(row), -float64(row)}, pale, 0.5)
		down = append(down, plot.Tick{Value: -float64(row) - 0.5, Label: curve.RowName(row + 1)})
	}
	var flagged plotter.XYs
	for i, c := range cultures {
		well := c.Sample.Well
		if traits[i].Flags&growth.Faults != 0 {
			flagged = append(flagged, plotter.XY{X: float64(well.Column) - 0.85, Y: 0.85 - float64(well.Row)})
		}
		x := slice.Map(slice.Spaced(c.Series.Time, 80), func(t float64) float64 { return float64(well.Column) - 0.95 + 0.9*max(t, 0)/hours })
		y := slice.Map(slice.Spaced(c.Series.Value, 80), func(v float64) float64 { return 0.05 - float64(well.Row) + 0.9*(v-lo)/max(hi-lo, 1e-30) })
		addSegments(p, x, y, lineColour(c, 1), 0.9)
	}
	if len(flagged) > 0 {
		addDots(p, flagged, groupColour(5, 1), vg.Length(min(4, 45/float64(columns))))
		p.Title.Text += ". A dot marks a quality flag"
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = across[:columns], down[:rows]
	p.X.Tick.Length, p.Y.Tick.Length, p.X.Width, p.Y.Width = 0, 0, 0, 0
	return diagram(render(name, title, 50+vg.Length(600*rows/columns), p.Draw))
}

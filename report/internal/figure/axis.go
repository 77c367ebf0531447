package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	plottext "gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/internal/slice"
)

// newPlot returns an empty panel in the style that the figures share.
func newPlot(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.Title.Text = title
	setSize(&p.Title.TextStyle, largeText)
	p.X.Label.Text = xLabel
	p.Y.Label.Text = yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		setSize(&axis.Label.TextStyle, largeText)
		setSize(&axis.Tick.Label, smallText)
		axis.Tick.Marker = roundTicks{}
	}
	return p
}

// labelOnly gives an axis some labels, and hides its line and its tick marks.
func labelOnly(axis *plot.Axis, ticks plot.ConstantTicks) {
	axis.Tick.Marker = ticks
	axis.Tick.Length = 0
	axis.Width = 0
}

// shareAxes gives the plots the ranges that hold them all.
func shareAxes(plots []*plot.Plot) {
	whole := plot.New()
	for _, p := range plots {
		whole.X.Min, whole.X.Max = min(whole.X.Min, p.X.Min), max(whole.X.Max, p.X.Max)
		whole.Y.Min, whole.Y.Max = min(whole.Y.Min, p.Y.Min), max(whole.Y.Max, p.Y.Max)
	}
	for _, p := range plots {
		p.X.Min, p.X.Max = whole.X.Min, whole.X.Max
		p.Y.Min, p.Y.Max = whole.Y.Min, whole.Y.Max
	}
}

// roundTicks marks an axis at the multiples of a step that is 1, 2 or 5 times a power of ten.
type roundTicks struct {
	leastStep float64
}

// wholeTicks marks an axis of counts, on which a fraction would mean nothing.
var wholeTicks = roundTicks{leastStep: 1}

// Ticks implements plot.Ticker.
func (r roundTicks) Ticks(lo, hi float64) []plot.Tick {
	const (
		// mostTicks ends the loop on a range so narrow that adding a step changes nothing.
		mostTicks = 12
		// slack, a share of the step, keeps a tick that rounding has put just past an end of the axis.
		slack = 1e-9
		// digits is few enough to hide the rounding in a multiple such as 3 × 0.1.
		digits = 7
	)
	step := max(roundStep(hi-lo), r.leastStep)
	firstMultiple := math.Ceil(lo/step - slack)
	var ticks []plot.Tick
	for i := range mostTicks {
		at := (firstMultiple + float64(i)) * step
		if at <= hi+slack*step {
			ticks = append(ticks, plot.Tick{Value: at, Label: strconv.FormatFloat(at, 'g', digits, 64)})
		}
	}
	return ticks
}

// roundStep returns the least round step that crosses a span in few enough steps.
func roundStep(span float64) float64 {
	const mostSteps = 7 // The labels of more would touch in a small panel.
	step := math.Pow(10, math.Floor(math.Log10(span/mostSteps)))
	for _, factor := range []float64{2, 2.5, 2} { // These lead from 1 to 2, 5 and 10.
		if span/step > mostSteps {
			step *= factor
		}
	}
	return step
}

// logTicks marks a logarithmic axis at the powers of ten or, if it is too short to hold two, at round numbers.
// It drops the ticks beyond the axis, for whose labels room would be kept.
func logTicks(lo, hi float64) []plot.Tick {
	isOnAxis := func(t plot.Tick) bool { return t.Value >= lo && t.Value <= hi }
	ticks := slice.Keep(plot.LogTicks{Prec: -1}.Ticks(lo, hi), isOnAxis)
	if labelled := slice.Keep(ticks, func(t plot.Tick) bool { return t.Label != "" }); len(labelled) < 2 {
		return roundTicks{}.Ticks(lo, hi)
	}
	return ticks
}

// makeLogarithmic gives an axis a logarithmic scale. Its range must be above 0.
func makeLogarithmic(axis *plot.Axis) {
	// An axis that is one value wide would be widened by 1 on each side, and so pass 0.
	const leastRatio = 1.1
	axis.Max = max(axis.Max, leastRatio*axis.Min)
	axis.Scale = flooredLog{}
	axis.Label.TextStyle.Handler = roomless{axis.Label.TextStyle.Handler}
	axis.Tick.Marker = plot.TickerFunc(logTicks)
}

// flooredLog is a logarithmic scale that draws any value below it at its start. The figure's data keeps the true one.
type flooredLog struct{}

// Normalize implements plot.Normalizer.
func (flooredLog) Normalize(lo, hi, value float64) float64 {
	return plot.LogScale{}.Normalize(lo, hi, max(lo, value))
}

// roomless is the text handler of a label that asks for no room along its axis. gonum keeps that room about the mean of
// the axis's ends, which on a logarithmic one is far from the middle, where the label is drawn.
type roomless struct{ plottext.Handler }

// Box implements text.Handler.
func (h roomless) Box(line string, f font.Font) (width, height, depth vg.Length) {
	_, height, depth = h.Handler.Box(line, f)
	return 0, height, depth
}

// namedTicks puts a name at each whole number from 0.
func namedTicks(names []string) plot.ConstantTicks {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: float64(i), Label: name}
	}
	return ticks
}

// nameRows puts a name at each whole number from 0 downwards, and leaves a margin above and below.
func nameRows(axis *plot.Axis, names []string) {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: -float64(i), Label: name}
	}
	axis.Tick.Marker = ticks
	axis.Min, axis.Max = rowSpan(len(names))
}

// rowSpan returns the ends of an axis that nameRows has labelled.
func rowSpan(rows int) (bottom, top float64) {
	const margin = 0.6
	return (1 - margin) - float64(rows), margin
}

// markDimensions labels an axis with some rising dimensions, each at its logarithm, and returns those positions.
func markDimensions(axis *plot.Axis, dims []int) []float64 {
	const margin = 0.25
	if len(dims) == 0 {
		axis.Tick.Marker = plot.ConstantTicks{}
		axis.Min, axis.Max = -margin, margin
		return nil
	}
	positions := make([]float64, len(dims))
	ticks := make(plot.ConstantTicks, len(dims))
	for i, dim := range dims {
		positions[i] = math.Log(float64(dim))
		ticks[i] = plot.Tick{Value: positions[i], Label: strconv.Itoa(dim)}
	}
	axis.Tick.Marker = ticks
	axis.Min, axis.Max = positions[0]-margin, positions[len(dims)-1]+margin
	return positions
}

// scaledTicks mark an axis whose positions stand for other numbers.
type scaledTicks struct {
	plot.ConstantTicks
	number func(position float64) float64
}

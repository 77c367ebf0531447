package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// tinyReading stands in for a reading or a range of 0, which has no logarithm and cannot be divided by.
const tinyReading = 1e-30

// artefactColour is a pale reddish purple, which no curve of cells has.
var artefactColour = color.NRGBA{R: 204, G: 121, B: 167, A: 130}

// Curves draws a channel's curves on linear and logarithmic axes, with the fitted windows. There must be traits for
// each culture.
func Curves(name string, ch *growth.Channel, traits []growth.Traits) Figure {
	const (
		mostCurves = 400 // More lines in one panel would only make a blot.
		height     = 280
	)
	shown := slice.Spaced(slice.Indices(len(ch.Cultures)), mostCurves)
	plots := []*plot.Plot{linearCurves(ch, shown), logCurves(ch, traits, shown)}
	caption := fmt.Sprintf(
		"%d of the %d curves of channel %s. Orange marks the readings that gave each rate; blanks are grey.",
		len(shown), len(ch.Cultures), ch.Name,
	)
	if slices.ContainsFunc(ch.Cultures, func(c growth.Culture) bool { return len(c.Artefacts) > 0 }) {
		caption += " Pink shows a curve as it was before its artefacts were removed."
	}
	return render(name, caption, height, panels(plots, 2))
}

// linearCurves draws the cultures that have the given indices.
func linearCurves(ch *growth.Channel, shown []int) *plot.Plot {
	p := newPlot("", timeLabel, correctedLabel(ch.Name))
	for _, c := range slice.Pick(ch.Cultures, shown) {
		if len(c.Artefacts) > 0 {
			nameSeries(p, c.Sample.ID+", with its artefacts")
			addSeries(p, ch.AsRead(c), artefactColour, 0.4)
		}
		nameSeries(p, c.Sample.ID)
		addSeries(p, c.Cells, cultureColour(c, 0.45), 0.6)
	}
	return p
}

// logCurves draws the cultures that have the given indices on a logarithmic axis, and their tangents over them.
func logCurves(ch *growth.Channel, traits []growth.Traits, shown []int) *plot.Plot {
	p := newPlot("", timeLabel, correctedLabel(ch.Name))
	bottom := LogBottom(ch)
	for _, c := range slice.Pick(ch.Cultures, shown) {
		nameSeries(p, c.Sample.ID)
		addSeries(p, raised(c.Cells, bottom), cultureColour(c, 0.3), 0.6)
	}
	for _, i := range shown {
		tangent := traits[i].Tangent
		if tangent == nil {
			continue
		}
		ends := []float64{tangent.From, tangent.To}
		window := curve.Series{Time: ends, Value: slice.Map(ends, tangent.At)}
		nameSeries(p, ch.Cultures[i].Sample.ID+", fitted window")
		addSeries(p, raised(window, bottom), groupColour(orange, 0.8), 1)
	}

	_, highest := readingRange(ch.Cultures)
	p.Y.Scale = plot.LogScale{}
	p.Y.Tick.Marker = plot.TickerFunc(logTicks)
	p.Y.Min = bottom
	p.Y.Max = max(highest, 10*bottom, p.Y.Max) // The axis spans at least one power of ten.
	return p
}

// raised returns a series as a logarithmic axis can show it: with no value below a floor, and without NaN.
func raised(s curve.Series, floor float64) curve.Series {
	var shown curve.Series
	for i, v := range s.Value {
		if !math.IsNaN(v) {
			shown.Time = append(shown.Time, s.Time[i])
			shown.Value = append(shown.Value, max(v, floor))
		}
	}
	return shown
}

// LogBottom returns the power of ten at which a channel's logarithmic axis starts: near the noise, or below the
// lowest reading if that is higher.
func LogBottom(ch *growth.Channel) float64 {
	const (
		// noisesInFloor is how many standard deviations of the noise make the channel's noise floor.
		noisesInFloor = 5
		// widestToZero limits the ratio of the axis's ends if the readings reach 0, and so set no bottom themselves.
		widestToZero = 1e5
		// widest limits that ratio otherwise, so that one tiny reading does not squash the curves.
		widest = 1e10
	)
	noise := ch.NoiseFloor() / noisesInFloor
	lowest, highest := readingRange(ch.Cultures)
	if lowest <= 0 || lowest > highest {
		bottom := max(noise, highest/widestToZero, tinyReading)
		return math.Pow(10, math.Round(math.Log10(bottom)))
	}
	bottom := max(lowest, noise, highest/widest)
	return math.Pow(10, math.Floor(math.Log10(bottom)))
}

// readingRange returns the lowest reading, which is +Inf if there are none, and the highest, which is at least 0.
func readingRange(cultures []growth.Culture) (lowest, highest float64) {
	lowest = math.Inf(1)
	for _, c := range cultures {
		for _, v := range c.Cells.Value {
			if !math.IsNaN(v) {
				lowest, highest = min(lowest, v), max(highest, v)
			}
		}
	}
	return lowest, highest
}

// cultureColour returns grey for a blank, and otherwise blue.
func cultureColour(c growth.Culture, opacity float64) color.Color {
	if c.Sample.Blank {
		return grey
	}
	return groupColour(blue, opacity)
}

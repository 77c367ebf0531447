package figure

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// tinyReading stands in for a reading or a range of 0, which has no logarithm and cannot be divided by.
const tinyReading = 1e-30

// Cultures is a channel's cultures, as their figures show them.
type Cultures struct {
	*growth.Channel
	// Traits has an entry for each culture.
	Traits []growth.Traits
	// Axis names the densities, and Unit is theirs.
	Axis string
	Unit string
	// Colouring is nil if no column of the layout varies.
	Colouring *Colouring
}

// legend names the cultures' colours.
func (c Cultures) legend() *legend {
	l := c.Colouring.legend(lineMark)
	if c.Colouring == nil {
		l.add("culture", lineMark(groupColour(blue, 1)))
	}
	var inGrey []string
	for _, culture := range c.Cultures {
		if culture.Sample.Blank {
			inGrey = append(inGrey, "blank")
		} else if c.Colouring.ofSample(culture.Sample, 1) == grey {
			inGrey = append(inGrey, "no "+c.Colouring.Column)
		}
	}
	if len(inGrey) > 0 {
		l.add(strings.Join(slice.SortedDistinct(inGrey), " or "), lineMark(grey))
	}
	return l
}

// Curves draws a channel's curves on linear and logarithmic axes, with the fitted windows.
func Curves(name string, c Cultures) Figure {
	const (
		mostCurves = 400 // More lines in one panel would only make a blot.
		height     = 280
	)
	shown := slice.Spaced(slice.Indices(len(c.Cultures)), mostCurves)
	marks := &legend{}
	if slices.ContainsFunc(shown, func(i int) bool { return c.Traits[i].Tangent != nil }) {
		marks.add("the readings that gave the growth rate", lineMark(ink))
	}
	if slices.ContainsFunc(shown, func(i int) bool { return len(c.Cultures[i].Artefacts) > 0 }) {
		marks.add("before artefacts were removed", dashedMark(grey))
	}
	caption := "The curves, on a linear and a logarithmic axis."
	return newFigure(name, caption, 2, height, linearCurves(c, shown), logCurves(c, shown)).
		withKeys(c.legend(), marks).withNote(onlySome(len(shown), len(c.Cultures), "curves"))
}

// linearCurves draws the cultures that have the given indices.
func linearCurves(ch Cultures, shown []int) *plot.Plot {
	p := newPlot("", timeLabel, ch.Axis)
	for _, c := range slice.Pick(ch.Cultures, shown) {
		if len(c.Artefacts) > 0 {
			nameSeries(p, c.Sample.ID+", with its artefacts")
			asRead := ch.AsRead(c)
			dashed(addLine(p, asRead.Time, asRead.Value, grey, 0.5))
		}
		nameSeries(p, c.Sample.ID)
		addSeries(p, c.Cells, ch.Colouring.ofSample(c.Sample, 0.6), 0.6)
	}
	return p
}

// logCurves draws the cultures that have the given indices on a logarithmic axis, and their tangents over them.
func logCurves(ch Cultures, shown []int) *plot.Plot {
	p := newPlot("", timeLabel, ch.Axis)
	for _, c := range slice.Pick(ch.Cultures, shown) {
		nameSeries(p, c.Sample.ID)
		addSeries(p, withoutGaps(c.Cells), ch.Colouring.ofSample(c.Sample, 0.5), 0.6)
	}
	for _, i := range shown {
		tangent := ch.Traits[i].Tangent
		if tangent == nil {
			continue
		}
		ends := []float64{tangent.From, tangent.To}
		window := curve.Series{Time: ends, Value: slice.Map(ends, tangent.At)}
		nameSeries(p, ch.Cultures[i].Sample.ID+", fitted window")
		addSeries(p, withoutGaps(window), faded(ink, 0.7), 0.9)
	}

	_, highest := readingRange(ch.Cultures)
	p.Y.Min = LogBottom(ch.Channel)
	p.Y.Max = max(highest, 10*p.Y.Min, p.Y.Max) // The axis spans at least one power of ten.
	makeLogarithmic(&p.Y)
	return p
}

// withoutGaps returns a series less its values that are NaN.
func withoutGaps(s curve.Series) curve.Series {
	known := stats.Known(s.Value)
	return curve.Series{Time: slice.Pick(s.Time, known), Value: slice.Pick(s.Value, known)}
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

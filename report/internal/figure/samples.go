package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Role is what a line is to its sample. It sets the line's look, on the page and in a figure.
type Role string

// The roles.
const (
	// Readings are what was measured.
	Readings Role = "readings"
	// Model is what was fitted or predicted.
	Model Role = "model"
	// Aside is a line to compare with, such as a first estimate.
	Aside Role = "aside"
)

// Line is a curve that may have a band about it. The zero Line is none.
type Line struct {
	curve.Series
	Low  []float64
	High []float64
}

// Trace is one kind of line that samples have.
type Trace struct {
	Name string
	Role Role
	// Of takes the index of a sample, and that of an axis.
	Of func(sample, axis int) Line
}

// SampleCurves has the lines of any number of samples, on an axis for each of their channels.
type SampleCurves struct {
	// Noun is what one sample is, and has a regular plural.
	Noun string
	// Titles names each sample.
	Titles []string
	Axes   []string
	Traces []Trace
}

// ExamplesAcross is how many samples fit side by side.
const ExamplesAcross = 4

// MostExampleRows is how many axes fit above each other on a page.
const MostExampleRows = 5

// Examples draws the samples that have the given indices, with a column for each and a row for each axis. With too many
// axes for that, it draws every axis of the first sample.
func Examples(name, caption string, curves SampleCurves, samples []int) Figure {
	const rowHeight = 150
	axes := slice.First(curves.Axes, mostPanels)
	columns := max(len(samples), 2)
	if len(axes) > MostExampleRows {
		samples, columns = slice.First(samples, 1), ExamplesAcross
	}
	if len(samples) == 1 {
		columns = columnCount(len(axes), 2, ExamplesAcross)
	}
	var plots []*plot.Plot
	hasBand := make([]bool, len(curves.Traces))
	for axis, label := range axes {
		row := slice.Map(samples, func(sample int) *plot.Plot {
			p := newPlot(curves.Titles[sample], timeLabel, label)
			for k, trace := range curves.Traces {
				line := trace.Of(sample, axis)
				hasBand[k] = hasBand[k] || line.Low != nil
				if trace.Role != Readings {
					addTrace(p, trace, line)
				}
			}
			for _, trace := range curves.Traces { // the readings go on top, where a close fit cannot hide them
				if trace.Role == Readings {
					addTrace(p, trace, trace.Of(sample, axis))
				}
			}
			return p
		})
		shareAxes(row)
		plots = append(plots, row...)
	}

	marks := &legend{}
	for k, trace := range curves.Traces {
		if hasBand[k] {
			marks.add(trace.Name, areaMark(faded(trace.Role.colour(), bandOpacity)), lineMark(trace.Role.colour()))
		} else {
			marks.add(trace.Name, lineMark(trace.Role.colour()))
		}
	}
	return newFigure(name, caption, columns, rowHeight, plots...).withKeys(marks).
		withNote(onlySome(len(samples), len(curves.Titles), curves.Noun+"s"),
			onlySome(len(axes), len(curves.Axes), "channels"))
}

func (r Role) colour() color.NRGBA {
	switch r {
	case Model:
		return groupColour(orange, 1)
	case Aside:
		return groupColour(blue, 1)
	default:
		return ink
	}
}

// addTrace draws a line, unless it is missing or NaN, as that of a model which could not be integrated is.
func addTrace(p *plot.Plot, trace Trace, line Line) {
	if line.Len() == 0 || slices.ContainsFunc(line.Value, math.IsNaN) {
		return
	}
	nameSeries(p, trace.Name)
	if line.Low != nil {
		addBand(p, line.Time, line.Low, line.High, faded(trace.Role.colour(), bandOpacity))
	}
	width := vg.Length(1.8)
	if trace.Role == Readings {
		width = 0.6
	}
	addSeries(p, line.Series, trace.Role.colour(), width)
}

// CurvesByValue draws the first trace of some samples, each in the colour of its value, in a panel for each axis.
func CurvesByValue(name, caption string, curves SampleCurves, colouring *Colouring, values []string) Figure {
	const mostLines = 600 // More would make a blot, and swell the file.
	axes := slice.First(curves.Axes, mostPanels)
	shown := slice.Spaced(slice.Indices(len(values)), mostLines/len(axes))
	var plots []*plot.Plot
	for axis, label := range axes {
		p := newPlot("", timeLabel, label)
		for _, sample := range shown {
			nameSeries(p, curves.Titles[sample])
			addSeries(p, curves.Traces[0].Of(sample, axis).Series, colouring.of(values[sample], 0.7), 0.8)
		}
		plots = append(plots, p)
	}
	colours := colouring.legend(lineMark)
	if slices.Contains(values, "") {
		colours.add("none", lineMark(grey))
	}
	return inGrid(name, caption, plots).withKeys(colours).
		withNote(onlySome(len(shown), len(values), curves.Noun+"s"), onlySome(len(axes), len(curves.Axes), "channels"))
}

// CurvesOfSamples is CurvesByValue for the values that some samples have in a colouring's column. It leaves out blanks.
// With no colouring, all the curves are alike.
func CurvesOfSamples(name, caption string, curves SampleCurves, colouring *Colouring, samples []curve.Sample) Figure {
	if colouring == nil {
		colouring = Groups("", []string{"culture"})
	}
	cultures := slice.Keep(slice.Indices(len(samples)), func(i int) bool { return !samples[i].Blank })
	values := slice.Map(cultures, func(i int) string {
		if colouring.Column == "" {
			return colouring.Levels[0]
		}
		return samples[i].Meta[colouring.Column]
	})
	first := curves.Traces[0]
	curves.Titles = slice.Pick(curves.Titles, cultures)
	curves.Traces = []Trace{{Name: first.Name, Of: func(k, axis int) Line { return first.Of(cultures[k], axis) }}}
	return CurvesByValue(name, caption, curves, colouring, values)
}

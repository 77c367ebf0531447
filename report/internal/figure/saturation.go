package figure

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/plotter"

	"github.com/auxo-bio/auxo/calibration"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Saturation draws a calibration's points, and the curve through them.
func Saturation(c *calibration.Curve) Figure {
	const points = 100 // These are enough to look smooth.
	p := newPlot("", "Reading, blank subtracted (OD)", "Corrected density (OD)")
	readings := floats.Span(make([]float64, points), 0, c.Highest())
	nameSeries(p, "no correction")
	dashed(addLine(p, []float64{0, c.Highest()}, []float64{0, c.Highest()}, grey, 1))
	nameSeries(p, "correction")
	addLine(p, readings, slice.Map(readings, func(reading float64) float64 {
		density, _ := c.Density(reading)
		return density
	}), ink, 1.2)
	nameSeries(p, "samples")
	place := func(point calibration.Point) plotter.XY { return plotter.XY{X: point.Reading, Y: point.Density} }
	addDots(p, slice.Map(c.Points, place), groupColour(blue, 1), 3)
	marks := new(legend).
		add("sample of known density", dotMark(groupColour(blue, 1))).
		add("the correction", lineMark(ink)).
		add("no correction", dashedMark(grey))
	return newFigure("calibration", "The density that each reading stands for.", 1, boardHeight, p).withKeys(marks)
}

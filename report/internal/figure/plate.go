package figure

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Plate draws the curves of the cultures that have the given indices, each in its well, and marks those with a quality
// flag. All must have a well, on one plate.
func Plate(name string, c Cultures, members []int) Figure {
	cultures := slice.Pick(c.Cultures, members)
	scale := newWellScale(cultures)
	p := newPlot(cultures[0].Sample.Plate, "Column", "Row")

	wells := slice.Map(cultures, func(c growth.Culture) curve.Well { return c.Sample.Well })
	rows, columns := curve.PlateSize(wells)
	addWellGrid(p, rows, columns)
	for _, culture := range cultures {
		x, y := scale.place(culture.Cells, culture.Sample.Well)
		addLine(p, x, y, c.Colouring.ofSample(culture.Sample, 1), 0.9)
	}
	flags := addFlagDots(p, wells, slice.Pick(c.Traits, members), columns)
	axes := &legend{heading: "Each well shows"}
	axes.add(fmt.Sprintf("%s, from %.2g to %.3g, over 0 to %.3g h", c.Axis, scale.lowest, scale.highest, scale.hours))
	return newFigure(name, "Each well's curve, in its place on the plate.", 1, plateHeight(rows, columns), p).
		withKeys(c.legend(), flags, axes).asDiagram()
}

// plateHeight returns the height of a figure in which a plate's wells are about square.
func plateHeight(rows, columns int) vg.Length {
	const (
		// textHeight is the room for the title and the columns' numbers.
		textHeight = 50
		// squareHeight is the height of the wells if there were as many rows as columns.
		squareHeight = 600
	)
	return textHeight + vg.Length(squareHeight*rows/columns)
}

// addWellGrid rules and labels a plate. Each well is one unit on a side, and A1 has its top left at the origin.
func addWellGrid(p *plot.Plot, rows, columns int) {
	for column := range columns + 1 {
		x := float64(column)
		addGuide(p, plotter.XY{X: x}, plotter.XY{X: x, Y: -float64(rows)}, 0.5)
	}
	for row := range rows + 1 {
		y := -float64(row)
		addGuide(p, plotter.XY{Y: y}, plotter.XY{X: float64(columns), Y: y}, 0.5)
	}

	numbers := make(plot.ConstantTicks, columns)
	for column := range numbers {
		numbers[column] = plot.Tick{Value: float64(column) + 0.5, Label: strconv.Itoa(column + 1)}
	}
	letters := make(plot.ConstantTicks, rows)
	for row := range letters {
		letters[row] = plot.Tick{Value: -float64(row) - 0.5, Label: curve.RowName(row + 1)}
	}
	labelOnly(&p.X, numbers)
	labelOnly(&p.Y, letters)
}

// addFlagDots puts a dot in the top left of each well that has a quality flag, and returns its legend.
func addFlagDots(p *plot.Plot, wells []curve.Well, traits []growth.Traits, columns int) *legend {
	const (
		// offset is the dot's distance from the well's bottom and right, as a share of its side.
		offset = 0.85
		// The dots shrink with the wells: their radius is radiusByColumns over the number of columns.
		radiusByColumns = 45
		largestRadius   = 4
	)
	var dots plotter.XYs
	marked := growth.Faults &^ growth.OfPlate(traits)
	for i, well := range wells {
		if traits[i].Flags&marked != 0 {
			dots = append(dots, plotter.XY{X: float64(well.Column) - offset, Y: offset - float64(well.Row)})
		}
	}
	if len(dots) == 0 {
		return &legend{}
	}
	radius := min(largestRadius, radiusByColumns/float64(columns))
	addDots(p, dots, red, vg.Length(radius))
	return new(legend).add("has a quality flag", dotMark(red))
}

// wellScale is the span of time and of readings that every well of a plate shows.
type wellScale struct {
	hours   float64
	lowest  float64
	highest float64
}

// newWellScale returns a scale that holds 0 and every reading.
func newWellScale(cultures []growth.Culture) wellScale {
	hours := math.SmallestNonzeroFloat32 // Times are divided by it.
	for _, c := range cultures {
		if c.Cells.Len() > 0 {
			hours = max(hours, c.Cells.End())
		}
	}
	lowest, highest := readingRange(cultures)
	return wellScale{hours: hours, lowest: min(0, lowest), highest: highest}
}

// place returns a series in the coordinates of addWellGrid.
func (w wellScale) place(s curve.Series, well curve.Well) (x, y []float64) {
	const (
		mostPoints = 80 // A well is too narrow to show more.
		// margin and inner are shares of a well's side.
		margin = 0.05
		inner  = 1 - 2*margin
	)
	left := float64(well.Column) - (1 - margin)
	bottom := margin - float64(well.Row)
	span := max(w.highest-w.lowest, tinyReading)
	for _, t := range slice.Spaced(s.Time, mostPoints) {
		x = append(x, left+inner*max(t, 0)/w.hours)
	}
	for _, v := range slice.Spaced(s.Value, mostPoints) {
		y = append(y, bottom+inner*(v-w.lowest)/span)
	}
	return x, y
}

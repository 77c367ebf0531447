package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
)

// EndpointPlate colours each well of a plate that has no curves by its final density or, if the medium of any is
// unknown, by its reading. Empty wells are grey. It takes what Plate does.
func EndpointPlate(name string, c Cultures, members []int) Figure {
	// The wells of a plate with more columns than this are too small for their numbers.
	const mostLabelledColumns = 12

	cultures, traits := slice.Pick(c.Cultures, members), slice.Pick(c.Traits, members)
	values, meaning := endpointValues(traits)
	for i, t := range traits {
		if t.Flags&growth.Empty != 0 {
			values[i] = math.NaN()
		}
	}
	lowest, highest := 0.0, 0.0
	for _, value := range stats.WithoutNaN(values) {
		lowest = min(lowest, value)
		highest = max(highest, value)
	}
	p := newPlot(cultures[0].Sample.Plate, "Column", "Row")

	wells := slice.Map(cultures, func(c growth.Culture) curve.Well { return c.Sample.Well })
	cells := make(tiles, len(wells))
	for i, well := range wells {
		shade := (values[i] - lowest) / max(highest-lowest, tinyReading)
		cells[i] = squareAt(float64(well.Column)-0.5, 0.5-float64(well.Row), Viridis.at(shade))
	}
	addTiles(p, cells, values)
	rows, columns := curve.PlateSize(wells)
	if columns <= mostLabelledColumns {
		label := func(value float64) string { return wellLabel(value, highest) }
		addTileLabels(p, cells, slice.Map(values, label), smallText)
	}
	addWellGrid(p, rows, columns)
	marks := addFlagDots(p, wells, traits, columns)
	p.X.Min, p.X.Max = 0, float64(columns)
	p.Y.Min, p.Y.Max = -float64(rows), 0
	if slices.ContainsFunc(values, math.IsNaN) {
		marks.add("empty, or no value", areaMark(grey))
	}
	return newFigure(name, meaning+" of each well, in its place on the plate.", 1, plateHeight(rows, columns), p).
		withKeys(linearScale(meaning+" ("+c.Unit+")", Viridis, lowest, highest), marks).asDiagram()
}

// endpointValues returns what colours each well, and says what that is.
func endpointValues(traits []growth.Traits) (values []float64, meaning string) {
	lacksMedium := func(t growth.Traits) bool {
		return t.Flags&growth.MediumUnknown != 0 && t.Flags&growth.NoCulture == 0
	}
	if slices.ContainsFunc(traits, lacksMedium) {
		return slice.Map(traits, func(t growth.Traits) float64 { return t.Reading }), "Uncorrected reading"
	}
	return slice.Map(traits, func(t growth.Traits) float64 { return t.Final }), "Final density"
}

// wellLabel returns a value with as many decimals as suit the highest on its plate, or nothing for NaN.
func wellLabel(value, highest float64) string {
	// Values that stay below this are optical densities or shares, which need their hundredths.
	const leastWhole = 10
	if math.IsNaN(value) {
		return ""
	}
	if highest >= leastWhole {
		return phrase.Number(math.Round(value))
	}
	return fmt.Sprintf("%.2f", math.Round(100*value)/100+0) // adding 0 turns a negative zero into 0
}

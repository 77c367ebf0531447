package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A triangle marks an MIC, in a colour that shows on the dark tiles of no growth.
var micColour = rgb(0xff7043)

const micRadius = 5

// MostBoards is how many checkerboards are drawn. Each is a file in each format.
const MostBoards = 24

// Checkerboards draws the response against two doses, if another column holds three or more doses that start at 0.
// Series that differ in any further column go on separate boards.
func Checkerboards(t *assay.Titration, response string) []Figure {
	column := t.SecondDoseColumn()
	if column == noColumn {
		return nil
	}
	boardOf, titles := groupByOtherColumns(seriesConditions(t), t.Columns, column)
	boards := make([][]*assay.Series, len(titles))
	for i, s := range t.Series {
		boards[boardOf[i]] = append(boards[boardOf[i]], s)
	}

	var figures []Figure
	for i, rows := range slice.First(boards, MostBoards) {
		slices.SortStableFunc(rows, func(a, b *assay.Series) int {
			return cmp.Compare(a.DoseIn(column), b.DoseIn(column))
		})
		p := newPlot(titles[i], doseLabel(t.AgentOf(rows[0])), t.Columns[column])
		rowNames := slice.Map(rows, func(s *assay.Series) string { return s.Values[column] })
		highest := addBoard(p, t, rows, rowNames)
		label := fmt.Sprintf("%s, as a percentage of the highest mean (%.3g)", response, highest)
		scale := linearScale(label, Viridis, 0, 100)
		omission := fmt.Sprintf("Only %d of the %d boards are drawn.", MostBoards, len(boards))
		board := newFigure(fmt.Sprint("checkerboard_", i+1), "The mean response at each pair of doses.", 1, boardHeight, p).
			withKeys(scale, new(legend).add("the row's MIC", glyphMark(draw.PyramidGlyph{}, micColour, micRadius))).
			withNote(text.If(len(boards) > MostBoards, omission))
		figures = append(figures, board)
	}
	return figures
}

// addBoard draws a row of tiles for each series, from the bottom up, and returns the highest mean response.
func addBoard(p *plot.Plot, t *assay.Titration, rows []*assay.Series, rowNames []string) (highest float64) {
	const markOffset = 0.32 // The mark of an MIC lies to the left of its tile's number.
	var doses []float64
	for _, s := range rows {
		doses = append(doses, slice.Pick(t.Doses, s.Wells)...)
	}
	doses = slice.SortedDistinct(doses)

	cells, percentages, highest := boardTiles(t, rows, doses)
	addPercentageTiles(p, cells, percentages)
	for y, s := range rows {
		if hasMIC(s) {
			at := plotter.XYs{{X: float64(slices.Index(doses, s.MIC.Dose)) - markOffset, Y: float64(y)}}
			nameSeries(p, "MIC")
			addDots(p, at, micColour, micRadius).Shape = draw.PyramidGlyph{}
		}
	}

	markBoard(p, doses, rowNames)
	return highest
}

// addPercentageTiles draws some tiles, each with its value in whole percent.
func addPercentageTiles(p *plot.Plot, cells tiles, percentages []float64) {
	addTiles(p, cells, percentages)
	label := func(percentage float64) string { return strconv.Itoa(int(math.Round(percentage))) }
	addTileLabels(p, cells, slice.Map(percentages, label), smallText)
}

// markBoard fits the axes to a column for each dose, and a row for each name.
func markBoard(p *plot.Plot, doses []float64, rowNames []string) {
	p.X.Min, p.X.Max = -0.5, float64(len(doses))-0.5
	p.Y.Min, p.Y.Max = -0.5, float64(len(rowNames))-0.5
	p.X.Tick.Marker = namedTicks(slice.Map(doses, formatDose))
	p.Y.Tick.Marker = namedTicks(rowNames)
}

// boardTiles returns a tile for each dose at which a row has a response, shaded by its share of the highest mean.
func boardTiles(
	t *assay.Titration, rows []*assay.Series, doses []float64,
) (cells tiles, percentages []float64, highest float64) {
	for y, s := range rows {
		measured, means := t.Levels(s)
		for i, dose := range measured {
			x := slices.Index(doses, dose)
			cells = append(cells, squareAt(float64(x), float64(y), grey))
			percentages = append(percentages, 100*max(0, means[i]))
			highest = max(highest, means[i], math.SmallestNonzeroFloat32) // The means are divided by it.
		}
	}
	for i := range cells {
		percentages[i] /= highest
		cells[i].colour = Viridis.at(percentages[i] / 100)
	}
	return cells, percentages, highest
}

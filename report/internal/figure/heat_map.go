package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The layout of a heat map of conditions.
const (
	// Conditions are split into blocks side by side, once one block would pass a screen.
	rowsInBlock = 30
	// mostNamedRows fills two pages. The names of more could not be read.
	mostNamedRows = 390
	// mostDoublings is the ratio, as a power of 2, at which the colours are strongest.
	mostDoublings = 2
)

// noRatio is a grey that is not on the scale, and pale enough not to draw the eye.
var noRatio = rgb(0xc8c8c8)

// HeatMap draws every condition's traits as ratios: to its control if there are any, or else to the median condition.
// There must be at least one contrast.
func (t *Theme) HeatMap(d Conditions, contrasts []Contrast) Figure {
	const (
		namesHeight   = 100
		namedRow      = 12
		unnamedHeight = 600
		mostRows      = 5000 // More would be thinner than a pixel of the printed figure.
	)
	ratios := slice.Map(contrasts, func(c Contrast) []float64 { return doublings(t.dotRows(d, c), c) })
	labels := slice.Map(t.dotRows(d, contrasts[0]), func(row dotRow) string { return row.Label })
	traits := slice.Map(contrasts, func(c Contrast) string { return c.Measure.Trait.Label })

	order := slice.Indices(len(labels))
	areNamed := len(order) <= mostNamedRows
	note := ""
	if !areNamed {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ratios[0][b], ratios[0][a]) })
		order = slice.Spaced(order, mostRows)
		drawn := fmt.Sprintf("All %d conditions are drawn", len(order))
		if len(order) < len(labels) {
			drawn = fmt.Sprintf("%d of the %d conditions are drawn, at even steps", len(order), len(labels))
		}
		note = drawn + ", sorted by the first trait. The figure's CSV names them."
	}
	blocks := min(mostBlocks(labels), (len(order)+rowsInBlock-1)/rowsInBlock)
	perBlock := (len(order) + blocks - 1) / blocks
	height := vg.Length(unnamedHeight)
	if areNamed {
		height = vg.Length(namesHeight + namedRow*perBlock)
	}
	var plots []*plot.Plot
	for block := range slices.Chunk(order, perBlock) {
		p := newPlot("", "", "")
		addRatioTiles(p, slice.Map(ratios, func(ofTrait []float64) []float64 { return slice.Pick(ofTrait, block) }))
		nameRows(&p.Y, slice.Pick(labels, block))
		p.Y.Min, _ = rowSpan(perBlock)
		if !areNamed {
			p.Y.Tick.Marker = hiddenNames{ticksOf(&p.Y)}
		}
		labelOnly(&p.X, namedTicks(traits))
		plots = append(plots, p)
	}

	reference := "the median of all conditions"
	if len(labels) < len(d.Conditions) {
		reference = "the median of these conditions"
	}
	if len(contrasts[0].Comparisons) > 0 {
		reference = "its control"
	}
	scale := colourScale{
		label: "A condition's mean, as a ratio to " + reference,
		ramp:  diverging,
		marks: []string{"≤ 0.25", "0.5", "1", "2", "≥ 4"},
	}
	caption := "The traits of every condition, as ratios to " + reference + "."
	return newFigure("heat_map", caption, len(plots), height, plots...).noLowerThan(height).
		withKeys(scale, new(legend).add("no ratio", areaMark(noRatio))).withNote(t.sayHidden(d), note)
}

// mostBlocks returns how many blocks of a heat map leave room for the longest of some labels.
func mostBlocks(labels []string) int {
	// Two or three blocks have room for labels of so many characters.
	const (
		longestInTwo   = 30
		longestInThree = 20
	)
	longest := slices.Max(slice.Map(labels, utf8.RuneCountInString))
	switch {
	case longest <= longestInThree || len(labels) > mostNamedRows:
		return 3
	case longest <= longestInTwo:
		return 2
	default:
		return 1
	}
}

// doublings returns the base 2 logarithm of each row's ratio, or NaN if it has none.
func doublings(rows []dotRow, c Contrast) []float64 {
	median := stats.Median(stats.WithoutNaN(slice.Map(rows, func(row dotRow) float64 { return row.Mean.Value })))
	return slice.Map(rows, func(row dotRow) float64 {
		var ratio float64
		switch {
		case math.IsNaN(row.Mean.Value) || c.Measure.Trait.IncludesMedium:
			return math.NaN()
		case row.isControl:
			return 0
		case c.Measure.Logarithmic && row.comparison != nil:
			return row.comparison.Difference.Value
		case row.comparison != nil:
			ratio = row.comparison.Ratio
		case len(c.Comparisons) > 0 || median <= 0:
			return math.NaN()
		default:
			ratio = row.Mean.Value / median
		}
		return math.Log2(max(0, ratio))
	})
}

// addRatioTiles draws a column of tiles for each trait, from the logarithms of its ratios.
func addRatioTiles(p *plot.Plot, byTrait [][]float64) {
	var cells tiles
	var ratios []float64
	for column, ofTrait := range byTrait {
		for row, doubled := range ofTrait {
			colour := diverging.at(0.5 + doubled/(2*mostDoublings))
			if math.IsNaN(doubled) {
				colour = noRatio
			}
			cells = append(cells, squareAt(float64(column), -float64(row), colour))
			ratios = append(ratios, math.Exp2(doubled))
		}
	}
	addTiles(p, cells, ratios)
	p.X.Min, p.X.Max = -0.5, float64(len(byTrait))-0.5
}

// hiddenNames mark an axis whose names are too many to draw, but still go in the figure's data. They are evenly spaced.
type hiddenNames struct{ names plot.ConstantTicks }

// at returns the name that is nearest to a position within them.
func (h hiddenNames) at(position float64) string {
	first, last := h.names[0].Value, h.names[len(h.names)-1].Value
	if first == last {
		return h.names[0].Label
	}
	return h.names[int(math.Round(float64(len(h.names)-1)*(position-first)/(last-first)))].Label
}

// Ticks implements plot.Ticker.
func (hiddenNames) Ticks(_, _ float64) []plot.Tick { return nil }

package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Contrast is one trait across the conditions.
type Contrast struct {
	Measure assay.Measure
	// Summaries has one for each condition. Comparisons is empty without controls.
	Summaries   []assay.Summary
	Comparisons []assay.Comparison
}

// dotRow is one condition of a dot plot.
type dotRow struct {
	assay.Summary
	// comparison is nil for a control, and for a condition that has none.
	comparison *assay.Comparison
	isControl  bool
	// family is the same for a control and the conditions that are compared with it.
	family int
}

// noFamily is that of a condition which has no control, and is none.
const noFamily = -1

// dotRows returns a row for each condition, in the theme's order. Each control leads those that are compared with it.
func (t *Theme) dotRows(d Conditions, c Contrast) []dotRow {
	comparisonOf := map[int]*assay.Comparison{}
	familyOfControl := map[int]int{}
	for i, comparison := range c.Comparisons {
		comparisonOf[comparison.Wells[0]] = &c.Comparisons[i]
		if _, isListed := familyOfControl[comparison.Controls[0]]; isListed {
			continue
		}
		for _, well := range comparison.Controls {
			familyOfControl[well] = comparison.Controls[0]
		}
	}
	rows := slice.Map(t.inOrder(d.Columns, d.Conditions), func(k int) dotRow {
		row := dotRow{Summary: c.Summaries[k], family: noFamily}
		for _, well := range row.Wells {
			if comparison, found := comparisonOf[well]; found {
				return dotRow{Summary: row.Summary, comparison: comparison, family: comparison.Controls[0]}
			}
			if family, found := familyOfControl[well]; found {
				row.isControl, row.family = true, family
			}
		}
		return row
	})
	families := slice.Group(rows, func(row dotRow) int { return row.family })
	for i, family := range families {
		if len(t.Order) == 0 {
			controls := slice.Keep(family, func(row dotRow) bool { return row.isControl })
			families[i] = append(controls, slices.DeleteFunc(family, func(row dotRow) bool { return row.isControl })...)
		}
	}
	return slices.Concat(families...)
}

// Dots draws each condition's wells and mean in a row, and marks its comparison with its control.
func (t *Theme) Dots(name string, d Conditions, c Contrast) Figure {
	const (
		axisHeight = 50
		// Rows share about this height, within some limits for each.
		rowsHeight = 300
		leastRow   = 11
		mostRow    = 36
	)
	rows, omission := extremeRows(t.dotRows(d, c))
	p := newPlot("", c.Measure.HeadingIn(d.Unit), "")
	lowest, _ := knownRange(c.Measure.Values)
	isLog := t.Log && lowest > 0 && !c.Measure.Logarithmic
	for i, row := range rows {
		addDotRow(p, -float64(i), row, stats.WithoutNaN(slice.Pick(c.Measure.Values, row.Wells)),
			d.colourOf(row.Condition, 0.75))
	}
	notes := []string{t.sayHidden(d), omission}
	notes = append(notes, text.If(t.Log && !isLog, "Some values are not above 0, so the axis is linear."))
	nameRows(&p.Y, slice.Map(rows, func(row dotRow) string { return row.Label }))
	if p.X.Min > p.X.Max { // no condition has a value
		p.X.Min, p.X.Max = 0, 1
	} else if isLog {
		const belowLowest = 2 // The axis ends this many times below the lowest well.
		if p.X.Min < lowest/belowLowest {
			p.X.Min = lowest / belowLowest
			notes = append(notes, "An interval that reaches the axis goes on beyond it.")
		}
		makeLogarithmic(&p.X)
	}
	addRowRemarks(p, rows)

	marks := new(legend).
		add("one well", dotMark(d.Colouring.of("", 0.75))).
		add("mean and 95% interval", lineMark(ink), meanMark())
	if len(c.Comparisons) > 0 {
		marks.add("the control's mean", dashedMark(grey))
	}
	if slices.ContainsFunc(c.Comparisons, assay.Comparison.IsTested) {
		notes = append(notes, "Each P compares a condition with its control, adjusted by Holm's method. * P < 0.05.")
	}
	height := axisHeight + vg.Length(len(rows)*min(mostRow, max(leastRow, rowsHeight/max(1, len(rows)))))
	caption := c.Measure.Trait.Label + " of each condition. " + c.Measure.Trait.Meaning
	colours := t.shownColours(d).legend(dotMark)
	if d.Colouring != nil && len(d.Colouring.Levels) == len(d.Conditions) { // each row's name is its colour's too
		colours = &legend{}
	}
	leastHeight := vg.Length(axisHeight + leastRow*len(rows))
	return newFigure(name, caption, 1, height, p).noLowerThan(leastHeight).withKeys(colours, marks).withNote(notes...)
}

// extremeRows keeps as many rows as a page can hold: all, or else the lowest and highest means, and their controls.
func extremeRows(rows []dotRow) (kept []dotRow, omission string) {
	const mostRows = 100
	if len(rows) <= mostRows {
		return rows, ""
	}
	means := slice.Map(rows, func(row dotRow) float64 { return row.Mean.Value })
	extremes := stats.Known(means)
	withoutMean := len(rows) - len(extremes)
	slices.SortStableFunc(extremes, func(a, b int) int { return cmp.Compare(means[a], means[b]) })
	if len(extremes) > mostRows {
		extremes = slices.Delete(extremes, mostRows/2, len(extremes)-mostRows/2)
	}
	isExtreme := slice.SetOf(extremes)
	families := slice.SetOf(slice.Map(extremes, func(i int) int { return rows[i].family }))
	for i, row := range rows {
		if isExtreme[i] || row.isControl && families[row.family] {
			kept = append(kept, row)
		}
	}
	return kept, onlySome(len(kept), len(rows), "conditions: those with the highest and the lowest means") +
		text.If(withoutMean > 0, fmt.Sprintf(" It lacks the %d that have no mean, as when nothing grew.", withoutMean))
}

// addDotRow draws a condition's wells about y, and its mean over them.
func addDotRow(p *plot.Plot, y float64, row dotRow, values []float64, colour color.Color) {
	// The wells of a row spread over this share of the reach that jitter has.
	const spread = 0.8
	if c := row.comparison; c != nil && !math.IsNaN(c.ControlMean) {
		p.Add(dashed(newLine(plotter.XYs{{X: c.ControlMean, Y: y + 0.5}, {X: c.ControlMean, Y: y - 0.5}}, grey, 0.8)))
	}
	dots := make(plotter.XYs, len(values))
	for i, value := range values {
		dots[i] = plotter.XY{X: value, Y: y + spread*jitter(i+1)}
	}
	nameSeries(p, row.Label+": wells")
	addDots(p, dots, colour, 2.6)

	nameSeries(p, row.Label+": mean")
	addInterval(p, plotter.XY{X: row.Mean.Low, Y: y}, plotter.XY{X: row.Mean.High, Y: y}, ink, 1)
	if !math.IsNaN(row.Mean.Value) {
		addDots(p, plotter.XYs{{X: row.Mean.Value, Y: y}}, ink, meanRadius).Shape = upright{}
	}
}

// meanRadius is half the height of the stroke that marks a mean.
const meanRadius = 4.5

func meanMark() plot.Thumbnailer { return glyphMark(upright{}, ink, meanRadius) }

// upright is a glyph of one vertical stroke, which hides no dot.
type upright struct{}

// DrawGlyph implements draw.GlyphDrawer.
func (upright) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	c.StrokeLine2(draw.LineStyle{Color: style.Color, Width: 1.6}, at.X, at.Y-style.Radius, at.X, at.Y+style.Radius)
}

// addRowRemarks writes each row's P value, or what it has instead, to the right of the panel.
func addRowRemarks(p *plot.Plot, rows []dotRow) {
	const gap = 10
	remarks := &plotter.Labels{Offset: vg.Point{X: gap}}
	for i, row := range rows {
		if remark := row.remark(); remark != "" {
			remarks.XYs = append(remarks.XYs, plotter.XY{X: p.X.Max, Y: -float64(i)})
			remarks.Labels = append(remarks.Labels, remark)
			remarks.TextStyle = append(remarks.TextStyle, textStyle(smallText))
		}
	}
	p.Add(offsetLabels{remarks})
}

// offsetLabels are labels that ask for the room which their Offset takes too.
type offsetLabels struct{ *plotter.Labels }

// GlyphBoxes implements plot.GlyphBoxer.
func (l offsetLabels) GlyphBoxes(p *plot.Plot) []plot.GlyphBox {
	return slice.Map(l.Labels.GlyphBoxes(p), func(box plot.GlyphBox) plot.GlyphBox {
		box.Max.X += l.Offset.X
		return box
	})
}

func (row dotRow) remark() string {
	switch {
	case row.Measured == 0:
		return "no value"
	case row.isControl:
		return "control"
	case row.comparison == nil:
		return ""
	case row.comparison.Differs():
		return phrase.P(row.comparison.Holm) + " *"
	default:
		return cmp.Or(phrase.P(row.comparison.Holm), "not tested")
	}
}

// jitter returns an offset for each of a run of points. Multiples of the golden ratio spread them evenly, with no
// random draw.
func jitter(i int) float64 {
	const reach = 0.3 // This leaves a gap between rows or classes that are one unit apart.
	return 2*reach*math.Mod(float64(i)*math.Phi, 1) - reach
}

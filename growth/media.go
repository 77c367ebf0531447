package growth

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// mediumColumn returns the layout column, such as the medium, by which the background differs, or
// nothing. Either the blanks differ by it, or some of its values have no blank and start apart.
func (p *plateRun) mediumColumn(blanks []*well) string {
	// A column explains the blanks if they scatter this many times as much overall as within its values.
	const leastScatterRatio = 2
	var explaining, lackingBlanks string
	leastWithin := math.Inf(1)
	for _, column := range p.columns {
		blanksOf := groupByValue(blanks, column)
		usualStart := p.startOfBlankedCultures(column, blanksOf)
		if math.IsNaN(usualStart) {
			continue
		}
		if lackingBlanks == "" && p.hasUnblankedMedium(column, blanksOf, usualStart) {
			lackingBlanks = column
		}
		if len(blanksOf) < 2 {
			continue
		}
		within := scatterWithinValues(blanks, column)
		if stat.StdDev(starts(blanks), nil) > leastScatterRatio*within && within < leastWithin {
			explaining = column
			leastWithin = within
		}
	}
	return cmp.Or(explaining, lackingBlanks)
}

// groupByValue groups wells by their value in a layout column.
func groupByValue(wells []*well, column string) map[string][]*well {
	groups := map[string][]*well{}
	for _, w := range wells {
		value := w.Sample.Meta[column]
		groups[value] = append(groups[value], w)
	}
	return groups
}

// startOfBlankedCultures returns the median start of the cultures whose value in a column has blanks,
// or NaN if there are none.
func (p *plateRun) startOfBlankedCultures(column string, blanksOf map[string][]*well) float64 {
	return medianStart(slice.Keep(p.wells, func(w *well) bool {
		value := w.Sample.Meta[column]
		return !w.Sample.Blank && value != "" && len(blanksOf[value]) > 0
	}))
}

// hasUnblankedMedium reports whether some value of a column has no blank, and two or more wells that start apart.
func (p *plateRun) hasUnblankedMedium(column string, blanksOf map[string][]*well, usualStart float64) bool {
	for value, wells := range groupByValue(p.wells, column) {
		unblanked := value != "" && len(blanksOf[value]) == 0
		if unblanked && len(wells) >= 2 && p.startsApart(wells, usualStart) {
			return true
		}
	}
	return false
}

// startsApart reports whether the wells start too far from the usual level to be in the same medium.
func (p *plateRun) startsApart(wells []*well, usualStart float64) bool {
	return p.isDensity && math.Abs(medianStart(wells)-usualStart) > max(densityDrift, mediumGap*usualStart)
}

// scatterWithinValues returns the pooled standard deviation of the starts of blanks that share a value in a column.
func scatterWithinValues(blanks []*well, column string) float64 {
	// With one blank to a value, nothing measures their scatter; a few percent is usual.
	const usualShare = 0.03
	means := map[string]float64{}
	for value, group := range groupByValue(blanks, column) {
		means[value] = stats.Mean(starts(group))
	}
	freedom := len(blanks) - len(means)
	if freedom == 0 {
		return usualShare * math.Abs(medianStart(blanks))
	}
	sumSquares := 0.0
	for _, w := range blanks {
		deviation := w.start() - means[w.Sample.Meta[column]]
		sumSquares += deviation * deviation
	}
	return max(math.Sqrt(sumSquares/float64(freedom)), blanks[0].raw.start.se)
}

// subtractBlanksByColumn gives each well the blanks that share its value in a column. A value that has none gets an
// estimate if it starts apart, and otherwise all the blanks.
func (p *plateRun) subtractBlanksByColumn(ctx context.Context, column string, blanks []*well) error {
	usualStart := p.startOfBlankedCultures(column, groupByValue(blanks, column))
	values := slice.Map(p.wells, func(w *well) string { return w.Sample.Meta[column] })
	for _, value := range curve.Levels(values) {
		medium := p.part(func(w *well) bool { return w.Sample.Meta[column] == value })
		medium.notePrefix += fmt.Sprintf("%s %s: ", column, value)
		if err := medium.correctMedium(ctx, usualStart); err != nil {
			return err
		}
	}
	uncorrected := slice.Keep(p.wells, func(w *well) bool { return math.IsNaN(w.Background) })
	if len(uncorrected) > 0 {
		level := subtractReference(uncorrected, blanks)
		p.warnf(code.BlankMissing, "No blank has the %s of %s. They got the median of all the blanks, about %.3g.",
			column, wellIDs(uncorrected), level)
	}
	return nil
}

// correctMedium subtracts the background of one medium's wells, unless other media's blanks will do for them.
func (p *plateRun) correctMedium(ctx context.Context, usualStart float64) error {
	if own := cleanBlanks(p.wells); len(own) > 0 {
		level := subtractReference(p.wells, own)
		p.assumef(code.BlanksSubtracted, "Subtracted the median of its own blanks, about %.3g (%s).",
			level, wellIDs(own))
		return nil
	}
	if p.Background != Auto || !p.startsApart(p.wells, usualStart) {
		return nil
	}
	p.warnf(code.BlankMissing,
		"It has no blank of its own, and starts unlike the wells that have, so its background was estimated.")
	return p.estimateBackground(ctx)
}

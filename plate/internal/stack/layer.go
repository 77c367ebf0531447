package stack

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// layer is one value for each well of a block.
type layer struct {
	// name is the layer's own label, or "".
	name string
	// sheet is the view to which the cells refer.
	sheet  *table.Sheet
	cells  []Cell
	blanks []curve.Well
}

func (l layer) texts() []string {
	return slice.Map(l.cells, func(cell Cell) string { return l.sheet.Cell(cell.Row, cell.Column) })
}

func (l layer) count(pass func(string) bool) int {
	return slice.Count(l.texts(), pass)
}

func (l layer) holdsNumbers() bool {
	return l.count(table.Numeric) > 0
}

// isFormulas reports whether a spreadsheet worked out most of the values.
func (l layer) isFormulas() bool {
	formulas := slice.Keep(l.cells, func(cell Cell) bool { return l.sheet.HoldsFormula(cell.Row, cell.Column) })
	return 2*len(formulas) > l.count(table.Numeric)
}

// holdsReadings tells readings from names, and from numbers that a lab chose, such as doses.
func (l layer) holdsReadings(k *captions) bool {
	readings := l.count(scan.IsReading)
	filled := l.count(func(cell string) bool { return !table.Missing(cell) })
	if readings == 0 || 2*readings <= filled {
		return false
	}
	isVouchedFor := k.ofVendor || k.Pace.Kind != Unpaced || scan.NamesReadings(k.heading) || scan.NamesReadings(l.name)
	isOneValue := readings >= minListed && len(curve.Levels(l.texts())) == 1
	isInoculum := isOneValue && !k.ofVendor && k.Pace.Kind == Unpaced
	return !isInoculum && (isVouchedFor || !l.looksChosen())
}

// minRegularShare is how many of a layout's wells repeat a neighbour, where there are replicates in threes.
const minRegularShare = 0.6

// looksChosen reports whether a lab chose the values. Coarsely rounded readings of a sterile plate are few values too,
// but do not lie in rows or columns.
func (l layer) looksChosen() bool {
	valueOf := map[curve.Well]string{}
	var values []string
	for _, cell := range l.cells {
		if value := l.sheet.Cell(cell.Row, cell.Column); value != "" {
			valueOf[cell.Well] = value
			values = append(values, value)
		}
	}
	likeLeft, likeAbove := 0, 0
	for well, value := range valueOf {
		if valueOf[curve.Well{Row: well.Row, Column: well.Column - 1}] == value {
			likeLeft++
		}
		if valueOf[curve.Well{Row: well.Row - 1, Column: well.Column}] == value {
			likeAbove++
		}
	}
	isRegular := float64(max(likeLeft, likeAbove)) >= minRegularShare*float64(len(values))
	levels := slice.SortedDistinct(scan.RoughNumbers(slice.Keep(values, table.Numeric)))
	isCoarse := len(levels) > 0 && levels[0] > 0 && levels[len(levels)-1] < 1 && !scan.Double(levels)
	return scan.LookChosen(values) && (isRegular || !isCoarse)
}

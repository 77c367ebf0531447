package plain

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// maxSummaryRows is how many rows at the foot of a table may be totals, means and the like.
const maxSummaryRows = 4

// FindRows sets the rows of readings, and passes over those that hold no measurement. A row of units above the
// readings sets the units of time.
func (t *Table) FindRows(c *collect.Collector) error {
	s := t.Sheet
	first := t.findLabelRows()
	width := t.headerWidth()
	skipped := 0
	firstSkipped := ""
	t.Rows = make([]int, 0, s.Rows())
	for row := first; row < s.Rows(); row++ {
		cell := s.Cell(row, t.Column)
		switch {
		case t.isUnread(row, cell):
			c.Used.AddRow(s, row)
		case t.Column >= 0 && cell != "" && cell == t.Header[t.Column]:
			c.Used.AddRow(s, row) // The header is repeated.
		case t.isRemark(row, cell) || t.isSummary(row, cell):
			if skipped == 0 {
				firstSkipped = s.Position(row, max(0, t.Column))
			}
			skipped++
			c.Used.AddRow(s, row)
		case !t.isTurned && t.hasNumberPast(row, width):
			return s.Errorf(code.Unlabelled, row, s.Width(row)-1, "this number has no header above it; "+
				"name the column, or check that decimal commas are not splitting the cells")
		default:
			t.Rows = append(t.Rows, row)
		}
	}
	if len(t.Rows) == 0 {
		return s.Errorf(code.NoReadings, t.HeaderRow, max(0, t.Column),
			"the table has no readings (columns: %s); export it again", text.List(t.Header))
	}
	if skipped > 0 {
		c.Notes.Warnf(code.RowsNotRead,
			"%s: skipped %s of text or totals, the first here.", firstSkipped, text.Count(skipped, "row"))
	}
	return nil
}

// findLabelRows sets the rows of labels between the header and the times, and returns the row after them.
func (t *Table) findLabelRows() int {
	s := t.Sheet
	firstTime := t.HeaderRow + 1
	for t.Column >= 0 && firstTime < s.Rows() && !isTime(s.Cell(firstTime, t.Column)) {
		firstTime++
	}
	if firstTime == s.Rows() {
		return t.HeaderRow + 1
	}
	for row := t.HeaderRow + 1; row < firstTime; row++ {
		if units, stated := scan.ParseTimeUnits(s.Cell(row, t.Column)); stated {
			t.Units = units
		} else if t.resemblesReadings(row, firstTime) {
			return row
		}
		t.labelRows = append(t.labelRows, row)
	}
	return firstTime
}

// resemblesReadings reports whether a row above the first time is a read that has lost its time, and not a row of doses
// or replicates. Those have a label that says so, or tell apart curves of one name, or at least look chosen.
func (t *Table) resemblesReadings(row, readings int) bool {
	const nearness = 0.5
	name := t.Sheet.Cell(row, t.Column)
	cells := slice.Keep(t.Sheet.Row(row)[min(t.Column+1, t.Sheet.Width(row)):], isFilled)
	numbers := slice.Count(cells, table.Numeric)
	if 2*numbers <= len(cells) || scan.NamesLayout(name) || identifiesRows(name) {
		return false
	}
	near := 0
	for column := t.Column + 1; column < t.Sheet.Width(row); column++ {
		number, isNumber := scan.RoughNumber(t.Sheet.Cell(row, column))
		reading, isReading := scan.RoughNumber(t.Sheet.Cell(readings, column))
		if isNumber && isReading && math.Abs(number-reading) <= nearness*math.Abs(reading) {
			near++
		}
	}
	names := t.Header[t.Column+1:]
	needsLabels := scan.FirstRepeated(names) != "" || slices.Contains(names, "") || len(names) < numbers
	looksChosen := numbers >= minTimesAcross && scan.LookChosen(cells) && len(curve.Levels(cells)) > 1
	return 2*near > len(cells) || (!needsLabels && !looksChosen)
}

// headerWidth returns how many columns the header and its labels cover. A name may cover a group of columns, and then
// the last group is as wide as the others.
func (t *Table) headerWidth() int {
	width := len(t.Header)
	if t.HeaderRow < 0 {
		return t.Sheet.Columns()
	}
	for _, row := range t.labelRows {
		width = max(width, t.Sheet.Width(row))
	}
	if size := scan.GroupSize(t.Header[t.Column+1:]); size > 1 {
		width = max(width, len(t.Header)-1+size)
	}
	return width
}

// isUnread reports whether a row is empty, or has only a time at which nothing was read.
func (t *Table) isUnread(row int, timeCell string) bool {
	width := t.Sheet.Width(row)
	if width == 0 {
		return true
	}
	return width <= t.Column+1 && len(t.Sheet.Filled(row)) <= 1 && isTime(timeCell)
}

// isRemark reports whether a row has neither a time nor a number.
func (t *Table) isRemark(row int, timeCell string) bool {
	return !isTime(timeCell) && !scan.HasNumber(t.Sheet, row, t.Column)
}

// isSummary reports whether a row sums up the columns above it. One that has a time does so only if it is the last row
// and the only one of its kind, since a curve too can be called Mean.
func (t *Table) isSummary(row int, timeCell string) bool {
	s := t.Sheet
	if row < s.Rows()-maxSummaryRows || !s.IsSummary(row) {
		return false
	}
	return !isTime(timeCell) || (row == s.Rows()-1 && !s.IsSummary(row-1))
}

func (t *Table) hasNumberPast(row, width int) bool {
	for column := width; column < t.Sheet.Width(row); column++ {
		if table.Numeric(t.Sheet.Cell(row, column)) {
			return true
		}
	}
	return false
}

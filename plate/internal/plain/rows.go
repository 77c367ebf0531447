package plain

import (
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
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
	skipped := 0
	firstSkipped := ""
	t.Rows = make([]int, 0, s.Rows())
	for row := t.HeaderRow + 1; row < s.Rows(); row++ {
		cell := s.Cell(row, t.Column)
		if len(t.Rows) == 0 && !scan.LooksLikeTime(cell) {
			if units, isUnit := scan.ParseTimeUnits(cell); isUnit {
				t.Units = units
				continue
			}
		}
		repeatsHeader := cell == t.Header[t.Column]
		switch {
		case repeatsHeader && len(t.Rows) > 0 && !slices.Equal(s.Row(row), t.Header):
			return s.Errorf(code.SecondTable, row, t.Column, "a second table starts here; "+
				"put each table in a file of its own, or make one tidy table with a channel column")
		case t.isUnread(row, cell):
		case repeatsHeader || t.isRemark(row, cell) || t.isSummary(row, cell):
			if skipped == 0 {
				firstSkipped = s.Position(row, t.Column)
			}
			skipped++
		case t.hasNumberPastHeader(row):
			return s.Errorf(code.Unlabelled, row, s.Width(row)-1, "this number has no header above it; "+
				"name the column, or check that decimal commas are not splitting the cells")
		default:
			t.Rows = append(t.Rows, row)
		}
	}
	if len(t.Rows) == 0 {
		return s.Errorf(code.NoReadings, t.HeaderRow, t.Column,
			"the table has no readings (columns: %s); export it again", text.List(t.Header))
	}
	if skipped > 0 {
		c.Notes.Warnf(code.RowsNotRead,
			"%s: skipped %s of text or totals, the first here.", firstSkipped, text.Count(skipped, "row"))
	}
	return nil
}

// isUnread reports whether a row is empty, or has only a time at which nothing was read.
func (t *Table) isUnread(row int, timeCell string) bool {
	width := t.Sheet.Width(row)
	if width == 0 {
		return true
	}
	return width <= t.Column+1 && len(t.Sheet.Filled(row)) <= 1 && scan.LooksLikeTime(timeCell)
}

// isRemark reports whether a row has neither a time nor a number.
func (t *Table) isRemark(row int, timeCell string) bool {
	return !scan.LooksLikeTime(timeCell) && !scan.HasNumber(t.Sheet, row, t.Column)
}

// isSummary reports whether a row sums up the columns above it. One that has a time does so only if it is the last row
// and the only one of its kind, since a curve too can be called Mean.
func (t *Table) isSummary(row int, timeCell string) bool {
	s := t.Sheet
	if row < s.Rows()-maxSummaryRows || !s.IsSummary(row) {
		return false
	}
	return !scan.LooksLikeTime(timeCell) || (row == s.Rows()-1 && !s.IsSummary(row-1))
}

func (t *Table) hasNumberPastHeader(row int) bool {
	for column := len(t.Header); column < t.Sheet.Width(row); column++ {
		if table.Numeric(t.Sheet.Cell(row, column)) {
			return true
		}
	}
	return false
}

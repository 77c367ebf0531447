package plain

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

const (
	// minColumns is a column of times and one of readings.
	minColumns = 2
	// minColumnsAcross is a corner and three times. Fewer could be a line of details above a table.
	minColumnsAcross = 4
	// maxRowsToFirstTime leaves room for rows of units or sample names between the header and the times.
	maxRowsToFirstTime = 4
)

// findTable returns the sheet's table, so far without its rows, or nil. The name of the column of times may be "".
func findTable(s *table.Sheet, timeColumn string) *Table {
	for row := range min(s.Rows(), scan.HeaderSearchRows) {
		if s.Width(row) < minColumns {
			continue
		}
		if hasTimesAcross(s, row) {
			turned := s.Transposed(row)
			return &Table{Clock: collect.Clock{Sheet: turned}, Header: turned.Row(0)}
		}
		header := s.Row(row)
		column := scan.TimeColumn(header, timeColumn)
		if column < 0 || len(s.Filled(row)) < minColumns || isDetailLine(s, row) {
			continue
		}
		// Under a column that the user has named, readings are enough: what is not a time is then an error.
		if hasTimeBelow(s, row, column) || (timeColumn != "" && hasReadingsBelow(s, row, column)) {
			return &Table{Clock: collect.Clock{Sheet: s, Column: column}, Header: header, HeaderRow: row}
		}
	}
	return nil
}

// hasTimeBelow reports whether a time stands closely below a cell.
func hasTimeBelow(s *table.Sheet, row, column int) bool {
	for below := row + 1; below <= row+maxRowsToFirstTime; below++ {
		if scan.LooksLikeTime(s.Cell(below, column)) {
			return true
		}
	}
	return false
}

// hasReadingsBelow reports whether a number stands closely below a row, outside the column of times.
func hasReadingsBelow(s *table.Sheet, row, timeColumn int) bool {
	for below := row + 1; below <= row+maxRowsToFirstTime; below++ {
		if scan.HasNumber(s, below, timeColumn) {
			return true
		}
	}
	return false
}

// isDetailLine tells a line such as "Time: 12:30:01" above a table from the table's header.
func isDetailLine(s *table.Sheet, row int) bool {
	cells := s.Filled(row)
	if len(cells) != 2 || !scan.LooksLikeTime(cells[1]) {
		return false
	}
	below := s.Filled(row + 1)
	headsNumberedCurve := table.Numeric(cells[1]) && len(below) == 2 && scan.LooksLikeTime(below[0])
	return !headsNumberedCurve
}

// hasTimesAcross reports whether a row holds the times of a table with one curve to a row.
func hasTimesAcross(s *table.Sheet, row int) bool {
	corner := s.Cell(row, 0)
	headsNames := scan.IDColumn([]string{corner}) == 0 || scan.KeyMatches(cultureKey, corner)
	if !headsNames && !scan.NamesTime(corner) {
		return false
	}
	firstName := s.Cell(row+1, 0)
	if s.Width(row) < minColumnsAcross || firstName == "" || !scan.HasNumber(s, row+1, 0) {
		return false
	}
	_, isRowLetter := curve.ParseRow(firstName)
	if isRowLetter && s.Cell(row, 1) == "1" && s.Cell(row, 2) == "2" {
		return false // This is a grid.
	}
	if !headsNames && hasTimeBelow(s, row, 0) {
		return false // These are numbered wells, beside a column of times.
	}
	for _, cell := range s.Row(row)[1:] {
		if !scan.LooksLikeTime(cell) {
			return false
		}
	}
	return true
}

package instrument

import (
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// titleSearchRows is how far above its table a title may stand.
const titleSearchRows = 4

// nearestTitle returns the nearest text that stands alone in the few rows above a table, or "".
func nearestTitle(s *table.Sheet, top int) string {
	for row := top; row > top-titleSearchRows; row-- {
		if title := scan.TitleAbove(s, row); title != "" && !scan.IsWell(title) {
			return title
		}
	}
	return ""
}

// rowStartsWith reports whether the key of a row's first text matches a pattern.
func rowStartsWith(s *table.Sheet, row int, key *regexp.Regexp) bool {
	return scan.KeyMatches(key, s.First(row))
}

// findRowUpward returns the nearest row, at or above the given one, that starts with a key, or -1.
func findRowUpward(s *table.Sheet, row int, key *regexp.Regexp) int {
	for row >= 0 && !rowStartsWith(s, row, key) {
		row--
	}
	return row
}

// marginsHave reports whether a row near a sheet's top or bottom starts with a key.
func marginsHave(s *table.Sheet, key *regexp.Regexp) bool {
	return slices.ContainsFunc(marginRows(s), func(row int) bool { return rowStartsWith(s, row, key) })
}

// marginRows lists the rows near a sheet's top and bottom, where an export describes itself.
func marginRows(s *table.Sheet) []int {
	rows := slice.Indices(min(s.Rows(), scan.HeaderSearchRows))
	for row := max(len(rows), s.Rows()-scan.HeaderSearchRows); row < s.Rows(); row++ {
		rows = append(rows, row)
	}
	return rows
}

// lastCell returns the last text of a row.
func lastCell(s *table.Sheet, row int) string {
	return s.Cell(row, s.Width(row)-1)
}

package plate

import (
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// titleOver returns the nearest text that stands alone in the four rows above a table.
func titleOver(s *table.Sheet, top int) string {
	for row := top; row > top-4; row-- {
		if title := titleAbove(s, row); title != "" && !isWell(title) {
			return title
		}
	}
	return ""
}

// titleAbove returns the text that stands alone in the row above, if any does.
func titleAbove(s *table.Sheet, row int) string {
	if above := s.Filled(row - 1); len(above) == 1 {
		return above[0]
	}
	return ""
}

// rowAbove returns the nearest row, from one upward, whose first text has a key that matches, or -1.
func rowAbove(s *table.Sheet, row int, key *regexp.Regexp) int {
	for row >= 0 && !key.MatchString(text.Key(s.First(row))) {
		row--
	}
	return row
}

// bears reports whether a row near a sheet's top or bottom starts with text whose key matches.
func bears(s *table.Sheet, key *regexp.Regexp) bool {
	return slices.ContainsFunc(margins(s), func(row int) bool { return key.MatchString(text.Key(s.First(row))) })
}

// margins lists the rows where an export describes itself.
func margins(s *table.Sheet) []int {
	rows := slice.Indices(min(s.Rows(), headerSearchRows))
	for row := max(len(rows), s.Rows()-headerSearchRows); row < s.Rows(); row++ {
		rows = append(rows, row)
	}
	return rows
}

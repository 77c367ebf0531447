package curve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
)

// The size of the largest plate, of 1,536 wells.
const (
	maxRows    = 32
	maxColumns = 48
)

// Well is a position on a plate, counted from 1. The zero Well is no position.
type Well struct{ Row, Column int }

// ParseWell reads names such as B3, b03 and AF48.
func ParseWell(name string) (Well, bool) {
	digits := strings.IndexAny(name, "0123456789")
	if digits < 0 || len(name)-digits > 3 {
		return Well{}, false
	}
	row, ok := ParseRow(strings.TrimRight(name[:digits], " "))
	column, err := strconv.Atoi(name[digits:])
	if !ok || err != nil || column < 1 || column > maxColumns {
		return Well{}, false
	}
	return Well{row, column}, true
}

// ParseRow reads a row's letters, A to AF, in either case.
func ParseRow(letters string) (int, bool) {
	row := 0
	for _, c := range strings.ToUpper(letters) {
		if row = row*26 + int(c-'A') + 1; c < 'A' || c > 'Z' || row > maxRows {
			return 0, false
		}
	}
	return row, row > 0
}

// String returns a name such as B3, or nothing for the zero Well.
func (w Well) String() string {
	if w.Row == 0 {
		return ""
	}
	return RowName(w.Row) + strconv.Itoa(w.Column)
}

// RowName returns the letters of a row, counted from 1.
func RowName(row int) string {
	if row > 26 {
		return "A" + RowName(row-26)
	}
	return string(rune('A' + row - 1))
}

// ParseWells reads a block such as B2-G11, and lists its wells along the rows or, after "/down", down the columns.
func ParseWells(block string) ([]Well, error) {
	corners, down := strings.CutSuffix(strings.ToLower(block), "/down")
	from, to, _ := strings.Cut(strings.Replace(corners, ":", "-", 1), "-")
	first, _ := ParseWell(from)
	last, _ := ParseWell(to)
	if first.Row == 0 || last.Row < first.Row || last.Column < first.Column {
		return nil, Errorf(code.BadOption, "name the first well and the last, such as A1-H12 or A1-H12/down")
	}
	var wells []Well
	for row := first.Row; row <= last.Row; row++ {
		for column := first.Column; column <= last.Column; column++ {
			wells = append(wells, Well{row, column})
		}
	}
	if down {
		slices.SortStableFunc(wells, func(a, b Well) int { return a.Column - b.Column })
	}
	return wells, nil
}

// PlateSizes has the last well of each standard plate, from 6 wells to 1,536.
var PlateSizes = []Well{{2, 3}, {3, 4}, {4, 6}, {6, 8}, {8, 12}, {16, 24}, {maxRows, maxColumns}}

// PlateSize returns the rows and columns of the smallest standard plate that has all the wells.
func PlateSize(wells []Well) (rows, columns int) {
	for _, last := range PlateSizes {
		if !slices.ContainsFunc(wells, func(w Well) bool { return w.Row > last.Row || w.Column > last.Column }) {
			return last.Row, last.Column
		}
	}
	return maxRows, maxColumns
}

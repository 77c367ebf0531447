// Package table reads CSV, TSV and xlsx files into sheets of text cells, reads the numbers in them,
// and writes CSV that is safe to open in a spreadsheet.
package table

import (
	"fmt"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

// Sheet is a grid of trimmed text cells, without the source's empty rows. A tidy table can have tens of
// millions, so a cell costs four bytes and, unless it repeats one nearby, its text.
type Sheet struct {
	// File is the path, and Name the worksheet's name, which a text file lacks.
	File, Name string
	// CutShort is set if a text file lacks its last line end, and that row has fewer cells than the one before.
	CutShort bool

	text string // of the cells, each ended by a zero byte
	// cells has each cell's start in text, in pages so that it is never copied as it grows.
	cells  [][]uint32
	blocks []block
	// The sheet is the blocks' rows from first up to end.
	first, end     int
	transposed     *Sheet // the sheet that this one mirrors, if any
	width          int
	commaSeparated bool
	book           *excelize.File // nil for a text file
}

// block is rows of one width on consecutive lines: the first one's row, first cell and source line.
type block struct{ row, cell, line, width uint32 }

const pageCells = 1 << 16

// locate returns a row's block as it would be if it started there.
func (s *Sheet) locate(row int) block {
	at, i := uint32(s.first+row), len(s.blocks)-1
	if s.blocks[i].row > at {
		i = sort.Search(i, func(i int) bool { return s.blocks[i].row > at }) - 1
	}
	b := s.blocks[i]
	return block{at, b.cell + (at-b.row)*b.width, b.line + at - b.row, b.width}
}

// Line returns a row's number in the source. The sheet must not be transposed.
func (s *Sheet) Line(row int) int { return int(s.locate(row).line) }

// Rows returns the number of rows.
func (s *Sheet) Rows() int {
	if s.transposed != nil {
		return s.transposed.width
	}
	return s.end - s.first
}

// Width returns the number of cells in a row, up to the last that is not empty.
func (s *Sheet) Width(row int) int {
	switch {
	case row < 0 || row >= s.Rows():
		return 0
	case s.transposed != nil:
		n := s.transposed.Rows()
		for n > 0 && s.Cell(row, n-1) == "" {
			n--
		}
		return n
	}
	return int(s.locate(row).width)
}

// Cell returns a cell's text. Every cell outside the sheet is empty.
func (s *Sheet) Cell(row, column int) string {
	if s.transposed != nil {
		return s.transposed.Cell(column, row)
	}
	if row < 0 || row >= s.Rows() || column < 0 {
		return ""
	}
	b := s.locate(row)
	if column >= int(b.width) {
		return ""
	}
	i := b.cell + uint32(column)
	rest := s.text[s.cells[i/pageCells][i%pageCells]:]
	return rest[:strings.IndexByte(rest, 0)]
}

// Row returns a row's cells.
func (s *Sheet) Row(row int) []string {
	cells := make([]string, s.Width(row))
	for c := range cells {
		cells[c] = s.Cell(row, c)
	}
	return cells
}

// Filled returns a row's cells that are not empty.
func (s *Sheet) Filled(row int) []string {
	var cells []string
	for c := range s.Width(row) {
		if cell := s.Cell(row, c); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// First returns a row's first cell that is not empty.
func (s *Sheet) First(row int) string {
	for c := range s.Width(row) {
		if cell := s.Cell(row, c); cell != "" {
			return cell
		}
	}
	return ""
}

// IsSummary reports whether a row starts with a word such as Total, where a spreadsheet's user has
// added up the columns.
func (s *Sheet) IsSummary(row int) bool {
	switch text.Key(s.First(row)) {
	case "total", "totals", "sum", "mean", "average", "median", "max", "min", "sd", "stdev":
		return true
	}
	return false
}

// Transposed returns a view of the rows from first on, with rows and columns swapped. Its errors
// still name the cells of the file.
func (s *Sheet) Transposed(first int) *Sheet {
	if s.transposed != nil && first == 0 {
		return s.transposed
	}
	lower := *s
	lower.first += first
	return &Sheet{File: s.File, Name: s.Name, transposed: &lower, book: s.book, commaSeparated: s.commaSeparated}
}

// place returns a cell's line and column in the source, counted from 1.
func (s *Sheet) place(row, column int) (line, col int) {
	if s.transposed != nil {
		return s.transposed.place(column, row)
	}
	return s.Line(min(row, s.Rows()-1)), column + 1
}

// Source names the file, and the worksheet if there is one.
func (s *Sheet) Source() string {
	if s.Name == "" {
		return s.File
	}
	return fmt.Sprintf("%s, sheet %q", s.File, s.Name)
}

// Position names a cell as a user would look it up.
func (s *Sheet) Position(row, column int) string {
	line, col := s.place(row, column)
	letters, _ := excelize.ColumnNumberToName(col)
	if letters == "" { // wider than any spreadsheet
		return fmt.Sprintf("%s, row %d, column %d", s.Source(), line, col)
	}
	return fmt.Sprintf("%s, row %d, column %d (cell %s%d)", s.Source(), line, col, letters, line)
}

// Errorf returns an error that starts with a cell's position.
func (s *Sheet) Errorf(c code.Code, row, column int, format string, args ...any) error {
	return s.Wrap(row, column, curve.Errorf(c, format, args...))
}

// Wrap puts a cell's position before an error, and keeps its code.
func (s *Sheet) Wrap(row, column int, err error) error {
	return curve.Wrapf("%s: %w", s.Position(row, column), err)
}

// Package table reads CSV, TSV and xlsx files into sheets of text cells, reads the numbers in them,
// and writes CSV that is safe to open in a spreadsheet.
package table

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Sheet is a grid of trimmed text cells, without the source's empty rows. It keeps all its text in
// one string, since a cell of a few bytes would otherwise cost more than twenty.
type Sheet struct {
	// File is the path, and Name the worksheet's name, which a text file lacks.
	File, Name string

	text           string
	cellEnds       []uint32 // in text, after a leading 0
	rowEnds        []uint32 // in cellEnds, after a leading 0
	lines          []uint32 // each row's number in the source
	transposed     *Sheet   // the sheet that this one mirrors, if any
	width          int
	commaSeparated bool
	book           *excelize.File // nil for a text file
}

// Rows returns the number of rows.
func (s *Sheet) Rows() int {
	if s.transposed != nil {
		return s.transposed.width
	}
	return len(s.lines)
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
	return int(s.rowEnds[row+1] - s.rowEnds[row])
}

// Cell returns a cell's text. Every cell outside the sheet is empty.
func (s *Sheet) Cell(row, column int) string {
	if s.transposed != nil {
		return s.transposed.Cell(column, row)
	}
	if column < 0 || column >= s.Width(row) {
		return ""
	}
	i := int(s.rowEnds[row]) + column
	return s.text[s.cellEnds[i]:s.cellEnds[i+1]]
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

// Transposed returns a view of the rows from first on, with rows and columns swapped. Its errors
// still name the cells of the file.
func (s *Sheet) Transposed(first int) *Sheet {
	lower := *s
	lower.rowEnds, lower.lines = s.rowEnds[first:], s.lines[first:]
	return &Sheet{File: s.File, Name: s.Name, transposed: &lower, book: s.book, commaSeparated: s.commaSeparated}
}

// place returns a cell's line and column in the source, counted from 1.
func (s *Sheet) place(row, column int) (line, col int) {
	if s.transposed != nil {
		return s.transposed.place(column, row)
	}
	return int(s.lines[min(row, len(s.lines)-1)]), column + 1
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
func (s *Sheet) Errorf(row, column int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", s.Position(row, column), fmt.Errorf(format, args...))
}

// builder collects a sheet row by row.
type builder struct {
	sheet Sheet
	text  strings.Builder
}

func newBuilder(file, name string) *builder {
	return &builder{sheet: Sheet{File: file, Name: name, cellEnds: []uint32{0}, rowEnds: []uint32{0}}}
}

// add appends a row, overwriting cells as it cleans them.
func (b *builder) add(line int, cells []string) {
	filled := 0
	for c := range cells {
		if cells[c] = clean(cells[c]); cells[c] != "" {
			filled = c + 1
		}
	}
	if filled == 0 {
		return
	}
	s := &b.sheet
	for _, cell := range cells[:filled] {
		b.text.WriteString(cell)
		s.cellEnds = append(s.cellEnds, uint32(b.text.Len()))
	}
	s.rowEnds = append(s.rowEnds, uint32(len(s.cellEnds)-1))
	s.lines = append(s.lines, uint32(line))
	s.width = max(s.width, filled)
}

// size returns the bytes that the sheet takes so far.
func (b *builder) size() int { return b.text.Len() + 4*len(b.sheet.cellEnds) }

func (b *builder) done() *Sheet {
	b.sheet.text = b.text.String()
	return &b.sheet
}

// clean gives one spelling to text that looks the same, and undoes Writer's guard against formulas.
func clean(cell string) string {
	if strings.ContainsFunc(cell, func(r rune) bool { return r <= ' ' || r > '~' }) {
		cell = strings.Map(func(r rune) rune {
			switch {
			case r == '−':
				return '-'
			case unicode.IsControl(r):
				return ' '
			case r == '\ufeff' || r == '\u200b' || r == '\u00ad': // invisible
				return -1
			}
			return r
		}, norm.NFC.String(width.Fold.String(cell)))
		cell = strings.Join(strings.Fields(cell), " ")
	}
	if rest, guarded := strings.CutPrefix(cell, "'"); guarded && looksLikeFormula(rest) {
		return rest
	}
	return cell
}

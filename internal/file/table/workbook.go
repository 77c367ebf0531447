package table

import (
	"io"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// shownDigits is the number of significant digits that a spreadsheet shows.
const shownDigits = 15

// readWorkbook returns the worksheets that are not empty.
func readWorkbook(name string, source io.Reader) ([]*Sheet, error) {
	// With the two limits equal, excelize makes no temporary file, so the workbook needs no closing
	// and can answer HoldsTime and Unmerged later.
	book, err := excelize.OpenReader(source, excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, curve.Errorf(code.DamagedFile,
			"it cannot be opened as an xlsx workbook (%w); save it again as .xlsx or CSV", err)
	}
	var sheets []*Sheet
	for _, title := range book.GetSheetList() {
		sheet, err := readWorksheet(book, name, title)
		if err != nil {
			return nil, curve.Errorf(code.DamagedFile,
				"sheet %q cannot be read (%w); save the workbook again as .xlsx or CSV", title, err)
		}
		if sheet.Rows() > 0 {
			sheets = append(sheets, sheet)
		}
	}
	return sheets, nil
}

func readWorksheet(book *excelize.File, name, title string) (*Sheet, error) {
	rows, err := book.Rows(title)
	if err != nil {
		return nil, err
	}
	b := newBuilder(name, title)
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		for c, cell := range cells {
			cells[c] = withShownDigits(cell)
		}
		b.add(line, cells)
		if b.size() > MaxBytes {
			return nil, ErrTooLarge
		}
	}
	b.sheet.book = book
	return b.done(), rows.Error()
}

// withShownDigits rounds a number as a spreadsheet does, which stores 0.084 as 8.4000000000000005E-2.
// It returns any other cell as it is.
func withShownDigits(cell string) string {
	if len(cell) <= shownDigits+len(".") || !strings.Contains(cell, ".") {
		return cell
	}
	if v, ok := plainNumber(cell); ok {
		return Format(v, shownDigits)
	}
	return cell
}

// HoldsTime reports whether a workbook formats the number in a cell as a time or a date, in which
// case it counts days.
func (s *Sheet) HoldsTime(row, column int) bool {
	if s.book == nil {
		return false
	}
	shown := s.displayed(s.place(row, column))
	if _, isNumber := plainNumber(shown); isNumber {
		return false
	}
	unsigned := strings.TrimPrefix(shown, "-")
	return strings.ContainsAny(unsigned, ":/-")
}

// displayed returns a cell as a spreadsheet shows it. It streams down to that cell, which is far
// quicker than loading the sheet for its style.
func (s *Sheet) displayed(line, column int) string {
	rows, err := s.book.Rows(s.Name)
	if err != nil {
		return ""
	}
	for range line {
		rows.Next()
	}
	cells, err := rows.Columns()
	if err != nil || column > len(cells) {
		return ""
	}
	return cells[column-1]
}

// Unmerged returns the sheet with each merged cell's text in every cell that it covers, within the
// rows and columns that hold any text.
func (s *Sheet) Unmerged() (*Sheet, error) {
	if s.book == nil {
		return s, nil
	}
	merges, err := s.book.GetMergeCells(s.Name, true)
	if err != nil {
		return nil, curve.Errorf(code.DamagedFile,
			"%s: its merged cells cannot be read (%w); save it as CSV", s.Source(), err)
	}
	rows := make([][]string, s.Rows())
	for row := range rows {
		rows[row] = s.Row(row)
	}
	for _, merge := range merges {
		s.fillMerged(rows, merge)
	}
	b := newBuilder(s.File, s.Name)
	for row, cells := range rows {
		b.add(s.Line(row), cells)
	}
	b.sheet.book = s.book
	return b.done(), nil
}

// fillMerged writes a merged cell's text over the part of rows that it covers. The rows are a copy of the sheet's.
func (s *Sheet) fillMerged(rows [][]string, merge excelize.MergeCell) {
	// These count from 1, as the source does.
	left, top, _ := excelize.CellNameToCoordinates(merge.GetStartAxis())
	right, bottom, _ := excelize.CellNameToCoordinates(merge.GetEndAxis())

	topRow, found := sort.Find(s.Rows(), func(row int) int { return top - s.Line(row) })
	if !found { // the line is empty, so the merged cell is too
		return
	}
	content := s.Cell(topRow, left-1)
	for row := topRow; row < len(rows) && s.Line(row) <= bottom; row++ {
		for column := max(left, 1); column <= min(right, s.width); column++ {
			for len(rows[row]) < column {
				rows[row] = append(rows[row], "")
			}
			rows[row][column-1] = content
		}
	}
}

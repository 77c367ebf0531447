package plate

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// Layout says what is in each well, or what each curve is.
type Layout struct {
	// Format is "layout table" or "layout grids".
	Format string
	// Columns are the layout's own, including those that identify a row.
	Columns []string

	sheet   *table.Sheet
	entries []entry
	// The columns that can identify a row, or -1. An entry's well needs no column.
	id, well, plate int
	// position lists the columns that only spell out the well.
	position []int
}

// entry is one row of a layout table, or one position in the grids.
type entry struct {
	well   curve.Well
	values []string
	row    int // in the sheet
}

func (e entry) value(column int) string {
	if column < 0 || column >= len(e.values) {
		return ""
	}
	return e.values[column]
}

// Len returns the number of wells or curves that the layout describes.
func (l *Layout) Len() int { return len(l.entries) }

// ReadLayout reads a table keyed by well or id, or stacked grids. In a workbook it takes the one
// sheet that holds a layout. The path is only for messages.
func ReadLayout(path string, r io.Reader) (*Layout, error) {
	sheets, err := table.Read(path, r)
	if err != nil {
		return nil, err
	}
	found := slices.DeleteFunc(slices.Clone(sheets), func(s *table.Sheet) bool { return findLayout(s) == nil })
	if len(found) > 1 { // an export's own sheets have grids of results
		found = slices.DeleteFunc(found, holdsCurves)
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%s: no layout was found (the first row is: %s); use a table with a column called well or id, or grids with 1, 2, 3… across and A, B, C… down",
			path, text.List(sheets[0].Filled(0)))
	case 1:
		s, err := found[0].Unmerged()
		if err != nil {
			return nil, err
		}
		// The header is found before unmerging, which would make a title as wide as the table.
		return findLayout(found[0])(s)
	}
	return nil, fmt.Errorf("%s: several sheets look like layouts (%s); keep one, with all the grids stacked on it", path, text.List(sheetNames(found)))
}

func holdsCurves(s *table.Sheet) bool {
	return slices.ContainsFunc(append(slices.Clone(vendors), plainTables), func(f format) bool { return f.find(s, Options{}) != nil })
}

// findLayout returns the function that reads the sheet as a layout, or nil.
func findLayout(s *table.Sheet) func(*table.Sheet) (*Layout, error) {
	// A title or a detail line can pass for a header, so the widest candidate wins.
	header := -1
	for row := range min(s.Rows()-1, headerSearchRows) {
		// A table's row can look like a grid's top, but is then no wider than the table's header.
		if s.Width(row) > s.Width(header) && len(gridsAt(s, row)) > 0 {
			return readGrids
		}
		if cells := s.Row(row); len(s.Filled(row)) > 1 && len(cells) > s.Width(header) && (idColumn(cells) >= 0 || rowColumn(cells) >= 0) {
			header = row
		}
	}
	if header < 0 {
		return nil
	}
	return func(s *table.Sheet) (*Layout, error) { return readLayoutTable(s, header) }
}

// rowColumn returns the column of row letters if the header also has one of column numbers.
func rowColumn(header []string) int {
	if findColumn(header, "col", "column") < 0 {
		return -1
	}
	return findColumn(header, "row")
}

func readLayoutTable(s *table.Sheet, headerRow int) (*Layout, error) {
	header := s.Row(headerRow)
	if err := checkHeader(s, headerRow, header); err != nil {
		return nil, err
	}
	l := &Layout{
		Format: "layout table", Columns: header, sheet: s,
		id:    findColumn(header, slices.Concat([]string{"id"}, nameKeys)...),
		well:  findColumn(header, wellKeys...),
		plate: findColumn(header, plateKeys...),
	}
	if l.well >= 0 {
		l.position = []int{l.well}
	} else if letters := rowColumn(header); letters >= 0 {
		l.position = []int{letters, findColumn(header, "col", "column")}
	}
	for row := headerRow + 1; row < s.Rows(); row++ {
		e := entry{values: s.Row(row), row: row}
		if len(e.values) > len(header) {
			return nil, s.Errorf(code.Todo, row, len(e.values)-1, "this cell has no header above it; name the column, or put quotes around values that hold the separator")
		}
		name := ""
		for _, column := range l.position {
			name += strings.TrimSuffix(e.value(column), ".0")
		}
		e.well, _ = curve.ParseWell(wellWord.ReplaceAllString(name, "$1"))
		l.entries = append(l.entries, e)
	}
	return l, nil
}

// undescribed reports whether a layout's cell has no value. The "-" of a column of + and - is one.
func undescribed(cell string) bool { return table.Missing(cell) && cell != "-" }

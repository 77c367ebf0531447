package plate

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// gridLayout is a layout that is being read from grids. Each grid is one of its columns.
type gridLayout struct {
	*Layout
	// entryOf has the index of each well's entry.
	entryOf map[curve.Well]int
	// lastRow is the last row of the sheet that belongs to a grid, or -1 before the first.
	lastRow int
}

func readLayoutGrids(s *table.Sheet) (*Layout, error) {
	l := gridLayout{
		Layout:  &Layout{Format: "layout grids", sheet: s, idColumn: -1, wellColumn: -1, plateColumn: -1},
		entryOf: map[curve.Well]int{},
		lastRow: -1,
	}
	for row := 0; row < s.Rows(); row = max(row, l.lastRow) + 1 {
		if err := l.readGridsAt(row); err != nil {
			return nil, err
		}
	}
	return l.Layout, nil
}

// readGridsAt reads the grids, if any, whose top is the given row.
func (l *gridLayout) readGridsAt(row int) error {
	s := l.sheet
	grids := scan.GridsAt(s, row)
	_, startsWithLetter := curve.ParseRow(s.First(row))
	if len(grids) == 0 && startsWithLetter && l.lastRow >= 0 && len(s.Filled(row)) > 1 {
		return s.Errorf(code.Unlabelled, row, 0,
			"this row is outside any grid; give each grid its own top row of 1, 2, 3…, and its rows in order")
	}
	mayHaveTitle := row-1 > l.lastRow
	for _, grid := range grids {
		if err := l.addColumn(grid, mayHaveTitle); err != nil {
			return err
		}
		rows := grid.Rows()
		// Only in a text file can a value have been split at the separator.
		if len(grids) == 1 && s.Name == "" {
			if err := l.checkWidth(grid, rows); err != nil {
				return err
			}
		}
		l.addValues(grid, rows)
		l.lastRow = max(l.lastRow, grid.Top+len(rows))
	}
	return nil
}

// addColumn adds the column that a grid fills. Grids without names are numbered.
func (l *gridLayout) addColumn(grid scan.Grid, mayHaveTitle bool) error {
	name := grid.Name(mayHaveTitle)
	if name == scan.UnnamedGrid && slices.Contains(l.Columns, name) {
		name = fmt.Sprintf("%s_%d", name, len(l.Columns)+1)
	}
	if slices.Contains(l.Columns, name) {
		return l.sheet.Errorf(code.NameUsedTwice, grid.Top, grid.Left,
			"two grids are called %q; rename one. For several plates, use a table with a plate column", name)
	}
	l.Columns = append(l.Columns, name)
	return nil
}

// checkWidth refuses a value just past the grid's last column, with nothing above it.
func (l *gridLayout) checkWidth(grid scan.Grid, rows []scan.GridRow) error {
	s := l.sheet
	past := grid.SheetColumn(len(grid.PlateColumns))
	for _, row := range rows {
		if s.Cell(row.SheetRow, past) != "" && s.Cell(grid.Top, past) == "" {
			return s.Errorf(code.Unlabelled, row.SheetRow, past, "this cell is past the grid's last column; "+
				"number the column, or put quotes around values that hold the separator")
		}
	}
	return nil
}

// addValues fills in the layout's last column from a grid.
func (l *gridLayout) addValues(grid scan.Grid, rows []scan.GridRow) {
	for _, row := range rows {
		for i, plateColumn := range grid.PlateColumns {
			value := l.sheet.Cell(row.SheetRow, grid.SheetColumn(i))
			if value == "" {
				continue
			}
			e := l.entryAt(curve.Well{Row: row.PlateRow, Column: plateColumn}, row.SheetRow)
			for len(e.values) < len(l.Columns)-1 {
				e.values = append(e.values, "")
			}
			e.values = append(e.values, value)
		}
	}
}

// entryAt returns a well's entry, which it adds if the well is new.
func (l *gridLayout) entryAt(well curve.Well, sheetRow int) *entry {
	if _, seen := l.entryOf[well]; !seen {
		l.entryOf[well] = len(l.entries)
		l.entries = append(l.entries, entry{well: well, sheetRow: sheetRow})
	}
	return &l.entries[l.entryOf[well]]
}

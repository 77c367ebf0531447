package plate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
)

// grid is a plate drawn in a sheet: numbers across its top row, and letters down its corner column.
type grid struct {
	row, corner int
	numbers     []int
}

// gridsAt returns the grids, side by side, whose top is the given row.
func gridsAt(s *table.Sheet, row int) []grid {
	var grids []grid
	for column := 0; column < s.Width(row); column++ {
		g := grid{row: row, corner: column}
		for {
			n, err := strconv.Atoi(strings.TrimSuffix(s.Cell(row, column+1+len(g.numbers)), ".0"))
			if err != nil || n < 1 || n > 48 || len(g.numbers) > 0 && n != g.numbers[len(g.numbers)-1]+1 {
				break
			}
			g.numbers = append(g.numbers, n)
		}
		here, cornerIsRow := curve.ParseRow(s.Cell(row, column))
		below, lettered := curve.ParseRow(s.Cell(row+1, column))
		// A row of a grid can hold 1, 2, 3 too, but then its corner is a row letter above the next.
		if len(g.numbers) >= 2 && lettered && (!cornerIsRow || below <= here) && !isWell(s.Cell(row, column)) {
			grids = append(grids, g)
			column += len(g.numbers)
		}
	}
	return grids
}

// gridRow is a row of the sheet that holds a row of the plate.
type gridRow struct{ row, plateRow int }

func (g grid) rows(s *table.Sheet) (rows []gridRow) {
	for row, previous := g.row+1, 0; ; row++ {
		plateRow, lettered := curve.ParseRow(s.Cell(row, g.corner))
		if !lettered || plateRow <= previous || len(gridsAt(s, row)) > 0 && plateRow != previous+1 {
			return rows
		}
		rows, previous = append(rows, gridRow{row, plateRow}), plateRow
	}
}

// name returns the corner's text, or else the title above the grid.
func (g grid) name(s *table.Sheet, titled bool) string {
	corner := s.Cell(g.row, g.corner)
	if corner == "<>" || strings.EqualFold(corner, "row") {
		corner = ""
	}
	if !titled {
		return cmp.Or(corner, "label")
	}
	return cmp.Or(corner, s.Cell(g.row-1, g.corner), s.Cell(g.row-1, g.corner+1), titleAbove(s, g.row), "label")
}

func readGrids(s *table.Sheet) (*Layout, error) {
	l := &Layout{Format: "layout grids", sheet: s, id: -1, well: -1, plate: -1}
	index := map[curve.Well]int{}
	used := -1 // the last row that belongs to a grid
	for row := 0; row < s.Rows(); row++ {
		grids := gridsAt(s, row)
		if _, lettered := curve.ParseRow(s.Filled(row)[0]); len(grids) == 0 && lettered && used >= 0 && len(s.Filled(row)) > 1 {
			return nil, s.Errorf(code.Todo, row, 0, "this row is outside any grid; give each grid its own top row of 1, 2, 3…, and its rows in order")
		}
		titled := row-1 > used
		for _, g := range grids {
			name := g.name(s, titled)
			if name == "label" && slices.Contains(l.Columns, name) {
				name = fmt.Sprintf("label_%d", len(l.Columns)+1)
			}
			if slices.Contains(l.Columns, name) {
				return nil, s.Errorf(code.Todo, row, g.corner, "two grids are called %q; rename one. For several plates, use a table with a plate column", name)
			}
			l.Columns = append(l.Columns, name)
			last, err := l.readGrid(g, index, len(grids) == 1)
			if err != nil {
				return nil, err
			}
			used = max(used, last)
		}
		row = max(row, used)
	}
	return l, nil
}

// readGrid fills in the layout's last column, and returns the grid's last row.
func (l *Layout) readGrid(g grid, index map[curve.Well]int, alone bool) (int, error) {
	s, rows := l.sheet, g.rows(l.sheet)
	for _, r := range rows {
		row, plateRow := r.row, r.plateRow
		if past := g.corner + len(g.numbers) + 1; alone && s.Cell(row, past) != "" && s.Cell(g.row, past) == "" && s.Name == "" {
			return 0, s.Errorf(code.Todo, row, past, "this cell is past the grid's last column; number the column, or put quotes around values that hold the separator")
		}
		for i, number := range g.numbers {
			well := curve.Well{Row: plateRow, Column: number}
			value := s.Cell(row, g.corner+1+i)
			if value == "" {
				continue
			}
			if _, seen := index[well]; !seen {
				index[well] = len(l.entries)
				l.entries = append(l.entries, entry{well: well, row: row})
			}
			e := &l.entries[index[well]]
			e.values = append(append(e.values, make([]string, len(l.Columns)-1-len(e.values))...), value)
		}
	}
	return g.row + len(rows), nil
}

package scan

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
)

// MaxPlateColumn is the last column of a 1536-well plate, the largest there is.
const MaxPlateColumn = 48

// minGridColumns is the fewest numbers that can be seen to count upward.
const minGridColumns = 2

// UnnamedGrid is the name of a grid that has neither a title nor text in its corner.
const UnnamedGrid = "label"

// Grid is a plate drawn in a sheet, with numbers across its top row and letters down its first column.
type Grid struct {
	sheet *table.Sheet
	// Top and Left are the row and the column of the grid's corner in the sheet.
	Top  int
	Left int
	// PlateColumns has the numbers across the top.
	PlateColumns []int
}

// GridRow is a row of the sheet that holds a row of the plate.
type GridRow struct {
	SheetRow int
	// PlateRow is 1 for row A.
	PlateRow int
}

// GridsAt returns the grids, side by side, whose top is the given row.
func GridsAt(s *table.Sheet, row int) []Grid {
	var grids []Grid
	for column := 0; column < s.Width(row); column++ {
		numbers := plateColumnsFrom(s, row, column+1)
		if len(numbers) >= minGridColumns && isGridCorner(s, row, column) {
			grids = append(grids, Grid{sheet: s, Top: row, Left: column, PlateColumns: numbers})
			column += len(numbers)
		}
	}
	return grids
}

// StartsGrid reports whether a row is the top of any grid.
func StartsGrid(s *table.Sheet, row int) bool {
	return len(GridsAt(s, row)) > 0
}

// plateColumnsFrom returns the consecutive numbers of a plate's columns that start in a cell.
func plateColumnsFrom(s *table.Sheet, row, first int) []int {
	var numbers []int
	for column := first; ; column++ {
		n, err := strconv.Atoi(strings.TrimSuffix(s.Cell(row, column), ".0"))
		if err != nil || n < 1 || n > MaxPlateColumn {
			return numbers
		}
		if len(numbers) > 0 && n != numbers[len(numbers)-1]+1 {
			return numbers
		}
		numbers = append(numbers, n)
	}
}

// isGridCorner reports whether the letters of a plate's rows start below a cell. A row within a grid can hold
// 1, 2, 3 too, but it starts with a letter that comes before the one below.
func isGridCorner(s *table.Sheet, row, column int) bool {
	corner := s.Cell(row, column)
	here, cornerIsLetter := curve.ParseRow(corner)
	below, belowIsLetter := curve.ParseRow(s.Cell(row+1, column))
	withinGrid := cornerIsLetter && here < below
	return belowIsLetter && !withinGrid && !IsWell(corner)
}

// Rows returns the grid's rows below its top, which are consecutive in the sheet.
func (g Grid) Rows() []GridRow {
	var rows []GridRow
	previous := 0
	for row := g.Top + 1; ; row++ {
		plateRow, isLetter := curve.ParseRow(g.sheet.Cell(row, g.Left))
		if !isLetter || plateRow <= previous {
			return rows
		}
		if plateRow != previous+1 && StartsGrid(g.sheet, row) {
			return rows
		}
		rows = append(rows, GridRow{SheetRow: row, PlateRow: plateRow})
		previous = plateRow
	}
}

// SheetColumn returns the column of the sheet that holds the plate column at an index.
func (g Grid) SheetColumn(i int) int {
	return g.Left + 1 + i
}

// Name returns the text in the grid's corner. Without any, and if the row above may hold a title, it returns that.
func (g Grid) Name(mayHaveTitle bool) string {
	s := g.sheet
	corner := s.Cell(g.Top, g.Left)
	if corner == "<>" || strings.EqualFold(corner, "row") {
		corner = ""
	}
	if !mayHaveTitle {
		return cmp.Or(corner, UnnamedGrid)
	}
	return cmp.Or(corner, s.Cell(g.Top-1, g.Left), s.Cell(g.Top-1, g.Left+1), TitleAbove(s, g.Top), UnnamedGrid)
}

// TitleAbove returns the text that stands alone in the row above the given one, or "" if none does.
func TitleAbove(s *table.Sheet, row int) string {
	if above := s.Filled(row - 1); len(above) == 1 {
		return above[0]
	}
	return ""
}

package straintable

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// Keyed is a sheet whose header and strains have been found.
type Keyed struct {
	*table.Sheet
	HeaderRow    int
	StrainColumn int
	Header       []string
	// Strains are distinct.
	Strains []string
	// RowsOf lists the rows of each of the Strains.
	RowsOf [][]int
	// Nameless counts the rows without a strain.
	Nameless int
}

func newKeyed(sheet *table.Sheet, headerRow, strainColumn int) (*Keyed, error) {
	k := &Keyed{Sheet: sheet, HeaderRow: headerRow, StrainColumn: strainColumn, Header: sheet.Row(headerRow)}
	if k.lacksCorner() {
		k.Header = append([]string{""}, k.Header...)
	}
	title := k.Cell(headerRow, strainColumn)
	places := map[string]int{}
	for row := headerRow + 1; row < k.Rows(); row++ {
		strain := k.Cell(row, strainColumn)
		if table.Missing(strain) || strain == title {
			k.Nameless++
			continue
		}
		place, seen := places[strain]
		if !seen {
			place = len(k.Strains)
			places[strain] = place
			k.Strains = append(k.Strains, strain)
			k.RowsOf = append(k.RowsOf, nil)
		}
		k.RowsOf[place] = append(k.RowsOf[place], row)
	}
	if len(k.Strains) == 0 {
		return nil, k.Errorf(code.BadStrainTable, headerRow, strainColumn,
			"no strains are named under this header; add them")
	}
	return k, nil
}

// lacksCorner reports whether the header has no cell above the strains, which is how R writes a table.
func (k *Keyed) lacksCorner() bool {
	if k.StrainColumn != 0 || strainname.MayBeHeader(k.Header[0]) || k.Header[0] == "" {
		return false
	}
	for row := k.HeaderRow + 1; row < k.Rows(); row++ {
		if k.Width(row) != len(k.Header)+1 {
			return false
		}
	}
	return true
}

// SingleRows returns the row of the strain at each place in Strains, or -1 for a place of -1.
// A strain may have several rows only if they are the same.
func (k *Keyed) SingleRows(places []int) ([]int, error) {
	rows := slices.Repeat([]int{-1}, len(places))
	var conflicting curve.IDs
	for i, place := range places {
		if place < 0 {
			continue
		}
		first := k.RowsOf[place][0]
		if width := k.Width(first); width > len(k.Header) {
			return nil, k.Errorf(code.BadStrainTable, first, width-1, "no header says what this cell is; "+
				"add one or remove it, or check that decimal commas are not splitting the cells")
		}
		differs := func(row int) bool { return !slices.Equal(k.Row(row), k.Row(first)) }
		if slices.ContainsFunc(k.RowsOf[place], differs) {
			conflicting = append(conflicting, k.Strains[place])
		}
		rows[i] = first
	}
	if len(conflicting) > 0 {
		return nil, curve.Errorf(code.RepeatedStrain, "%s: it repeats %s with different values: %s; "+
			"keep one row for each strain, with a column for each condition",
			k.Source(), text.Count(len(conflicting), "strain"), conflicting)
	}
	return rows, nil
}

// OtherColumns returns the columns that have a header, apart from that of the strains.
func (k *Keyed) OtherColumns() []int {
	var columns []int
	for column, name := range k.Header {
		if column != k.StrainColumn && name != "" {
			columns = append(columns, column)
		}
	}
	return columns
}

// Cells returns a column's text in some rows. It is empty for a missing value, and for a row of -1.
func (k *Keyed) Cells(rows []int, column int) []string {
	cells := make([]string, len(rows))
	for i, row := range rows {
		if cell := k.Cell(row, column); !table.Missing(cell) {
			cells[i] = cell
		}
	}
	return cells
}

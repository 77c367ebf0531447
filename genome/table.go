package genome

import (
	"fmt"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Table is a file with a column of strains: their traits, those traits' standard deviations, or lineages.
type Table struct {
	File   string
	sheets []*table.Sheet
}

// ReadTable reads delimited text or an xlsx workbook. NewStudy finds its header and its strains.
func ReadTable(name string, r io.Reader) (*Table, error) {
	sheets, err := table.Read(name, r)
	return &Table{name, sheets}, err
}

// Describe returns the strains and the other columns, if a header such as strain shows which they are.
func (t *Table) Describe() (strains, columns []string) {
	k, err := t.key("", func(string) bool { return false })
	if err != nil || !namesStrains(k.header[k.column]) {
		return nil, nil
	}
	return k.strains, slice.Pick(k.header, k.others())
}

func repeats(names []string) []string {
	seen := map[string]int{}
	return slice.Keep(names, func(name string) bool { seen[name]++; return seen[name] == 2 })
}

// keyed is a Table whose header and strains have been found.
type keyed struct {
	*table.Sheet
	top, column int
	header      []string
	// strains are distinct, and rows lists those of each.
	strains []string
	rows    [][]int
	// nameless counts the rows without a strain.
	nameless int
}

func namesStrains(header string) bool {
	key := text.Key(header)
	return strainWord.MatchString(key) || key == "name" || key == "id"
}

// knower returns the test of whether a name is, or is much like, one of some strains.
func knower(strains []string) func(string) bool {
	known := make(map[string]bool, len(strains))
	for _, strain := range strains {
		known[relaxed(strain)] = true
	}
	return func(name string) bool { return name != "" && known[relaxed(name)] }
}

// searchedColumns are those that may hold the strains, and searchedRows those that may be the header.
const (
	searchedColumns = 100
	searchedRows    = 200
)

// words returns the cells that could be strains.
func (t *Table) words() (all []string) {
	for _, s := range t.sheets {
		for row := range s.Rows() {
			for column := range min(s.Width(row), searchedColumns) {
				if cell := s.Cell(row, column); column == 0 || !table.Numeric(cell) || len(cell) < 8 {
					all = append(all, cell)
				}
			}
		}
	}
	return all
}

// candidate is a column that may hold the strains.
type candidate struct {
	sheet *table.Sheet
	// titled is the row of a header that suits, and first that of the first known strain. Either may be -1.
	column, titled, first int
	// merit is mostly the number of known strains.
	merit float64
}

func consider(s *table.Sheet, column int, known, suits func(string) bool) candidate {
	c, seen := candidate{s, column, -1, -1, 0}, map[string]bool{}
	for row := range s.Rows() {
		cell := s.Cell(row, column)
		if c.first < 0 && row < searchedRows && suits(cell) && (s.Width(row) > 1 || c.titled < 0) {
			c.titled = row
		} else if !seen[cell] && known(cell) {
			if seen[cell] = true; c.first < 0 {
				c.first = row
			}
		}
	}
	if c.merit = float64(len(seen)); c.titled >= 0 {
		if c.merit += 0.25; strainWord.MatchString(text.Key(s.Cell(c.titled, column))) {
			c.merit *= 2 // so that it beats a column of row numbers, if the strains are numbered
		}
	}
	return c
}

// key finds the column with the given header or, by default, with the most known strains.
func (t *Table) key(name string, known func(string) bool) (*keyed, error) {
	suits := namesStrains
	if name != "" {
		suits = func(cell string) bool { return text.Key(cell) == text.Key(name) }
	}
	best := candidate{t.sheets[0], 0, -1, -1, 0}
	for _, s := range t.sheets {
		for column := range min(searchedColumns, slices.Max(slice.Map(slice.Indices(s.Rows()), s.Width))) {
			if c := consider(s, column, known, suits); c.merit > best.merit && (name == "" || c.titled >= 0) {
				best = c
			}
		}
	}
	if name != "" && best.titled < 0 {
		return nil, fmt.Errorf("%s: no column is named %q (the first row is: %s); correct --strain", t.File, name, text.List(t.sheets[0].Filled(0)))
	}
	k := &keyed{Sheet: best.sheet, column: best.column, top: best.headerRow()}
	if k.top < 0 {
		return nil, best.sheet.Errorf(code.Todo, 0, best.column, "this is a strain, and no header is above it; add a row that names the columns")
	}
	return k, k.gather()
}

// headerRow returns the row that is titled, or else the nearest above the first strain that is unlike those below.
func (c candidate) headerRow() int {
	if c.titled >= 0 || c.first < 0 {
		return max(0, c.titled)
	}
	s, row := c.sheet, c.first-1
	alike := func(column int) bool {
		cell := s.Cell(row, column)
		for below := c.first; below < min(s.Rows(), c.first+searchedRows); below++ {
			if s.Cell(below, column) == cell {
				return true
			}
		}
		return column == c.column || table.Missing(cell) || table.Numeric(cell)
	}
	for row > 0 && s.Cell(row, c.column) != "" && s.Width(row-1) > 1 && len(slice.Keep(slice.Indices(s.Width(row)), alike)) == s.Width(row) {
		row--
	}
	return row
}

func (k *keyed) gather() error {
	k.header = k.Row(k.top)
	below := slice.Indices(k.Rows())[k.top+1:]
	if k.column == 0 && !namesStrains(k.header[0]) && k.header[0] != "" && !slices.ContainsFunc(below, func(row int) bool { return k.Width(row) != len(k.header)+1 }) {
		k.header = append([]string{""}, k.header...) // as R writes it
	}
	named := slice.Keep(below, func(row int) bool {
		return !table.Missing(k.Cell(row, k.column)) && k.Cell(row, k.column) != k.Cell(k.top, k.column)
	})
	var codes []int
	codes, k.strains = slice.Codes(slice.Map(named, func(row int) string { return k.Cell(row, k.column) }))
	k.rows, k.nameless = make([][]int, len(k.strains)), len(below)-len(named)
	for i, code := range codes {
		k.rows[code] = append(k.rows[code], named[i])
	}
	if len(named) == 0 {
		return k.Errorf(code.Todo, k.top, k.column, "no strains are named under this header; add them")
	}
	return nil
}

// single returns the row of each of some strains, or -1 for a place of -1. Repeats of a row must be exact.
func (k *keyed) single(places []int) ([]int, error) {
	rows := slices.Repeat([]int{-1}, len(places))
	var conflicting []string
	for i, place := range places {
		if place < 0 {
			continue
		}
		rows[i] = k.rows[place][0]
		if width := k.Width(rows[i]); width > len(k.header) {
			return nil, k.Errorf(code.Todo, rows[i], width-1, "no header says what this cell is; add one or remove it, or check that decimal commas are not splitting the cells")
		}
		if slices.ContainsFunc(k.rows[place], func(row int) bool { return !slices.Equal(k.Row(row), k.Row(rows[i])) }) {
			conflicting = append(conflicting, k.strains[place])
		}
	}
	if len(conflicting) > 0 {
		return nil, fmt.Errorf("%s: it repeats %s with different values: %s; keep one row for each strain, with a column for each condition", k.Source(), text.Count(len(conflicting), "strain"), text.List(conflicting))
	}
	return rows, nil
}

// others returns the columns beside that of the strains.
func (k *keyed) others() []int {
	return slice.Keep(slice.Indices(len(k.header)), func(column int) bool { return column != k.column && k.header[column] != "" })
}

// cells returns a column's text in some rows, of which -1 is empty.
func (k *keyed) cells(rows []int, column int) []string {
	return slice.Map(rows, func(row int) string {
		if cell := k.Cell(row, column); !table.Missing(cell) {
			return cell
		}
		return ""
	})
}

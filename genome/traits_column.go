package genome

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// column is some cells that may be one trait: all of a column in a wide table, or one drug's rows in a long one.
type column struct {
	name  string
	index int
	// rows has a row for each test, and strainOf the place of its strain among so many strains.
	rows     []int
	strainOf []int
	strains  int
	// signs is the column that holds the bounds apart from the numbers, or -1.
	signs int
	// header is that of the values, if it is not the name.
	header string
}

// newColumn takes the rows of each strain.
func newColumn(name string, index int, rowsOf [][]int) column {
	c := column{name: name, index: index, strains: len(rowsOf), signs: -1}
	for strain, rows := range rowsOf {
		c.rows = append(c.rows, rows...)
		c.strainOf = append(c.strainOf, slices.Repeat([]int{strain}, len(rows))...)
	}
	return c
}

func (c column) hint() mic.Hint { return conditionOf(c.header + " " + c.name).hint }

// readColumn returns a trait with one value for each strain, unless the cells are of no kind that can be learnt.
func (r traitReader) readColumn(c column) (t Trait, isTrait bool, err error) {
	byRow, isTrait, err := r.readRows(c)
	if err != nil || !isTrait {
		return Trait{}, false, err
	}
	return c.byStrain(byRow), true, nil
}

// readRows returns a trait with one value for each row. It is of MICs or numbers if at least half of the cells are,
// and otherwise of two classes if it can be.
func (r traitReader) readRows(c column) (t Trait, isTrait bool, err error) {
	cells := r.cellsWithSigns(c.rows, c.index)
	for i, sign := range r.Cells(c.rows, c.signs) {
		if cells[i] != "" && !strings.HasPrefix(cells[i], sign) {
			cells[i] = sign + cells[i]
		}
	}
	if t, isMIC, err := r.readMICs(c, cells); isMIC || err != nil {
		return t, true, err
	}
	filled := slice.Keep(cells, func(cell string) bool { return cell != "" })
	isNumber := func(cell string) bool { return table.Numeric(strings.TrimLeft(cell, boundSigns+"= ")) }
	if 2*slice.Count(filled, isNumber) >= len(filled) {
		t, err = r.readNumbers(c, cells)
		return t, true, err
	}
	words, hasClasses := classWordsOf(filled)
	if !hasClasses {
		return Trait{}, false, nil
	}
	t, err = r.readClasses(c, cells, words)
	return t, true, err
}

// boundSigns start a cell that is a bound.
const boundSigns = "<>≤≥"

// byStrain takes a trait that has a value for each row. Of a strain's several tests it keeps the middle one or, of two
// in the middle, the more resistant.
func (c column) byStrain(byRow Trait) Trait {
	t := byRow
	t.Values = stats.Unknowns(c.strains)
	t.tests = tests{}
	if byRow.readings != nil {
		t.readings = slices.Repeat([]mic.Reading{{Step: math.NaN()}}, c.strains)
	}
	if byRow.intermediate != nil {
		t.intermediate = make([]bool, c.strains)
	}
	if byRow.labels != nil {
		t.labels = new(c.byStrain(*byRow.labels))
	}
	values := byRow.scaled().Values
	for i, value := range values {
		t.tests.add(c.rows[i], c.strainOf[i], value)
	}
	for _, own := range slice.Group(byRow.measured(), func(i int) int { return c.strainOf[i] }) {
		strain, middle := c.strainOf[own[0]], byRow.middleOf(own)
		t.Values[strain] = byRow.Values[middle]
		if t.readings != nil {
			t.readings[strain] = byRow.readings[middle]
		}
		if t.intermediate != nil {
			t.intermediate[strain] = byRow.intermediate[middle]
		}
	}
	return t
}

// middleOf returns the middle one of a strain's tests. A bound such as <=8 gives way to a test that has 1 or <=1.
func (t Trait) middleOf(tests []int) int {
	slices.SortStableFunc(tests, func(a, b int) int { return cmp.Compare(t.rank(a), t.rank(b)) })
	middle := tests[len(tests)/2]
	if !t.IsMIC() {
		return middle
	}
	tighter := slice.Keep(tests, func(i int) bool { return t.readings[middle].Allows(t.readings[i]) })
	if len(tighter) == 0 {
		return middle
	}
	return t.middleOf(tighter)
}

// holdsSigns reports whether most of a column's filled cells are signs such as <=, which belong to another column.
func (r traitReader) holdsSigns(column int) bool { return r.mostly(column, mic.IsSign) }

// mostly reports whether most of the filled cells in a column pass a test. A sample of a long table's rows shows that.
func (r traitReader) mostly(column int, test func(cell string) bool) bool {
	const mostStrains = 2000
	cells := r.Cells(slices.Concat(slice.Spaced(r.RowsOf, mostStrains)...), column)
	filled := slice.Keep(cells, func(cell string) bool { return cell != "" })
	return 2*slice.Count(filled, test) > len(filled)
}

// rank orders a trait's values, with I between S and R.
func (t Trait) rank(i int) float64 {
	if t.Classes != nil && t.Label(i) == Intermediate {
		return evenOdds
	}
	return t.Values[i]
}

// cellsWithSigns returns a column's Cells. A minus sign is a class if the column has a plus, and otherwise missing.
func (r traitReader) cellsWithSigns(rows []int, column int) []string {
	cells := r.Cells(rows, column)
	if !slices.Contains(cells, "+") {
		return cells
	}
	for i, row := range rows {
		if r.Cell(row, column) == "-" {
			cells[i] = "-"
		}
	}
	return cells
}

// readNumbers reads a column of numbers, which has two classes if they are all 0 or 1.
func (r traitReader) readNumbers(c column, cells []string) (Trait, error) {
	rows, column := c.rows, c.index
	values, err := r.parse(cells, rows, column)
	if err != nil {
		return Trait{}, err
	}
	t := Trait{Name: c.name, Values: values}
	known := stats.WithoutNaN(values)
	others := slice.Keep(t.measured(), func(strain int) bool { return values[strain] != 0 && values[strain] != 1 })
	switch {
	case len(others) == 0:
		t.Classes = []string{"0", "1"}
	case areStrays(len(others), len(known)) && slices.Contains(known, 0) && slices.Contains(known, 1):
		first := rows[others[0]]
		r.notes.Warnf(code.TraitClasses, "%s: %s is %s here, but 0 or 1 in %d of its %d strains. "+
			"It is therefore learnt as a quantity, and its predictions are not probabilities. "+
			"If it has two classes, correct or empty each cell that is not 0 or 1.",
			r.Position(first, column), t.Name, r.Cell(first, column), len(known)-len(others), len(known))
	}
	return t, nil
}

// areStrays reports whether the values other than 0 and 1 are few enough, among all, to be slips of the keyboard.
func areStrays(others, all int) bool {
	const (
		// So many could be slips in a table of any size.
		fewSlips = 2
		// Values that are commoner than one in so many are a third class or a count, and were meant.
		slipOneIn = 10
	)
	return others <= max(fewSlips, all/slipOneIn)
}

// values returns a column's numbers in some rows, with NaN for an empty cell or a row of -1.
func (r traitReader) values(rows []int, column int) ([]float64, error) {
	return r.parse(r.Cells(rows, column), rows, column)
}

// parse is values for cells that were taken from those rows.
func (r traitReader) parse(cells []string, rows []int, column int) ([]float64, error) {
	values := stats.Unknowns(len(rows))
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		if strings.IndexAny(cell, boundSigns) == 0 {
			return nil, r.Errorf(code.BadTraitValue, rows[i], column, "%q is a bound, in a column that does not hold MICs; "+
				"write a number beyond it, since to leave it empty would drop the extreme strains, "+
				"or put MIC in the column's name", text.Short(cell))
		}
		value, err := r.numbers.Parse(strings.TrimLeft(cell, "="))
		if err != nil {
			return nil, r.Wrap(rows[i], column, err)
		}
		if math.Abs(value) > curve.MaxValue {
			return nil, r.Errorf(code.BadTraitValue, rows[i], column,
				"%s is too large to be a measurement; correct it, or change the unit", text.Short(cell))
		}
		values[i] = value
	}
	return values, nil
}

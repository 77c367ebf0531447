package plate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// wellTable is a vendor's table of readings. Its clock's sheet is turned, if need be, to have the times down it.
type wellTable struct {
	clock
	columns []int
	samples []curve.Sample
	// top is the row, in the file's own sheet, that holds the wells' names or the times.
	top int
}

// namedWell is a sample's name with its position, as in "Un0001 (A01)".
var namedWell = regexp.MustCompile(`^\S.* \(([A-Z]{1,2}\d\d)\)$`)

func isWell(name string) bool {
	_, ok := curve.ParseWell(name)
	return ok
}

// wellIn returns the sample that a cell names by its position.
func wellIn(cell string) (curve.Sample, bool) {
	if strings.HasSuffix(cell, ")") {
		cell = namedWell.ReplaceAllString(cell, "$1")
	}
	well, ok := curve.ParseWell(cell)
	return curve.Sample{Name: cell, Well: well}, ok
}

// statesTime reports whether a cell is a time by itself, such as 600s or 0:10:00.
func statesTime(cell string) bool {
	return !table.Numeric(cell) && looksLikeTime(cell) && !looksLikeDate(cell)
}

func (t *wellTable) take(column int, sample curve.Sample) {
	t.columns, t.samples = append(t.columns, column), append(t.samples, sample)
}

// holds counts the wells' cells in a row that pass a test.
func (t *wellTable) holds(row int, test func(string) bool) int {
	return len(slice.Keep(t.columns, func(column int) bool { return test(t.sheet.Cell(row, column)) }))
}

func (t *wellTable) hasReadings(row int) bool {
	return slices.ContainsFunc(t.columns, func(column int) bool { return t.sheet.Cell(row, column) != "" })
}

// readClocks reads the times of a sheet's tables.
func readClocks(c *collector, s *table.Sheet, tables []*wellTable) error {
	numbers := c.numbers(s, tables[0].top)
	for _, t := range tables {
		t.numbers = numbers
		if err := t.read(c); err != nil {
			return err
		}
	}
	return nil
}

// noteStrays warns of rows, past the first table's top, that are full of numbers and in no table.
func noteStrays(c *collector, s *table.Sheet, tables []*wellTable) {
	const full = 3
	taken := make([]bool, s.Rows())
	for _, t := range tables {
		rows := t.rows
		if t.sheet != s {
			rows = append([]int{t.column}, t.columns...)
		}
		for _, row := range rows {
			taken[row] = true
		}
	}
	strays := slice.Keep(slice.Indices(s.Rows())[tables[0].top:], func(row int) bool {
		return !taken[row] && (namesCurve(s.First(row)) || table.Numeric(s.First(row))) && len(slice.Keep(s.Row(row), table.Numeric)) >= full
	})
	if len(strays) > 0 {
		c.Notes.Warnf(code.Todo, "%s: %s of numbers in no table of wells and times, the first here, were not read.", s.Position(strays[0], 0), text.Count(len(strays), "row"))
	}
}

// restarts splits a table, whose times are read, wherever they start again or its first well recurs.
func (t *wellTable) restarts() (parts []*wellTable) {
	again := func(i int) bool { return t.hours[i] < t.hours[i-1] && t.hours[i] < t.hours[1] }
	for _, rows := range spans(len(t.rows), again) {
		for _, wells := range spans(len(t.columns), func(i int) bool { return t.samples[i].Name == t.samples[0].Name }) {
			part := t.part(rows[0], rows[1])
			part.columns, part.samples = t.columns[wells[0]:wells[1]], t.samples[wells[0]:wells[1]]
			parts = append(parts, part)
		}
	}
	return parts
}

func (t *wellTable) part(from, to int) *wellTable {
	part := *t
	part.rows, part.hours = t.rows[from:to], slices.Clone(t.hours[from:to])
	return &part
}

// spans cuts the indices below n before each one, past the first, that starts a span.
func spans(n int, starts func(int) bool) (all [][2]int) {
	for from, i := 0, 1; i <= n; i++ {
		if i == n || starts(i) {
			all, from = append(all, [2]int{from, i}), i
		}
	}
	return all
}

func (t *wellTable) add(c *collector, plate, channel string) error {
	for i := range t.samples {
		t.samples[i].Plate = plate
	}
	if i, known := c.index[placeOf(t.samples[0])]; known {
		name := unused(channel, slices.Collect(maps.Keys(c.Set.Samples[i].Series)))
		if name != channel {
			c.Notes.Warnf(code.Todo, "%s: a second table is called %q, and was read as the channel %q.", t.sheet.Source(), channel, name)
		}
		channel = name
	}
	return t.readSamples(c, t.rows[0], t.columns, t.samples, channel)
}

// unused numbers a name if it is taken.
func unused(name string, taken []string) string {
	numbered := name
	for n := 2; slices.Contains(taken, numbered); n++ {
		numbered = fmt.Sprintf("%s [%d]", name, n)
	}
	return numbered
}

// readTitled returns the reader of tables that each have a plate and a channel, or nil if there are none.
func readTitled(s *table.Sheet, tables []*wellTable, title func(top int) (plate, channel string)) func(*collector) error {
	if len(tables) == 0 {
		return nil
	}
	return func(c *collector) error {
		err := readClocks(c, s, tables)
		for i := 0; err == nil && i < len(tables); i++ {
			plate, channel := title(tables[i].top)
			err = tables[i].add(c, plate, channel)
		}
		return err
	}
}

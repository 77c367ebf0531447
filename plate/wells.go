package plate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/table"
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
	return len(stats.Keep(t.columns, func(column int) bool { return test(t.sheet.Cell(row, column)) }))
}

func (t *wellTable) hasReadings(row int) bool {
	return slices.ContainsFunc(t.columns, func(column int) bool { return t.sheet.Cell(row, column) != "" })
}

// tablesDown finds the tables that have wells across a header and times below it. Only the next row of wells ends
// one, so that a remark between two reads loses nothing.
func tablesDown(s *table.Sheet) []*wellTable {
	var all []*wellTable
	var t *wellTable
	for row := range s.Rows() {
		if next, heads := headerOfWells(s, row); heads {
			if t = next; t != nil {
				all = append(all, t)
			}
			continue
		}
		if first := s.First(row); isWell(first) || strings.HasPrefix(text.Key(first), "cycle") || t != nil && t.column > 0 && namesTime(first) {
			t = nil // one of the other way round begins
		}
		if t == nil || !t.hasReadings(row) {
			continue
		}
		follows := len(t.rows) > 0 && t.rows[len(t.rows)-1] == row-1 && s.Line(row) == s.Line(row-1)+1
		// A row of readings whose time is none is taken, to be an error.
		if looksLikeTime(s.Cell(row, t.column)) || follows && 2*t.holds(row, table.Numeric) > t.holds(row-1, table.Numeric)+1 && !s.IsSummary(row) {
			t.rows = append(t.rows, row)
		}
	}
	return stats.Keep(all, func(t *wellTable) bool { return len(t.rows) > 0 })
}

// headerOfWells reports whether a row lists wells, and returns its table if it has a column of times.
func headerOfWells(s *table.Sheet, row int) (*wellTable, bool) {
	t, header := &wellTable{clock: clock{sheet: s}, top: row}, s.Row(row)
	for column, cell := range header {
		if sample, ok := wellIn(cell); ok {
			t.take(column, sample)
		}
	}
	if len(t.columns) == 0 {
		return nil, false
	}
	if t.column = findTimeColumn(header[:t.columns[0]], Options{}); t.column >= 0 {
		_, t.unit = timeRank(header[t.column])
		t.takeRenamed(header)
		return t, true
	}
	for below := row + 1; below <= row+3 && len(t.columns) > 1; below++ {
		if t.column = slices.IndexFunc(s.Row(below), statesTime); t.column >= 0 && t.column < t.columns[0] {
			t.takeRenamed(header)
			return t, true
		}
	}
	return nil, len(t.columns) > 1
}

// takeRenamed adds the columns of numbers to which a user has given names of their own.
func (t *wellTable) takeRenamed(header []string) {
	t.columns, t.samples = nil, nil
	for column := t.column + 1; column < len(header); column++ {
		if sample, ok := wellIn(header[column]); ok || namesCurve(header[column]) && table.Numeric(t.sheet.Cell(t.top+1, column)) {
			t.take(column, sample)
		}
	}
}

var besideReadings = regexp.MustCompile(`^(plate|barcode|mean|average|median|t\d*|c?o2(conc.*)?|humidity.*|temp.*)?$`)

// namesCurve tells a sample's name from the label of what is logged beside the readings.
func namesCurve(name string) bool {
	return !isAside(name) && !namesTime(name) && !looksLikeTime(name) && !degrees.MatchString(name) && !matchesKey(besideReadings)(name)
}

// tablesAcross finds the tables that have times across a row and wells below it. A well that recurs ends one, as does
// one that follows a break and has few readings.
func tablesAcross(s *table.Sheet) []*wellTable {
	var all []*wellTable
	var t *wellTable
	turned, seen, last := s.Transposed(0), map[string]bool{}, 0
	for row := range s.Rows() {
		sample, named := wellIn(s.First(row))
		full := t != nil && 2*len(stats.Keep(t.rows, func(column int) bool { return table.Numeric(s.Cell(row, column)) })) > len(t.rows)
		follows := t != nil && (row == last+1 || len(t.columns) == 0)
		if !named {
			if next := timesAcrossRow(turned, row, s.Row(row)); next != nil {
				t, all, seen = next, append(all, next), map[string]bool{}
				continue
			}
		}
		switch key := placeOf(sample).name; {
		case t == nil, !named && !(full && follows && namesCurve(sample.Name) && !s.IsSummary(row)):
		case key == "O2" && len(t.columns) == 0 && !strings.HasPrefix(s.First(row+1), "O") && !strings.HasPrefix(s.First(row+1), "P"): // the gas
		case seen[key] || !follows && !full && s.Width(row) > t.rows[0]:
			t = nil
		default:
			seen[key], last = true, row
			t.take(row, sample)
		}
	}
	return stats.Keep(all, func(t *wellTable) bool {
		return slices.ContainsFunc(t.samples, func(s curve.Sample) bool { return s.Well.Row > 0 }) && t.trim()
	})
}

// timesAcrossRow returns a table, so far without wells, if the cells of a row are times.
func timesAcrossRow(turned *table.Sheet, row int, cells []string) *wellTable {
	t := &wellTable{clock: clock{sheet: turned, column: row}, top: row}
	label := findTimeColumn(cells[:min(len(cells), 3)], Options{})
	if label >= 0 {
		_, t.unit = timeRank(cells[label])
	}
	times := stats.Keep(stats.Indices(len(cells)), func(i int) bool { return statesTime(cells[i]) || label >= 0 && i > label && table.Numeric(cells[i]) })
	if len(times) == 0 || len(times) == 1 && t.unit.number == 0 {
		return nil
	}
	t.rows = stats.Indices(times[len(times)-1] + 1)[times[0]:]
	return t
}

// trim drops the times at which nothing was read, and reports whether any are left.
func (t *wellTable) trim() bool {
	t.rows = stats.Keep(t.rows, t.hasReadings)
	return len(t.rows) > 0
}

// wellTables finds a sheet's tables, whichever way round they are.
func wellTables(s *table.Sheet) []*wellTable {
	return inSheetOrder(append(tablesDown(s), tablesAcross(s)...))
}

func inSheetOrder(tables []*wellTable) []*wellTable {
	slices.SortStableFunc(tables, func(a, b *wellTable) int { return a.top - b.top })
	return tables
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
	strays := stats.Keep(stats.Indices(s.Rows())[tables[0].top:], func(row int) bool {
		return !taken[row] && (namesCurve(s.First(row)) || table.Numeric(s.First(row))) && len(stats.Keep(s.Row(row), table.Numeric)) >= full
	})
	if len(strays) > 0 {
		c.Notes.Addf(curve.Warning, "%s: %s of numbers in no table of wells and times, the first here, were not read.", s.Position(strays[0], 0), text.Count(len(strays), "row"))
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
			c.Notes.Addf(curve.Warning, "%s: a second table is called %q, and was read as the channel %q.", t.sheet.Source(), channel, name)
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

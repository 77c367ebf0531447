package plate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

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
	return slice.Keep(all, func(t *wellTable) bool { return len(t.rows) > 0 })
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
		full := t != nil && 2*len(slice.Keep(t.rows, func(column int) bool { return table.Numeric(s.Cell(row, column)) })) > len(t.rows)
		follows := t != nil && (row == last+1 || len(t.columns) == 0)
		if !named {
			if next := timesAcrossRow(turned, row, s.Row(row)); next != nil {
				t, all, seen = next, append(all, next), map[string]bool{}
				continue
			}
		}
		renamed := full && follows && namesCurve(sample.Name) && !s.IsSummary(row)
		switch key := placeOf(sample).name; {
		case t == nil, !named && !renamed:
		case key == "O2" && len(t.columns) == 0 && !strings.HasPrefix(s.First(row+1), "O") && !strings.HasPrefix(s.First(row+1), "P"): // the gas
		case seen[key] || !follows && !full && s.Width(row) > t.rows[0]:
			t = nil
		default:
			seen[key], last = true, row
			t.take(row, sample)
		}
	}
	return slice.Keep(all, func(t *wellTable) bool {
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
	times := slice.Keep(slice.Indices(len(cells)), func(i int) bool { return statesTime(cells[i]) || label >= 0 && i > label && table.Numeric(cells[i]) })
	if len(times) == 0 || len(times) == 1 && t.unit.number == 0 {
		return nil
	}
	t.rows = slice.Indices(times[len(times)-1] + 1)[times[0]:]
	return t
}

// trim drops the times at which nothing was read, and reports whether any are left.
func (t *wellTable) trim() bool {
	t.rows = slice.Keep(t.rows, t.hasReadings)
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

package plate

import (
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

var plainTables = format{plain: true, find: func(s *table.Sheet, o Options) func(*collector) error {
	t := findPlainTable(s, o)
	if t == nil {
		return nil
	}
	return t.read
}}

// plainTable is a header row with a time column, and the rows below it.
type plainTable struct {
	clock
	header    []string
	headerRow int
}

func findPlainTable(s *table.Sheet, o Options) *plainTable {
	for row := range min(s.Rows(), headerSearchRows) {
		if s.Width(row) < 2 {
			continue
		}
		header := s.Row(row)
		if timesAcross(s, row) {
			turned := s.Transposed(row)
			return &plainTable{clock: clock{sheet: turned}, header: turned.Row(0)}
		}
		column := findTimeColumn(header, o)
		if column < 0 || len(s.Filled(row)) < 2 || isDetail(s, row) {
			continue
		}
		// A row of units, or of sample names, may come between the header and the times.
		for below := row + 1; below <= row+4; below++ {
			if looksLikeTime(s.Cell(below, column)) || o.TimeColumn != "" && hasNumber(s, below, column) {
				return &plainTable{clock: clock{sheet: s, column: column}, header: header, headerRow: row}
			}
		}
	}
	return nil
}

// isDetail tells a line such as "Time: 12:30:01" above a table from the table's header.
func isDetail(s *table.Sheet, row int) bool {
	cells := s.Filled(row)
	return len(cells) == 2 && looksLikeTime(cells[1]) && (!table.Numeric(cells[1]) || len(s.Filled(row+1)) != 2 || !looksLikeTime(s.Filled(row + 1)[0]))
}

// timesAcross reports whether a row holds the times of a table with one curve to a row.
func timesAcross(s *table.Sheet, row int) bool {
	corner := s.Cell(row, 0)
	named := idColumn([]string{corner}) == 0 || matchesKey(cultureHeader)(corner)
	if !named && !namesTime(corner) || s.Width(row) < 4 || s.Cell(row+1, 0) == "" || !hasNumber(s, row+1, 0) {
		return false
	}
	if _, gridRow := curve.ParseRow(s.Cell(row+1, 0)); gridRow && s.Cell(row, 1) == "1" && s.Cell(row, 2) == "2" {
		return false
	}
	for below := row + 1; below <= row+4 && !named; below++ {
		if looksLikeTime(s.Cell(below, 0)) {
			return false // numbered wells, under a column of times
		}
	}
	return !slices.ContainsFunc(s.Row(row)[1:], func(cell string) bool { return !looksLikeTime(cell) })
}

func (t *plainTable) read(c *collector) error {
	if t.headerRow > 0 {
		c.Notes.Skipf(code.Todo, "%s: %s above the header.", t.sheet.Source(), text.Count(t.headerRow, "row"))
	}
	_, t.unit = timeRank(t.header[t.column])
	if err := t.findRows(c); err != nil {
		return err
	}
	t.numbers = c.numbers(t.sheet, t.rows[0])
	date := findColumn(t.header, "date")
	byCalendar := date >= 0 && date != t.column && !strings.Contains(text.Key(t.header[t.column]), "elapsed")
	if byCalendar && t.unit.colon == 0 && c.options.TimeUnit == 0 {
		t.unit.colon = time.Hour
	}
	if err := t.clock.read(c); err != nil {
		return err
	}
	if byCalendar {
		if err := t.addDays(c, date); err != nil {
			return err
		}
	}
	if t.isTidy(c.options) {
		c.Format = "tidy table"
		return t.readTidy(c)
	}
	c.Format = "wide table"
	return t.readWide(c)
}

// findRows sets the rows of readings, passing over those that hold no measurement.
func (t *plainTable) findRows(c *collector) error {
	s := t.sheet
	skipped, first := 0, ""
	t.rows = make([]int, 0, s.Rows())
	for row := t.headerRow + 1; row < s.Rows(); row++ {
		cell := s.Cell(row, t.column)
		if len(t.rows) == 0 && !looksLikeTime(cell) {
			if unit, isUnit := parseStatedUnit(cell); isUnit {
				t.unit = unit
				continue
			}
		}
		again := cell == t.header[t.column]
		if len(t.rows) > 0 && again && !slices.Equal(s.Row(row), t.header) {
			return s.Errorf(code.Todo, row, t.column, "a second table starts here; put each table in a file of its own, or make one tidy table with a channel column")
		}
		alone := s.Width(row) <= t.column+1 && len(s.Filled(row)) <= 1
		words := !looksLikeTime(cell) && !hasNumber(s, row, t.column) || again
		switch {
		case s.Width(row) == 0, alone && looksLikeTime(cell): // a time at which nothing was read
		case words || row >= s.Rows()-4 && s.IsSummary(row) && (!looksLikeTime(cell) || row == s.Rows()-1 && !s.IsSummary(row-1)):
			if skipped++; first == "" {
				first = s.Position(row, t.column)
			}
		case s.Width(row) > len(t.header) && hasNumberPast(s, row, len(t.header)):
			return s.Errorf(code.Todo, row, s.Width(row)-1, "this number has no header above it; name the column, or check that decimal commas are not splitting the cells")
		default:
			t.rows = append(t.rows, row)
		}
	}
	if len(t.rows) == 0 {
		return s.Errorf(code.Todo, t.headerRow, t.column, "the table has no readings (columns: %s); export it again", text.List(t.header))
	}
	if skipped > 0 {
		c.Notes.Warnf(code.Todo, "%s: skipped %s of text or totals, the first here.", first, text.Count(skipped, "row"))
	}
	return nil
}

func hasNumberPast(s *table.Sheet, row, column int) bool {
	return slices.ContainsFunc(s.Row(row)[column:], table.Numeric)
}

// holdsNumbers reports whether a column has a number in any row.
func (t *plainTable) holdsNumbers(column int) bool {
	return slices.ContainsFunc(t.rows, func(row int) bool { return table.Numeric(t.sheet.Cell(row, column)) })
}

// holdsText reports whether a column has words and no numbers.
func (t *plainTable) holdsText(column int) bool {
	return !t.holdsNumbers(column) && slices.ContainsFunc(t.rows, func(row int) bool {
		_, err := parseReading(t.sheet.Cell(row, column), t.numbers)
		return err != nil
	})
}

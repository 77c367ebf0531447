package plate

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// MARS writes one table, either way round, in which each time has its channel's name as a header. The times are in
// the next row, in the headers, or in both. Its plate view has a grid for each cycle.
func init() { register(format{name: "BMG MARS", find: findMARS}) }

var (
	// marsHeader is a channel, and perhaps the cycle and its time, as in "Raw Data (600) 2 - 0 h 2 min".
	marsHeader = regexp.MustCompile(`^(.+?)(?: \d+ - (\d.*))?$`)
	marsWell   = regexp.MustCompile(`^well(row)?$`)
	marsData   = regexp.MustCompile(`^\d*(rawdata|blankcorrected)`)
)

func findMARS(s *table.Sheet, _ Options) func(*collector) error {
	opens := func(row int) bool { return matchesKey(marsWell)(s.Cell(row, 0)) }
	heads := func(row int) bool { return opens(row) && slices.ContainsFunc(s.Row(row), matchesKey(marsData)) }
	for _, row := range slice.Keep(slice.Indices(min(s.Rows(), headerSearchRows)), opens) {
		if heads(row) {
			return func(c *collector) (err error) {
				tops := append(slice.Keep(slice.Indices(s.Rows()), heads), s.Rows())
				var tables []*wellTable
				for i := 1; i < len(tops) && err == nil; i++ {
					tables = append(tables, &wellTable{top: tops[i-1]})
					err = readMARS(c, s, tables[i-1], tops[i])
				}
				if err == nil {
					noteStrays(c, s, tables)
				}
				return err
			}
		}
		if slices.ContainsFunc([]int{1, 2, 3, 4}, func(below int) bool { return matchesKey(marsData)(s.Cell(row+below, 0)) }) {
			return func(c *collector) error {
				return readMARS(c, s.Transposed(row), &wellTable{}, s.Transposed(row).Rows())
			}
		}
	}
	if bears(s, marsData) {
		return findStack(s)
	}
	return nil
}

// readMARS completes a table that has only its top, and ends before a row.
func readMARS(c *collector, s *table.Sheet, t *wellTable, end int) error {
	top, header := t.top, s.Row(t.top)
	t.clock = clock{sheet: s.Transposed(0), column: top + 1, numbers: c.numbers(s, top)}
	content, split := findColumn(header, "content"), text.Key(header[0]) == "wellrow"
	for row := top + 1; row < end; row++ {
		name := s.Cell(row, 0)
		if split {
			name += strings.TrimSuffix(s.Cell(row, 1), ".0")
		}
		if sample, named := wellIn(name); named {
			sample.Blank = namesBlank(s.Cell(row, content))
			t.take(row, sample)
		}
	}
	if len(t.columns) == 0 {
		return s.Errorf(code.Todo, top, 0, "the table has no wells; export it again")
	}
	// Without a row of times, the first well's is next.
	inRow, first := t.columns[0] > t.column, slices.IndexFunc(header, matchesKey(marsData))
	parts := slice.Map(header, func(name string) []string { return append(marsHeader.FindStringSubmatch(name), "", "", "") })
	t.rows = slice.Keep(slice.Indices(len(header))[max(1, first):], func(i int) bool {
		return inRow && (looksLikeTime(s.Cell(t.column, i)) || s.Cell(t.column, i) != "" && header[i] == header[i-1]) || statesTime(parts[i][2])
	})
	if !t.trim() {
		return s.Errorf(code.Todo, top, max(0, first), "the readings have no times; export the table again with them")
	}
	if err := marsTimes(c, t, inRow, slice.Map(slice.Pick(parts, t.rows), func(m []string) string { return m[2] })); err != nil {
		return err
	}
	codes, channels := slice.Codes(slice.Map(t.rows, func(column int) string { return parts[column][1] }))
	for k, channel := range channels {
		own, part := slice.Keep(slice.Indices(len(codes)), func(i int) bool { return codes[i] == k }), *t
		part.rows, part.hours = slice.Pick(t.rows, own), slice.Pick(t.hours, own)
		if err := part.add(c, "", cmp.Or(channel, unnamedChannel)); err != nil {
			return err
		}
	}
	return nil
}

// marsTimes reads the row of times, whose unit its label or the headers' rounded times give, or else those.
func marsTimes(c *collector, t *wellTable, inRow bool, stated []string) error {
	last := len(stated) - 1
	if !inRow {
		for i, cell := range stated {
			hours, err := t.parse(cell, 0)
			if t.hours = append(t.hours, hours); err != nil {
				return t.sheet.Errorf(code.Todo, t.rows[i], t.column-1, "%w", err)
			}
		}
		return nil
	}
	for row := range t.rows[0] {
		if rank, unit := timeRank(t.sheet.Cell(row, t.column)); rank == timeAndUnit {
			t.unit = unit
		}
	}
	end, _ := t.parse(stated[last], 0) // what is not a time is 0, and settles nothing
	number, _ := t.numbers.Parse(t.sheet.Cell(t.rows[last], t.column))
	for _, unit := range []time.Duration{time.Hour, time.Minute, time.Second} {
		if t.unit.number == 0 && math.Abs(number*unit.Hours()-end) < 0.2*end {
			t.unit.number = unit
		}
	}
	return t.read(c)
}

package plate

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// MARS writes one table, either way round, in which each time has its channel's name as a header. The times are in
// the next row, in the headers, or in both. Its plate view has a grid for each cycle.
func init() { register(format{name: "BMG MARS", find: findMARS}) }

var (
	// marsHeader is a channel, and perhaps the cycle and its time, as in "Raw Data (600) 2 - 0 h 2 min".
	marsHeader = regexp.MustCompile(`^(.+?)(?: \d+ - (\d.*))?$`)
	marsData   = regexp.MustCompile(`^(rawdata|blankcorrected)`)
)

func findMARS(s *table.Sheet, _ Options) func(*collector) error {
	for row := range min(s.Rows(), headerSearchRows) {
		if key := text.Key(s.Cell(row, 0)); key != "well" && key != "wellrow" {
			continue
		}
		if slices.ContainsFunc(s.Row(row), matchesKey(marsData)) {
			return func(c *collector) error { return readMARS(c, s, row) }
		}
		if slices.ContainsFunc([]int{1, 2, 3, 4}, func(below int) bool { return matchesKey(marsData)(s.Cell(row+below, 0)) }) {
			return func(c *collector) error { return readMARS(c, s.Transposed(row), 0) }
		}
	}
	if bears(s, marsData) {
		return findStack(s)
	}
	return nil
}

func readMARS(c *collector, s *table.Sheet, top int) error {
	header := s.Row(top)
	t := &wellTable{clock: clock{sheet: s.Transposed(0), column: top + 1, numbers: c.numbers(s, top)}}
	content, split := findColumn(header, "content"), text.Key(header[0]) == "wellrow"
	for row := top + 1; row < s.Rows(); row++ {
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
		return s.Errorf(top, 0, "the table has no wells; export it again")
	}
	// Without a row of times, the first well's is next.
	inRow, first := t.columns[0] > t.column, slices.IndexFunc(header, matchesKey(marsData))
	parts := stats.Map(header, func(name string) []string { return append(marsHeader.FindStringSubmatch(name), "", "", "") })
	t.rows = stats.Keep(stats.Indices(len(header))[max(1, first):], func(i int) bool {
		return inRow && (looksLikeTime(s.Cell(t.column, i)) || s.Cell(t.column, i) != "" && header[i] == header[i-1]) || statesTime(parts[i][2])
	})
	if !t.trim() {
		return s.Errorf(top, max(0, first), "the readings have no times; export the table again with them")
	}
	t.top = top
	noteStrays(c, s, []*wellTable{t})
	if err := marsTimes(c, t, inRow, stats.Map(stats.Pick(parts, t.rows), func(m []string) string { return m[2] })); err != nil {
		return err
	}
	for _, span := range spans(len(t.rows), func(i int) bool { return parts[t.rows[i]][1] != parts[t.rows[i-1]][1] }) {
		if err := t.part(span[0], span[1]).add(c, "", cmp.Or(parts[t.rows[span[0]]][1], unnamedChannel)); err != nil {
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
				return t.sheet.Errorf(t.rows[i], t.column-1, "%w", err)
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

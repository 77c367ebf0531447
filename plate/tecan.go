package plate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// i-control and SparkControl write a titled table for each label, with cycles across or down. Each kinetic loop
// has a line with its start time.
func init() {
	register(format{name: "Tecan SparkControl", find: findTecan(regexp.MustCompile(`^applicationsparkcontrol`))})
	register(format{name: "Tecan i-control", find: findTecan(regexp.MustCompile(`tecanicontrol|^cyclenr$|^cycleswell$`))})
}

var (
	tecanLabel = regexp.MustCompile(`^label.`)
	tecanEnd   = regexp.MustCompile(`^endtime`)
)

func findTecan(signature *regexp.Regexp) func(*table.Sheet, Options) func(*collector) error {
	return func(s *table.Sheet, _ Options) func(*collector) error {
		if !bears(s, signature) {
			return nil
		}
		blocks, tops := tecanWellBlocks(s), map[int]bool{}
		for _, t := range blocks {
			tops[t.top] = true
		}
		tables := inSheetOrder(append(blocks, slice.Keep(wellTables(s), func(t *wellTable) bool { return !tops[t.top] })...))
		if len(tables) == 0 {
			return findStack(s)
		}
		return func(c *collector) error {
			if len(blocks) == 0 {
				noteStrays(c, s, tables)
			}
			return readTecan(c, s, tables)
		}
	}
}

// tecanWellBlocks finds the blocks of wells that were read at several spots: the well, the times, and their mean.
func tecanWellBlocks(s *table.Sheet) []*wellTable {
	var all []*wellTable
	turned := s.Transposed(0)
	for row := range s.Rows() {
		sample, named := wellIn(s.First(row))
		if !named || !namesTime(s.First(row+1)) {
			continue
		}
		t := timesAcrossRow(turned, row+1, s.Row(row+1))
		for mean := row + 2; t != nil && mean < row+5 && len(t.columns) == 0; mean++ {
			if text.Key(s.First(mean)) == "mean" {
				t.take(mean, sample)
				all = append(all, t)
			}
		}
	}
	return slice.Keep(all, (*wellTable).trim)
}

func readTecan(c *collector, s *table.Sheet, tables []*wellTable) error {
	if err := readClocks(c, s, tables); err != nil {
		return err
	}
	// Each look upward stops at the table before.
	starts, titles := make([]int, len(tables)), make([]string, len(tables))
	for i, row, start, title := 0, 0, -1, ""; i < len(tables); i++ {
		for ; row < tables[i].top; row++ {
			switch first := s.First(row); {
			case startKey.MatchString(text.Key(first)):
				start = row
			case tecanLabel.MatchString(text.Key(first)) && strings.Contains(first, ":"):
				_, title, _ = strings.Cut(first, ":")
			case row >= tables[i].top-3 && len(s.Filled(row)) == 1 && (!isWell(first) || row == 0 || s.Line(row) > s.Line(row-1)+1) && text.Key(first) != "cycleswell":
				title = first
			}
		}
		starts[i], titles[i] = start, cmp.Or(strings.TrimSpace(title), unnamedChannel)
	}
	for k, loop := range spans(len(tables), func(i int) bool { return starts[i] != starts[i-1] }) {
		if start := startIn(s, starts[loop[0]]); k > 0 {
			c.begin(strings.TrimSpace(fmt.Sprint(s.Name, " loop ", k+1)), start)
		} else if start != (moment{}) {
			c.parts[len(c.parts)-1].started = start
		}
		longest := slices.MaxFunc(tables[loop[0]:loop[1]], func(a, b *wellTable) int { return cmp.Compare(slices.Max(a.hours), slices.Max(b.hours)) })
		for i := loop[0]; i < loop[1]; i++ {
			if t, n := tables[i], len(tables[i].hours); n > 3 && n <= len(longest.hours) && n+1 >= len(longest.hours) && slices.Max(t.hours) < 0.75*longest.hours[n-2] {
				c.Notes.Warnf(code.Todo, "%s: the clock of %s ends at %.3g h, though the same cycles took %.3g h in another channel. That channel's times were used.", s.Source(), titles[i], slices.Max(t.hours), longest.hours[n-1])
				t.hours = longest.hours[:n:n]
			}
			if err := tables[i].add(c, "", titles[i]); err != nil {
				return err
			}
		}
	}
	if starts[0] >= 0 && !bears(s, tecanEnd) {
		c.Notes.Warnf(code.Todo, "%s has no End Time, so the run was stopped or the file is cut short.", s.Source())
	}
	return nil
}

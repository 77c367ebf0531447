package plate

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Magellan writes times such as 600s, across or down. Labels follow one another with nothing between them but
// the clock's return to 0s. Their names, the wells' and the footer are all optional.
func init() { register(format{name: "Tecan Magellan", find: findMagellan}) }

var (
	magellanNames   = regexp.MustCompile(`^wellpositions$`)
	magellanFooter  = regexp.MustCompile(`^dateofmeasurement`)
	magellanAside   = regexp.MustCompile(`^(wellpositions|layout|replicateinfo|sampleid\d*|timestamps?|temperatures?|striplabels?)$`)
	magellanSeconds = regexp.MustCompile(`^\d+s$`)
	degrees         = regexp.MustCompile(`^\d[\d.,]* ?\S+C$`)
)

func findMagellan(s *table.Sheet, _ Options) func(*collector) error {
	first := slices.IndexFunc(slice.Indices(min(s.Rows(), 20)), func(row int) bool { return magellanSeconds.MatchString(s.First(row)) })
	if first < 0 || first > 0 && !degrees.MatchString(s.Cell(first, 1)) && !bears(s, magellanNames) && !bears(s, magellanFooter) {
		return nil
	}
	return func(c *collector) (err error) {
		tables := wellTables(s)
		if len(tables) == 0 {
			if tables, err = unnamedWells(s, first, c.options.Wells); err != nil {
				return err
			}
		}
		if err := readClocks(c, s, tables); err != nil {
			return err
		}
		noteStrays(c, s, tables)
		labels := magellanLabels(s, tables[0].top)
		tables = slices.Concat(slice.Map(tables, (*wellTable).restarts)...)
		if len(labels) != len(tables) {
			if labels = []string{unnamedChannel}; len(tables) > 1 {
				labels = slice.Map(slice.Indices(len(tables)), func(i int) string { return fmt.Sprint("Label", i+1) })
				c.Notes.Warnf(code.Todo, "%s: the clock starts %d times, and the file does not name as many labels. They were read as the channels %s.", s.Source(), len(tables), text.List(labels))
			}
		}
		for i := 0; err == nil && i < len(tables); i++ {
			err = tables[i].add(c, "", labels[i])
		}
		return err
	}
}

// magellanLabels returns the names that are listed above the first table, across or down.
func magellanLabels(s *table.Sheet, top int) (labels []string) {
	for row := max(0, rowAbove(s, top, magellanNames)); row < top; row++ {
		labels = append(labels, slice.Keep(s.Filled(row), func(cell string) bool { return !magellanAside.MatchString(text.Key(cell)) })...)
	}
	return labels
}

// unnamedWells returns the table whose first time is in a given row, with the wells that the user names.
func unnamedWells(s *table.Sheet, first int, wells []curve.Well) ([]*wellTable, error) {
	t := &wellTable{clock: clock{sheet: s, column: slices.IndexFunc(s.Row(first), statesTime)}, top: first}
	if magellanSeconds.MatchString(s.Cell(first, t.column+1)) {
		t.sheet, t.column = s.Transposed(0), first
	}
	t.rows = slice.Keep(slice.Indices(t.sheet.Rows()), func(row int) bool { return magellanSeconds.MatchString(t.sheet.Cell(row, t.column)) })
	if len(t.rows) == 0 || len(gridsAt(s, first))+len(gridsAt(s, first+1)) > 0 {
		return nil, s.Errorf(code.Todo, first, t.column, "the times do not head the rows or columns of one table; export the file again as a table, with well positions")
	}
	t.columns = slice.Keep(slice.Indices(t.sheet.Width(t.rows[0])), func(column int) bool {
		cell := t.sheet.Cell(t.rows[0], column)
		return column > t.column && (table.Numeric(cell) || overflows(cell))
	})
	if len(t.columns) != len(wells) || len(wells) == 0 {
		return nil, s.Errorf(code.Todo, first, 0, "the file has %s and does not name their wells; give as many, such as --wells A1-H12 if they run along the rows, or --wells A1-H12/down", text.Count(len(t.columns), "curve"))
	}
	t.samples = slice.Map(wells, func(w curve.Well) curve.Sample { return curve.Sample{Name: w.String(), Well: w} })
	return []*wellTable{t}, nil
}

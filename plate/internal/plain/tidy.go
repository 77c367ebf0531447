package plain

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// minRowsPerGroup is how often, on average, a name or a time must recur to show that rows belong together.
const minRowsPerGroup = 2

// tidyTable is a table with one reading, or one for each channel, to a row.
type tidyTable struct {
	*Table
	// idColumns together identify a curve.
	idColumns []int
	// Each of these columns is -1 if the table lacks it.
	plateColumn   int
	wellColumn    int
	channelColumn int

	curves []*tidyCurve
}

// tidyCurve is the rows of one sample in one channel.
type tidyCurve struct {
	plate   string
	name    string
	channel string
	// indices are into the table's Rows and Hours.
	indices []int
}

// looksTidy tells a tidy table from a wide one. The times must have been read.
func (t *Table) looksTidy() bool {
	distinctTimes := countDistinct(t.Hours)
	namesReadings := scan.IndexOfKey(valueKey, t.Header) >= 0 || scan.IndexOfKey(channelKey, t.Header) >= 0
	if id := scan.IDColumn(t.Header); id >= 0 {
		// Curves read one after another have no time in common, but their names still repeat.
		if namesReadings || distinctTimes < len(t.Hours) || t.groupsRows(id) {
			return true
		}
	}
	if namesReadings && minRowsPerGroup*distinctTimes <= len(t.Hours) {
		return true
	}
	culture := scan.IndexOfKey(cultureKey, t.Header)
	return culture >= 0 && t.groupsRows(culture)
}

// groupsRows reports whether a column holds several names that recur, and not readings.
func (t *Table) groupsRows(column int) bool {
	names := curve.Levels(slice.Map(t.Rows, func(row int) string { return t.Sheet.Cell(row, column) }))
	isDecimal := func(name string) bool { return table.Numeric(name) && strings.ContainsAny(name, ".,") }
	return len(names) > 1 && minRowsPerGroup*len(names) <= len(t.Rows) && !slices.ContainsFunc(names, isDecimal)
}

func countDistinct(times []float64) int {
	distinct := map[float64]struct{}{}
	for _, t := range times {
		distinct[t] = struct{}{}
	}
	return len(distinct)
}

func (t *Table) readTidy(c *collect.Collector) error {
	if err := scan.CheckHeader(t.Sheet, t.HeaderRow, t.Header); err != nil {
		return err
	}
	idColumns, err := t.findIDColumns(c.Options.ID)
	if err != nil {
		return err
	}
	tidy := tidyTable{
		Table:         t,
		idColumns:     idColumns,
		plateColumn:   scan.PlateColumn(t.Header),
		wellColumn:    scan.WellColumn(t.Header),
		channelColumn: scan.FindColumn(t.Header, "channel", "wavelength", "measure"),
	}
	if err := tidy.groupRows(); err != nil {
		return err
	}
	tidy.mergeLetterCases()
	if err := tidy.checkCultures(); err != nil {
		return err
	}
	if err := tidy.sortByTime(c); err != nil {
		return err
	}
	tidy.startAtZero(c)
	return tidy.addCurves(c)
}

// findIDColumns returns the columns with the given names or, if there are none, the usual column of ids.
func (t *Table) findIDColumns(names []string) ([]int, error) {
	if len(names) == 0 {
		column := scan.IDColumn(t.Header)
		if column < 0 {
			return nil, t.Sheet.Errorf(code.MissingIDColumn, t.HeaderRow, 0,
				"the rows hold several curves, and no column is called id or well; "+
					"name the columns that identify a curve with %v (the columns are: %s)",
				t.idOption(anyColumns), text.List(t.Header))
		}
		return []int{column}, nil
	}
	var columns []int
	for _, name := range names {
		column := text.Find(t.Header, name)
		if column < 0 {
			return nil, t.Sheet.Errorf(code.NoSuchIDColumn, t.HeaderRow, 0,
				"there is no column %q for %v; the columns are: %s", name, t.idOption(""), text.List(t.Header))
		}
		columns = append(columns, column)
	}
	return columns, nil
}

// anyColumns stands for a list of columns in a message.
const anyColumns = "COL,..."

// idOption returns the option that names the id columns, with the value for a message to show. Its choices are all
// the columns but those of times and values.
func (t *Table) idOption(value string) option.Setting {
	var choices []string
	for column, name := range t.Header {
		if name != "" && column != t.Column && !scan.KeyMatches(valueKey, name) {
			choices = append(choices, name)
		}
	}
	return option.ID.Set(value).Among(choices...)
}

// cell returns the text in a column, at an index of the table's Rows.
func (t *tidyTable) cell(i, column int) string {
	return t.Sheet.Cell(t.Rows[i], column)
}

// timesAt returns a copy of the hours at indices of the table's Rows.
func (t *tidyTable) timesAt(indices []int) []float64 {
	return slice.Pick(t.Hours, indices)
}

// valueOf returns a curve's first value in a column, and whether it is the only one there.
func (t *tidyTable) valueOf(tc *tidyCurve, column int) (value string, only bool) {
	for _, i := range tc.indices {
		cell := t.cell(i, column)
		if scan.Undescribed(cell) || strings.EqualFold(cell, value) {
			continue
		}
		if value != "" {
			return value, false
		}
		value = strings.Clone(cell) // A cell's own text would keep the whole sheet in memory.
	}
	return value, true
}

// firstVarying returns the first curve that has several values in a column, or nil.
func (t *tidyTable) firstVarying(column int) *tidyCurve {
	for _, tc := range t.curves {
		if _, only := t.valueOf(tc, column); !only {
			return tc
		}
	}
	return nil
}

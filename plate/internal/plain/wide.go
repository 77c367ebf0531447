package plain

import (
	"slices"
	"strconv"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// clockRounding is the hours by which two columns of the same times may disagree, if one is rounded to tenths.
const clockRounding = 0.1

// readWide reads a table with one curve to a column.
func (t *Table) readWide(c *collect.Collector) error {
	var curves []int
	var skipped []string
	for column, name := range t.Header {
		switch {
		case column == t.Column:
		case name == "" && (!t.holdsNumbers(column) || t.holdsRowNumbers(column)):
		case name == "":
			return t.Sheet.Errorf(code.Unlabelled, t.HeaderRow, column,
				"this column of numbers has no name; give it one, or remove it")
		case c.Options.TimeColumn == "" && t.contradictsClock(column):
			return t.askForTimeColumn(column)
		case scan.NamesTime(name) || scan.IsAside(name) || t.holdsText(column):
			skipped = append(skipped, name)
		default:
			curves = append(curves, column)
		}
	}
	if len(curves) == 0 {
		return t.Sheet.Errorf(code.NoReadings, t.HeaderRow, t.Column,
			"no column of readings stands beside the times (not readings: %s); check the file's separator and numbers",
			text.List(skipped))
	}
	if len(skipped) > 0 {
		c.Notes.Warnf(code.ColumnsNotRead,
			"%s: columns that were not read as curves: %s.", t.Sheet.Source(), text.List(skipped))
	}
	return t.AddCurves(c, t.NamedColumns(t.HeaderRow, curves, "", collect.UnnamedChannel))
}

// askForTimeColumn returns the error for a column of times that contradicts the clock.
func (t *Table) askForTimeColumn(second int) error {
	var choices []string
	for column, name := range t.Header {
		if column == t.Column || column == second || scan.NamesTime(name) {
			choices = append(choices, name)
		}
	}
	return t.Sheet.Errorf(code.SeveralTimeColumns, t.HeaderRow, second,
		"this second column of times disagrees with the first; choose one with %v, "+
			"or if each curve has its own, use a tidy table (id, time_h, value)",
		option.TimeColumn.Among(curve.Levels(choices)...))
}

// holdsRowNumbers reports whether a column is the row numbers that R and pandas write before the others.
func (t *Table) holdsRowNumbers(column int) bool {
	if column > 0 {
		return false
	}
	for _, row := range t.Rows {
		if _, err := strconv.Atoi(t.Sheet.Cell(row, column)); err != nil {
			return false
		}
	}
	return true
}

// contradictsClock reports whether a column holds times that are not the clock's own, in any unit and from any origin.
func (t *Table) contradictsClock(column int) bool {
	if t.Header[column] == t.Header[t.Column] {
		differs := func(row int) bool { return t.Sheet.Cell(row, column) != t.Sheet.Cell(row, t.Column) }
		return slices.ContainsFunc(t.Rows, differs)
	}
	rank, units := scan.RankTimeHeader(t.Header[column])
	if rank <= scan.MaybeTime || units.Number == 0 {
		return false
	}
	var offsets []float64
	for i, row := range t.Rows {
		if number, err := t.Numbers.Parse(t.Sheet.Cell(row, column)); err == nil {
			offsets = append(offsets, number*units.Number.Hours()-t.Hours[i])
		}
	}
	rounding := clockRounding
	if units.Number > time.Hour {
		rounding = units.Number.Hours() // The column may only number the days.
	}
	return len(offsets) > 0 && slices.Max(offsets)-slices.Min(offsets) > rounding
}

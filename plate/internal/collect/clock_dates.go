package collect

import (
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// readDates fills in the Hours from dates.
func (k *Clock) readDates(c *Collector) error {
	dayFirst := k.parseDates(scan.DayFirst)
	monthFirst := k.parseDates(scan.MonthFirst)
	parsed := max(len(dayFirst), len(monthFirst))
	switch {
	case parsed < len(k.Rows):
		return k.Sheet.Errorf(code.BadTime, k.Rows[parsed], k.Column,
			"%q is not a date like those around it; write dates like 2024-01-31 14:30:00", text.Short(k.cell(parsed)))
	case len(monthFirst) < parsed:
		k.Hours = dayFirst
	case len(dayFirst) < parsed:
		k.Hours = monthFirst
	default:
		k.Hours = k.chooseDateOrder(c, dayFirst, monthFirst)
	}
	k.dated = true
	return nil
}

// parseDates returns the hours since 1970 of the rows before the first that is not a date in the given order.
func (k *Clock) parseDates(order scan.DateOrder) []float64 {
	known := map[string]float64{}
	var all []float64
	for i := range k.Rows {
		cell := k.cell(i)
		hours, seen := known[cell]
		if !seen {
			var isDate bool
			hours, isDate = scan.ParseDate(cell, order)
			if !isDate {
				break
			}
			known[cell] = hours
		}
		all = append(all, hours)
	}
	return all
}

// chooseDateOrder returns the reading of the dates that spans less time. Where 01/02 could be either way round, one
// way puts the readings days apart and the other months.
func (k *Clock) chooseDateOrder(c *Collector, dayFirst, monthFirst []float64) []float64 {
	span := func(hours []float64) float64 { return scan.Since(slices.Min(hours), slices.Max(hours)) }
	if span(dayFirst) == span(monthFirst) {
		return dayFirst
	}
	hours, firstField := dayFirst, "day"
	if span(monthFirst) < span(dayFirst) {
		hours, firstField = monthFirst, "month"
	}
	c.Notes.Warnf(code.DateOrderAssumed,
		"%s: dates such as %s were read with the %s first, which puts the readings closest together. "+
			"Write them like 2024-01-31 if that is wrong.", k.Sheet.Source(), k.cell(0), firstField)
	return hours
}

// AddDates completes times of day, which have been read, with the dates in another column. That may be filled in only
// where the date changes.
func (k *Clock) AddDates(c *Collector, column int) error {
	rows, dateChanges := k.rowsOfDates(column)
	if !k.colons || k.dated || !dateChanges || slices.Max(k.Hours) >= scan.HoursPerDay {
		return nil
	}
	dates := Clock{
		Sheet:   k.Sheet,
		Column:  column,
		Rows:    rows,
		Units:   scan.TimeUnits{Number: scan.Day},
		Numbers: k.Numbers,
	}
	if err := dates.ReadTimes(c); err != nil {
		return err
	}
	if !areTimesOfDay(k.Hours, dates.Hours) {
		return nil
	}
	k.dated = true
	for i := range k.Hours {
		k.Hours[i] += dates.Hours[i]
	}
	return nil
}

// rowsOfDates returns, for each of the Rows, the nearest at or above it that has a date in the column. It also reports
// whether those dates differ.
func (k *Clock) rowsOfDates(column int) (rows []int, differ bool) {
	latest := k.Rows[0]
	for _, row := range k.Rows {
		if date := k.Sheet.Cell(row, column); date != "" {
			differ = differ || date != k.Sheet.Cell(latest, column)
			latest = row
		}
		rows = append(rows, latest)
	}
	return rows, differ
}

// areTimesOfDay tells times of day from elapsed times, which start near 0:00 and run on through a change of date.
func areTimesOfDay(hours, dates []float64) bool {
	if hours[0] >= EarliestTimeOfDay {
		return true
	}
	for i := 1; i < len(hours); i++ {
		if dates[i] > dates[i-1] && hours[i] <= hours[i-1] {
			return true
		}
	}
	return false
}

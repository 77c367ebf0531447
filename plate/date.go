package plate

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

var (
	dateShape = regexp.MustCompile(`^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}[- ][A-Za-z]{3,9}[- ]\d{2,4}|[A-Za-z]{3,9} \d{1,2},? \d{4})(?:,?[ T](\d{1,2}:.*))?$`)

	plainDates = []string{"2006-1-2", "2006/1/2", "2006.1.2", "2 Jan 2006", "2-Jan-2006", "2-Jan-06", "2 January 2006", "Jan 2, 2006", "Jan 2 2006", "January 2, 2006"}
	dayFirst   = append([]string{"2/1/2006", "2.1.2006", "2-1-2006", "2/1/06", "2.1.06"}, plainDates...)
	monthFirst = append([]string{"1/2/2006", "1-2-2006", "1/2/06"}, plainDates...)
	dayTimes   = []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM", "3:04:05PM", "3:04PM", "15:04:05Z07:00", "15:04:05Z0700", "15:04:05 Z07:00", "15:04:05 -0700", "15:04:05 UTC", ""}
)

func looksLikeDate(cell string) bool { return dateShape.MatchString(cell) }

// parseDate returns hours since 1970. A date without a zone is taken as it is written, so the
// result does not depend on the computer's own.
func parseDate(cell string, layouts []string) (float64, bool) {
	m := dateShape.FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	day, ok := parseAny(layouts, m[1])
	moment, timed := parseAny(dayTimes, strings.ToUpper(m[2]))
	midnight := time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)
	return float64(day.Unix())/3600 + moment.Sub(midnight).Hours(), ok && timed
}

func parseAny(layouts []string, value string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, value); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// excelDuration reads a time past 24 h as Excel saves it in text: as a date in January 1900.
func excelDuration(cell string) (float64, bool) {
	zero := float64(time.Date(1899, 12, 31, 0, 0, 0, 0, time.UTC).Unix()) / 3600
	for _, layouts := range [][]string{dayFirst, monthFirst} {
		if hours, ok := parseDate(cell, layouts); ok && hours >= zero && hours < zero+32*24 {
			return since(zero, hours), true
		}
	}
	return 0, false
}

// readDates fills in the hours from dates. Where 01/02 could be either way round, one way puts the
// readings days apart and the other months.
func (k *clock) readDates(c *collector) error {
	var readings [][]float64
	failedAt := 0
	for _, layouts := range [][]string{dayFirst, monthFirst} {
		hours := k.dates(layouts)
		if len(hours) == len(k.rows) {
			readings = append(readings, hours)
		}
		failedAt = max(failedAt, len(hours))
	}
	if len(readings) == 0 {
		row := k.rows[failedAt]
		return k.sheet.Errorf(code.Todo, row, k.column, "%q is not a date like those around it; write dates like 2024-01-31 14:30:00", text.Short(k.sheet.Cell(row, k.column)))
	}
	k.hours, k.dated = readings[0], true
	span := func(hours []float64) float64 { return since(slices.Min(hours), slices.Max(hours)) }
	if len(readings) == 2 && span(readings[0]) != span(readings[1]) {
		order := "day"
		if span(readings[1]) < span(readings[0]) {
			k.hours, order = readings[1], "month"
		}
		c.Notes.Warnf(code.Todo, "%s: dates such as %s were read with the %s first, which puts the readings closest together. Write them like 2024-01-31 if that is wrong.",
			k.sheet.Source(), k.sheet.Cell(k.rows[0], k.column), order)
	}
	return nil
}

// dates reads the rows up to the first that fits none of the layouts.
func (k *clock) dates(layouts []string) []float64 {
	known := map[string]float64{}
	var hours []float64
	for _, row := range k.rows {
		cell := k.sheet.Cell(row, k.column)
		h, ok := known[cell]
		if !ok {
			if h, ok = parseDate(cell, layouts); !ok {
				break
			}
			known[cell] = h
		}
		hours = append(hours, h)
	}
	return hours
}

// addDays completes times of day with the dates in another column, which may be filled in only where
// they change. Times that start near 0:00 and run on through a change of date are elapsed times.
func (k *clock) addDays(c *collector, column int) error {
	days := clock{sheet: k.sheet, column: column, unit: statedUnit{number: 24 * time.Hour}, numbers: k.numbers}
	latest, changes := k.rows[0], false
	for _, row := range k.rows {
		if cell := k.sheet.Cell(row, column); cell != "" {
			changes, latest = changes || cell != k.sheet.Cell(latest, column), row
		}
		days.rows = append(days.rows, latest)
	}
	if !k.colons || k.dated || !changes || slices.Max(k.hours) >= 24 {
		return nil
	}
	if err := days.read(c); err != nil {
		return err
	}
	k.dated = k.hours[0] >= 1
	for i := 1; i < len(k.hours); i++ {
		k.dated = k.dated || days.hours[i] > days.hours[i-1] && k.hours[i] <= k.hours[i-1]
	}
	for i := 0; k.dated && i < len(k.hours); i++ {
		k.hours[i] += days.hours[i]
	}
	return nil
}

package scan

import (
	"regexp"
	"strings"
	"time"
)

// DateOrder is a way to read a date such as 01/02/2024.
type DateOrder int

// The orders of a date.
const (
	DayFirst DateOrder = iota
	MonthFirst
)

// DateOrders lists the orders, with the one to prefer first.
var DateOrders = [...]DateOrder{DayFirst, MonthFirst}

// Moment is a date and time, in hours since 1970, as read in each DateOrder. A reading that is not known is 0.
type Moment [len(DateOrders)]float64

// Known reports whether the moment could be read in either order.
func (m Moment) Known() bool {
	return m != Moment{}
}

// dateShape captures a date, and any time of day after it.
var dateShape = regexp.MustCompile(`^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|` +
	`\d{1,2}[- ][A-Za-z]{3,9}[- ]\d{2,4}|` +
	`[A-Za-z]{3,9} \d{1,2},? \d{4})` +
	`(?:,?[ T](\d{1,2}:.*))?$`)

// These are layouts for time.Parse.
var (
	unambiguousDates = []string{
		"2006-1-2", "2006/1/2", "2006.1.2",
		"2 Jan 2006", "2-Jan-2006", "2-Jan-06", "2 January 2006",
		"Jan 2, 2006", "Jan 2 2006", "January 2, 2006",
	}
	datesByOrder = [...][]string{
		DayFirst:   append([]string{"2/1/2006", "2.1.2006", "2-1-2006", "2/1/06", "2.1.06"}, unambiguousDates...),
		MonthFirst: append([]string{"1/2/2006", "1-2-2006", "1/2/06"}, unambiguousDates...),
	}
	timesOfDay = []string{
		"15:04:05", "15:04",
		"3:04:05 PM", "3:04 PM", "3:04:05PM", "3:04PM",
		"15:04:05Z07:00", "15:04:05Z0700", "15:04:05 Z07:00", "15:04:05 -0700", "15:04:05 UTC",
		"",
	}
)

// LooksLikeDate reports whether a cell has the shape of a date, with or without a time of day.
func LooksLikeDate(cell string) bool {
	return dateShape.MatchString(cell)
}

// ParseDate returns hours since 1970. A date without a zone is taken as it is written, so the result does not depend
// on the computer's own.
func ParseDate(cell string, order DateOrder) (float64, bool) {
	m := dateShape.FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	day, isDay := parseAnyLayout(datesByOrder[order], m[1])
	timeOfDay, isTime := parseAnyLayout(timesOfDay, strings.ToUpper(m[2]))
	midnight := time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)
	return float64(day.Unix())/SecondsPerHour + timeOfDay.Sub(midnight).Hours(), isDay && isTime
}

func parseAnyLayout(layouts []string, value string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, value); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// parseExcelDuration reads a time past 24 h as Excel saves it in text, which is as a date in January 1900.
func parseExcelDuration(cell string) (float64, bool) {
	const hoursToFebruary = 32 * HoursPerDay
	dayZero := float64(time.Date(1899, 12, 31, 0, 0, 0, 0, time.UTC).Unix()) / SecondsPerHour
	for _, order := range DateOrders {
		if hours, ok := ParseDate(cell, order); ok && hours >= dayZero && hours < dayZero+hoursToFebruary {
			return Since(dayZero, hours), true
		}
	}
	return 0, false
}

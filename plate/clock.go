package plate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// clock is a column of times.
type clock struct {
	sheet   *table.Sheet
	column  int
	rows    []int
	unit    statedUnit
	numbers table.Numbers

	// hours is the time of each of the rows, once read.
	hours []float64
	// dated is set when hours count from some epoch instead of the start of the run.
	dated bool
	// colons is set when the times were written like 1:30:00, and so may be times of day.
	colons bool
}

var (
	colonTime       = regexp.MustCompile(`^(?:(\d+)(?:\.|:| ?d | days?,? ))??(\d+):([0-5]?\d)(?::([0-5]?\d(?:[.,]\d+)?))?(?: ?([AaPp])[Mm])?$`)
	hoursAndMinutes = regexp.MustCompile(`^\d+h[0-5]\d$`)
	unitTerm        = regexp.MustCompile(`^(\d[\d.,]*) ?([A-Za-z]+)\.? ?`)
)

// looksLikeTime reports whether a cell could be a time under some convention.
func looksLikeTime(cell string) bool {
	if table.Numeric(cell) || colonTime.MatchString(cell) || looksLikeDate(cell) {
		return true
	}
	if m := unitTerm.FindStringSubmatch(cell); m != nil {
		_, isUnit := ParseTimeUnit(m[2])
		return isUnit
	}
	return false
}

// read fills in the hours. There must be a row.
func (k *clock) read(c *collector) error {
	if first := k.sheet.Cell(k.rows[0], k.column); looksLikeDate(first) {
		return k.readDates(c)
	}
	unit := k.numberUnit(c)
	if k.turnsToHours() {
		k.unit.colon = time.Minute
	}
	known := map[string]float64{} // a tidy table repeats each time for every curve
	k.hours = make([]float64, len(k.rows))
	for i, row := range k.rows {
		cell := k.sheet.Cell(row, k.column)
		hours, seen := known[cell]
		if !seen {
			var err error
			if hours, err = k.parse(cell, unit); err != nil {
				return k.sheet.Errorf(code.Todo, row, k.column, "%w", err)
			}
			// To the microsecond: a workbook's day fractions are off in their last bits.
			if k.colons {
				hours = math.Round(hours*3.6e9) / 3.6e9
			}
			known[cell] = hours
		}
		k.hours[i] = hours
	}
	const year = 365 * 24
	k.dated = slices.Min(k.hours) > year // a serial date, or seconds since 1970
	return nil
}

// turnsToHours reports whether times such as 59:40 give way to 1:00:00, and so are minutes and seconds.
func (k *clock) turnsToHours() bool {
	cell := func(i int) string { return k.sheet.Cell(k.rows[i], k.column) }
	if strings.Count(cell(0), ":") != 1 {
		return false
	}
	i := slices.IndexFunc(k.rows, func(row int) bool { return strings.Count(k.sheet.Cell(row, k.column), ":") == 2 })
	if i < 0 {
		return false
	}
	before, _ := k.parse(cell(i-1), time.Hour)
	after, _ := k.parse(cell(i), time.Hour)
	return before > after && before/60 < after
}

// numberUnit returns the unit of the column's bare numbers, or 0 when nothing says.
func (k *clock) numberUnit(c *collector) time.Duration {
	if second := k.rows[min(1, len(k.rows)-1)]; table.Numeric(k.sheet.Cell(second, k.column)) && k.sheet.HoldsTime(second, k.column) {
		k.colons = true
		return 24 * time.Hour
	}
	if given := c.options.TimeUnit; k.unit.number != 0 && given != 0 && given != k.unit.number {
		c.Notes.Warnf(code.Todo, "%s states its own time unit, which was used instead of --time-unit.", k.sheet.Source())
	}
	return cmp.Or(k.unit.number, c.options.TimeUnit)
}

func (k *clock) parse(cell string, unit time.Duration) (float64, error) {
	if table.Missing(cell) {
		return 0, errors.New("this row has readings and no time; fill it in, or remove the row")
	}
	if table.Numeric(cell) {
		v, err := k.numbers.Parse(cell)
		switch {
		case err != nil:
			return 0, err
		case unit == 0:
			return 0, errors.New("the times have no unit; give --time-unit s, min, h or d, or name the column like time_h")
		case math.Abs(v) > 1e15:
			return 0, fmt.Errorf("%q is too large for a time; correct the cell", cell)
		}
		return v * unit.Seconds() / 3600, nil
	}
	if m := colonTime.FindStringSubmatch(cell); m != nil && len(cell) < 32 {
		k.colons = true
		return parseColons(m, cmp.Or(k.unit.colon, unit))
	}
	if hours, ok := excelDuration(cell); ok {
		return hours, nil
	}
	hours := 0.0
	for rest := hoursAndMinutes.ReplaceAllString(cell, "$0 min"); rest != ""; {
		m := unitTerm.FindStringSubmatch(rest)
		if m == nil {
			return 0, notATime(cell)
		}
		v, err := k.numbers.Parse(m[1])
		unit, ok := ParseTimeUnit(m[2])
		if err != nil || !ok || v > 1e15 {
			return 0, notATime(cell)
		}
		hours, rest = hours+v*unit.Seconds()/3600, rest[len(m[0]):]
	}
	return hours, nil
}

func notATime(cell string) error {
	return fmt.Errorf("%q is not a time; write times like 1.5, 90 min or 1:30:00, and keep one table to a sheet", text.Short(cell))
}

// parseColons converts a match of colonTime.
func parseColons(m []string, unit time.Duration) (float64, error) {
	field := func(i int) float64 {
		v, _ := strconv.ParseFloat(strings.Replace(m[i], ",", ".", 1), 64) // an absent field is 0
		return v
	}
	days, hours, rest := field(1), field(2), field(3)/60+field(4)/3600
	switch half := strings.ToUpper(m[5]); {
	case half == "A":
		hours = math.Mod(hours, 12)
	case half == "P":
		hours = math.Mod(hours, 12) + 12
	case m[4] != "" || m[1] != "" || unit >= time.Hour:
	case unit == 0:
		return 0, fmt.Errorf("%q could be hours and minutes, or minutes and seconds; give --time-unit h or --time-unit min", m[0])
	default:
		return (hours + rest) / 60, nil
	}
	return 24*days + hours + rest, nil
}

// ascend checks that the times rise down the column, as one curve's must, and starts them at the
// start of the run.
func (k *clock) ascend(c *collector) error {
	k.unwrapMidnight(c, k.hours)
	for i := 1; i < len(k.hours); i++ {
		if k.hours[i] <= k.hours[i-1] {
			return k.outOfOrder(i-1, i, "")
		}
	}
	if k.startsLate(k.hours[0], curve.Series{Time: k.hours}.Interval()) {
		origin := k.hours[0]
		for i := range k.hours {
			k.hours[i] = since(origin, k.hours[i])
		}
		k.noteOrigin(c)
	}
	return nil
}

// startsLate reports whether a run that starts at first was timed by the calendar or the wall clock.
func (k *clock) startsLate(first, interval float64) bool {
	return k.dated || k.colons && first > 2 && first < 24 && first > 3*interval
}

func (k *clock) noteOrigin(c *collector) {
	kind := curve.Warning
	if k.dated {
		kind = curve.Assumed
	}
	c.Notes.Add(curve.Note{Kind: kind, Code: code.Todo, Message: curve.Messagef("%s: the times were read as dates or times of day, so time 0 is the first reading.", k.sheet.Source())})
}

// since subtracts times, dropping the rounding that a large epoch leaves below a millisecond.
func since(origin, t float64) float64 { return math.Round((t-origin)*3.6e6) / 3.6e6 }

// unwrapMidnight adds a day to one curve's hours, in place, where a clock without days goes from
// 23:50 to 0:00 in a usual step. It does nothing if the times also run backwards elsewhere.
func (k *clock) unwrapMidnight(c *collector, hours []float64) {
	if !k.colons || len(hours) < 3 || slices.Max(hours) >= 24 {
		return
	}
	steps := curve.Differences(hours)
	longest, days := slices.Max(steps), 0.0
	if slices.Min(steps) >= 0 || slices.ContainsFunc(steps, func(step float64) bool { return step < 0 && step+24 > 1.5*longest }) {
		return
	}
	for i, step := range steps {
		if step < 0 {
			days++
		}
		hours[i+1] += 24 * days
	}
	c.Notes.Warnf(code.Todo, "%s: the times pass midnight and start again from 0:00, so a day was added each time.", k.sheet.Source())
}

// outOfOrder is the error for the time at index i, which fails to follow the one at before.
func (k *clock) outOfOrder(before, i int, whose string) error {
	now, then := k.sheet.Cell(k.rows[i], k.column), k.sheet.Cell(k.rows[before], k.column)
	if k.colons && !k.dated && k.hours[0] > 2 && k.hours[before] < 24 {
		return k.sheet.Errorf(code.Todo, k.rows[i], k.column, "time runs backwards or stands still%s, from %s to %s; if these are times of day, add a Date column, and otherwise correct the cell", whose, then, now)
	}
	if k.hours[i] == k.hours[before] {
		return k.sheet.Errorf(code.Todo, k.rows[i], k.column, "time %s appears twice%s; correct or remove one of the rows", now, whose)
	}
	return k.sheet.Errorf(code.Todo, k.rows[i], k.column, "time runs backwards%s, from %s to %s; correct the cell, sort the rows by time, or put each run in a file of its own", whose, then, now)
}

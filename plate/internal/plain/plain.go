// Package plain reads tables of curves that come from no particular instrument. A wide table has a curve in each
// column, or in each row, and a tidy table has a reading in each row.
package plain

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// These patterns match a header's key.
var (
	// valueKey marks the column of a tidy table that holds every channel's readings.
	valueKey = regexp.MustCompile(`^(values?|measurements?|readings?|signal)$`)
	// channelKey marks a column that holds one channel's readings.
	channelKey = regexp.MustCompile(`^(od|abs|absorbance|opticaldensity|a\d{3})(\d{3})?(nm)?$|` +
		`^(fluorescence|luminescence|rfu|rlu|cfu(per)?(ml)?)$`)
	// cultureKey marks a column whose value cannot change within one culture.
	cultureKey = regexp.MustCompile(`^(rep|repl|replicate|flask|tube|bottle|culture|strain|isolate|clone|colony|` +
		`condition|treatment|medium|media|group)(id|no|nr|number)?$`)
)

// Format returns the format of plain tables whose column of times has the given name, or any usual one if that is "".
func Format(timeColumn string) collect.Format {
	find := func(s *table.Sheet) collect.Reader {
		t := findTable(s, timeColumn)
		if t == nil {
			return nil
		}
		return t.read
	}
	return collect.Format{Find: find, Plain: true}
}

// Table is a header row with a column of times, and the rows below it.
type Table struct {
	collect.Clock
	Header    []string
	HeaderRow int
}

func (t *Table) read(c *collect.Collector) error {
	if t.HeaderRow > 0 {
		c.Notes.Skipf(code.RowsNotRead, "%s: %s above the header.", t.Sheet.Source(), text.Count(t.HeaderRow, "row"))
	}
	_, t.Units = scan.RankTimeHeader(t.Header[t.Column])
	if err := t.FindRows(c); err != nil {
		return err
	}
	t.Numbers = c.Numbers(t.Sheet, t.Rows[0])
	if err := t.readTimesAndDates(c); err != nil {
		return err
	}
	if len(c.Options.ID) > 0 || t.looksTidy() {
		c.Format = "tidy table"
		return t.readTidy(c)
	}
	c.Format = "wide table"
	return t.readWide(c)
}

// readTimesAndDates reads the column of times, together with any column of dates that completes them.
func (t *Table) readTimesAndDates(c *collect.Collector) error {
	dateColumn := scan.FindColumn(t.Header, "date")
	isElapsed := strings.Contains(text.Key(t.Header[t.Column]), "elapsed")
	if dateColumn < 0 || dateColumn == t.Column || isElapsed {
		return t.ReadTimes(c)
	}
	if t.Units.Colon == 0 && c.Options.TimeUnit == 0 {
		t.Units.Colon = time.Hour // Beside a date, 9:30 is a time of day.
	}
	if err := t.ReadTimes(c); err != nil {
		return err
	}
	return t.AddDates(c, dateColumn)
}

// holdsNumbers reports whether a column has a number in any row.
func (t *Table) holdsNumbers(column int) bool {
	return slices.ContainsFunc(t.Rows, func(row int) bool { return table.Numeric(t.Sheet.Cell(row, column)) })
}

// holdsText reports whether a column has words and no numbers.
func (t *Table) holdsText(column int) bool {
	return !t.holdsNumbers(column) && slices.ContainsFunc(t.Rows, func(row int) bool {
		_, err := scan.ParseReading(t.Sheet.Cell(row, column), t.Numbers)
		return err != nil
	})
}

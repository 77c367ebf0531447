package plate

import (
	"slices"
	"strconv"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// readWide reads a table with one curve to a column.
func (t *plainTable) readWide(c *collector) error {
	var columns []int
	var skipped []string
	for column, name := range t.header {
		switch {
		case column == t.column:
		case name == "" && (!t.holdsNumbers(column) || t.countsRows(column)):
		case name == "":
			return t.sheet.Errorf(code.Todo, t.headerRow, column, "this column of numbers has no name; give it one, or remove it")
		case c.options.TimeColumn == "" && t.contradictsClock(column):
			return t.sheet.Errorf(code.Todo, t.headerRow, column, "this second column of times disagrees with the first; choose one with --time-column, or if each curve has its own, use a tidy table (id, time_h, value)")
		case namesTime(name) || isAside(name) || t.holdsText(column):
			skipped = append(skipped, name)
		default:
			columns = append(columns, column)
		}
	}
	if len(columns) == 0 {
		return t.sheet.Errorf(code.Todo, t.headerRow, t.column, "no column of readings stands beside the times (not readings: %s); check the file's separator and numbers", text.List(skipped))
	}
	if len(skipped) > 0 {
		c.Notes.Warnf(code.Todo, "%s: columns that were not read as curves: %s.", t.sheet.Source(), text.List(skipped))
	}
	return t.readColumns(c, t.headerRow, columns, "", unnamedChannel)
}

// countsRows reports whether a column is the row numbers that R and pandas write.
func (t *plainTable) countsRows(column int) bool {
	return !slices.ContainsFunc(t.rows, func(row int) bool {
		_, err := strconv.Atoi(t.sheet.Cell(row, column))
		return err != nil || column > 0
	})
}

// contradictsClock reports whether a column holds times that are not the clock's own, in any unit
// and from any origin.
func (t *plainTable) contradictsClock(column int) bool {
	if t.header[column] == t.header[t.column] {
		return slices.ContainsFunc(t.rows, func(row int) bool { return t.sheet.Cell(row, column) != t.sheet.Cell(row, t.column) })
	}
	rank, unit := timeRank(t.header[column])
	if rank <= maybeTime || unit.number == 0 {
		return false
	}
	var offsets []float64
	for i, row := range t.rows {
		if v, err := t.numbers.Parse(t.sheet.Cell(row, column)); err == nil {
			offsets = append(offsets, v*unit.number.Hours()-t.hours[i])
		}
	}
	rounding := 0.1
	if unit.number > time.Hour { // the number of the day
		rounding = unit.number.Hours()
	}
	return len(offsets) > 0 && slices.Max(offsets)-slices.Min(offsets) > rounding
}

// readColumns adds each of the columns as a curve on the clock, named by its cell in the header row.
func (k *clock) readColumns(c *collector, headerRow int, columns []int, plate, channel string) error {
	names := slice.Map(columns, func(column int) string { return k.sheet.Cell(headerRow, column) })
	samples := slice.Map(names, func(name string) curve.Sample { return curve.Sample{Name: name, Plate: plate} })
	for i, well := range wellsOf(names) {
		samples[i].Well = well
	}
	return k.readSamples(c, headerRow, columns, samples, channel)
}

// readSamples adds each of the columns, which rise, as a sample's curve on the clock.
func (k *clock) readSamples(c *collector, headerRow int, columns []int, samples []curve.Sample, channel string) error {
	if err := k.ascend(c); err != nil {
		return err
	}
	series := make([]curve.Series, len(columns))
	for i := range series {
		// A curve shares the clock's times until its first gap.
		series[i] = curve.Series{Time: k.hours[:0:0], Value: make([]float64, 0, min(len(k.rows), 1024))}
	}
	for r, row := range k.rows {
		width := k.sheet.Width(row)
		for i, column := range columns {
			if column >= width {
				break
			}
			read, err := parseReading(k.sheet.Cell(row, column), k.numbers)
			if err != nil {
				return k.sheet.Errorf(code.Todo, row, column, "in curve %q, %w", samples[i].Name, err)
			}
			if s := &series[i]; read.state == measured && s.Len() == r {
				s.Time, s.Value = k.hours[:r+1:r+1], append(s.Value, read.value)
			} else {
				read.appendTo(s, k.hours[r])
			}
		}
	}
	for i, column := range columns {
		if err := c.add(samples[i], channel, series[i]); err != nil {
			return k.sheet.Errorf(code.Todo, headerRow, column, "%w", err)
		}
	}
	return nil
}

package plate

import (
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

// readWide reads a table with one curve to a column.
func (t *plainTable) readWide(c *collector) error {
	var columns []int
	var skipped []string
	for column, name := range t.header {
		rank, _ := timeRank(name)
		switch {
		case column == t.column:
		case name == "" && (!t.holdsNumbers(column) || t.countsRows(column)):
		case name == "":
			return t.sheet.Errorf(t.headerRow, column, "this column of numbers has no name; give it one, or remove it")
		case name == t.header[t.column] && !t.repeatsTimes(column):
			return t.sheet.Errorf(t.headerRow, column, "this is a second column of times; put each clock in a file of its own, or use a tidy table (id, time_h, value)")
		case rank >= unitAsTime || text.Key(name) == "date" || isAside(name) || t.holdsText(column):
			skipped = append(skipped, name)
		default:
			columns = append(columns, column)
		}
	}
	if len(columns) == 0 {
		return t.sheet.Errorf(t.headerRow, t.column, "no column of readings stands beside the times (not readings: %s); check the file's separator and numbers", text.List(skipped))
	}
	if len(skipped) > 0 {
		c.Notes.Addf(curve.Warning, "%s: columns that were not read as curves: %s.", t.sheet.Source(), text.List(skipped))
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

func (t *plainTable) repeatsTimes(column int) bool {
	return !slices.ContainsFunc(t.rows, func(row int) bool { return t.sheet.Cell(row, column) != t.sheet.Cell(row, t.column) })
}

// readColumns adds each of the columns as a curve on the clock, named by its cell in the header row.
func (k *clock) readColumns(c *collector, headerRow int, columns []int, plate, channel string) error {
	if err := k.ascend(c); err != nil {
		return err
	}
	names := stats.Map(columns, func(column int) string { return k.sheet.Cell(headerRow, column) })
	wells := wellsOf(names)
	series := make([]curve.Series, len(columns))
	for i := range series {
		// A curve shares the clock's times until its first gap.
		series[i] = curve.Series{Time: k.hours[:0:0], Value: make([]float64, 0, min(len(k.rows), 1024))}
	}
	for r, row := range k.rows {
		for i, column := range columns {
			if column >= k.sheet.Width(row) {
				break
			}
			read, err := parseReading(k.sheet.Cell(row, column), k.numbers)
			if err != nil {
				return k.sheet.Errorf(row, column, "in curve %q, %w", names[i], err)
			}
			if s := &series[i]; read.state == measured && s.Len() == r {
				s.Time, s.Value = k.hours[:r+1:r+1], append(s.Value, read.value)
			} else {
				read.appendTo(s, k.hours[r])
			}
		}
	}
	for i, column := range columns {
		sample := curve.Sample{Name: names[i], Plate: plate}
		if wells != nil {
			sample.Well = wells[i]
		}
		if err := c.add(sample, channel, series[i]); err != nil {
			return k.sheet.Errorf(headerRow, column, "%w", err)
		}
	}
	return nil
}

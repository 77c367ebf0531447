package analysis

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// resultDigits is more significant digits than any measurement has.
const resultDigits = 7

// sourceDigits keeps every digit that an input had, without the noise of binary fractions.
const sourceDigits = 15

// csvWriter writes a table: first its header, and then each row, a few cells at a time.
type csvWriter struct {
	destination io.Writer
	rows        *table.Writer
	cells       []string
}

// csvFile returns a table that fill writes when it is asked for.
func csvFile(name string, fill func(*csvWriter)) File {
	write := func(w io.Writer) error {
		out := &csvWriter{destination: w}
		fill(out)
		return out.rows.Close()
	}
	return File{Name: name, Write: write}
}

// header adds the names of some columns. The header ends, as any row does, with endRow.
func (w *csvWriter) header(names ...string) { w.text(names...) }

// estimateHeader adds the names of the three columns that estimates writes for each value.
func (w *csvWriter) estimateHeader(names ...string) {
	for _, name := range names {
		w.header(name, name+"_low", name+"_high")
	}
}

// layoutHeader adds the layout's columns, renamed where the table has such a column of its own.
func (w *csvWriter) layoutHeader(columns []string) {
	for _, name := range columns {
		for slices.ContainsFunc(w.cells, func(taken string) bool { return strings.EqualFold(taken, name) }) {
			name = "layout_" + name
		}
		w.header(name)
	}
}

func (w *csvWriter) text(cells ...string) { w.cells = append(w.cells, cells...) }

// list adds one cell that holds several names. Each is guarded, since in some countries a spreadsheet splits at the
// semicolons.
func (w *csvWriter) list(names []string) { w.text(strings.Join(slice.Map(names, table.Guarded), ";")) }

// numbers adds a cell for each value. One that is not finite is empty.
func (w *csvWriter) numbers(values ...float64) { w.numbersTo(resultDigits, values...) }

// numbersTo is numbers with the given count of significant digits.
func (w *csvWriter) numbersTo(digits int, values ...float64) {
	for _, value := range values {
		w.text(table.Format(value, digits))
	}
}

func (w *csvWriter) counts(values ...int) {
	for _, value := range values {
		w.text(strconv.Itoa(value))
	}
}

func (w *csvWriter) boolean(value bool) { w.text(strconv.FormatBool(value)) }

// estimates adds each value, and the two ends of its interval.
func (w *csvWriter) estimates(estimates ...learn.Estimate) {
	for _, e := range estimates {
		w.numbers(e.Value, e.Low, e.High)
	}
}

// empty adds the given number of empty cells.
func (w *csvWriter) empty(count int) { w.text(make([]string, count)...) }

// layout adds a sample's values of the layout's columns.
func (w *csvWriter) layout(sample curve.Sample, columns []string) {
	for _, column := range columns {
		w.text(sample.Meta[column])
	}
}

func (w *csvWriter) endRow() {
	if w.rows == nil {
		w.rows = table.NewWriter(w.destination, w.cells...)
	} else {
		w.rows.Row(w.cells...)
	}
	w.cells = w.cells[:0]
}

// failed reports whether writing has failed or been stopped, so that a large table need not format its other rows.
func (w *csvWriter) failed() bool { return w.rows.Err() != nil }

// words returns the name of each flag or other value.
func words[T fmt.Stringer](values []T) []string { return slice.Map(values, T.String) }

// formatAll returns the cell of each value, for values that many rows repeat.
func formatAll(digits int, values []float64) []string {
	return slice.Map(values, func(value float64) string { return table.Format(value, digits) })
}

// ranges adds each value, which is empty if its range is too wide, and the two ends of that range.
func (w *csvWriter) ranges(ranges ...growth.Range) {
	for _, r := range ranges {
		w.numbers(r.Settled(), r.Low, r.High)
	}
}

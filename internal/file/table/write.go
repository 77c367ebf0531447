package table

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"
)

// formulaGuard makes a spreadsheet take the rest of a cell as text.
const formulaGuard = "'"

// Writer writes CSV in which text stays text: a cell that a spreadsheet would run as a formula gets
// a leading apostrophe, which Read removes.
type Writer struct {
	csv *csv.Writer
}

// NewWriter returns a Writer that has written the header.
func NewWriter(w io.Writer, header ...string) *Writer {
	writer := &Writer{csv: csv.NewWriter(w)}
	writer.Row(header...)
	return writer
}

// Row writes a row, overwriting the cells that it guards. Close reports any error.
func (w *Writer) Row(cells ...string) {
	for i, cell := range cells {
		cells[i] = Guarded(cell)
	}
	_ = w.csv.Write(cells) // the buffer keeps the error
}

// Err returns the first error so far, for those who would otherwise format many rows in vain.
func (w *Writer) Err() error { return w.csv.Error() }

// Close flushes the rows, and returns the first error in writing them.
func (w *Writer) Close() error {
	w.csv.Flush()
	return w.csv.Error()
}

// Guarded returns text with an apostrophe before it, if a spreadsheet might otherwise run it.
func Guarded(cell string) string {
	if looksLikeFormula(cell) {
		return formulaGuard + cell
	}
	return cell
}

// looksLikeFormula reports whether a spreadsheet might run a cell. A signed number or a lone sign is safe.
func looksLikeFormula(cell string) bool {
	if len(cell) < 2 || !strings.ContainsRune("=+-@\t\r", rune(cell[0])) {
		return false
	}
	_, isNumber := plainNumber(cell)
	return !isNumber
}

// Format returns v to the given significant digits, and an empty cell when it is not finite.
func Format(v float64, digits int) string {
	// Numbers from 1 up to this have no exponent. A spreadsheet would not keep all the digits of larger ones.
	const largestInFull = 1e15

	if math.IsNaN(v) || math.IsInf(v, 0) {
		return ""
	}
	if v == 0 {
		return "0" // never -0
	}
	shortest := strconv.FormatFloat(v, 'g', digits, 64)
	size := math.Abs(v)
	if size >= 1 && size < largestInFull && strings.Contains(shortest, "e") {
		rounded, _ := strconv.ParseFloat(shortest, 64) // it was formatted just above
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return shortest
}

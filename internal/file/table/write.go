package table

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"
)

// Writer writes CSV in which text stays text: a cell that a spreadsheet would run as a formula gets
// a leading apostrophe, which Read removes.
type Writer struct{ csv *csv.Writer }

// NewWriter returns a Writer that has written the header.
func NewWriter(w io.Writer, header ...string) *Writer {
	t := &Writer{csv.NewWriter(w)}
	t.Row(header...)
	return t
}

// Row writes a row, overwriting the cells that it guards. Close reports any error.
func (w *Writer) Row(cells ...string) {
	for i, cell := range cells {
		if looksLikeFormula(cell) {
			cells[i] = "'" + cell
		}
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

func looksLikeFormula(cell string) bool {
	if cell == "" || !strings.ContainsRune("=+-@\t\r", rune(cell[0])) {
		return false
	}
	_, number := plainNumber(cell)
	return !number && len(cell) > 1
}

// Format returns v to the given significant digits, and an empty cell when it is not finite.
func Format(v float64, digits int) string {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return ""
	}
	if v == 0 {
		return "0" // never -0
	}
	s := strconv.FormatFloat(v, 'g', digits, 64)
	if size := math.Abs(v); size >= 1 && size < 1e15 && strings.Contains(s, "e") {
		v, _ = strconv.ParseFloat(s, 64)
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return s
}

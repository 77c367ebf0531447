package report

import (
	"cmp"

	"github.com/auxo-bio/auxo/internal/file/table"
)

// The numbers for the page's scripts are written to JSON in few digits, and as null where they are missing.
const (
	// resultDigits is as many as the CSV files have.
	resultDigits = 7
	// drawnDigits is finer than a reader measures, and keeps the page small.
	drawnDigits = 5
)

// numbers are results, or times.
type numbers []float64

func (all numbers) MarshalJSON() ([]byte, error) { return listOf(all, resultDigits), nil }

// drawnNumbers are the values of a line.
type drawnNumbers []float64

func (all drawnNumbers) MarshalJSON() ([]byte, error) { return listOf(all, drawnDigits), nil }

// listOf writes a list in one go, which is far quicker for a million readings.
func listOf(values []float64, digits int) []byte {
	out := []byte{'['}
	for i, value := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, cmp.Or(table.Format(value, digits), "null")...)
	}
	return append(out, ']')
}

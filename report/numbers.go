package report

import (
	"cmp"

	"github.com/auxo-bio/auxo/internal/file/table"
)

// number is a value for the page's scripts. It is written to JSON in few digits, and as null when it is missing.
type number float64

// drawnDigits is finer than any reader measures, and keeps the page small.
const drawnDigits = 6

func (n number) String() string { return cmp.Or(table.Format(float64(n), drawnDigits), "null") }

func (n number) MarshalJSON() ([]byte, error) { return []byte(n.String()), nil }

// numbers is a list of them. It is written in one go, which is far quicker for a million readings.
type numbers []float64

func (all numbers) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, value := range all {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, number(value).String()...)
	}
	return append(out, ']'), nil
}

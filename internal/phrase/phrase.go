// Package phrase words numbers and their intervals, so that a summary and a report give them alike.
package phrase

import (
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/learn"
)

// digits is as many significant digits as a reader takes in.
const digits = 3

// Number returns a value to three significant digits, or nothing if it is not finite.
func Number(value float64) string { return table.Format(value, digits) }

// CloseFit returns the R² of a fit to four significant digits, since a good one differs from 1 only in the last two.
func CloseFit(r2 float64) string { return table.Format(r2, digits+1) }

// Percent returns a share as a percentage to three significant digits, or nothing if it is not finite.
func Percent(share float64) string {
	number := Number(100 * share)
	if number == "" {
		return ""
	}
	return number + "%"
}

// Score returns a score such as R² or an accuracy to three decimals, with its interval if it has one.
func Score(e learn.Estimate) string {
	switch {
	case math.IsNaN(e.Value) || math.IsInf(e.Value, 0):
		return ""
	case e.Low < e.High:
		return fmt.Sprintf("%.3f (%.3f to %.3f)", e.Value, e.Low, e.High)
	default:
		return fmt.Sprintf("%.3f", e.Value)
	}
}

// Quantity returns a value of any size to three significant digits, with whichever ends of its interval are known.
func Quantity(e learn.Estimate) string {
	value := Number(e.Value)
	low, high := Number(e.Low), Number(e.High)
	switch {
	case value == "" && low != "" && high != "":
		return fmt.Sprintf("between %s and %s", low, high)
	case value == "" || low == "" && high == "":
		return value
	case low == "":
		return fmt.Sprintf("%s (up to %s)", value, high)
	case high == "":
		return fmt.Sprintf("%s (from %s)", value, low)
	default:
		return fmt.Sprintf("%s (%s to %s)", value, low, high)
	}
}

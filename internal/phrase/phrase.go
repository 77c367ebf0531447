// Package phrase words numbers and their intervals, so that a summary and a report give them alike.
package phrase

import (
	"fmt"
	"math"
	"strconv"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/learn"
)

// digits is as many significant digits as a reader takes in.
const digits = 3

// Number returns a value to three significant digits, or nothing if it is not finite.
func Number(value float64) string { return table.Format(value, digits) }

// Share returns a score whose best is 1, such as R² or an accuracy, or nothing if it is not finite. It has three
// decimals, or as many more as tell it from 1.
func Share(value float64) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return ""
	}
	return shareTo(value, decimalsOf(value))
}

// mostDecimals is the precision of the models' own numbers.
const mostDecimals = 7

// decimalsOf returns how many decimals a score needs, so that it does not look perfect unless it is.
func decimalsOf(share float64) int {
	decimals := digits
	for share < 1 && decimals < mostDecimals && 1-share < math.Pow10(-decimals) {
		decimals++
	}
	return decimals
}

// shareTo rounds a score, but never up to 1.
func shareTo(share float64, decimals int) string {
	if share < 1 {
		share = min(share, 1-math.Pow10(-decimals))
	}
	return strconv.FormatFloat(share, 'f', decimals, 64)
}

// Percent returns a share as a percentage to three significant digits, or nothing if it is not finite.
// Only the whole is 100%.
func Percent(share float64) string {
	const almostAll = 0.999
	if share < 1 {
		share = min(share, almostAll)
	}
	number := Number(100 * share)
	if number == "" {
		return ""
	}
	return number + "%"
}

// Score is Share with the interval, if there is one.
func Score(e learn.Estimate) string { return score(e, "") }

// ScoreInSentence is Score for a place where nothing else says what the interval is.
func ScoreInSentence(e learn.Estimate) string { return score(e, "95% CI ") }

func score(e learn.Estimate, intervalName string) string {
	value := Share(e.Value)
	if hasInterval := e.Low < e.High; value == "" || !hasInterval {
		return value
	}
	decimals := decimalsOf(e.Value)
	high := shareTo(e.High, max(decimals, decimalsOf(e.High)))
	return fmt.Sprintf("%s (%s%s to %s)", value, intervalName, shareTo(e.Low, decimals), high)
}

// P returns a P value as papers give it, such as "P = 0.002" or "P < 0.0001", or nothing if it is not known.
func P(p float64) string {
	const (
		// No test's assumptions hold well enough for the digits of a smaller one to mean anything.
		least   = 0.0001
		pDigits = 2
	)
	switch {
	case math.IsNaN(p):
		return ""
	case p < least:
		return "P < 0.0001"
	default:
		return "P = " + table.Format(p, pDigits)
	}
}

// WithUnit returns a number and its unit, if it has one. No number gives nothing.
func WithUnit(number, unit string) string {
	if number == "" || unit == "" {
		return number
	}
	return number + " " + unit
}

// Quantity returns a value of any size to three significant digits, with whichever ends of its interval are known.
func Quantity(e learn.Estimate) string {
	value, interval := Number(e.Value), Interval(e)
	low, high := Number(e.Low), Number(e.High)
	switch {
	case value == "" && low != "" && high != "":
		return fmt.Sprintf("between %s and %s", low, high)
	case value == "" || interval == "":
		return value
	default:
		return value + " (" + interval + ")"
	}
}

// Interval returns whichever ends of an estimate's interval are known, or nothing if neither is.
func Interval(e learn.Estimate) string {
	low, high := Number(e.Low), Number(e.High)
	switch {
	case low == "" && high == "":
		return ""
	case low == "":
		return "up to " + high
	case high == "":
		return "from " + low
	default:
		return low + " to " + high
	}
}

// Unit returns a table's unit as a sentence has it.
func Unit(unit string) string {
	switch unit {
	case "1/h":
		return "per hour"
	case "share of capacity":
		return "of the capacity"
	default:
		return unit
	}
}

// Limited is Quantity for an estimate that may have one limit and no value.
func Limited(e learn.Estimate) string {
	low, high := Number(e.Low), Number(e.High)
	switch quantity := Quantity(e); {
	case quantity != "" || low+high == "":
		return quantity
	case low != "":
		return "above " + low
	default:
		return "below " + high
	}
}

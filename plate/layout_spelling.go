package plate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// A way of capitalising a value is a slip if it is used at most maxSlips times, and the usual way is at least
// usualPerSlip times as common. Two common ways, such as the genotypes AA and Aa, may differ on purpose.
const (
	maxSlips     = 2
	usualPerSlip = 2
)

// respell returns the values of the named column with one spelling for each.
func (l *Layout) respell(values []string, column string, numbers table.Numbers, notes *curve.Notes) []string {
	counts := map[string]int{}
	for _, value := range values {
		if value != "" {
			counts[value]++
		}
	}
	levels := curve.Levels(values)
	usualOf := usualSpellings(levels, counts)
	respelled := respellNumbers(levels, numbers)
	var merged, apart []string
	for _, level := range levels {
		usual := usualOf[strings.ToLower(level)]
		isSlip := counts[level] <= maxSlips && usualPerSlip*counts[level] <= counts[usual]
		switch {
		case level == usual:
		case isSlip || scan.NamesBlank(level):
			respelled[level] = usual
			merged = append(merged, fmt.Sprintf("%q as %q", level, usual))
		default:
			apart = append(apart, fmt.Sprintf("%q and %q", level, usual))
		}
	}
	if len(merged) > 0 {
		notes.Warnf(code.SpellingsMerged, "%s, column %q: read %s.", l.sheet.Source(), column, text.List(merged))
	}
	if len(apart) > 0 {
		notes.Warnf(code.SpellingsKeptApart,
			"%s, column %q: values that differ only in letter case were kept apart: %s.",
			l.sheet.Source(), column, text.List(apart))
	}
	return slice.Map(values, func(value string) string { return cmp.Or(respelled[value], value) })
}

// usualSpellings returns the most common way to capitalise each level, by its lower case. The first wins a tie.
func usualSpellings(levels []string, counts map[string]int) map[string]string {
	usual := map[string]string{}
	for _, level := range levels {
		lower := strings.ToLower(level)
		if counts[level] > counts[usual[lower]] {
			usual[lower] = level
		}
	}
	return usual
}

// respellNumbers returns the plain spelling of each level such as 0,5 or 1,250.5. Where that would make two levels
// one, as with 1,1 and 1,10, they are names, and the map is empty.
func respellNumbers(levels []string, numbers table.Numbers) map[string]string {
	const allDigits = 15
	respelled := map[string]string{}
	for _, level := range levels {
		if number, err := numbers.Parse(level); err == nil && strings.ContainsAny(level, ", ") {
			respelled[level] = table.Format(number, allDigits)
		}
	}
	if scan.FirstRepeated(slices.Collect(maps.Values(respelled))) != "" {
		clear(respelled)
	}
	return respelled
}

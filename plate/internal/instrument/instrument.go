// Package instrument reads the exports of plate readers. Each instrument has one file, whose init calls register.
//
// The other files hold what the instruments share. wellTables finds tables of wells and times, either way round;
// findStack reads a grid for each read; and a ledger takes readings one at a time. The shortest reader is logphase.go.
package instrument

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// preambleRows is how far down an export's first readings may be. A protocol and its layouts can come before them.
const preambleRows = 10 * scan.HeaderSearchRows

// formats is filled as the package starts, in the order of its files' names.
var formats []collect.Format

// register adds an instrument's format.
func register(f collect.Format) {
	formats = append(formats, f)
}

// Formats returns the formats of all the instruments, in the order in which to try them.
func Formats() []collect.Format {
	return slices.Clone(formats)
}

// unusedName returns a name, with a number after it if it is taken.
func unusedName(name string, taken []string) string {
	numbered := name
	for n := 2; slices.Contains(taken, numbered); n++ {
		numbered = fmt.Sprintf("%s [%d]", name, n)
	}
	return numbered
}

// sampleAt returns the sample in a well of a plate.
func sampleAt(plate string, well curve.Well) curve.Sample {
	return curve.Sample{Name: well.String(), Well: well, Plate: plate}
}

// indicesWhere returns the numbers from one up to, but not including, another that pass a test.
func indicesWhere(from, to int, pass func(int) bool) []int {
	var passed []int
	for i := from; i < to; i++ {
		if pass(i) {
			passed = append(passed, i)
		}
	}
	return passed
}

// span is the indices from one up to, but not including, another.
type span struct {
	from int
	to   int
}

// splitBefore cuts the indices below n into spans. It asks of each index but 0 whether a span starts there.
func splitBefore(n int, startsSpan func(int) bool) []span {
	var spans []span
	from := 0
	for i := 1; i <= n; i++ {
		if i == n || startsSpan(i) {
			spans = append(spans, span{from: from, to: i})
			from = i
		}
	}
	return spans
}

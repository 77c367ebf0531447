package assay

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

// DefaultFDR is the usual false discovery rate.
const DefaultFDR = 0.05

// ScreenOptions are those of Screen.
type ScreenOptions struct {
	// Control marks the wells that each condition is compared with.
	Control  []curve.Condition
	Response Response
	// Values is the measure of a Response that is a reporter's. Any other needs none.
	Values Measure
	// FDR is the share of the hits that may be false. Zero means DefaultFDR.
	FDR float64
}

// Call is what a screen says of a condition.
type Call int

// The calls.
const (
	// Untested is for a condition that lacks a value, or anything to judge its error by.
	Untested Call = iota
	Lower
	Same
	Higher
)

// ErrorSource is what a single well's error was judged by.
type ErrorSource int

// The sources.
const (
	// OwnReplicates need nothing else.
	OwnReplicates ErrorSource = iota
	// OtherReplicates are the wells of the controls, and of any other condition that has several at a like level.
	OtherReplicates
	// Bulk is the conditions that lie close together and near the control, which are taken not to differ from it.
	Bulk
)

// Screen is many conditions, each called against its control.
type Screen struct {
	Response Response
	// Measure has its value for each well.
	Measure Measure
	// FDR is the false discovery rate of the calls.
	FDR float64
	// Entries has the hits first, and each part in order of the size of its differences.
	Entries []ScreenEntry
	// WithoutControl has the conditions that no control is like.
	WithoutControl []Condition
}

// ScreenEntry is one condition of a screen.
type ScreenEntry struct {
	Comparison
	Call   Call
	Source ErrorSource
}

// IsHit reports whether the condition differs from its control.
func (e ScreenEntry) IsHit() bool { return e.Call == Higher || e.Call == Lower }

// Screen calls each condition against its controls. Unlike Compare, it tests conditions of a single well too.
func (d *Design) Screen(o ScreenOptions) (*Screen, error) {
	s := &Screen{Response: o.Response, FDR: cmp.Or(o.FDR, DefaultFDR)}
	if isShare := s.FDR > 0 && s.FDR < 1; !isShare {
		return nil, curve.Errorf(code.BadOption, "%v must lie between 0 and 1, and is %g", option.FDR, s.FDR)
	}
	var err error
	if s.Measure, err = d.responseMeasure(o.Response, o.Values); err != nil {
		return nil, err
	}
	comparisons, alone, err := d.compareWith(s.Measure, o.Control, d.controlsBeside)
	if err != nil {
		return nil, err
	}
	s.WithoutControl = alone
	sources := d.testSingleWells(s.Measure, comparisons)
	adjustPValues(comparisons)
	for k, c := range comparisons {
		s.Entries = append(s.Entries, ScreenEntry{Comparison: c, Call: d.callOf(c, s.FDR), Source: sources[k]})
	}
	slices.SortStableFunc(s.Entries, ScreenEntry.compare)
	return s, nil
}

// controlsBeside narrows the controls of a condition that is in one repeat to those of that repeat, if it has any.
// A library is spread over many plates, and what those do to the control says nothing of one plate's mutants.
func (d *Design) controlsBeside(c Condition, controls []int) []int {
	isBeside := func(well int) bool { return d.repeat.Of[well] == d.repeat.Of[c.Wells[0]] }
	beside := slice.Keep(controls, isBeside)
	if len(beside) == 0 || slice.Count(c.Wells, isBeside) < len(c.Wells) {
		return controls
	}
	return beside
}

func (d *Design) callOf(c Comparison, fdr float64) Call {
	// Wells without growth differ only by drift and plastic, however well that repeats.
	anyGrew := slices.ContainsFunc(slices.Concat(c.Wells, c.Controls), d.showsGrowth) ||
		slices.ContainsFunc(c.Wells, d.lacksMedium)
	switch {
	case !c.IsTested():
		return Untested
	case c.FDR > fdr || !anyGrew:
		return Same
	case c.IsHigher():
		return Higher
	default:
		return Lower
	}
}

// compare puts hits before the rest, and large differences before small ones.
func (e ScreenEntry) compare(other ScreenEntry) int {
	if e.IsHit() != other.IsHit() {
		if e.IsHit() {
			return -1
		}
		return 1
	}
	return cmp.Compare(math.Abs(other.Difference.Value), math.Abs(e.Difference.Value))
}

package plate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

// order puts each curve's rows in order of time. A table in no order is sorted. In one that is in
// order but for a few steps, those are typing errors or a clock that restarted.
func (t *tidyTable) order(c *collector) error {
	steps, backwards := 0, 0
	var firstBack error
	for _, tc := range t.curves {
		t.passMidnight(c, tc)
		whose := ` in curve "` + tc.name + `"`
		for j := 1; j < len(tc.at); j++ {
			if steps++; t.hours[tc.at[j]] < t.hours[tc.at[j-1]] {
				if backwards++; firstBack == nil {
					firstBack = t.outOfOrder(tc.at[j-1], tc.at[j], whose)
				}
			}
		}
		slices.SortStableFunc(tc.at, func(a, b int) int { return cmp.Compare(t.hours[a], t.hours[b]) })
		for j := 1; j < len(tc.at); j++ {
			if t.hours[tc.at[j]] == t.hours[tc.at[j-1]] {
				return t.sheet.Errorf(code.Todo, t.rows[tc.at[j]], t.column, "curve %q has a second reading at time %s; if these are different curves, name the columns that tell them apart with --id COL,...",
					tc.name, t.cell(tc.at[j], t.column))
			}
		}
	}
	if backwards > 0 && (backwards < 2 || 4*backwards < steps) {
		return firstBack
	}
	if backwards > 0 {
		c.Notes.Warnf(code.Todo, "%s: the rows are not in order of time (as in curve %q), and were sorted.", t.sheet.Source(), t.curves[0].name)
	}
	t.startAtZero(c)
	return nil
}

func (t *tidyTable) timesAt(rows []int) []float64 {
	return slice.Map(rows, func(i int) float64 { return t.hours[i] })
}

// passMidnight unwraps times of day. A clock that starts near 0:00 and returns there is more likely
// a second curve of the same name.
func (t *tidyTable) passMidnight(c *collector, tc *tidyCurve) {
	if hours := t.timesAt(tc.at); hours[0] >= 1 {
		t.unwrapMidnight(c, hours)
		for j, i := range tc.at {
			t.hours[i] = hours[j]
		}
	}
}

// startAtZero counts dates and times of day from the first reading of each run: of the samples of
// one plate whose readings overlap in time, directly or through others.
func (t *tidyTable) startAtZero(c *collector) {
	if !t.startsLate(slices.Min(t.hours), curve.Series{Time: t.timesAt(t.curves[0].at)}.Interval()) {
		return
	}
	type span struct {
		plate      string
		start, end float64
		rows       []int
	}
	samples := map[sampleKey]span{}
	for _, tc := range t.curves {
		key, own := sampleKey{tc.plate, tc.name}, span{tc.plate, t.hours[tc.at[0]], t.hours[tc.at[len(tc.at)-1]], tc.at}
		if other, seen := samples[key]; seen {
			own = span{tc.plate, min(own.start, other.start), max(own.end, other.end), slices.Concat(other.rows, own.rows)}
		}
		samples[key] = own
	}
	var run span
	for i, s := range slices.SortedFunc(maps.Values(samples), func(a, b span) int { return cmp.Or(cmp.Compare(a.plate, b.plate), cmp.Compare(a.start, b.start)) }) {
		if i > 0 && s.plate == run.plate && s.start > run.end {
			c.Notes.Warnf(code.Todo, "%s: some curves begin after the others have ended. They were taken for separate runs, each timed from its own first reading.", t.sheet.Source())
		}
		if i == 0 || s.plate != run.plate || s.start > run.end {
			run = s
		}
		run.end = max(run.end, s.end)
		for _, row := range s.rows {
			t.hours[row] = since(run.start, t.hours[row])
		}
	}
	t.noteOrigin(c)
}

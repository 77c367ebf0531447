package assay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Bound says how an MIC relates to its dose.
type Bound int

// The bounds. AtMost is for no growth at the lowest dose, and Above for growth at the highest.
const (
	AtMost Bound = iota - 1
	Exactly
	Above
)

// MIC is the lowest dose from which on nothing grew. The zero MIC is unknown.
type MIC struct {
	Dose  float64
	Bound Bound
}

// String returns such as 16, >128 or <=0.5, or nothing if it is unknown.
func (m MIC) String() string {
	if m.Dose == 0 {
		return ""
	}
	return [...]string{"<=", "", ">"}[m.Bound+1] + table.Format(m.Dose, 12)
}

func (m MIC) compare(other MIC) int {
	return cmp.Or(cmp.Compare(m.Dose, other.Dose), cmp.Compare(m.Bound, other.Bound))
}

// Replicate is one dilution series, without its controls.
type Replicate struct {
	Name  string
	Wells []int
	MIC   MIC
	// Skipped lists the wells that did not grow below one that did.
	Skipped []int

	// unsettled is set if it lacks a dose that could change its MIC.
	unsettled bool
}

// judge sets which wells grew, by the controls of their own repeat if it has any, and drops the controls that failed
// beside others. It reports whether any are left that grew.
func (s *Series) judge(d *Design, doses []float64, threshold float64) (controlled bool) {
	rises := func(wells []int) []float64 {
		return slice.Keep(slice.Map(wells, func(i int) float64 { return d.Traits[i].Rise }), func(rise float64) bool { return rise >= 0 })
	}
	grew := func(i int, reference float64) bool {
		t := d.Traits[i] // slow growth looks like drift, and one that ends past the detector's range has no final density
		return math.IsNaN(t.Final) || t.Flags&(growth.NoGrowth|growth.Drift) != growth.NoGrowth && t.Final >= threshold*reference
	}
	best := func(wells []int) float64 { return slices.Max(append(rises(wells), 0)) }
	controls := slice.Keep(s.Wells, func(i int) bool { return doses[i] == 0 })
	var sound []int
	references := map[int]float64{}
	for _, own := range split(controls, d.repeat) {
		highest := best(own)
		if own = slice.Keep(own, func(i int) bool { return grew(i, highest) }); len(own) > 0 {
			sound, references[d.repeat.Of[own[0]]] = append(sound, own...), stats.Median(rises(own))
		}
	}
	usual := stats.Median(rises(sound))
	if math.IsNaN(usual) {
		usual = best(s.Wells)
	}
	if s.flagIf(len(sound) > 0 && len(sound) < len(controls), ControlLeftOut) {
		s.Wells = slice.Keep(s.Wells, func(i int) bool { return doses[i] > 0 || slices.Contains(sound, i) })
	}
	s.Grew = slice.Map(s.Wells, func(i int) bool {
		if own := references[d.repeat.Of[i]]; own > 0 {
			return grew(i, own)
		}
		return grew(i, usual)
	})
	s.flagIf(len(controls) == 0, NoControl)
	s.flagIf(len(controls) > 0 && len(sound) == 0, ControlFailed)
	return len(sound) > 0
}

func (s *Series) findMIC(d *Design, doses []float64) {
	grew, all := map[int]bool{}, tested(doses, s.Wells)
	for k, i := range s.Wells {
		grew[i] = s.Grew[k]
	}
	s.Replicates = d.replicates(slice.Keep(s.Wells, func(i int) bool { return doses[i] > 0 }), doses)
	for k := range s.Replicates {
		s.Replicates[k].read(grew, doses, all)
	}
	sorted := func(some []Replicate) []MIC {
		return slices.SortedFunc(slices.Values(slice.Map(some, func(r Replicate) MIC { return r.MIC })), MIC.compare)
	}
	mics := sorted(slice.Keep(s.Replicates, func(r Replicate) bool { return !r.unsettled }))
	if s.flagIf(len(mics) < len(s.Replicates), DoseMissing); len(mics) == 0 {
		mics = sorted(s.Replicates)
	}
	s.MIC = mics[len(mics)/2]
	// A bound from below disagrees whether it is settled or not.
	highest := slices.MaxFunc(append(slice.Keep(sorted(s.Replicates), func(m MIC) bool { return m.Bound == Above }), mics...), MIC.compare)
	step := func(m MIC) int { return slices.Index(all, m.Dose) + max(0, int(m.Bound)) }
	s.flagIf(slices.ContainsFunc(s.Replicates, func(r Replicate) bool { return len(r.Skipped) > 0 }), SkippedWell)
	s.flagIf(step(highest)-step(mics[0]) > 2, ReplicatesDisagree)
}

// read takes all the doses of the series.
func (r *Replicate) read(grew map[int]bool, doses, all []float64) {
	own, next := slice.Pick(doses, r.Wells), 0
	for at, i := range r.Wells {
		if grew[i] {
			next = at + 1
		}
	}
	switch r.Skipped = slice.Keep(r.Wells[:next], func(i int) bool { return !grew[i] }); next {
	case 0:
		r.MIC, r.unsettled = MIC{own[0], AtMost}, own[0] > all[0]
	case len(own):
		r.MIC, r.unsettled = MIC{own[next-1], Above}, own[next-1] < all[len(all)-1]
	default:
		r.MIC = MIC{own[next], Exactly}
		if r.unsettled = all[slices.Index(all, own[next])-1] > own[next-1] || skipsADilution(all, own[next-1]); r.unsettled {
			r.MIC.Bound = AtMost
		}
	}
}

// skipsADilution reports whether doses that otherwise rise by one factor rise by its square after one of them.
func skipsADilution(doses []float64, after float64) bool {
	steps := curve.Differences(slice.Map(doses, math.Log))
	usual := stats.Median(steps)
	regular := slice.Keep(steps, func(step float64) bool { return math.Abs(step/usual-1) < 0.2 })
	return len(steps) > 3 && len(regular) == len(steps)-1 && steps[slices.Index(doses, after)] > 1.8*usual
}

// replicates splits wells, which are in order of dose, by their plates and replicate columns. Where a dose still recurs,
// it splits them by row or by column, or else takes each dose's wells in turn.
func (d *Design) replicates(wells []int, doses []float64) (all []Replicate) {
	samples := d.Set.Samples
	recurs := func(wells []int) bool { return len(tested(doses, wells)) < len(wells) }
	for _, c := range d.crossed(d.replicating, wells) {
		name := strings.TrimPrefix(strings.Join(c.Values, ", ")+", ", ", ")
		parts := turns(c.Wells, doses)
		for _, line := range []func(i int) int{func(i int) int { return samples[i].Well.Column }, func(i int) int { return samples[i].Well.Row }} {
			lines := slice.Map(validate.PartitionOf(slice.Map(c.Wells, line)).Members(), func(members []int) []int { return slice.Pick(c.Wells, members) })
			if len(lines) == len(parts) && !slices.ContainsFunc(lines, recurs) {
				parts = lines
			}
		}
		for k, part := range parts {
			if len(parts) == 1 && name != "" {
				all = append(all, Replicate{Name: strings.TrimSuffix(name, ", "), Wells: part})
			} else {
				all = append(all, Replicate{Name: fmt.Sprint(name, k+1), Wells: part})
			}
		}
	}
	return all
}

// turns gives the first well of each dose to one part, the second to another, and so on.
func turns(wells []int, doses []float64) (parts [][]int) {
	seen := map[float64]int{}
	for _, i := range wells {
		turn := seen[doses[i]]
		if seen[doses[i]]++; turn == len(parts) {
			parts = append(parts, nil)
		}
		parts[turn] = append(parts[turn], i)
	}
	return parts
}

package assay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/table"
	"github.com/auxo-bio/auxo/internal/validate"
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
}

// findMIC reports whether the series has a control that grew.
func (s *Series) findMIC(d *Design, doses []float64, threshold float64) bool {
	controls := stats.Keep(s.Wells, func(i int) bool { return doses[i] == 0 })
	dosed, peaks := s.Wells[len(controls):], func(wells []int) []float64 {
		return stats.Map(wells, func(i int) float64 { return d.Traits[i].Rise })
	}
	grown := func(i int) bool { return d.Traits[i].Flags&(growth.NoGrowth|growth.Drift) != growth.NoGrowth } // slow growth looks like drift
	reference := stats.Median(peaks(controls))
	if s.flagIf(len(controls) == 0, NoControl) {
		reference = slices.Max(peaks(dosed))
	}
	// A well that ends past the detector's range has no final density.
	grew := func(i int) bool {
		return math.IsNaN(d.Traits[i].Final) || grown(i) && d.Traits[i].Final >= threshold*reference
	}
	if s.Grew = stats.Map(s.Wells, grew); s.flagIf(2*len(stats.Keep(controls, grown)) < len(controls), ControlFailed) {
		return false
	}
	s.Replicates = d.replicates(dosed, doses)
	for k := range s.Replicates {
		r := &s.Replicates[k]
		next := 0
		for at, i := range r.Wells {
			if grew(i) {
				next = at + 1
			}
		}
		switch r.Skipped = stats.Keep(r.Wells[:next], func(i int) bool { return !grew(i) }); next {
		case 0:
			r.MIC = MIC{doses[r.Wells[0]], AtMost}
		case len(r.Wells):
			r.MIC = MIC{doses[r.Wells[next-1]], Above}
		default:
			r.MIC = MIC{doses[r.Wells[next]], Exactly}
		}
	}
	mics := slices.SortedFunc(slices.Values(stats.Map(s.Replicates, func(r Replicate) MIC { return r.MIC })), MIC.compare)
	step := func(m MIC) int { return slices.Index(tested(doses, dosed), m.Dose) + max(0, int(m.Bound)) }
	s.MIC = mics[len(mics)/2]
	s.flagIf(slices.ContainsFunc(s.Replicates, func(r Replicate) bool { return len(r.Skipped) > 0 }), SkippedWell)
	s.flagIf(step(mics[len(mics)-1])-step(mics[0]) > 2, ReplicatesDisagree)
	return len(controls) > 0
}

// replicates splits wells, which are in order of dose, by their plates and replicate columns. Where a dose still recurs,
// it splits them by row or by column, or else takes each dose's wells in turn. It drops any with under half the doses.
func (d *Design) replicates(wells []int, doses []float64) (all []Replicate) {
	samples := d.Set.Samples
	recurs := func(wells []int) bool { return len(tested(doses, wells)) < len(wells) }
	for _, c := range d.crossed(d.replicating, wells) {
		name := strings.TrimPrefix(strings.Join(c.Values, ", ")+", ", ", ")
		parts := turns(c.Wells, doses)
		for _, line := range []func(i int) int{func(i int) int { return samples[i].Well.Column }, func(i int) int { return samples[i].Well.Row }} {
			lines := stats.Map(validate.PartitionOf(stats.Map(c.Wells, line)).Members(), func(members []int) []int { return stats.Pick(c.Wells, members) })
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
	most := slices.Max(stats.Map(all, func(r Replicate) int { return len(r.Wells) }))
	return stats.Keep(all, func(r Replicate) bool { return 2*len(r.Wells) >= most })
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

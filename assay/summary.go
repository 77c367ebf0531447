package assay

import (
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Basis is what an interval or a test takes to be independent.
type Basis int

// The bases.
const (
	// Wells are of one repeat, so they show its precision and not whether it would recur.
	Wells Basis = iota
	// Repeats are plates or the like, each counted once, by the mean of its wells.
	Repeats
	// Paired repeats each hold both conditions, and their differences are tested.
	Paired
	// Confounded conditions are in different repeats, and one in no more than one, so nothing can be tested.
	Confounded
)

func (b Basis) String() string {
	return [...]string{"wells", "repeats", "paired repeats", "confounded"}[b]
}

// Summary describes one condition by one measure.
type Summary struct {
	Condition
	// Measured counts the wells that have a value.
	Measured int
	// N counts the units of the Basis.
	N     int
	Basis Basis
	// Mean has a 95% interval.
	Mean learn.Estimate
	// SD is the standard deviation between the units of the Basis.
	SD float64
}

// Summarise gives each condition's mean. Where it has several repeats, each counts once.
func (d *Design) Summarise(m Measure) []Summary {
	summaries := make([]Summary, len(d.Conditions))
	for k, c := range d.Conditions {
		wells := measuredWells(c.Wells, m.Values)
		basis := Repeats
		values := d.meansByRepeat(m, wells).means
		if len(values) < 2 {
			basis = Wells
			values = slice.Pick(m.Values, wells)
		}
		summaries[k] = Summary{
			Condition: c,
			Measured:  len(wells),
			N:         len(values),
			Basis:     basis,
			Mean:      values.mean(),
			SD:        values.sd(),
		}
	}
	return summaries
}

// repeatMeans is the mean of some wells in each repeat that has any of them.
type repeatMeans struct {
	repeats []int
	means   sample
}

// meansByRepeat takes wells that all have a value.
func (d *Design) meansByRepeat(m Measure, wells []int) repeatMeans {
	var r repeatMeans
	for _, own := range split(wells, d.repeat) {
		r.repeats = append(r.repeats, d.repeat.Of[own[0]])
		r.means = append(r.means, meanOf(own, m.Values))
	}
	return r
}

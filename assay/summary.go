package assay

import (
	"math"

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
	// Measured counts the wells that have a value or a range.
	Measured int
	// N counts the units of the Basis.
	N     int
	Basis Basis
	// Mean has a 95% interval, which includes the errors of the background that its wells share.
	// Its value is NaN if those leave it too uncertain.
	Mean learn.Estimate
	// SD is the standard deviation between the units of the Basis.
	SD float64
}

// Summarise gives each condition's mean. Where it has several repeats, each counts once.
func (d *Design) Summarise(m Measure) []Summary {
	values := m.likeliest()
	return slice.Map(d.Conditions, func(c Condition) Summary {
		s := d.sideOf(values, c.Wells)
		summary := Summary{Condition: c, Measured: len(s.wells), Basis: Repeats}
		units := s.means
		if len(units) < 2 {
			summary.Basis = Wells
			units = slice.Pick(values, s.wells)
		}
		summary.N = len(units)
		summary.SD = units.sd()

		mean := units.mean()
		mean.variance = max(mean.variance, d.leastVariance(m, values, s.wells)/float64(len(s.wells)))
		doubt := d.doubtOf(m, summary.Basis, s.weights(summary.Basis, 1))
		summary.Mean = doubt.widen(mean)
		if !doubt.isTolerable() {
			summary.Mean.Value = math.NaN()
			summary.SD = math.NaN()
		}
		if isRateOrTime := m.Trait.Unit != "" && !m.Logarithmic && !m.Trait.IsExpression; isRateOrTime {
			summary.Mean.Low = max(0, summary.Mean.Low)
		}
		return summary
	})
}

// meanOfWells returns the mean of some wells' values, with a 95% interval that includes what their ranges leave open.
func (d *Design) meanOfWells(m Measure, values []float64, wells []int) learn.Estimate {
	s := d.sideOf(values, wells)
	return d.doubtOf(m, Wells, s.weights(Wells, 1)).widen(sample(slice.Pick(values, s.wells)).mean())
}

package assay

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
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
	// OtherReplicates are the wells of the controls, and of any other condition that has several.
	OtherReplicates
	// Bulk is the half of the conditions that lie closest together, which are taken not to differ from the control.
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
	comparisons, alone, err := d.Compare(s.Measure, o.Control)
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

func (d *Design) callOf(c Comparison, fdr float64) Call {
	// Wells without growth differ only by drift and plastic, however well that repeats.
	anyGrew := slices.ContainsFunc(slices.Concat(c.Wells, c.Controls), d.showsGrowth) ||
		slices.ContainsFunc(c.Wells, d.lacksMedium)
	switch {
	case !c.IsTested():
		return Untested
	case c.FDR > fdr || !anyGrew:
		return Same
	case c.Difference.Low+c.Difference.High > 0:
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

// testSingleWells gives a P value to each comparison within one repeat that lacks one for want of replicates. It
// returns what each one's error was judged by.
func (d *Design) testSingleWells(m Measure, comparisons []Comparison) []ErrorSource {
	sources := make([]ErrorSource, len(comparisons))
	values := m.likeliest()
	single := slice.Keep(slice.Indices(len(comparisons)), func(k int) bool {
		c := comparisons[k]
		return !c.IsTested() && c.Basis == Wells && !math.IsNaN(c.Difference.Value)
	})
	source, ofWell := OtherReplicates, d.scatterOfReplicates(values)
	// With fewer degrees of freedom than this, the other conditions say more.
	const leastFreedom = 5
	if ofWell.freedom < leastFreedom {
		differences := slice.Map(single, func(k int) float64 { return comparisons[k].Difference.Value })
		source, ofWell = Bulk, scatterOfBulk(differences)
	}
	for _, k := range single {
		c := &comparisons[k]
		least := d.leastVariance(m, values, measuredWells(c.Wells, values))
		difference := tEstimate{
			value:    c.Difference.Value,
			variance: max(ofWell.variance, least) * (1/float64(c.N) + 1/float64(c.ControlN)),
			freedom:  ofWell.freedom,
		}
		c.Difference, c.P = difference.interval(), difference.p()
		sources[k] = source
	}
	return sources
}

// scatterOfReplicates returns the variance between the wells of one condition in one repeat, pooled over all of them.
func (d *Design) scatterOfReplicates(values []float64) scatter {
	var squares, freedom float64
	for _, c := range d.Conditions {
		for _, wells := range d.sideOf(values, c.Wells).members {
			if len(wells) > 1 {
				own := sample(slice.Pick(values, wells)).scatter()
				squares += own.freedom * own.variance
				freedom += own.freedom
			}
		}
	}
	return scatter{variance: squares / freedom, freedom: freedom}
}

// scatterOfBulk returns the variance of the values that are no hits, from the half that lie closest together. Where
// over half are hits it is too large, which only loses some of them.
func scatterOfBulk(values []float64) scatter {
	const (
		leastValues = 20
		// The shortest half of a normal distribution spans this many standard deviations.
		halfInDeviations = 1.349
		// Among few values the shortest half is short by luck, by about this many over their number.
		luck = 15
		// It knows the variance as well as this share of the values would if none were a hit.
		efficiency = 0.35
	)
	sorted := slices.Sorted(slices.Values(stats.WithoutNaN(values)))
	count := float64(len(sorted))
	if count < leastValues {
		return scatter{variance: math.NaN()}
	}
	half := len(sorted) / 2
	shortest := math.Inf(1)
	for first := 0; first+half < len(sorted); first++ {
		shortest = min(shortest, sorted[first+half]-sorted[first])
	}
	sd := shortest / halfInDeviations * (1 + luck/count)
	return scatter{variance: sd * sd, freedom: efficiency * count}
}

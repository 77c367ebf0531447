package assay

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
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
	// Measured counts the wells that have a value. N counts, and SD is between, the units of the Basis.
	Measured, N int
	Basis       Basis
	// Mean has a 95% interval.
	Mean learn.Estimate
	SD   float64
}

// sample is the values that count as independent.
type sample []float64

// variance returns that of the mean.
func (s sample) variance() float64 { return s.sd() * s.sd() / float64(len(s)) }

func (s sample) sd() float64 {
	if len(s) < 2 {
		return math.NaN()
	}
	return stat.StdDev(s, nil)
}

func interval(value, variance, freedom float64) learn.Estimate {
	half := math.NaN()
	if freedom > 0 && variance >= 0 {
		half = distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * math.Sqrt(variance)
	}
	return learn.Estimate{Value: value, Low: value - half, High: value + half}
}

func (s sample) mean() learn.Estimate {
	return interval(stats.Mean(s), s.variance(), float64(len(s)-1))
}

// means returns the repeats that have some of the wells, and the mean in each.
func (d *Design) means(m Measure, wells []int) (repeats []int, means sample) {
	for _, own := range split(m.known(wells), d.repeat) {
		repeats, means = append(repeats, d.repeat.Of[own[0]]), append(means, stats.Mean(slice.Pick(m.Values, own)))
	}
	return repeats, means
}

// Summarise gives each condition's mean. Where it has several repeats, each counts once.
func (d *Design) Summarise(m Measure) []Summary {
	return slice.Map(d.Conditions, func(c Condition) Summary {
		s := Summary{Condition: c, Measured: len(m.known(c.Wells)), Basis: Repeats}
		_, values := d.means(m, c.Wells)
		if len(values) < 2 {
			values, s.Basis = slice.Pick(m.Values, m.known(c.Wells)), Wells
		}
		s.N, s.Mean, s.SD = len(values), values.mean(), values.sd()
		return s
	})
}

// Comparison sets a condition against the controls that are like it in all else.
type Comparison struct {
	Condition
	Basis       Basis
	N, ControlN int
	// Difference has a 95% interval. Ratio is of the means, and Effect is Hedges's g.
	Difference    learn.Estimate
	Ratio, Effect float64
	// P is a two-sided t-test's: paired, or Welch's. Holm and FDR correct it for the measure's other comparisons, the
	// second as Benjamini and Hochberg do.
	P, Holm, FDR float64
}

// Compare tests each condition that has controls, and lists those that have none.
func (d *Design) Compare(m Measure, control []curve.Condition) (all []Comparison, alone []Condition, err error) {
	marked, err := d.controls(control)
	if err != nil {
		return nil, nil, err
	}
	ofKind := map[int][]int{}
	for i, kind := range marked.kind.Of {
		if marked.is[i] {
			ofKind[kind] = append(ofKind[kind], i)
		}
	}
	for _, c := range d.Conditions {
		c.Wells = slice.Keep(c.Wells, func(i int) bool { return !marked.is[i] })
		if len(c.Wells) == 0 {
			continue
		}
		if others := ofKind[marked.kind.Of[c.Wells[0]]]; others == nil {
			alone = append(alone, c)
		} else {
			all = append(all, d.compare(m, c, others))
		}
	}
	correct(all)
	return all, alone, nil
}

func (d *Design) compare(m Measure, c Condition, controls []int) Comparison {
	result := Comparison{Condition: c, Basis: Repeats, P: math.NaN(), Holm: math.NaN(), FDR: math.NaN()}
	ownRepeats, own := d.means(m, c.Wells)
	otherRepeats, other := d.means(m, controls)
	shared := slice.Keep(ownRepeats, func(repeat int) bool { return slices.Contains(otherRepeats, repeat) })
	inShared := func(wells []int) []int {
		return slice.Keep(m.known(wells), func(i int) bool { return slices.Contains(shared, d.repeat.Of[i]) })
	}
	switch {
	case len(shared) > 1:
		inOrder := func(repeats []int, means sample) sample {
			return slice.Map(shared, func(repeat int) float64 { return means[slices.Index(repeats, repeat)] })
		}
		result.Basis, own, other = Paired, inOrder(ownRepeats, own), inOrder(otherRepeats, other)
	case min(len(own), len(other)) > 1:
	case len(shared) == 1 || len(own)*len(other) == 0:
		result.Basis, own, other = Wells, slice.Pick(m.Values, inShared(c.Wells)), slice.Pick(m.Values, inShared(controls))
	default:
		result.Basis = Confounded
	}
	n, k := float64(len(own)), float64(len(other))
	gap, a, b := stats.Mean(own)-stats.Mean(other), own.variance(), other.variance()
	variance, freedom := a+b, (a+b)*(a+b)/(a*a/(n-1)+b*b/(k-1))
	if result.Basis == Paired {
		variance, freedom = sample(floats.SubTo(make([]float64, len(own)), own, other)).variance(), n-1
	}
	result.N, result.ControlN, result.Difference, result.Ratio = len(own), len(other), interval(gap, variance, freedom), stats.Mean(own)/stats.Mean(other)
	result.Effect = gap / math.Sqrt(((n-1)*n*a+(k-1)*k*b)/(n+k-2)) * (1 - 3/(4*(n+k)-9))
	if variance > 0 && freedom > 0 {
		result.P = 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.Survival(math.Abs(gap)/math.Sqrt(variance))
	}
	return result
}

func correct(all []Comparison) {
	order := stats.Known(slice.Map(all, func(c Comparison) float64 { return c.P }))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(all[a].P, all[b].P) })
	holm, fdr, n := 0.0, 1.0, len(order)
	for rank := range n {
		holm, fdr = max(holm, all[order[rank]].P*float64(n-rank)), min(fdr, all[order[n-1-rank]].P*float64(n)/float64(n-rank))
		all[order[rank]].Holm, all[order[n-1-rank]].FDR = min(1, holm), fdr
	}
}

package assay

import (
	"math"
	"slices"
	"sync"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// tester compares conditions with their controls in one measure.
type tester struct {
	*Design
	measure Measure
	values  []float64
	// The priors are of the variance between a condition's wells in one repeat, and between its repeats once what each
	// repeat does to all conditions is taken away.
	ofWells  func() prior
	ofBlocks func() blockPrior
}

func (d *Design) newTester(m Measure) *tester {
	t := &tester{Design: d, measure: m, values: m.likeliest()}
	sides := slice.Map(d.Conditions, func(c Condition) side { return d.sideOf(t.values, c.Wells) })
	t.ofWells = sync.OnceValue(func() prior {
		var samples []sample
		for _, s := range sides {
			samples = append(samples, slice.Map(s.members, t.valuesOf)...)
		}
		return t.priorOf(samples)
	})
	t.ofBlocks = sync.OnceValue(func() blockPrior { return newBlockPrior(sides, !m.Logarithmic) })
	return t
}

func (t *tester) valuesOf(wells []int) sample { return slice.Pick(t.values, wells) }

func (t *tester) priorOf(samples []sample) prior {
	samples = slice.Keep(samples, func(s sample) bool { return len(s) > 1 })
	return newPrior(slice.Map(samples, func(s sample) levelScatter {
		return levelScatter{scatter: s.scatter(), level: stats.Mean(s)}
	}), !t.measure.Logarithmic)
}

// compare tests one condition on the soundest basis that it has. It leaves the corrected P values NaN.
func (t *tester) compare(c Condition, controls []int) Comparison {
	own, control := t.sideOf(t.values, c.Wells), t.sideOf(t.values, controls)
	shared := slice.Keep(own.repeats, func(repeat int) bool { return slices.Contains(control.repeats, repeat) })
	result := Comparison{Condition: c, Controls: controls, Holm: math.NaN(), FDR: math.NaN()}
	result.fold = unknownEstimate()
	a, b := own.means, control.means
	var difference tEstimate
	switch fewest := min(len(own.repeats), len(control.repeats)); {
	case len(shared) > 1:
		result.Basis = Paired
		own, control = own.in(shared), control.in(shared)
		a, b = own.means, control.means
		difference = t.paired(own, control)
	case fewest > 1:
		result.Basis = Repeats
		// Other conditions on the same days share those days' effects, so they have no variance to lend.
		difference = t.meanOf(a, own, prior{}).minus(t.meanOf(b, control, prior{}))
	case len(shared) == 1 && len(own.repeats)+len(control.repeats) > 2:
		result.Basis = Repeats
		difference = t.inOneRepeat(own, control, shared)
		own, control = own.in(shared), control.in(shared)
	case len(shared) == 1 || fewest == 0:
		result.Basis = Wells
		own, control = own.in(shared), control.in(shared)
		a, b = t.valuesOf(own.wells), t.valuesOf(control.wells)
		difference = t.betweenWells(own, control)
	default:
		result.Basis = Confounded
		difference = a.mean().minus(b.mean())
	}
	result.N, result.ControlN = len(a), len(b)

	doubt := t.doubtOf(t.measure, result.Basis, append(own.weights(result.Basis, 1), control.weights(result.Basis, -1)...))
	result.Difference = doubt.widen(difference)
	result.P = doubt.p(difference)
	controlMean := stats.Mean(b)
	if result.Basis == Repeats {
		controlMean = stats.Mean(control.means)
	}
	result.ControlMean = controlMean
	result.Ratio = 1 + difference.value/controlMean
	if !t.hasRatioTo(control) {
		result.Ratio = math.NaN()
	}
	if t.measure.Trait.IsExpression && result.Basis != Confounded {
		result.fold = t.foldOf(a, b, result.Basis, own, control)
	}
	result.Effect = hedgesG(a, b)
	if !doubt.isTolerable() {
		result.Difference.Value = math.NaN()
		result.Ratio = math.NaN()
		result.Effect = math.NaN()
	}
	return result
}

// hasRatioTo reports whether a ratio to some controls means anything. It does not if the medium is still in the values,
// or if the controls' mean is noise: they are mostly clear wells of an endpoint plate, or show no reporter.
func (t *tester) hasRatioTo(control side) bool {
	isNoise := t.isClear
	if t.measure.Trait.IsExpression {
		isNoise = func(well int) bool { return t.measure.rangeOf(well).Low <= 0 }
	}
	areNoise := 2*slice.Count(control.wells, isNoise) > len(control.wells)
	return !t.measure.Trait.IncludesMedium && !areNoise
}

// foldOf returns the ratio of the geometric means of two sides' units, with its 95% interval. That includes the error
// of what was subtracted from both, which counts for more on the dimmer side.
func (t *tester) foldOf(a, b sample, basis Basis, own, control side) learn.Estimate {
	logsA, logsB := sample(slice.Map(a, math.Log)), sample(slice.Map(b, math.Log))
	logFold := logsA.mean().minus(logsB.mean())
	if basis == Paired {
		logFold = logsA.less(logsB).mean()
	}
	biasShare := func(s side) float64 {
		biases := slice.Map(s.wells, func(i int) float64 { return t.measure.rangeOf(i).Bias })
		return stats.Mean(biases) / meanOf(s.wells, t.values)
	}
	margin := math.Hypot(logFold.margin(), growth.RangeInErrors*(biasShare(own)-biasShare(control)))
	return learn.Estimate{
		Value: math.Exp(logFold.value),
		Low:   math.Exp(logFold.value - margin),
		High:  math.Exp(logFold.value + margin),
	}
}

// meanOf returns the mean of a side's units, which are its wells or its repeats.
func (t *tester) meanOf(units sample, s side, usual prior) tEstimate {
	mean := stats.Mean(units)
	between := usual.moderate(units.scatter(), mean)
	variance := max(between.variance/float64(len(units)), t.leastVarianceOfMean(s))
	return tEstimate{value: mean, variance: variance, freedom: between.freedom}
}

func (t *tester) leastVarianceOfMean(s side) float64 {
	return t.leastVariance(t.measure, t.values, s.wells) / float64(len(s.wells))
}

func (t *tester) betweenWells(own, control side) tEstimate {
	usual := t.ofWells()
	a, b := t.valuesOf(own.wells), t.valuesOf(control.wells)
	ofOwn, ofControl := t.meanOf(a, own, usual), t.meanOf(b, control, usual)
	difference := ofOwn.minus(ofControl)
	// Welch's degrees of freedom are too many for so few wells, and would count twice what both sides have borrowed.
	if min(len(a), len(b)) <= fewUnits {
		difference.freedom = min(ofOwn.freedom, ofControl.freedom)
	}
	return difference
}

// paired takes two sides that have the same repeats.
func (t *tester) paired(own, control side) tEstimate {
	differences := own.means.less(control.means)
	between := t.ofBlocks().moderate(differences.scatter(), stats.Mean(own.means), stats.Mean(control.means))
	least := t.leastVarianceOfMean(own) + t.leastVarianceOfMean(control)
	return tEstimate{
		value:    stats.Mean(differences),
		variance: max(between.variance/float64(len(differences)), least),
		freedom:  between.freedom,
	}
}

// inOneRepeat returns the difference in the only repeat that holds both sides, where one has others too. Those show
// that a culture varies from repeat to repeat by more than its wells do, and the other side's is taken to do the same.
func (t *tester) inOneRepeat(own, control side, shared []int) tEstimate {
	repeated := own
	if len(control.repeats) > 1 {
		repeated = control
	}
	blocks := t.ofBlocks()
	between := blocks.pooled
	between.variance *= blocks.scale(stats.Mean(repeated.means))
	if between.freedom < 1 {
		between = repeated.means.scatter()
	}
	own, control = own.in(shared), control.in(shared)
	least := t.leastVarianceOfMean(own) + t.leastVarianceOfMean(control)
	difference := tEstimate{
		value:    own.means[0] - control.means[0],
		variance: max(2*between.variance, least),
		freedom:  between.freedom,
	}
	if ofWells := t.betweenWells(own, control); ofWells.margin() > difference.margin() {
		return ofWells
	}
	return difference
}

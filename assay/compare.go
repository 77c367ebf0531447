package assay

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Comparison sets a condition against the controls that are like it in all else.
type Comparison struct {
	Condition
	Basis Basis
	// N counts the condition's units of the Basis.
	N int
	// ControlN counts those of the controls.
	ControlN int
	// Difference is the condition's mean less the controls', with a 95% interval.
	Difference learn.Estimate
	// Ratio is the condition's mean over the controls'.
	Ratio float64
	// Effect is Hedges's g.
	Effect float64
	// P is that of a two-sided t-test: paired, or Welch's.
	P float64
	// Holm is P after Holm's correction for the measure's other comparisons.
	Holm float64
	// FDR is P after Benjamini and Hochberg's correction for them.
	FDR float64
}

// Compare tests each condition that has controls, and lists those that have none.
func (d *Design) Compare(m Measure, control []curve.Condition) (all []Comparison, alone []Condition, err error) {
	controls, err := d.findControls(control)
	if err != nil {
		return nil, nil, err
	}
	controlsOfKind := map[int][]int{}
	for i, kind := range controls.kind.Of {
		if controls.isControl[i] {
			controlsOfKind[kind] = append(controlsOfKind[kind], i)
		}
	}
	for _, c := range d.Conditions {
		c.Wells = slice.Keep(c.Wells, func(i int) bool { return !controls.isControl[i] })
		if len(c.Wells) == 0 {
			continue
		}
		own := controlsOfKind[controls.kind.Of[c.Wells[0]]]
		if len(own) == 0 {
			alone = append(alone, c)
			continue
		}
		all = append(all, d.compareCondition(m, c, own))
	}
	adjustPValues(all)
	return all, alone, nil
}

// compareCondition tests one condition. It leaves the corrected P values NaN.
func (d *Design) compareCondition(m Measure, c Condition, controls []int) Comparison {
	basis, tested, control := d.samplesToTest(m, measuredWells(c.Wells, m.Values), measuredWells(controls, m.Values))
	var difference tEstimate
	if basis == Paired {
		difference = pairedDifference(tested, control)
	} else {
		difference = welchDifference(tested, control)
	}
	return Comparison{
		Condition:  c,
		Basis:      basis,
		N:          len(tested),
		ControlN:   len(control),
		Difference: difference.interval(),
		Ratio:      stats.Mean(tested) / stats.Mean(control),
		Effect:     hedgesG(tested, control),
		P:          difference.p(),
		Holm:       math.NaN(),
		FDR:        math.NaN(),
	}
}

// samplesToTest returns the soundest basis on which some wells can be compared with their controls, and the values of
// each side on that basis. All the wells must have a value.
func (d *Design) samplesToTest(m Measure, wells, controls []int) (basis Basis, tested, control sample) {
	ofWells := d.meansByRepeat(m, wells)
	ofControls := d.meansByRepeat(m, controls)
	shared := slice.Keep(ofWells.repeats, func(repeat int) bool { return slices.Contains(ofControls.repeats, repeat) })
	fewestRepeats := min(len(ofWells.repeats), len(ofControls.repeats))
	switch {
	case len(shared) > 1:
		return Paired, ofWells.in(shared), ofControls.in(shared)
	case fewestRepeats > 1:
		return Repeats, ofWells.means, ofControls.means
	case len(shared) == 1 || fewestRepeats == 0:
		return Wells, d.valuesIn(shared, m, wells), d.valuesIn(shared, m, controls)
	default:
		return Confounded, ofWells.means, ofControls.means
	}
}

// in returns the means of the given repeats, in their order. Each must have one.
func (r repeatMeans) in(repeats []int) sample {
	return slice.Map(repeats, func(repeat int) float64 { return r.means[slices.Index(r.repeats, repeat)] })
}

// valuesIn returns the values of those of some wells that are in the given repeats.
func (d *Design) valuesIn(repeats []int, m Measure, wells []int) sample {
	wells = slice.Keep(wells, func(i int) bool { return slices.Contains(repeats, d.repeat.Of[i]) })
	return slice.Pick(m.Values, wells)
}

// adjustPValues sets Holm and FDR in the comparisons that have a P value.
func adjustPValues(all []Comparison) {
	ranked := stats.Known(slice.Map(all, func(c Comparison) float64 { return c.P }))
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(all[a].P, all[b].P) })
	tests := len(ranked)

	holm := 0.0
	for rank, i := range ranked {
		holm = max(holm, all[i].P*float64(tests-rank))
		all[i].Holm = min(1, holm)
	}
	fdr := 1.0
	for rank, i := range slices.Backward(ranked) {
		fdr = min(fdr, all[i].P*float64(tests)/float64(rank+1))
		all[i].FDR = fdr
	}
}

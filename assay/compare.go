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
	// Controls are the wells that it was compared with.
	Controls []int
	Basis    Basis
	// N counts the condition's units of the Basis.
	N int
	// ControlN counts those of the controls.
	ControlN int
	// Difference is the condition's mean less the controls', with a 95% interval that includes the background's errors.
	// Its value, Ratio and Effect are NaN if those leave it too uncertain.
	Difference learn.Estimate
	// Ratio is the condition's mean over the controls'.
	Ratio float64
	// ControlMean is the mean that the Difference and the Ratio are from.
	ControlMean float64
	// Effect is Hedges's g.
	Effect float64
	// P is that of a two-sided t-test, paired or Welch's, of the least difference that another background leaves.
	P float64
	// Holm is P after Holm's correction for the measure's other comparisons.
	Holm float64
	// FDR is P after Benjamini and Hochberg's correction for them.
	FDR float64

	// fold is the ratio on the scale of logarithms, for a reporter. Its errors are in proportion to its level.
	fold learn.Estimate
}

// SignificanceLevel is the usual one.
const SignificanceLevel = 0.05

// IsTested reports whether there is a P value.
func (c Comparison) IsTested() bool { return !math.IsNaN(c.P) }

// IsHigher reports whether the condition lies above its controls. It goes by the interval, which is known even where
// the difference is not.
func (c Comparison) IsHigher() bool { return c.Difference.Low+c.Difference.High > 0 }

// Differs reports whether the corrected P value is below the SignificanceLevel.
func (c Comparison) Differs() bool { return c.Holm < SignificanceLevel }

// RatioInterval returns the Ratio with a 95% interval, which leaves out 1 just when the Difference's leaves out 0.
// Each limit lays the Difference's whole error on whichever mean moves the ratio more, so the interval holds Fieller's.
// High is +Inf if the controls' mean may be 0. All is NaN if there is no Ratio.
//
// The limits are NaN for Paired repeats. Pairing takes what a repeat adds to both sides out of their difference but not
// out of their ratio, so the one's error says little of the other's.
//
// A reporter's limits come from the logarithms of its levels instead, if those are all above 0.
func (c Comparison) RatioInterval() learn.Estimate {
	if math.IsNaN(c.Ratio) || c.ControlMean <= 0 {
		return unknownEstimate()
	}
	if c.fold.Low > 0 {
		return learn.Estimate{Value: c.Ratio, Low: min(c.fold.Low, c.Ratio), High: max(c.fold.High, c.Ratio)}
	}
	if c.Basis == Paired {
		return learn.Estimate{Value: c.Ratio, Low: math.NaN(), High: math.NaN()}
	}
	mean := c.Ratio * c.ControlMean
	ratioAt := func(difference float64) float64 {
		if difference <= 0 {
			return 1 + difference/c.ControlMean
		}
		return mean / max(0, mean-difference)
	}
	return learn.Estimate{Value: c.Ratio, Low: ratioAt(c.Difference.Low), High: ratioAt(c.Difference.High)}
}

// Compare tests each condition that has controls, and lists those that have none.
func (d *Design) Compare(m Measure, control []curve.Condition) (all []Comparison, alone []Condition, err error) {
	return d.compareWith(m, control, func(_ Condition, controls []int) []int { return controls })
}

// compareWith is Compare with those of each condition's controls that a function picks.
func (d *Design) compareWith(
	m Measure, control []curve.Condition, pick func(c Condition, controls []int) []int,
) (all []Comparison, alone []Condition, err error) {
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
	tests := d.newTester(m)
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
		all = append(all, tests.compare(c, pick(c, own)))
	}
	adjustPValues(all)
	return all, alone, nil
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
	for rank, q := range stats.FalseDiscoveryRates(slice.Map(ranked, func(i int) float64 { return all[i].P })) {
		all[ranked[rank]].FDR = q
	}
}

package assay

import (
	"math"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/learn"
)

// doubt is what the wells' ranges leave open of a mean or a difference. Replicates that share a background agree with
// one another whether or not it is right, so their scatter does not show this.
type doubt struct {
	// below and above are how far backgrounds of which only limits are known can move it.
	below float64
	above float64
	// variance is that which measured backgrounds and the method give it.
	variance float64
	// own is the half-width that the wells' own ranges give it, if their errors are independent.
	own float64
	// tolerance is how far it may be moved, if one value is to stand for it.
	tolerance float64
}

// sharedShift is how far a mean or a difference moves with one background at each end of its range.
type sharedShift struct {
	atLow   float64
	atHigh  float64
	bounded bool
	// repeat is that of the first well that has the background, and spansRepeats is set if others have it too.
	repeat       int
	spansRepeats bool
}

// doubtOf takes the wells' shares in a mean or a difference. A measured error that is one repeat's alone shows in
// the scatter between repeats.
func (d *Design) doubtOf(m Measure, basis Basis, weights []weighted) doubt {
	if m.rangeOf == nil {
		return doubt{tolerance: math.Inf(1)}
	}
	var result doubt
	var shifts []sharedShift
	placeOf := map[string]int{}
	var totalWeight, bias float64
	for _, w := range weights {
		r := m.rangeOf(w.well)
		result.tolerance += math.Abs(w.weight) * r.Tolerance
		result.own = math.Hypot(result.own, w.weight*(r.High-r.Low)/2)
		totalWeight += math.Abs(w.weight)
		bias += w.weight * r.Bias
		for _, shared := range d.Traits[w.well].Shared {
			if _, seen := placeOf[shared.Source]; !seen {
				placeOf[shared.Source] = len(shifts)
				shifts = append(shifts, sharedShift{bounded: shared.Bounded, repeat: d.repeat.Of[w.well]})
			}
			shift := &shifts[placeOf[shared.Source]]
			shift.spansRepeats = shift.spansRepeats || shift.repeat != d.repeat.Of[w.well]
			shift.atLow += w.weight * shared.Share * (r.AtLowBackground - r.Best)
			shift.atHigh += w.weight * shared.Share * (r.AtHighBackground - r.Best)
		}
	}
	result.tolerance /= totalWeight
	result.variance = bias * bias
	for _, shift := range shifts {
		if shift.bounded {
			result.below -= min(0, shift.atLow, shift.atHigh)
			result.above += max(0, shift.atLow, shift.atHigh)
		} else if basis == Wells || shift.spansRepeats {
			se := max(math.Abs(shift.atLow), math.Abs(shift.atHigh)) / growth.RangeInErrors
			result.variance += se * se
		}
	}
	return result
}

// measured returns the half-width that variance gives.
func (d doubt) measured() float64 { return growth.RangeInErrors * math.Sqrt(d.variance) }

// isTolerable reports whether one value can stand for the mean or the difference.
func (d doubt) isTolerable() bool {
	// A single well's range may reach about this many times its tolerance, since noise seldom goes to its end.
	const roomForNoise = 2
	isTooWide := max(d.below, d.above)+d.measured() > d.tolerance || d.own > roomForNoise*d.tolerance
	return !isTooWide
}

// widen returns an estimate's 95% interval, with the doubt. If no scatter measures its error, the limits are NaN,
// unless they are all that can be given.
func (d doubt) widen(e tEstimate) learn.Estimate {
	margin := math.Hypot(e.margin(), d.measured())
	if math.IsNaN(margin) && !d.isTolerable() {
		margin = max(0, d.own-(d.below+d.above)/2)
	}
	return learn.Estimate{Value: e.value, Low: e.value - d.below - margin, High: e.value + d.above + margin}
}

// p returns the two-sided P value of the least difference that the doubt leaves.
func (d doubt) p(difference tEstimate) float64 {
	difference.value = max(0, difference.value-d.below) + min(0, difference.value+d.above)
	difference.variance += d.variance
	return difference.p()
}

package genome

import (
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Agreement has the measures by which susceptibility tests are compared. What cannot be measured is NaN.
type Agreement struct {
	// Essential is the share of the predicted MICs that are within one dilution of the observed ones.
	Essential learn.Estimate
	// Categorical is the share of the strains whose call is their S, I or R by the labels or the breakpoints.
	Categorical learn.Estimate
	// VeryMajor is the share of the resistant strains that are called S.
	VeryMajor learn.Estimate
	// Major is the share of the susceptible strains that are called R.
	Major learn.Estimate
}

var unknownAgreement = Agreement{Essential: unknown, Categorical: unknown, VeryMajor: unknown, Major: unknown}

// agreement takes held-out predictions in the trait's own unit, and the groups of strains that were held out together.
func (st standard) agreement(predicted []float64, foldOf []int, groups validate.Partition) Agreement {
	a := unknownAgreement
	t := st.trait
	predicted = t.onLearntScale(predicted)
	known := stats.Known(predicted)
	shareOf := func(strains []int, test func(strain int) bool) learn.Estimate {
		if len(strains) == 0 {
			return unknown
		}
		return groups.Among(strains).Proportion(slice.Map(strains, test))
	}
	if t.IsMIC() {
		a.Essential = shareOf(known, func(strain int) bool { return t.panel.Agrees(predicted[strain], t.readings[strain]) })
	}
	// The errors of a drug with few resistant strains are still given, since they show why it is not called.
	isCountable := st.refusal == "" || st.refusal == FewResistant || st.refusal == FewSusceptible
	if st.truth == nil || st.basis == TwoModes || !isCountable || t.IsMIC() && st.cutoffs == nil {
		return a
	}
	calls, _ := st.callHeldOut(st.ruleFrom(predicted, known), predicted, foldOf)
	judged := slice.Keep(known, func(strain int) bool { return st.truth[strain] != NoCall && calls[strain] != NoCall })
	errorRate := func(truth, call Call) learn.Estimate {
		among := slice.Keep(judged, func(strain int) bool { return st.truth[strain] == truth })
		return shareOf(among, func(strain int) bool { return calls[strain] == call })
	}
	a.Categorical = shareOf(judged, func(strain int) bool { return calls[strain] == st.truth[strain] })
	a.VeryMajor = errorRate(Resistant, Susceptible)
	a.Major = errorRate(Susceptible, Resistant)
	return a
}

package genome

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/ml/mixture"
	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// caller is the rule that a model keeps of a Calling. It takes predictions on the scale that is learnt.
type caller struct {
	// Refusal is set if training showed that no call could be trusted.
	Refusal Refusal `json:"refusal,omitempty"`
	// Basis says which of the other fields are set. A model of format 1 lacks it, and so has TwoModes.
	Basis     Basis           `json:"basis,omitempty"`
	Mixture   mixture.Mixture `json:"mixture"`
	Resistant Direction       `json:"resistant"`
	Cutoffs   *cutoffs        `json:"cutoffs,omitempty"`
	// Odds is nil if the predictions are probabilities already.
	Odds *logOdds `json:"odds,omitempty"`
	// Rare lists the reported genes that too few of the trait's training strains had for their effect to be known.
	Rare []string `json:"rare,omitempty"`
}

// logOdds is a line from a prediction to the log odds of resistance.
type logOdds struct {
	Slope  float64 `json:"slope"`
	Offset float64 `json:"offset"`
}

// posterior returns the probability of resistance, given a prediction.
func (c *caller) posterior(predicted float64) float64 {
	switch {
	case c.Refusal != "":
		return math.NaN()
	case c.Odds != nil:
		return 1 / (1 + math.Exp(-c.Odds.Offset-c.Odds.Slope*predicted))
	case c.Basis != TwoModes:
		return predicted
	case c.Resistant == Lower:
		return 1 - c.Mixture.Posterior(predicted)
	}
	return c.Mixture.Posterior(predicted)
}

// call gives an MIC the category of the dilution that was predicted, and any other trait the likelier of S and R.
func (c *caller) call(predicted float64) Call {
	if c.Cutoffs != nil {
		return c.Cutoffs.call(predicted)
	}
	return CallOf(c.posterior(predicted))
}

// ruleFrom learns the rule from some strains' held-out predictions. One of TwoModes still lacks its Mixture.
func (st standard) ruleFrom(predicted []float64, strains []int) *caller {
	rule := &caller{Basis: st.basis, Resistant: st.direction, Cutoffs: st.cutoffs}
	if st.basis == TwoModes || st.trait.Classes != nil {
		return rule
	}
	truth := st.categories()
	known := slice.Keep(strains, func(strain int) bool { return truth[strain] != NoCall })
	resistant, others := partition(known, func(strain int) bool { return truth[strain] == Resistant })
	if len(resistant) == 0 || len(others) == 0 {
		// With one class to learn from, the odds are those of the counts.
		rule.Odds = &logOdds{Offset: math.Log(float64(1+len(resistant)) / float64(1+len(others)))}
		return rule
	}
	// The fit takes standard scores that rise with resistance.
	values := slice.Pick(predicted, slices.Concat(others, resistant))
	mean, sd := stat.PopMeanStdDev(values, nil)
	scale := 1 / cmp.Or(sd, 1)
	rule.Resistant = Higher
	if stats.Mean(values[len(others):]) < mean {
		rule.Resistant, scale = Lower, -scale
	}
	scores := slice.Map(values, func(value float64) float64 { return (value - mean) * scale })
	slope, offset := svm.Platt(scores, slices.Concat(make([]int, len(others)), slices.Repeat([]int{1}, len(resistant))))
	rule.Odds = &logOdds{Slope: slope * scale, Offset: offset - slope*scale*mean}
	return rule
}

// callHeldOut calls each strain that has a prediction. The odds are learnt again without each fold, so that they do not
// rest on a strain's own label.
func (st standard) callHeldOut(rule *caller, predicted []float64, foldOf []int) (calls []Call, posterior []float64) {
	calls, posterior = make([]Call, len(predicted)), stats.Unknowns(len(predicted))
	known := stats.Known(predicted)
	for _, fold := range slice.Group(known, func(strain int) int { return foldOf[strain] }) {
		own := rule
		others := slice.Keep(known, func(strain int) bool { return foldOf[strain] != foldOf[fold[0]] })
		if rule.Odds != nil && len(others) > 0 {
			own = st.ruleFrom(predicted, others)
		}
		for _, strain := range fold {
			calls[strain], posterior[strain] = own.call(predicted[strain]), own.posterior(predicted[strain])
		}
	}
	return calls, posterior
}

// categories returns what each strain should be called. The basis must not be TwoModes.
func (st standard) categories() []Call {
	if st.basis == GapInMICs {
		return slice.Map(st.trait.readings, st.cutoffs.callReading)
	}
	return st.truth
}

// missesMost reports whether more of the resistant strains are called susceptible than anything else. A call of S would
// then say little more than that resistance is rare.
func (st standard) missesMost(calls []Call) bool {
	if st.basis == TwoModes {
		return false
	}
	truth := st.categories()
	isJudged := func(i int) bool { return truth[i] == Resistant && calls[i] != NoCall }
	resistant := slice.Keep(slice.Indices(len(calls)), isJudged)
	return 2*countOf(slice.Pick(calls, resistant), Susceptible) > len(resistant)
}

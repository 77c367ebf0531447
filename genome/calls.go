package genome

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// evenOdds is the probability above which a strain is taken to be of one population rather than the other.
const evenOdds = 0.5

// Call is a verdict on one strain. It prints as S, I or R, or as nothing.
type Call int

// The calls.
const (
	NoCall Call = iota
	Susceptible
	Resistant
	// Intermediate lies between the breakpoints.
	Intermediate
)

func (c Call) String() string { return [...]string{"", "S", "R", "I"}[c] }

// CallOf returns the call for a probability of resistance, or for a clinical label of 0 or 1. NaN gives NoCall.
func CallOf(probability float64) Call {
	switch {
	case math.IsNaN(probability):
		return NoCall
	case probability > evenOdds:
		return Resistant
	}
	return Susceptible
}

// Refusal is the reason why resistance is not called from a trait. It is empty if resistance is called.
type Refusal string

// The refusals. Message explains each.
const (
	AlreadyClasses     Refusal = "already_classes"
	NoDrug             Refusal = "no_drug"
	UnknownDirection   Refusal = "unknown_direction"
	NoBetterThanChance Refusal = "no_better_than_chance"
	NotBimodal         Refusal = "not_bimodal"
	GroupsOverlap      Refusal = "groups_overlap"
	FewResistant       Refusal = "few_resistant"
	FewSusceptible     Refusal = "few_susceptible"
	MissesResistant    Refusal = "misses_resistant"
	NoGap              Refusal = "no_gap"
	PastPanel          Refusal = "past_panel"
)

// Message words the refusal as a clause, without a capital or a full stop. It is empty if there is no refusal.
func (r Refusal) Message() curve.Message {
	remedy := option.Resistant.Set(Higher.String()).Among(Higher.String(), Lower.String())
	switch r {
	case AlreadyClasses:
		return curve.Messagef("the trait has two classes already, which are not S and R")
	case NoDrug:
		return curve.Messagef("the trait's name mentions no drug that Auxo knows; if it was measured with one, "+
			"give %v or %v", remedy, Lower)
	case UnknownDirection:
		return curve.Messagef("the trait's name does not say which way resistance lies; give %v or %v", remedy, Lower)
	case NoBetterThanChance:
		return curve.Messagef("the predictions are no better than chance")
	case NotBimodal:
		return curve.Messagef("the predictions are not bimodal")
	case GroupsOverlap:
		return curve.Messagef("the predictions are bimodal, " +
			"but the two groups' observed values are under one standard deviation apart")
	case FewResistant:
		return curve.Messagef("fewer than %d of the strains are resistant", FewestToCall)
	case FewSusceptible:
		return curve.Messagef("fewer than %d of the strains are susceptible", FewestToCall)
	case MissesResistant:
		return curve.Messagef("most of the resistant strains are predicted to be susceptible")
	case NoGap:
		return curve.Messagef("no gap parts the MICs into two groups; give %v or %v", option.Breakpoints, option.Clinical)
	case PastPanel:
		return curve.Messagef("the breakpoints lie past the dilutions that were tested")
	}
	return curve.Message{}
}

// Calling sorts strains into resistant and susceptible by one trait's held-out predictions. What cannot be
// measured is NaN.
type Calling struct {
	// Declined says why there are no calls, or is empty. If it is set, the next seven fields are not.
	Declined Refusal
	Basis    Basis
	// Calls has each strain's.
	Calls []Call
	// Breakpoints has, for MICs, the highest that is called S and the lowest that is called R. Otherwise it is nil.
	Breakpoints []float64
	// Susceptible and Resistant have the shares of the calls. Their other numbers are NaN unless the Basis is TwoModes.
	Susceptible Population
	Resistant   Population
	// Posterior has each strain's probability of being resistant.
	Posterior []float64
	// Direction is where the resistant strains were taken to lie.
	Direction Direction
	// Advantage is λ: how far apart two normal distributions that are fitted to the observed values lie, in
	// standard deviations of the susceptible one. It is NaN if either lies on tied values.
	Advantage float64
	// Separate is set if those two make two modes. Otherwise they may only describe a skew.
	Separate bool
	// Clinical is the label that the calls are compared with, or nil.
	Clinical *Trait
	// Truth has each strain's category by the breakpoints or the labels, or is nil if there are neither.
	Truth []Call
	// Labelled counts the strains that have both a call and a Truth.
	Labelled  int
	Precision learn.Estimate
	Recall    learn.Estimate
}

// callResistance makes the Callings from the chosen model's random folds, and gives the model their rules.
func (e *Evaluation) callResistance(ctx context.Context, s *Study, o Options) error {
	e.Callings = make([]*Calling, len(s.Traits))
	e.Model.parts.Callers = make([]*caller, len(s.Traits))
	return parallel.Do(ctx, o.Workers, len(s.Traits), func(t int) {
		e.Callings[t], e.Model.parts.Callers[t] = s.callTrait(t, e.Comparisons[0], o.Resistant)
	})
}

// callTrait sorts the strains by a trait. The rule is nil if a model is to say nothing of resistance by it.
func (s *Study) callTrait(t int, held *Comparison, given Direction) (*Calling, *caller) {
	st := s.standardFor(s.Traits[t], given)
	c := &Calling{Declined: st.refusal, Advantage: math.NaN(), Precision: unknown, Recall: unknown}
	switch st.refusal {
	case "":
	case FewResistant, FewSusceptible:
		return c, &caller{Refusal: st.refusal}
	default:
		return c, nil
	}
	predicted := st.trait.onLearntScale(held.Predicted[t])
	observedTwo := st.trait.isNumber() && c.describeObserved(st.trait, st.direction)
	if !held.Scores[t].BeatsChance() {
		c.Declined = NoBetterThanChance
		return c, nil
	}
	rule := st.ruleFrom(predicted, stats.Known(predicted))
	if st.basis == TwoModes {
		if rule.Mixture, c.Declined = fitPredictions(st.trait, predicted, observedTwo); c.Declined != "" {
			return c, nil
		}
	}
	calls, posterior := st.callHeldOut(rule, predicted, held.Fold[t])
	if st.missesMost(calls) {
		c.Declined = MissesResistant
		return c, &caller{Refusal: MissesResistant}
	}
	if st.basis != TwoModes {
		rule.Rare = s.rareGenes(st.trait)
	}
	c.describe(st, rule)
	c.Calls, c.Posterior = calls, posterior
	c.summarise(rule)
	return c, rule
}

// describe sets what the calls rest on.
func (c *Calling) describe(st standard, rule *caller) {
	c.Basis = st.basis
	c.Direction = rule.Resistant
	c.Clinical = st.labels
	c.Truth = st.truth
	if st.cutoffs != nil {
		c.Breakpoints = slice.Map([]float64{st.cutoffs.Susceptible, st.cutoffs.Resistant}, st.trait.panel.Value)
	}
}

// summarise sets the populations, and compares the calls with any truth.
func (c *Calling) summarise(rule *caller) {
	shareOf := func(call Call) Population {
		share := float64(countOf(c.Calls, call)) / float64(len(c.Calls)-countOf(c.Calls, NoCall))
		return Population{Share: share, Mean: math.NaN(), SD: math.NaN()}
	}
	c.Susceptible, c.Resistant = shareOf(Susceptible), shareOf(Resistant)
	if c.Basis == TwoModes {
		c.Susceptible, c.Resistant = rule.populations()
	}
	if c.Truth != nil {
		c.compareWithTruth()
	}
}

func countOf(calls []Call, wanted Call) int {
	return slice.Count(calls, func(call Call) bool { return call == wanted })
}

func (c *Calling) compareWithTruth() {
	var called, labelled, agreed int
	for strain, call := range c.Calls {
		label := c.Truth[strain]
		if call == NoCall || label == NoCall {
			continue
		}
		c.Labelled++
		if call == Resistant {
			called++
		}
		if label == Resistant {
			labelled++
		}
		if call == Resistant && label == Resistant {
			agreed++
		}
	}
	c.Precision = validate.Fraction(agreed, called)
	c.Recall = validate.Fraction(agreed, labelled)
}

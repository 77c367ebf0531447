package genome

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/mixture"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// evenOdds is the probability above which a strain is taken to be of one population rather than the other.
const evenOdds = 0.5

// Call is a verdict on one strain. It prints as R, as S, or as nothing.
type Call int

// The calls.
const (
	NoCall Call = iota
	Susceptible
	Resistant
)

func (c Call) String() string { return [...]string{"", "S", "R"}[c] }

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
)

// Message words the refusal as a clause, without a capital or a full stop. It is empty if there is no refusal.
func (r Refusal) Message() curve.Message {
	remedy := option.Resistant.Set(Higher.String()).Among(Higher.String(), Lower.String())
	switch r {
	case AlreadyClasses:
		return curve.Messagef("the trait has two classes already")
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
	}
	return curve.Message{}
}

// Population is the susceptible strains or the resistant ones, as a normal distribution.
type Population struct {
	Share float64
	Mean  float64
	SD    float64
}

// Calling sorts strains into resistant and susceptible by one trait's held-out predictions. What cannot be
// measured is NaN.
type Calling struct {
	// Declined says why there are no calls, or is empty. If it is set, the next four fields are not.
	Declined Refusal
	// Susceptible and Resistant are fitted to the predictions.
	Susceptible Population
	Resistant   Population
	// Posterior has each strain's probability of being resistant. CallOf turns it into a call.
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
	// Labelled counts the strains that have both a call and a label.
	Labelled  int
	Precision learn.Estimate
	Recall    learn.Estimate
}

// caller is the rule that a model keeps of a Calling.
type caller struct {
	Mixture   mixture.Mixture `json:"mixture"`
	Resistant Direction       `json:"resistant"`
}

// posterior returns the probability of resistance, given a prediction.
func (c *caller) posterior(predicted float64) float64 {
	if c.Resistant == Lower {
		return 1 - c.Mixture.Posterior(predicted)
	}
	return c.Mixture.Posterior(predicted)
}

func (c *caller) populations() (susceptible, resistant Population) {
	lower, upper := populationOf(c.Mixture[0]), populationOf(c.Mixture[1])
	if c.Resistant == Lower {
		return upper, lower
	}
	return lower, upper
}

func populationOf(n mixture.Normal) Population {
	return Population{Share: n.Weight, Mean: n.Mean, SD: n.SD}
}

// callResistance makes the Callings from the chosen model's random folds, and gives the model their rules.
func (e *Evaluation) callResistance(ctx context.Context, s *Study, o Options) error {
	e.Callings = make([]*Calling, len(s.Traits))
	e.Model.parts.Callers = make([]*caller, len(s.Traits))
	return parallel.Do(ctx, o.Workers, len(s.Traits), func(t int) {
		e.Callings[t], e.Model.parts.Callers[t] = s.callTrait(t, e.Comparisons[0], o.Resistant)
	})
}

// callTrait sorts the strains by a trait. The rule is nil if it declines.
func (s *Study) callTrait(t int, held *Comparison, given Direction) (*Calling, *caller) {
	trait, predicted := s.Traits[t], held.Predicted[t]
	c := &Calling{Advantage: math.NaN(), Precision: unknown, Recall: unknown}
	direction, refusal := resistantDirection(trait, given, s.clinicalLabelFor(trait) != nil)
	if refusal != "" {
		c.Declined = refusal
		return c, nil
	}
	observedTwo := c.describeObserved(trait, direction)
	if !held.Scores[t].BeatsChance() {
		c.Declined = NoBetterThanChance
		return c, nil
	}
	fitted, refusal := fitPredictions(trait, predicted, observedTwo)
	if refusal != "" {
		c.Declined = refusal
		return c, nil
	}
	rule := &caller{Mixture: fitted, Resistant: direction}
	c.Susceptible, c.Resistant = rule.populations()
	c.Posterior = slice.Map(predicted, rule.posterior)
	c.Direction = direction
	c.Clinical = s.clinicalLabelFor(trait)
	if c.Clinical != nil {
		c.compareWithClinical()
	}
	return c, rule
}

// resistantDirection returns the given direction or else that of the trait's name, or why neither will do.
// Clinical labels show that a trait is about a drug, though its name may not say so.
func resistantDirection(t Trait, given Direction, isLabelled bool) (Direction, Refusal) {
	named := conditionOf(t.Name)
	switch {
	case t.Classes != nil:
		return ByName, AlreadyClasses
	case given != ByName:
		return given, ""
	case named.control, !mentionsDrug(t.Name) && !isLabelled:
		return ByName, NoDrug
	case named.resistant == ByName:
		return ByName, UnknownDirection
	}
	return named.resistant, ""
}

// describeObserved sets the Advantage. It reports whether two distributions suit the observed values better than one.
func (c *Calling) describeObserved(t Trait, direction Direction) bool {
	observed := stats.WithoutNaN(t.Values)
	fitted, two := mixture.Fit(observed)
	if two && !fitted.Tied(observed) {
		rule := caller{Mixture: fitted, Resistant: direction}
		susceptible, resistant := rule.populations()
		c.Advantage = math.Abs(resistant.Mean-susceptible.Mean) / susceptible.SD
		c.Separate = fitted.Bimodal(observed)
	}
	return two
}

// fitPredictions fits two distributions to a trait's predictions, or says why they are not two populations.
// It is told whether the observed values have two.
func fitPredictions(t Trait, predicted []float64, observedTwo bool) (mixture.Mixture, Refusal) {
	const (
		// A clump with a smaller share can be the end of the model's range, unless the observations have one too.
		leastMinority = 0.15
		// The groups must be this many standard deviations apart in what was observed, or their calls mean little.
		leastSeparation = 1
	)
	known := stats.WithoutNaN(predicted)
	fitted, two := mixture.Fit(known)
	minority := min(fitted[0].Weight, fitted[1].Weight)
	if !two || !observedTwo && minority < leastMinority || !fitted.Bimodal(known) {
		return fitted, NotBimodal
	}
	upper, lower := partition(stats.Known(predicted), func(strain int) bool {
		return fitted.Posterior(predicted[strain]) > evenOdds
	})
	if separation(slice.Pick(t.Values, upper), slice.Pick(t.Values, lower)) >= leastSeparation {
		return fitted, ""
	}
	return fitted, GroupsOverlap
}

func (c *Calling) compareWithClinical() {
	var called, labelled, agreed int
	for strain, posterior := range c.Posterior {
		call, label := CallOf(posterior), CallOf(c.Clinical.Values[strain])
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

package genome

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/mixture"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Population is the susceptible strains or the resistant ones, as a normal distribution.
type Population struct{ Share, Mean, SD float64 }

// Calling sorts strains into resistant and susceptible by one trait's held-out predictions. What cannot be
// measured is NaN.
type Calling struct {
	// Declined says why there are no calls, or is empty.
	Declined string
	// Susceptible and Resistant are fitted to the predictions, and Posterior has each strain's probability of
	// being resistant. They are unset if it declined.
	Susceptible, Resistant Population
	Posterior              []float64
	// Direction is where the resistant strains were taken to lie.
	Direction Direction
	// Advantage is λ: how far apart two normal distributions that are fitted to the observed values lie, in
	// standard deviations of the susceptible one. Unless Separate, they make one mode, and may only be a skew.
	// It is NaN if either lies on tied values.
	Advantage float64
	Separate  bool
	// Clinical is the label that the calls are compared with, or nil. Labelled counts the strains that have both.
	Clinical          *Trait
	Labelled          int
	Precision, Recall learn.Estimate
}

// caller is what a model keeps of a Calling.
type caller struct {
	Mixture   mixture.Mixture `json:"mixture"`
	Resistant Direction       `json:"resistant"`
}

func (c *caller) posterior(predicted float64) float64 {
	if c.Resistant == Lower {
		return 1 - c.Mixture.Posterior(predicted)
	}
	return c.Mixture.Posterior(predicted)
}

func (c *caller) populations() (susceptible, resistant Population) {
	parts := slice.Map(c.Mixture[:], func(n mixture.Normal) Population { return Population{n.Weight, n.Mean, n.SD} })
	if c.Resistant == Lower {
		return parts[1], parts[0]
	}
	return parts[0], parts[1]
}

// call sorts the strains by a trait, and returns the rule too if it does not decline.
func (s *Study) call(t int, held *Comparison, direction Direction) (*Calling, *caller) {
	trait, predicted, named := s.Traits[t], held.Predicted[t], conditionOf(s.Traits[t].Name)
	c := &Calling{Advantage: math.NaN(), Precision: unknown, Recall: unknown}
	rule := &caller{Resistant: cmp.Or(direction, named.resistant)}
	switch {
	case trait.Classes != nil:
		c.Declined = "the trait has two classes already"
	case named.control && direction == ByName:
		c.Declined = "the trait's name says that there was no drug"
	case rule.Resistant == ByName:
		c.Declined = "the trait's name does not say which way resistance lies; give --resistant higher or lower"
	}
	if c.Declined != "" {
		return c, nil
	}
	observed, two := slice.Pick(trait.Values, stats.Known(trait.Values)), false
	if rule.Mixture, two = mixture.Fit(observed); two && !rule.Mixture.Tied(observed) {
		susceptible, resistant := rule.populations()
		c.Advantage, c.Separate = math.Abs(resistant.Mean-susceptible.Mean)/susceptible.SD, rule.Mixture.Bimodal(observed)
	}
	strains, minority := stats.Known(predicted), 0.15 // a smaller clump can be the end of the model's range
	if two {
		minority = 0
	}
	rule.Mixture, two = mixture.Fit(slice.Pick(predicted, strains))
	side := func(upper bool) []float64 {
		return slice.Pick(trait.Values, slice.Keep(strains, func(i int) bool { return rule.Mixture.Posterior(predicted[i]) > 0.5 == upper }))
	}
	switch {
	case !held.Scores[t].BeatsChance():
		c.Declined = "the predictions are no better than chance"
	case !two || min(rule.Mixture[0].Weight, rule.Mixture[1].Weight) < minority || !rule.Mixture.Bimodal(slice.Pick(predicted, strains)):
		c.Declined = "the predictions are not bimodal"
	case !(separation(side(true), side(false)) >= 1):
		c.Declined = "the predictions are bimodal, but the two groups' observed values are under one standard deviation apart"
	}
	if c.Declined != "" {
		return c, nil
	}
	c.Susceptible, c.Resistant = rule.populations()
	c.Posterior, c.Direction = slice.Map(predicted, rule.posterior), rule.Resistant
	if c.Clinical = s.labelFor(trait); c.Clinical != nil {
		c.compare()
	}
	return c, rule
}

func (c *Calling) compare() {
	both := slice.Keep(stats.Known(c.Posterior), func(i int) bool { return !math.IsNaN(c.Clinical.Values[i]) })
	called, labelled := slice.Keep(both, func(i int) bool { return c.Posterior[i] > 0.5 }), slice.Keep(both, func(i int) bool { return c.Clinical.Values[i] == 1 })
	right := len(slice.Keep(called, func(i int) bool { return c.Clinical.Values[i] == 1 }))
	c.Labelled, c.Precision, c.Recall = len(both), validate.Fraction(right, len(called)), validate.Fraction(right, len(labelled))
}

// labelFor returns the clinical label that is named as a trait or its drug is, or else the only one if neither names another drug.
func (s *Study) labelFor(t Trait) *Trait {
	drug := conditionOf(t.Name).drug
	for _, suits := range []func(label string) bool{
		func(label string) bool { return text.Key(label) == text.Key(t.Name) },
		func(label string) bool { return drug != "" && text.Key(conditionOf(label).drug) == text.Key(drug) },
		func(label string) bool {
			others := curve.Levels(slice.Map(s.Traits, func(t Trait) string { return strings.ToLower(conditionOf(t.Name).drug) }))
			return len(s.clinical) == 1 && len(others) < 2 && (drug == "" || conditionOf(label).drug == "")
		},
	} {
		if i := slices.IndexFunc(s.clinical, func(label Trait) bool { return suits(label.Name) }); i >= 0 {
			return &s.clinical[i]
		}
	}
	return nil
}

func (s *Study) readClinical(in Inputs) error {
	k, err := in.Clinical.key("", knower(s.Strains))
	if err != nil {
		return err
	}
	s.account(k.strains, s.Strains, match(k.strains, s.Strains), k.Source(), theStudy, "Their labels are not used")
	labels, err := traitReader{keyed: k, numbers: table.NewNumbers(k.Sheet, k.top+1, in.Decimal), notes: &s.Notes}.read(match(s.Strains, k.strains))
	if err != nil {
		return err
	}
	s.clinical = slice.Keep(labels, func(t Trait) bool {
		return t.Classes != nil && len(stats.Known(t.Values)) > 0 && usualClasses(curve.Levels(t.Classes)) != nil
	})
	used := slice.Map(s.Traits, s.labelFor)
	unused := slice.Keep(slice.Indices(len(s.clinical)), func(i int) bool { return !slices.Contains(used, &s.clinical[i]) })
	if len(unused) == len(s.clinical) {
		return fmt.Errorf("%s: no column of R and S is named as a trait or its drug is (it has %s); for a trait such as yield_TET_2, name the column TET", k.Source(), text.List(k.header))
	} else if len(unused) > 0 {
		s.Notes.Warnf(code.Todo, "%s: no trait is named after %s.", k.Source(), text.List(slice.Map(unused, func(i int) string { return s.clinical[i].Name })))
	}
	return nil
}

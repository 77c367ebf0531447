package genome

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Contrast compares a group's SHAP values between the strains with its lead and those without.
type Contrast struct {
	// With and Without are the medians, in the trait's units.
	With, Without float64
	// Share is their difference, as a share of the range of the trait's values.
	Share float64
}

// Effect returns the difference of the medians.
func (c Contrast) Effect() float64 { return c.With - c.Without }

// Direction returns higher or lower, for the strains with the lead, or nothing if they are neither.
func (c Contrast) Direction() string {
	return [...]string{Lower.String(), "", Higher.String()}[1+cmp.Compare(c.With, c.Without)]
}

func contrast(shap []float64, lead bitmat.Row, t Trait) Contrast {
	values := slice.Pick(t.Values, stats.Known(t.Values))
	with, without := slices.Collect(lead.Members()), slices.Collect(lead.Complement(len(shap)).Members())
	c := Contrast{With: stats.Median(slice.Pick(shap, with)), Without: stats.Median(slice.Pick(shap, without))}
	c.Share = c.Effect() / (slices.Max(values) - slices.Min(values))
	return c
}

// Effect is a gene's, with the features that are linked to it, in one trait's explained model.
type Effect struct {
	Gene  *Group
	Trait int
	// Series is the trait's name without its Dose, which is NaN if the name has none.
	Series string
	Dose   float64
	Contrast
}

// Interaction is a gene's effect among the strains that have another, or that lack it.
type Interaction struct {
	Gene, Other  *Group
	Trait        int
	OtherPresent bool
	// With and Without count those strains by the gene. With under three of either, the effects are NaN.
	With, Without int
	// SHAP is the difference of their median SHAP values, which gives the other gene half of what the two do together.
	// Switched is the mean change in the prediction when the gene is switched on in them, which does not.
	SHAP, Switched float64
}

// genes returns the groups of some features.
func (s *Study) genes(names []string) ([]*Group, error) {
	if len(names) == 0 {
		return nil, nil
	}
	all := featureNames(slices.Concat(slice.Map(s.Sets, func(set *FeatureSet) []Feature { return set.Features })...))
	var groups []*Group
	for _, name := range names {
		feature := text.FindValue(all, name)
		if feature < 0 {
			similar := slice.Keep(all, func(other string) bool { return strings.Contains(strings.ToLower(other), strings.ToLower(name)) })
			return nil, fmt.Errorf("--gene: no feature that varies among the strains is named %q (names that hold it: %s); correct it", name, text.List(similar))
		}
		g := link(s.all.Features, s.all.patternOf[feature], slice.Indices(s.Patterns()), nil)
		g.name(s.all)
		own := slices.Index(featureNames(g.Features), all[feature])
		g.Features[0], g.Features[own] = g.Features[own], g.Features[0]
		groups = append(groups, &g)
	}
	return groups, nil
}

// CheckGenes reports a name that is not a feature's, before any time is spent on learning.
func (s *Study) CheckGenes(names []string) error {
	_, err := s.genes(names)
	return err
}

func (g *Group) holds(pattern int) bool { return slices.Contains(g.patterns, pattern) }

// shap returns the sum of a group's SHAP values.
func (a *Account) shap(g *Group) []float64 {
	sum := make([]float64, a.x.Width)
	into := slice.Map(a.patterns, func(pattern int) []float64 {
		if g.holds(pattern) {
			return sum
		}
		return nil
	})
	a.model.Shap(a.x, func(k int) []float64 { return into[k] })
	return sum
}

// switched returns how each strain's prediction with a group exceeds that without it.
func (a *Account) switched(g *Group) []float64 {
	nobody := bitmat.NewRow(a.x.Width)
	states := map[bool]bitmat.Row{false: nobody, true: nobody.Complement(a.x.Width)}
	predict := func(on bool) []float64 {
		rows := slices.Clone(a.x.Rows)
		for k, pattern := range a.patterns {
			if g.holds(pattern) {
				rows[k] = states[on == (correlation(g.lead, rows[k], a.x.Width) > 0)]
			}
		}
		return a.model.Predict(rows, slice.Indices(a.x.Width))
	}
	return floats.SubTo(make([]float64, a.x.Width), predict(true), predict(false))
}

// measureEffects follows the named genes through every trait, and sets them against one another. The first three
// firm findings of each trait are followed through the traits of their drug and, if no two genes are named, the
// first two are set against one another.
func (e *Explanation) measureEffects(s *Study, named []*Group) {
	conditions := slice.Map(s.Traits, func(t Trait) condition { return conditionOf(t.Name) })
	// Without a drug, a series of doses stands by itself.
	families, _ := slice.Codes(slice.Map(conditions, func(c condition) string { return cmp.Or(strings.ToLower(c.drug), " "+c.series) }))
	followed := map[int][]*Group{}
	for t, a := range e.Accounts {
		firm := a.firm()
		for _, f := range firm[:min(len(firm), 3)] {
			if !slices.ContainsFunc(slices.Concat(named, followed[families[t]]), func(g *Group) bool { return g.holds(f.patterns[0]) || f.holds(g.patterns[0]) }) {
				followed[families[t]] = append(followed[families[t]], &f.Group)
			}
		}
	}
	for t, a := range e.Accounts {
		for _, g := range slices.Concat(named, followed[families[t]]) {
			e.Effects = append(e.Effects, Effect{g, t, conditions[t].series, conditions[t].dose, contrast(a.shap(g), g.lead, s.Traits[t])})
		}
		paired := named
		if firm := a.firm(); len(named) < 2 {
			paired = slice.Map(firm[:min(len(firm), 2)], func(f *Finding) *Group { return &f.Group })
		}
		for _, g := range paired {
			e.Interactions = append(e.Interactions, a.interactions(t, stats.Known(s.Traits[t].Values), g, paired)...)
		}
	}
}

func (a *Account) interactions(trait int, measured []int, g *Group, others []*Group) (all []Interaction) {
	const fewest = 3
	shap, switched := a.shap(g), a.switched(g)
	for _, other := range slice.Keep(others, func(other *Group) bool { return other != g }) {
		for _, present := range []bool{false, true} {
			among := slice.Keep(measured, func(i int) bool { return other.Has(i) == present })
			with, without := slice.Keep(among, g.Has), slices.DeleteFunc(slices.Clone(among), g.Has)
			in := Interaction{g, other, trait, present, len(with), len(without), math.NaN(), math.NaN()}
			if min(len(with), len(without)) >= fewest {
				in.SHAP, in.Switched = stats.Median(slice.Pick(shap, with))-stats.Median(slice.Pick(shap, without)), stats.Mean(slice.Pick(switched, among))
			}
			all = append(all, in)
		}
	}
	return all
}

package genome

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Contrast compares a group's SHAP values between the strains with its lead and those without.
type Contrast struct {
	// With and Without are the medians, in the trait's units.
	With    float64
	Without float64
	// Share is their difference, as a share of the range of the trait's values.
	Share float64
}

// Effect returns the difference of the medians.
func (c Contrast) Effect() float64 { return c.With - c.Without }

// Direction returns higher or lower, for the strains with the lead, or nothing if they are neither.
func (c Contrast) Direction() string {
	switch {
	case c.With > c.Without:
		return Higher.String()
	case c.With < c.Without:
		return Lower.String()
	}
	return ""
}

// contrastOf takes each strain's SHAP value of a group.
func contrastOf(shap []float64, g *Group, t Trait) Contrast {
	with, without := partition(slice.Indices(len(shap)), g.Has)
	c := Contrast{With: stats.Median(slice.Pick(shap, with)), Without: stats.Median(slice.Pick(shap, without))}
	values := stats.WithoutNaN(t.Values)
	c.Share = c.Effect() / (slices.Max(values) - slices.Min(values))
	return c
}

// Effect is a gene's, with the features that are linked to it, in one trait's explained model.
type Effect struct {
	Gene  *Group
	Trait int
	// Series is the trait's name without its Dose.
	Series string
	// Dose is NaN if the name has none.
	Dose float64
	Contrast
}

// Interaction is a gene's effect among the strains that have another, or that lack it.
type Interaction struct {
	Gene         *Group
	Other        *Group
	Trait        int
	OtherPresent bool
	// With and Without count those strains by the gene. With under three of either, the effects are NaN.
	With    int
	Without int
	// SHAP is the difference of their median SHAP values, which gives the other gene half of what the two do together.
	SHAP float64
	// Switched is the mean change in the prediction when the gene is switched on in them, which does not.
	Switched float64
}

// addEffects follows the named genes through every trait, and each trait's first firm findings through the traits
// of its drug.
func (e *Explanation) addEffects(s *Study, named []*Group) {
	// More would crowd the figure of a drug's doses.
	const findingsFollowed = 3
	conditions := slice.Map(s.Traits, func(t Trait) condition { return conditionOf(t.Name) })
	// Without a drug, a series of doses stands by itself. The space keeps its name apart from any drug's.
	familyOf, families := slice.Codes(slice.Map(conditions, func(c condition) string {
		return cmp.Or(strings.ToLower(c.drug), " "+c.series)
	}))
	followed := slice.Map(families, func(string) []*Group { return slices.Clone(named) })
	for t, a := range e.Accounts {
		family := familyOf[t]
		for _, g := range a.firmGroups(findingsFollowed) {
			if !slices.ContainsFunc(followed[family], g.overlaps) {
				followed[family] = append(followed[family], g)
			}
		}
	}
	for t, a := range e.Accounts {
		for _, g := range followed[familyOf[t]] {
			e.Effects = append(e.Effects, Effect{
				Gene:     g,
				Trait:    t,
				Series:   conditions[t].series,
				Dose:     conditions[t].dose,
				Contrast: contrastOf(a.model.SHAP(g.patterns), g, a.trait),
			})
		}
	}
}

// addInteractions sets the named genes against one another or, if no two are named, each trait's first two firm
// findings.
func (e *Explanation) addInteractions(s *Study, named []*Group) {
	const pair = 2
	for t, a := range e.Accounts {
		genes := named
		if len(named) < pair {
			genes = a.firmGroups(pair)
		}
		for _, gene := range genes {
			e.Interactions = append(e.Interactions, a.interactions(t, s.Traits[t].measured(), gene, genes)...)
		}
	}
}

// interactions measures a gene among the measured strains that lack each of the other genes, and that have it.
func (a *Account) interactions(trait int, measured []int, gene *Group, genes []*Group) []Interaction {
	// The median of fewer strains than this does not resist one odd strain.
	const fewest = 3
	shap := a.model.SHAP(gene.patterns)
	switched := a.model.Switched(gene.patterns)
	var all []Interaction
	for _, other := range genes {
		if other == gene {
			continue
		}
		for _, present := range []bool{false, true} {
			strains := slice.Keep(measured, func(strain int) bool { return other.Has(strain) == present })
			with, without := partition(strains, gene.Has)
			in := Interaction{
				Gene:         gene,
				Other:        other,
				Trait:        trait,
				OtherPresent: present,
				With:         len(with),
				Without:      len(without),
				SHAP:         math.NaN(),
				Switched:     math.NaN(),
			}
			if min(len(with), len(without)) >= fewest {
				in.SHAP = stats.Median(slice.Pick(shap, with)) - stats.Median(slice.Pick(shap, without))
				in.Switched = stats.Mean(slice.Pick(switched, strains))
			}
			all = append(all, in)
		}
	}
	return all
}

package genome

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Linked is the size of the correlation between strains' calls above which features are one finding.
const Linked = 0.9

// Group is a lead feature and those that are Linked to it, such as the genes of a plasmid.
type Group struct {
	// Features has the lead first. Inverse has those that are present where it is absent, which no model can tell from it.
	Features, Inverse []Feature

	lead     bitmat.Row
	patterns []int
}

// Has reports whether a strain has the lead feature.
func (g *Group) Has(strain int) bool { return g.lead.Has(strain) }

// Names returns those of all the features, between semicolons. "no" stands before the inverse ones.
func (g *Group) Names() string { return strings.Join(g.names(), ";") }

func (g *Group) names() []string {
	return append(featureNames(g.Features), slice.Map(g.Inverse, func(f Feature) string { return "no " + f.Name })...)
}

// Annotation returns the first few that the features have.
func (g *Group) Annotation() string {
	all := curve.Levels(slice.Map(g.Features, func(f Feature) string { return f.Annotation }))
	return strings.Join(all[:min(len(all), 10)], "; ")
}

// Label returns a few names, preferring those that mean something.
func (g *Group) Label() string {
	const shown, longest = 2, 16
	names := g.names()
	serial := func(name string) bool { return serialName.MatchString(strings.TrimPrefix(name, "no ")) }
	telling := append(slices.DeleteFunc(slices.Clone(names), serial), slice.Keep(names, serial)...)
	telling = telling[:min(len(telling), shown)]
	if len(strings.Join(telling, "")) > longest {
		telling = telling[:1]
	}
	label := strings.Join(slice.Map(telling, text.Short), "/")
	if more := len(names) - len(telling); more > 0 {
		label += fmt.Sprint(" +", more)
	}
	return label
}

// Correlation returns that between the lead features of two groups in a study of so many strains.
func (g *Group) Correlation(other *Group, strains int) float64 {
	return correlation(g.lead, other.lead, strains)
}

func correlation(a, b bitmat.Row, strains int) float64 {
	n, inA, inB := float64(strains), float64(a.Count()), float64(b.Count())
	return (n*float64(a.Shared(b)) - inA*inB) / math.Sqrt(max(1, inA*(n-inA)*inB*(n-inB)))
}

// link returns the group of a pattern among some others, which are those that are not yet taken.
func link(x bitmat.Matrix, lead int, among []int, taken map[int]bool) Group {
	g := Group{lead: x.Rows[lead], patterns: []int{lead}}
	for _, pattern := range among {
		if pattern != lead && math.Abs(correlation(g.lead, x.Rows[pattern], x.Width)) > Linked && !taken[pattern] {
			g.patterns = append(g.patterns, pattern)
		}
	}
	return g
}

func (g *Group) weight(importance map[int]float64) (sum float64) {
	for _, pattern := range g.patterns {
		sum += importance[pattern]
	}
	return sum
}

func (g *Group) name(d *design) {
	for _, pattern := range g.patterns {
		if features := slice.Map(d.members[pattern], d.feature); correlation(g.lead, d.Features.Rows[pattern], d.Features.Width) < 0 {
			g.Inverse = append(g.Inverse, features...)
		} else {
			g.Features = append(g.Features, features...)
		}
	}
}

package genome

import (
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Linked is the size of the correlation between strains' calls above which features are one finding.
const Linked = attribution.Linked

// inversePrefix stands before the name of a feature that is present where the lead is absent.
const inversePrefix = "no "

// Group is a lead feature and those that are Linked to it, such as the genes of a plasmid.
type Group struct {
	// Features has the lead first.
	Features []Feature
	// Inverse has those that are present where the lead is absent, which no model can tell from it.
	Inverse []Feature

	patterns attribution.Group
}

// newGroup finds the features of some linked patterns.
func (d *design) newGroup(patterns attribution.Group) Group {
	g := Group{patterns: patterns}
	for _, pattern := range patterns.Patterns {
		if attribution.Correlation(patterns.Carriers, d.Features.Rows[pattern], d.Features.Width) < 0 {
			g.Inverse = append(g.Inverse, d.featuresOf(pattern)...)
		} else {
			g.Features = append(g.Features, d.featuresOf(pattern)...)
		}
	}
	return g
}

// Has reports whether a strain has the lead feature.
func (g *Group) Has(strain int) bool { return g.patterns.Carriers.Has(strain) }

// Names returns those of all the features, between semicolons. "no" stands before the inverse ones.
func (g *Group) Names() string { return strings.Join(g.names(), ";") }

func (g *Group) names() []string {
	names := featureNames(g.Features)
	for _, f := range g.Inverse {
		names = append(names, inversePrefix+f.Name)
	}
	return names
}

// Annotation returns the first few distinct annotations of the features.
func (g *Group) Annotation() string {
	const shown = 10
	annotations := curve.Levels(slice.Map(g.Features, func(f Feature) string { return f.Annotation }))
	return strings.Join(slice.First(annotations, shown), "; ")
}

// Label returns one or two names and a count of the rest. It prefers names that are more than serial numbers.
func (g *Group) Label() string {
	// Two names are shown if together they have at most this many bytes, and so fit beside a figure's axis.
	const longestPair = 16
	names := g.names()
	serial, telling := partition(names, func(name string) bool {
		return serialName.MatchString(strings.TrimPrefix(name, inversePrefix))
	})
	shown := slice.First(slices.Concat(telling, serial), 2)
	if len(strings.Join(shown, "")) > longestPair {
		shown = shown[:1]
	}
	label := strings.Join(slice.Map(shown, text.Short), "/")
	if more := len(names) - len(shown); more > 0 {
		label += fmt.Sprint(" +", more)
	}
	return label
}

// Correlation returns that between the lead features of two groups in a study of so many strains.
func (g *Group) Correlation(other *Group, strains int) float64 {
	return attribution.Correlation(g.patterns.Carriers, other.patterns.Carriers, strains)
}

// overlaps reports whether either of two groups holds the other's lead.
func (g *Group) overlaps(other *Group) bool {
	return g.patterns.Holds(other.patterns.Lead()) || other.patterns.Holds(g.patterns.Lead())
}

// CheckGenes reports a name that is not a feature's, before any time is spent on learning.
func (s *Study) CheckGenes(names []string) error {
	_, err := s.groupsNamed(names)
	return err
}

// groupsNamed returns the group of each named feature, with that feature first.
func (s *Study) groupsNamed(names []string) ([]*Group, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var all []string
	for _, set := range s.Sets {
		all = append(all, featureNames(set.Features)...)
	}
	var groups []*Group
	for _, name := range names {
		feature := text.FindValue(all, name)
		if feature < 0 {
			return nil, noSuchFeatureError(name, all)
		}
		g := s.all.newGroup(attribution.GroupOf(s.all.Features, s.all.patternOf[feature]))
		place := slices.Index(featureNames(g.Features), all[feature])
		g.Features[0], g.Features[place] = g.Features[place], g.Features[0]
		groups = append(groups, &g)
	}
	return groups, nil
}

func noSuchFeatureError(name string, all []string) error {
	similar := slice.Keep(all, func(other string) bool {
		return strings.Contains(strings.ToLower(other), strings.ToLower(name))
	})
	return curve.Errorf(code.NoSuchFeature,
		"%v: no feature that varies among the strains is named %q (names that hold it: %s); correct it",
		option.Gene.Among(similar...), name, text.List(similar))
}

package analysis

import (
	"fmt"
	"math"
	"strings"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// traitFamily is some traits that share one line of the details. They have one kind of score.
type traitFamily struct {
	name string
	// traits are indices into the study's.
	traits []int
}

// traitFamilies gives each trait a family of its own or, if that would make too many lines, groups them more and
// more coarsely by the start of their names.
func traitFamilies(traits []genome.Trait) []traitFamily {
	wholeName := func(name string) string { return name }
	firstWord := func(name string) string { return strings.Fields(name)[0] }
	firstPart := func(name string) string {
		// A name of nothing but underscores has no part of its own, and takes the added word.
		return strings.FieldsFunc(name+" traits", func(r rune) bool { return r == '_' || r == ' ' })[0]
	}
	for _, familyOf := range []func(string) string{wholeName, firstWord, firstPart} {
		if families := groupTraits(traits, familyOf); len(families) <= mostSummaryLines {
			return families
		}
	}
	return groupTraits(traits, func(string) string { return "Traits" })
}

func groupTraits(traits []genome.Trait, familyOf func(name string) string) []traitFamily {
	type key struct{ family, score string }
	var families []traitFamily
	places := map[key]int{}
	for t, trait := range traits {
		k := key{family: familyOf(trait.Name), score: trait.Measure()}
		if _, seen := places[k]; !seen {
			places[k] = len(families)
			families = append(families, traitFamily{name: k.family})
		}
		family := &families[places[k]]
		family.traits = append(family.traits, t)
	}
	return families
}

// mean words the mean of a value over the family's traits that have one.
func (f traitFamily) mean(valueOf func(trait int) float64) (worded string, known bool) {
	values := slice.Map(f.traits, valueOf)
	values = stats.WithoutNaN(values)
	if len(values) == 0 {
		return "none", false
	}
	return phrase.Share(stats.Mean(values)), true
}

// skill words a comparison's mean score for the family. The chosen model's score for a single trait has its interval.
func (f traitFamily) skill(c *genome.Comparison) string {
	first := c.Scores[f.traits[0]]
	if c.Role == genome.Chosen && len(f.traits) == 1 && !math.IsNaN(first.Rho.Value) {
		return phrase.Score(first.Skill())
	}
	mean, _ := f.mean(func(t int) float64 { return c.Scores[t].Skill().Value })
	return mean
}

func (r *run) detailGenomeScores(g *GenomeStudy) {
	for _, family := range traitFamilies(g.Study.Traits) {
		var chosen, others []string
		for _, c := range g.Traits.Comparisons {
			if c.Role == genome.Chosen {
				chosen = append(chosen, family.skill(c)+" "+c.Validation.Question())
			} else if c.Validation == genome.Random && c.Role != genome.Smaller && c.Role != genome.Commonest {
				others = append(others, family.skill(c)+" by "+c.Label())
			}
		}

		first := g.Study.Traits[family.traits[0]]
		name := text.Short(first.Name)
		score := first.Measure()
		if len(family.traits) > 1 {
			name = fmt.Sprintf("%s (%d traits)", text.Short(family.name), len(family.traits))
			score = "mean " + score
		}
		ceiling := ""
		if mean, known := family.mean(func(t int) float64 { return g.Traits.Ceilings[t] }); known {
			ceiling = " The noise ceiling is " + mean + "."
		}
		r.detail("%s: %s %s. On the random folds, %s.%s",
			name, score, strings.Join(chosen, ", and "), strings.Join(others, ", "), ceiling)
	}
}

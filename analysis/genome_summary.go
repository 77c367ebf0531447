package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// mostTraitsNamed is how many traits get sentences of their own, from the best predicted.
const mostTraitsNamed = 3

// summariseGenome says how well the first traits are predicted, and by which genes.
func (r *run) summariseGenome(g *GenomeStudy) {
	study := g.Study
	names := slice.Map(study.Traits, func(t genome.Trait) string { return t.Name })
	traits := nameOrCount(names, "trait", "traits")
	r.Title = fmt.Sprintf("Predicting %s from the genomes of %d strains", traits, len(study.Strains))
	names = text.Abbreviate(names, longestLabel)

	isValidated := len(g.Traits.Comparisons) > 0
	if !isValidated {
		r.summariseUntested()
	}
	ranked := g.RankedTraits()
	if isValidated {
		r.summariseAgreement(g)
	}
	if isValidated && len(ranked) > mostTraitsNamed {
		predicted := slice.Keep(g.Traits.Comparisons[0].Scores, genome.Score.BeatsChance)
		r.summarise("The genomes predict %d of the %d traits better than chance. The best %d follow.",
			len(predicted), len(ranked), mostTraitsNamed)
	}
	for _, trait := range slice.First(ranked, mostTraitsNamed) {
		sentences := []string{g.describeScore(trait, names[trait]), g.describeFirstFinding(trait, names[trait])}
		for _, words := range curve.Levels(sentences) {
			r.summarise("%s", words)
		}
	}
	if isValidated {
		r.summariseCovariates(study, g.describeCovariatesAlone(ranked[0], names[ranked[0]]))
		r.summariseCalls(g)
	}
}

// RankedTraits returns the indices of the traits, from the best predicted for new strains.
func (g *GenomeStudy) RankedTraits() []int {
	ranked := slice.Indices(len(g.Study.Traits))
	if len(g.Traits.Comparisons) > 0 {
		scores := g.Traits.Comparisons[0].Scores
		slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(scores[b].Rho.Value, scores[a].Rho.Value) })
	}
	return ranked
}

// describeScore says how well a trait is predicted, or nothing if no strains were held out.
func (g *GenomeStudy) describeScore(trait int, name string) string {
	if len(g.Traits.Comparisons) == 0 {
		return ""
	}
	score := g.Traits.Comparisons[0].Scores[trait]
	if g.Study.Traits[trait].IsMIC() && !math.IsNaN(score.Agreement.Essential.Value) {
		return text.If(!score.BeatsChance(), "The genomes predict "+name+" no better than chance. ") +
			g.describeEssentialAgreement(trait, name)
	}
	skill := phrase.ScoreInSentence(score.Skill())
	if skill == "" {
		return "The prediction of " + name + " could not be scored."
	}
	verdict := "The genomes predict " + name
	if !score.BeatsChance() {
		verdict += " no better than chance"
	}
	words := fmt.Sprintf("%s: %s is %s for new strains", verdict, g.Study.Traits[trait].Measure(), skill)
	if byLineage := g.Traits.Find(genome.Chosen, genome.Lineage); byLineage != nil {
		if skill := phrase.Share(byLineage.Scores[trait].Skill().Value); skill != "" {
			words += ", and " + skill + " for new lineages"
		}
	}
	words += "."
	if lineage := g.Traits.Find(genome.LineageOnly, genome.Random); lineage != nil && score.BeatsChance() {
		if alone := lineage.Scores[trait].Skill().Value; alone >= score.Skill().Low {
			words += " A strain's lineage alone does about as well or better (" + phrase.Share(alone) + ")."
		}
	}
	return words
}

// describeFirstFinding names a trait's most important feature with its effect, or nothing if its model is unsound.
func (g *GenomeStudy) describeFirstFinding(trait int, name string) string {
	account := g.Explanation.Accounts[trait]
	if account.Doubtful() || len(account.Findings) == 0 {
		return ""
	}
	finding := account.Findings[0]
	words := fmt.Sprintf("The strongest predictor of %s is %s, which %s of the strains have",
		name, finding.Label(), phrase.Percent(finding.Frequency))
	if direction := finding.Direction(); direction != "" {
		if classes := g.Study.Traits[trait].Classes; classes != nil {
			words += fmt.Sprintf(": with it, the chance of %s is %s", text.Short(classes[1]), direction)
		} else {
			effect := phrase.Number(math.Abs(finding.Effect()))
			if g.Study.Traits[trait].IsMIC() {
				effect += " dilution" + text.If(effect != "1", "s")
			}
			words += fmt.Sprintf(": with it, the prediction of boosted trees is %s %s", effect, direction)
		}
	}
	if finding.Independent {
		words += ". Shared descent alone does not explain that."
	} else {
		words += ". Shared descent may explain that."
	}
	return words + describeAssociation(g.Associations.Scans[trait], &finding.Group) +
		describeNeighbours(g.Neighbourhood(&finding.Group))
}

// describeCovariatesAlone returns a clause on how well they predict a trait by themselves, or nothing.
func (g *GenomeStudy) describeCovariatesAlone(trait int, name string) string {
	c := g.Traits.Find(genome.CovariatesOnly, genome.Random)
	if c == nil || !c.Scores[trait].BeatsChance() {
		return ""
	}
	return fmt.Sprintf(", which alone gave %s = %s for %s",
		g.Study.Traits[trait].Measure(), phrase.Share(c.Scores[trait].Skill().Value), name)
}

package covariate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Relatives says how some strains are related.
type Relatives struct {
	Lineages validate.Partition
	// Nearest has each strain's closest relative.
	Nearest []int
}

// Overlap says how nearly a category goes with descent, by whichever of lineages and closest relatives shows more.
// It is 0 if relatives share a level only by chance, and 1 if they always do, or if each level holds one lineage.
func (t *Table) Overlap(c Column, r Relatives) float64 {
	// The pairs of one strain's own rows say nothing, so each strain counts by its first.
	rowsOf := t.RowsOf()
	hasRows := func(strain int) bool { return len(rowsOf[strain]) > 0 }
	strains := slice.Keep(slice.Indices(t.Strains), hasRows)
	level := func(strain int) int { return c.Levels.Of[rowsOf[strain][0]] }
	lineage := func(strain int) int { return r.Lineages.Of[strain] }

	all := pairsAlike(strains, func(int) int { return 0 })
	byLevel, byLineage := pairsAlike(strains, level), pairsAlike(strains, lineage)
	byBoth := pairsAlike(strains, func(strain int) [2]int { return [2]int{level(strain), lineage(strain)} })
	ofLineages := beyondChance(byBoth, byLevel*byLineage/all, min(byLevel, byLineage))

	paired := slice.Keep(strains, func(strain int) bool { return hasRows(r.Nearest[strain]) })
	together := slice.Keep(paired, func(strain int) bool { return level(strain) == level(r.Nearest[strain]) })
	ofNearest := beyondChance(float64(len(together)), float64(len(paired))*byLevel/all, float64(len(paired)))
	return max(ofLineages, ofNearest)
}

// beyondChance returns how far a count has come from what chance gives to the most that it could be, or 0 if chance
// could well have brought it there.
func beyondChance(count, byChance, most float64) float64 {
	const standardErrors = 3
	if count <= byChance+standardErrors*math.Sqrt(byChance) || most <= byChance {
		return 0
	}
	return (count - byChance) / (most - byChance)
}

// pairsAlike counts the pairs of strains that have the same key.
func pairsAlike[K comparable](strains []int, key func(int) K) float64 {
	return floats.Sum(slice.Map(slice.Group(strains, key), func(alike []int) float64 {
		return float64(len(alike) * (len(alike) - 1) / 2)
	}))
}

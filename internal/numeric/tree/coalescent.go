package tree

import (
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Coalescent draws the genealogy of two strains or more, scaled to a depth of 1.
func Coalescent(rng *rand.Rand, strains int) Tree {
	var merges []linkage.Merge
	time := 0.0
	// Going back in time, each round merges a random line of descent into another.
	for lines := slice.Indices(strains); len(lines) > 1; lines = lines[1:] {
		n := len(lines)
		time += rng.ExpFloat64() / float64(n*(n-1))
		ending := rng.IntN(n)
		lines[0], lines[ending] = lines[ending], lines[0]
		surviving := 1 + rng.IntN(n-1)
		merges = append(merges, linkage.Merge{Left: lines[0], Right: lines[surviving], Gap: time})
	}
	for i := range merges {
		merges[i].Gap *= 2 / time // a gap runs up to the fork and down again
	}
	return FromMerges(merges, singletons(strains))
}

// singletons returns n groups of one strain each.
func singletons(n int) [][]int {
	groups := make([][]int, n)
	for strain := range groups {
		groups[strain] = []int{strain}
	}
	return groups
}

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
	for lines := slice.Indices(strains); len(lines) > 1; lines = lines[1:] {
		n := len(lines)
		time += rng.ExpFloat64() / float64(n*(n-1))
		first := rng.IntN(n)
		lines[0], lines[first] = lines[first], lines[0]
		merges = append(merges, linkage.Merge{Left: lines[0], Right: lines[1+rng.IntN(n-1)], Gap: time})
	}
	for i := range merges {
		merges[i].Gap *= 2 / time
	}
	return FromMerges(merges, slice.Map(slice.Indices(strains), func(i int) []int { return []int{i} }))
}

// Ends returns, for each node, the first one after it that is not below it.
func (t Tree) Ends() []int {
	ends := make([]int, len(t))
	for at := len(t) - 1; at >= 0; at-- {
		if ends[at] = max(ends[at], at+1); at > 0 {
			ends[t[at].Parent] = max(ends[t[at].Parent], ends[at])
		}
	}
	return ends
}

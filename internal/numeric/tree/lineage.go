package tree

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Lineages cuts a hierarchy of strains, whose distances are a condensed matrix, and returns each strain's
// cluster, from 1. Of the cuts that can fill so many folds, it takes the one with the best silhouette. That
// would favour pairs of twins, so a lineage must have five strains on average, if it can.
func Lineages(merges []linkage.Merge, distances []float64, folds int) []int {
	const meanSize = 5
	n := len(merges) + 1
	finest := n - len(slices.DeleteFunc(slices.Clone(merges), func(m linkage.Merge) bool { return m.Gap > 0 }))
	coarsest := min(folds, finest)
	for coarsest < finest && !fills(cut(merges, coarsest), folds) {
		coarsest += 1 + coarsest/50
	}
	if coarsest > finest || !fills(cut(merges, coarsest), folds) {
		coarsest = min(folds, finest)
	}
	finest = min(finest, max(coarsest, n/meanSize))
	sums := linkage.Sum(cut(merges, finest), func(pair int) float64 { return distances[pair] })
	best, bestScore := cut(merges, coarsest), -1.0
	for k := coarsest; k <= finest && finest > 1; k += 1 + k/50 {
		clusters := cut(merges, k)
		if score := sums.Silhouette(clusters); score > bestScore {
			best, bestScore = clusters, score
		}
	}
	return best
}

func cut(merges []linkage.Merge, k int) []int {
	sets := newSets(len(merges) + 1)
	for _, m := range merges[:len(sets)-k] {
		sets.join(m.Left, m.Right)
	}
	codes, _ := slice.Codes(slice.Map(slice.Indices(len(sets)), sets.find))
	return slice.Map(codes, func(code int) int { return code + 1 })
}

// fills reports whether whole clusters can give each fold a quarter of an even share of the strains.
func fills(clusters []int, folds int) bool {
	sizes, held := make([]int, slices.Max(clusters)), make([]int, folds)
	for _, c := range clusters {
		sizes[c-1]++
	}
	slices.Sort(sizes)
	for _, size := range slices.Backward(sizes) {
		held[slices.Index(held, slices.Min(held))] += size
	}
	return 4*folds*slices.Min(held) >= len(clusters)
}

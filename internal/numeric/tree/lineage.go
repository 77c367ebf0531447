package tree

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// leastMeanLineage is the fewest strains that a lineage should have on average. The silhouette alone would
	// favour pairs of twins.
	leastMeanLineage = 5
	// everyCutBelow is the number of clusters up to which every cut is tried. Past it the steps are about 2%,
	// since each try visits all the strains.
	everyCutBelow = 50
	// mostFoldShortfall is how many times smaller than an even share a fold may be, and still test a model.
	mostFoldShortfall = 4
)

// Lineages cuts a hierarchy of strains, whose distances are a condensed matrix, and returns each strain's
// cluster, from 1. Of the cuts that can fill so many folds, it takes the one with the best silhouette. That
// would favour pairs of twins, so a lineage must have five strains on average, if it can.
func Lineages(merges []linkage.Merge, distances []float64, folds int) []int {
	strains := len(merges) + 1
	distinct := distinctStrains(merges)
	coarsest := fewestClustersToFill(merges, folds, distinct)
	finest := min(distinct, max(coarsest, strains/leastMeanLineage))

	best := cut(merges, coarsest)
	if finest <= 1 {
		return best
	}
	bestScore := -1.0 // no silhouette is lower
	sums := linkage.Sum(cut(merges, finest), func(pair int) float64 { return distances[pair] })
	for k := coarsest; k <= finest; k = nextCut(k) {
		clusters := cut(merges, k)
		score := sums.Silhouette(clusters)
		if score > bestScore {
			best = clusters
			bestScore = score
		}
	}
	return best
}

// distinctStrains counts the strains, taking those with no distance between them as one.
func distinctStrains(merges []linkage.Merge) int {
	count := 1
	for _, m := range merges {
		if m.Gap > 0 {
			count++
		}
	}
	return count
}

// fewestClustersToFill returns the size of the coarsest cut that fills the folds. If no cut into at most limit
// clusters does, it returns a cluster for each fold, as far as the limit allows.
func fewestClustersToFill(merges []linkage.Merge, folds, limit int) int {
	onePerFold := min(folds, limit)
	for k := onePerFold; k <= limit; k = nextCut(k) {
		if fillsFolds(cut(merges, k), folds) {
			return k
		}
	}
	return onePerFold
}

// nextCut returns the number of clusters to try after k.
func nextCut(k int) int { return k + 1 + k/everyCutBelow }

// cut returns each strain's cluster, from 1, when the merges stop at k clusters.
func cut(merges []linkage.Merge, k int) []int {
	strains := len(merges) + 1
	sets := newDisjointSets(strains)
	for _, m := range merges[:strains-k] {
		sets.join(m.Left, m.Right)
	}
	roots := make([]int, strains)
	for strain := range roots {
		roots[strain] = sets.find(strain)
	}
	clusters, _ := slice.Codes(roots)
	for strain := range clusters {
		clusters[strain]++
	}
	return clusters
}

// fillsFolds reports whether whole clusters can give each fold enough strains. It deals them largest first, each
// to the emptiest fold.
func fillsFolds(clusters []int, folds int) bool {
	sizes := make([]int, slices.Max(clusters))
	for _, cluster := range clusters {
		sizes[cluster-1]++
	}
	slices.Sort(sizes)
	held := make([]int, folds)
	for _, size := range slices.Backward(sizes) {
		emptiest := slices.Index(held, slices.Min(held))
		held[emptiest] += size
	}
	return mostFoldShortfall*folds*slices.Min(held) >= len(clusters)
}

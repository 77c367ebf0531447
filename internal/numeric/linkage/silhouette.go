package linkage

import (
	"math"
	"slices"
)

// Sums holds each sample's summed distance to each cluster of a fine cut. Every coarser
// cut's silhouette follows from it, with no further pass over the pairs.
type Sums struct {
	// fine has each sample's cluster, from 1 to count.
	fine  []int
	count int
	// sums has a row for each sample, and a column for each cluster.
	sums []float64
}

// Sum adds up the distances. It takes each sample's cluster, numbered from 1, and the distance at each place of a
// condensed matrix.
func Sum(fine []int, distance func(pair int) float64) Sums {
	count := slices.Max(fine)
	sums := make([]float64, len(fine)*count)
	pair := 0
	for i, own := range fine {
		for j := i + 1; j < len(fine); j++ {
			d := distance(pair)
			sums[i*count+fine[j]-1] += d
			sums[j*count+own-1] += d
			pair++
		}
	}
	return Sums{fine: fine, count: count, sums: sums}
}

// Silhouette returns the mean silhouette, from -1 to 1, of two or more clusters. They must be numbered from 1, and
// be unions of the fine ones.
func (s Sums) Silhouette(clusters []int) float64 {
	// Both of these count clusters from 0.
	coarseOf := make([]int, s.count)
	sizes := make([]float64, slices.Max(clusters))
	for i, cluster := range clusters {
		coarseOf[s.fine[i]-1] = cluster - 1
		sizes[cluster-1]++
	}

	total := 0.0
	coarseSums := make([]float64, len(sizes))
	for i, cluster := range clusters {
		clear(coarseSums)
		for fine, sum := range s.sums[i*s.count : (i+1)*s.count] {
			coarseSums[coarseOf[fine]] += sum
		}
		total += sampleSilhouette(cluster-1, coarseSums, sizes)
	}
	return total / float64(len(clusters))
}

// sampleSilhouette scores one sample, given its own cluster, its summed distance to each, and their sizes.
// A sample alone in its cluster scores 0.
func sampleSilhouette(own int, sums, sizes []float64) float64 {
	if sizes[own] == 1 {
		return 0
	}
	within := sums[own] / (sizes[own] - 1)
	nearest := math.Inf(1)
	for other, sum := range sums {
		mean := sum / sizes[other]
		if other != own && mean < nearest {
			nearest = mean
		}
	}
	if within == nearest { // they may both be 0
		return 0
	}
	return (nearest - within) / max(within, nearest)
}

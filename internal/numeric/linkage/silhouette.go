package linkage

import (
	"math"
	"slices"
)

// Sums holds each sample's summed distance to each cluster of a fine cut. Every coarser
// cut's silhouette follows from it, with no further pass over the pairs.
type Sums struct {
	fine []int
	k    int
	sums []float64 // by sample, then by cluster
}

// Sum takes clusters that are numbered from 1, and the distance at each place of a condensed matrix.
func Sum(fine []int, distance func(pair int) float64) Sums {
	k := slices.Max(fine)
	sums, pair := make([]float64, len(fine)*k), 0
	for i, own := range fine {
		for j := i + 1; j < len(fine); j++ {
			d := distance(pair)
			sums[i*k+fine[j]-1] += d
			sums[j*k+own-1] += d
			pair++
		}
	}
	return Sums{fine, k, sums}
}

// Silhouette takes clusters that are unions of the fine ones. A sample alone in its cluster scores 0.
func (s Sums) Silhouette(clusters []int) float64 {
	coarse, sizes := make([]int, s.k), make([]float64, slices.Max(clusters))
	for i, c := range clusters {
		coarse[s.fine[i]-1] = c - 1
		sizes[c-1]++
	}
	total, sums := 0.0, make([]float64, len(sizes))
	for i, c := range clusters {
		clear(sums)
		for f, sum := range s.sums[i*s.k : (i+1)*s.k] {
			sums[coarse[f]] += sum
		}
		own, nearest := sums[c-1]/(sizes[c-1]-1), math.Inf(1)
		for other, sum := range sums {
			if mean := sum / sizes[other]; other != c-1 && mean < nearest {
				nearest = mean
			}
		}
		if sizes[c-1] > 1 && own != nearest {
			total += (nearest - own) / max(own, nearest)
		}
	}
	return total / float64(len(clusters))
}

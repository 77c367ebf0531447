// Package stats holds the small robust summaries that several packages need. Each leaves its input
// as it was, and gives NaN for an empty one.
package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Quantile returns the q-quantile of x, interpolating between order statistics.
func Quantile(x []float64, q float64) float64 {
	if len(x) == 0 {
		return math.NaN()
	}
	var small [16]float64 // running medians then allocate nothing
	sorted := append(small[:0], x...)
	slices.Sort(sorted)
	whole, part := math.Modf(q * float64(len(x)-1))
	i := int(whole)
	if part == 0 {
		return sorted[i]
	}
	return sorted[i] + part*(sorted[i+1]-sorted[i])
}

// Median returns the middle value of x.
func Median(x []float64) float64 { return Quantile(x, 0.5) }

// Mean returns the arithmetic mean of x.
func Mean(x []float64) float64 {
	sum := 0.0
	for _, v := range x {
		sum += v
	}
	return sum / float64(len(x))
}

// Spread returns the median absolute deviation of x, scaled to be the standard deviation when x is
// normal.
func Spread(x []float64) float64 {
	centre := Median(x)
	return 1.4826 * Median(slice.Map(x, func(v float64) float64 { return math.Abs(v - centre) }))
}

// Known returns the indices of the values that are not NaN.
func Known(x []float64) []int {
	return slice.Keep(slice.Indices(len(x)), func(i int) bool { return !math.IsNaN(x[i]) })
}

// Ranks returns each value's place in order, from 0 to 1. Equal values share the middle of their places.
func Ranks(x []float64) []float64 {
	order, ranks := slice.Indices(len(x)), make([]float64, len(x))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
	for lo, hi := 0, 0; lo < len(x); lo = hi {
		for hi < len(x) && cmp.Compare(x[order[hi]], x[order[lo]]) == 0 {
			hi++
		}
		for _, i := range order[lo:hi] {
			ranks[i] = float64(lo+hi) / float64(2*len(x))
		}
	}
	return ranks
}

// Entropy is of groups that make up some or all of n samples.
func Entropy(groups []int, n int) float64 {
	sum := 0.0
	for _, size := range groups {
		if size > 0 {
			sum -= float64(size) / float64(n) * math.Log(float64(size)/float64(n))
		}
	}
	return sum
}

// Package stats holds the small robust summaries that several packages need. Each leaves its input
// as it was, and gives NaN for an empty one.
package stats

import (
	"cmp"
	"math"
	"slices"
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
	return 1.4826 * Median(Map(x, func(v float64) float64 { return math.Abs(v - centre) }))
}

// Map returns f of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// Indices returns 0 to n-1.
func Indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Pick returns the items at the indices.
func Pick[T any](items []T, indices []int) []T {
	return Map(indices, func(i int) T { return items[i] })
}

// Spaced returns at most n of the items, evenly spread.
func Spaced[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	return Map(Indices(n), func(i int) T { return items[i*len(items)/n] })
}

// Codes returns each value's number among the distinct values, in order of first appearance.
func Codes[T comparable](values []T) (codes []int, distinct []T) {
	index := map[T]int{}
	codes = Map(values, func(v T) int {
		code, seen := index[v]
		if !seen {
			code = len(distinct)
			index[v], distinct = code, append(distinct, v)
		}
		return code
	})
	return codes, distinct
}

// Keep returns a new slice of the items that pass a test.
func Keep[T any](items []T, pass func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !pass(item) })
}

// Known returns the indices of the values that are not NaN.
func Known(x []float64) []int {
	return Keep(Indices(len(x)), func(i int) bool { return !math.IsNaN(x[i]) })
}

// Ranks returns each value's place in order, from 0 to 1. Equal values share the middle of their places.
func Ranks(x []float64) []float64 {
	order, ranks := Indices(len(x)), make([]float64, len(x))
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

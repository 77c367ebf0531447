// Package stats holds the small summaries and roundings that several packages need. Each leaves its input
// as it was. The quantiles, the mean and the spread of no values are NaN.
package stats

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Quantile returns the q-quantile of x, for q from 0 to 1. It interpolates between order statistics.
func Quantile(x []float64, q float64) float64 {
	if len(x) == 0 {
		return math.NaN()
	}
	var small [16]float64 // running medians then allocate nothing
	sorted := append(small[:0], x...)
	slices.Sort(sorted)
	whole, fraction := math.Modf(q * float64(len(x)-1))
	i := int(whole)
	if fraction == 0 {
		return sorted[i]
	}
	return sorted[i] + fraction*(sorted[i+1]-sorted[i])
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
	// The median absolute deviation of a normal distribution is its standard deviation divided by this.
	const normalScale = 1.4826

	centre := Median(x)
	deviations := make([]float64, len(x))
	for i, v := range x {
		deviations[i] = math.Abs(v - centre)
	}
	return normalScale * Median(deviations)
}

// Known returns the indices of the values that are not NaN.
func Known(x []float64) []int {
	known := make([]int, 0, len(x))
	for i, v := range x {
		if !math.IsNaN(v) {
			known = append(known, i)
		}
	}
	return known
}

// Ranks returns each value's place in order, from 0 to 1. Equal values share the middle of their places.
func Ranks(x []float64) []float64 {
	order := slice.Indices(len(x))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(x[a], x[b]) })

	ranks := make([]float64, len(x))
	for start := 0; start < len(x); {
		end := start + 1
		for end < len(x) && cmp.Compare(x[order[end]], x[order[start]]) == 0 {
			end++
		}
		for _, i := range order[start:end] {
			ranks[i] = float64(start+end) / float64(2*len(x))
		}
		start = end
	}
	return ranks
}

// Entropy returns -Σ p ln p, where each p is a group's share of n samples. The groups need not hold them all.
func Entropy(sizes []int, n int) float64 {
	sum := 0.0
	for _, size := range sizes {
		if size > 0 {
			share := float64(size) / float64(n)
			sum -= share * math.Log(share)
		}
	}
	return sum
}

// Unknowns returns n values of NaN.
func Unknowns(n int) []float64 { return slices.Repeat([]float64{math.NaN()}, n) }

// Round returns x to so many significant digits.
func Round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // a formatted number parses back
	return rounded
}

// WithoutNaN returns a copy of the values that are known.
func WithoutNaN(x []float64) []float64 { return slice.Pick(x, Known(x)) }

// FalseDiscoveryRates returns Benjamini and Hochberg's q of each of some P values, which must be in rising order.
func FalseDiscoveryRates(p []float64) []float64 {
	q := make([]float64, len(p))
	least := 1.0
	for rank, value := range slices.Backward(p) {
		least = min(least, value*float64(len(p))/float64(rank+1))
		q[rank] = least
	}
	return q
}

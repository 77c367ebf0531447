// Package slice has the few operations on slices that the standard library lacks. None changes its input.
package slice

import (
	"cmp"
	"slices"
)

// Map returns f of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// Keep returns a new slice of the items that pass a test.
func Keep[T any](items []T, pass func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !pass(item) })
}

// Count returns how many of the items pass a test.
func Count[T any](items []T, pass func(T) bool) int {
	count := 0
	for _, item := range items {
		if pass(item) {
			count++
		}
	}
	return count
}

// Indices returns the numbers from 0 to n-1.
func Indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Pick returns the items at the indices, in the order of the indices.
func Pick[T any](items []T, indices []int) []T {
	return Map(indices, func(i int) T { return items[i] })
}

// Spaced returns at most n of the items, evenly spread and starting with the first.
func Spaced[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	return Map(Indices(n), func(i int) T { return items[i*len(items)/n] })
}

// Codes returns the distinct values in order of first appearance, and each value's index among them.
func Codes[T comparable](values []T) (codes []int, distinct []T) {
	index := map[T]int{}
	codes = make([]int, len(values))
	for i, v := range values {
		if _, seen := index[v]; !seen {
			index[v] = len(distinct)
			distinct = append(distinct, v)
		}
		codes[i] = index[v]
	}
	return codes, distinct
}

// Group returns the items that have each key, in order of first appearance.
func Group[T any, K comparable](items []T, key func(T) K) [][]T {
	codes, keys := Codes(Map(items, key))
	groups := make([][]T, len(keys))
	for i, item := range items {
		groups[codes[i]] = append(groups[codes[i]], item)
	}
	return groups
}

// SetOf returns a map that is true for each of the values.
func SetOf[T comparable](values []T) map[T]bool {
	set := make(map[T]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}

// First returns the first n items, or all of them if there are fewer.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// SortedDistinct returns each value once, in rising order.
func SortedDistinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// View is Pick for distinct, rising indices. If they are all of them it returns the items themselves, and no copy.
func View[T any](items []T, indices []int) []T {
	if len(indices) == len(items) {
		return items
	}
	return Pick(items, indices)
}

// Package linkage joins items into a hierarchy by their distances, and scores its cuts.
package linkage

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Method is a measure of the gap between two clusters.
type Method int

// The methods. Ward's takes squared distances.
const (
	Ward Method = iota
	Average
)

// Merge joins two clusters, each known by one of its items. The new one is known by Right.
type Merge struct {
	Left, Right int
	Gap         float64
}

// Join returns the merges in order of their gaps, by the nearest-neighbour chain, breaking ties as SciPy does.
// It takes the gaps of n items as a condensed matrix, and overwrites them. It returns nil if ctx ends.
func (m Method) Join(ctx context.Context, gaps []float64, n int) []Merge {
	l := clusters{method: m, gaps: gaps, active: make([]int, n), rows: make([]int, n), sizes: slices.Repeat([]float64{1}, n)}
	for i := range n {
		l.active[i], l.rows[i] = i, i*(2*n-i-1)/2-i-1
	}
	var chain []int
	merges := make([]Merge, 0, n-1)
	for len(l.active) > 1 {
		if ctx.Err() != nil {
			return nil
		}
		if len(chain) == 0 {
			chain = append(chain, l.active[0])
		}
		tip, previous := chain[len(chain)-1], -1
		if len(chain) > 1 {
			previous = chain[len(chain)-2]
		}
		next, gap := l.nearest(tip, previous)
		if next != previous {
			chain = append(chain, next)
			continue
		}
		chain = chain[:len(chain)-2]
		merges = append(merges, Merge{min(tip, next), max(tip, next), gap})
		l.merge(min(tip, next), max(tip, next), gap)
	}
	slices.SortStableFunc(merges, func(a, b Merge) int { return cmp.Compare(a.Gap, b.Gap) })
	return merges
}

// clusters is those so far, each known by one of its leaves.
type clusters struct {
	method Method
	gaps   []float64
	rows   []int // the pair i < j is at rows[i]+j
	active []int // ascending
	sizes  []float64
}

// nearest returns the cluster closest to x, preferring previous, which may be -1, in a tie.
func (l *clusters) nearest(x, previous int) (int, float64) {
	best, least := previous, math.Inf(1)
	if previous >= 0 {
		least = l.gaps[l.rows[min(x, previous)]+max(x, previous)]
	}
	at, _ := slices.BinarySearch(l.active, x)
	for _, i := range l.active[:at] {
		if d := l.gaps[l.rows[i]+x]; d < least {
			best, least = i, d
		}
	}
	row := l.rows[x]
	for _, i := range l.active[at+1:] {
		if d := l.gaps[row+i]; d < least {
			best, least = i, d
		}
	}
	return best, least
}

// merge moves x into y, by the Lance-Williams update.
func (l *clusters) merge(x, y int, gap float64) {
	at, _ := slices.BinarySearch(l.active, x)
	l.active = slices.Delete(l.active, at, at+1)
	nx, ny := l.sizes[x], l.sizes[y]
	for _, i := range l.active {
		if i == y {
			continue
		}
		ni, toX, toY := l.sizes[i], l.rows[min(i, x)]+max(i, x), l.rows[min(i, y)]+max(i, y)
		if l.method == Ward {
			l.gaps[toY] = max(0, ((ni+nx)*l.gaps[toX]+(ni+ny)*l.gaps[toY]-ni*gap)/(ni+nx+ny))
		} else {
			l.gaps[toY] = (nx*l.gaps[toX] + ny*l.gaps[toY]) / (nx + ny)
		}
	}
	l.sizes[y] += nx
}

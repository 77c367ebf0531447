package cluster

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/dtw"
)

// ward builds Ward's tree by the nearest-neighbour chain, breaking ties as SciPy does. It takes the
// squared distances of n leaves in the order of dtw.Index, and overwrites them. It returns nil if
// ctx ends.
func ward(ctx context.Context, squares []float64, n int) *Tree {
	l := linkage{squares: squares, active: make([]int, n), rows: make([]int, n), sizes: slices.Repeat([]float64{1}, n)}
	for i := range n {
		l.active[i], l.rows[i] = i, dtw.Index(n, i, i+1)-i-1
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
		next, square := l.nearest(tip, previous)
		if next != previous {
			chain = append(chain, next)
			continue
		}
		chain = chain[:len(chain)-2]
		merges = append(merges, Merge{Left: min(tip, next), Right: max(tip, next), Height: math.Sqrt(square)})
		l.merge(min(tip, next), max(tip, next), square)
	}
	slices.SortStableFunc(merges, func(a, b Merge) int { return cmp.Compare(a.Height, b.Height) })
	return newTree(merges)
}

// linkage is the clusters so far, each known by one of its leaves.
type linkage struct {
	squares []float64
	rows    []int // the pair i < j is at rows[i]+j
	active  []int // ascending
	sizes   []float64
}

// nearest returns the cluster closest to x, preferring previous, which may be -1, in a tie.
func (l *linkage) nearest(x, previous int) (int, float64) {
	best, least := previous, math.Inf(1)
	if previous >= 0 {
		least = l.squares[l.rows[min(x, previous)]+max(x, previous)]
	}
	at, _ := slices.BinarySearch(l.active, x)
	for _, i := range l.active[:at] {
		if d := l.squares[l.rows[i]+x]; d < least {
			best, least = i, d
		}
	}
	row := l.rows[x]
	for _, i := range l.active[at+1:] {
		if d := l.squares[row+i]; d < least {
			best, least = i, d
		}
	}
	return best, least
}

// merge moves x into y, by the Lance-Williams update.
func (l *linkage) merge(x, y int, square float64) {
	at, _ := slices.BinarySearch(l.active, x)
	l.active = slices.Delete(l.active, at, at+1)
	nx, ny := l.sizes[x], l.sizes[y]
	for _, i := range l.active {
		if i == y {
			continue
		}
		ni, toX, toY := l.sizes[i], l.rows[min(i, x)]+max(i, x), l.rows[min(i, y)]+max(i, y)
		l.squares[toY] = max(0, ((ni+nx)*l.squares[toX]+(ni+ny)*l.squares[toY]-ni*square)/(ni+nx+ny))
	}
	l.sizes[y] += nx
}

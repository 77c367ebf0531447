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

// The methods.
const (
	// Ward takes squared distances, and merges the clusters that add least to the sum of squares.
	Ward Method = iota
	// Average is UPGMA: the gap is the mean distance from the items of one cluster to those of the other.
	Average
)

// Merge joins two clusters, each known by one of its items. The new one is known by Right, which is the greater.
type Merge struct {
	Left  int
	Right int
	Gap   float64
}

// noCluster stands for the cluster before the first of a chain.
const noCluster = -1

// Join returns the merges in order of their gaps, by the nearest-neighbour chain, breaking exact ties as SciPy does.
// It takes the gaps of n items, at least one, as a condensed matrix: the upper triangle, row by row.
// It overwrites the gaps, and returns nil if ctx ends.
func (m Method) Join(ctx context.Context, gaps []float64, n int) []Merge {
	c := newClusters(m, gaps, n)
	merges := make([]Merge, 0, n-1)
	// Each cluster of the chain is the nearest to the one before. It grows until its last two are each other's.
	var chain []int
	for len(c.active) > 1 {
		if ctx.Err() != nil {
			return nil
		}
		if len(chain) == 0 {
			chain = append(chain, c.active[0])
		}
		tip := chain[len(chain)-1]
		previous := noCluster
		if len(chain) > 1 {
			previous = chain[len(chain)-2]
		}
		next, gap := c.nearest(tip, previous)
		if next != previous {
			chain = append(chain, next)
			continue
		}
		chain = chain[:len(chain)-2]
		merge := Merge{Left: min(tip, next), Right: max(tip, next), Gap: gap}
		c.apply(merge)
		merges = append(merges, merge)
	}
	slices.SortStableFunc(merges, func(a, b Merge) int { return cmp.Compare(a.Gap, b.Gap) })
	return merges
}

// clusters holds the clusters so far, each known by one of its items.
type clusters struct {
	method Method
	gaps   []float64
	// rowOffsets finds the gap of a pair i < j, which is at rowOffsets[i]+j.
	rowOffsets []int
	// active lists, in rising order, the clusters that have not been merged into another.
	active []int
	sizes  []float64
}

// newClusters returns n clusters of one item each.
func newClusters(method Method, gaps []float64, n int) *clusters {
	c := &clusters{
		method:     method,
		gaps:       gaps,
		rowOffsets: make([]int, n),
		active:     make([]int, n),
		sizes:      make([]float64, n),
	}
	for i := range n {
		pairsAbove := i * (2*n - i - 1) / 2
		c.rowOffsets[i] = pairsAbove - (i + 1)
		c.active[i] = i
		c.sizes[i] = 1
	}
	return c
}

// pair returns the place in gaps of two different clusters.
func (c *clusters) pair(i, j int) int { return c.rowOffsets[min(i, j)] + max(i, j) }

// nearest returns the cluster closest to x, and its gap. In a tie it prefers previous, which may be noCluster.
func (c *clusters) nearest(x, previous int) (int, float64) {
	best := previous
	least := math.Inf(1)
	if previous != noCluster {
		least = c.gaps[c.pair(x, previous)]
	}
	// The clusters before x are down its column of the matrix, and those after it are along its row.
	at, _ := slices.BinarySearch(c.active, x)
	for _, i := range c.active[:at] {
		if gap := c.gaps[c.rowOffsets[i]+x]; gap < least {
			best, least = i, gap
		}
	}
	row := c.rowOffsets[x]
	for _, i := range c.active[at+1:] {
		if gap := c.gaps[row+i]; gap < least {
			best, least = i, gap
		}
	}
	return best, least
}

// apply moves the left cluster into the right one, whose gaps then follow from the Lance-Williams formula.
func (c *clusters) apply(m Merge) {
	at, _ := slices.BinarySearch(c.active, m.Left)
	c.active = slices.Delete(c.active, at, at+1)

	leftSize, rightSize := c.sizes[m.Left], c.sizes[m.Right]
	for _, other := range c.active {
		if other == m.Right {
			continue
		}
		toLeft := c.gaps[c.pair(other, m.Left)]
		toRight := &c.gaps[c.pair(other, m.Right)]
		if c.method == Ward {
			size := c.sizes[other]
			weighted := (size+leftSize)*toLeft + (size+rightSize)*(*toRight) - size*m.Gap
			*toRight = max(0, weighted/(size+leftSize+rightSize))
		} else {
			*toRight = (leftSize*toLeft + rightSize*(*toRight)) / (leftSize + rightSize)
		}
	}
	c.sizes[m.Right] += leftSize
}

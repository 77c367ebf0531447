package cluster

import (
	"context"
	"io"
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Merge joins two nodes. Of n leaves, the leaves are nodes 0 to n-1 and merge i makes node n+i, as in
// a row of SciPy's linkage matrix.
type Merge struct {
	Left, Right int
	Height      float64
	// Size is the number of leaves below.
	Size int
}

// Tree is a hierarchy of clusters.
type Tree struct {
	// Merges are in order of height.
	Merges []Merge
	// Order lists the leaves from left to right.
	Order []int
	// first holds each node's leftmost position in Order.
	first []int
}

// ward builds Ward's tree from the squared distances of n leaves, which it overwrites. It returns nil if
// ctx ends.
func ward(ctx context.Context, squares []float64, n int) *Tree {
	merges := linkage.Ward.Join(ctx, squares, n)
	if merges == nil {
		return nil
	}
	return newTree(slice.Map(merges, func(m linkage.Merge) Merge { return Merge{Left: m.Left, Right: m.Right, Height: math.Sqrt(m.Gap)} }))
}

// newTree takes merges that name each cluster by any one of its leaves.
func newTree(merges []Merge) *Tree {
	n := len(merges) + 1
	t := &Tree{Merges: merges, Order: make([]int, n), first: make([]int, 2*n-1)}
	parent := make([]int, 2*n-1) // 0 for a root
	root := func(node int) int {
		for parent[node] != 0 {
			if above := parent[parent[node]]; above != 0 {
				parent[node] = above
			}
			node = parent[node]
		}
		return node
	}
	for i, m := range merges {
		a, b := root(m.Left), root(m.Right)
		parent[a], parent[b] = n+i, n+i
		merges[i] = Merge{min(a, b), max(a, b), m.Height, t.size(a) + t.size(b)}
	}
	for i := n - 2; i >= 0; i-- {
		m := merges[i]
		t.first[m.Left], t.first[m.Right] = t.first[n+i], t.first[n+i]+t.size(m.Left)
	}
	for leaf := range n {
		t.Order[t.first[leaf]] = leaf
	}
	return t
}

func (t *Tree) size(node int) int {
	if node < len(t.Order) {
		return 1
	}
	return t.Merges[node-len(t.Order)].Size
}

// Span returns the positions in Order, from lo up to but without hi, of the leaves below a node.
func (t *Tree) Span(node int) (lo, hi int) { return t.first[node], t.first[node] + t.size(node) }

// Height returns a node's height, which is 0 for a leaf.
func (t *Tree) Height(node int) float64 {
	if node < len(t.Order) {
		return 0
	}
	return t.Merges[node-len(t.Order)].Height
}

// Cut returns each leaf's cluster, from 1 to k, left to right. There must be at least k leaves.
func (t *Tree) Cut(k int) []int {
	opens := make([]bool, len(t.Order))
	for _, m := range t.Merges[len(t.Merges)-k+1:] {
		opens[t.first[m.Right]] = true
	}
	clusters, cluster := make([]int, len(t.Order)), 1
	for position, leaf := range t.Order {
		if opens[position] {
			cluster++
		}
		clusters[leaf] = cluster
	}
	return clusters
}

// distinct returns the number of leaves that differ from each other.
func (t *Tree) distinct() int {
	count := 1
	for _, m := range t.Merges {
		if m.Height > 0 {
			count++
		}
	}
	return count
}

// WriteNewick writes the tree with the given name for each leaf. A branch's length is the difference
// in height between its ends.
func (t *Tree) WriteNewick(w io.Writer, names []string) error {
	var nodes tree.Tree
	var add func(node, parent int, above float64)
	add = func(node, parent int, above float64) {
		at := len(nodes)
		if nodes = append(nodes, tree.Node{Parent: parent, Strain: node, Length: above - t.Height(node)}); node >= len(t.Order) {
			m := t.Merges[node-len(t.Order)]
			nodes[at].Strain = -1
			add(m.Left, at, m.Height)
			add(m.Right, at, m.Height)
		}
	}
	add(2*len(t.Order)-2, -1, 0)
	return nodes.Write(w, names)
}

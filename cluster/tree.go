package cluster

import (
	"context"
	"io"
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
)

// Merge joins two nodes. Of n leaves, the leaves are nodes 0 to n-1 and merge i makes node n+i, as in
// a row of SciPy's linkage matrix.
type Merge struct {
	Left  int
	Right int
	// Height is Ward's distance between the two.
	Height float64
	// Size is the number of leaves below.
	Size int
}

// Tree is a hierarchy of clusters.
type Tree struct {
	// Merges are in order of height.
	Merges []Merge
	// Order lists the leaves from left to right.
	Order []int
	// leftmost holds the position in Order of each node's first leaf.
	leftmost []int
}

// ward builds Ward's tree from the squared distances of n leaves, which it overwrites. It returns nil if
// ctx ends.
func ward(ctx context.Context, squares []float64, n int) *Tree {
	joins := linkage.Ward.Join(ctx, squares, n)
	if joins == nil {
		return nil
	}
	t := &Tree{Merges: make([]Merge, n-1), Order: make([]int, n), leftmost: make([]int, 2*n-1)}
	t.numberNodes(joins)
	t.orderLeaves()
	return t
}

// numberNodes fills in the Merges from joins that name each cluster by any one of its leaves.
func (t *Tree) numberNodes(joins []linkage.Merge) {
	parents := make(forest, len(t.leftmost))
	for i, join := range joins {
		a, b := parents.root(join.Left), parents.root(join.Right)
		node := len(t.Order) + i
		parents[a], parents[b] = node, node
		t.Merges[i] = Merge{
			Left:   min(a, b),
			Right:  max(a, b),
			Height: math.Sqrt(join.Gap),
			Size:   t.size(a) + t.size(b),
		}
	}
}

// forest holds each node's parent or a higher ancestor. A root has 0, which is a leaf and so no node's parent.
type forest []int

// root returns the highest ancestor of a node, and shortens the way there for later calls.
func (f forest) root(node int) int {
	for f[node] != 0 {
		if grandparent := f[f[node]]; grandparent != 0 {
			f[node] = grandparent
		}
		node = f[node]
	}
	return node
}

// orderLeaves fills in leftmost and Order, from the root down.
func (t *Tree) orderLeaves() {
	for node := t.root(); !t.isLeaf(node); node-- {
		m := t.merge(node)
		t.leftmost[m.Left] = t.leftmost[node]
		t.leftmost[m.Right] = t.leftmost[node] + t.size(m.Left)
	}
	for leaf := range t.Order {
		t.Order[t.leftmost[leaf]] = leaf
	}
}

func (t *Tree) root() int { return 2*len(t.Order) - 2 }

func (t *Tree) isLeaf(node int) bool { return node < len(t.Order) }

// merge returns the merge that made a node, which must not be a leaf.
func (t *Tree) merge(node int) Merge { return t.Merges[node-len(t.Order)] }

// size returns the number of leaves at or below a node.
func (t *Tree) size(node int) int {
	if t.isLeaf(node) {
		return 1
	}
	return t.merge(node).Size
}

// Span returns the positions in Order, from lo up to but without hi, of the leaves below a node.
func (t *Tree) Span(node int) (lo, hi int) { return t.leftmost[node], t.leftmost[node] + t.size(node) }

// Height returns a node's height, which is 0 for a leaf.
func (t *Tree) Height(node int) float64 {
	if t.isLeaf(node) {
		return 0
	}
	return t.merge(node).Height
}

// Cut returns each leaf's cluster, from 1 to k, left to right. There must be at least k leaves.
func (t *Tree) Cut(k int) []int {
	// Undoing each of the k-1 highest merges starts a new cluster at its right side.
	startsCluster := make([]bool, len(t.Order))
	for _, m := range t.Merges[len(t.Merges)-(k-1):] {
		startsCluster[t.leftmost[m.Right]] = true
	}
	clusters := make([]int, len(t.Order))
	cluster := 1
	for position, leaf := range t.Order {
		if startsCluster[position] {
			cluster++
		}
		clusters[leaf] = cluster
	}
	return clusters
}

// distinctLeaves returns the number of leaves that differ from each other.
func (t *Tree) distinctLeaves() int {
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
	const noParent = -1
	return t.appendSubtree(nil, t.root(), noParent, 0).Write(w, names)
}

// appendSubtree appends a node and then all that is below it. It takes the index of the node's parent in the list.
func (t *Tree) appendSubtree(list tree.Tree, node, parent int, parentHeight float64) tree.Tree {
	const noStrain = -1
	length := parentHeight - t.Height(node)
	if t.isLeaf(node) {
		return append(list, tree.Node{Parent: parent, Strain: node, Length: length})
	}
	index := len(list)
	m := t.merge(node)
	list = append(list, tree.Node{Parent: parent, Strain: noStrain, Length: length})
	list = t.appendSubtree(list, m.Left, index, m.Height)
	return t.appendSubtree(list, m.Right, index, m.Height)
}

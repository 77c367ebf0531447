// Package tree holds the trees that relate strains: read from Newick or inferred, cut into lineages, and
// searched for independent pairs.
package tree

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
)

// Tree lists its nodes so that each comes before those below it, and a clade's are together.
type Tree []Node

// Node is a tip or a fork.
type Node struct {
	// Parent is -1 for the root. Strain is -1 for a fork, and for a tip that stands for no strain.
	Parent, Strain int
	Length         float64
}

// FromMerges returns the tree of merges between groups of strains. A group's strains branch off its tip.
func FromMerges(merges []linkage.Merge, groups [][]int) Tree {
	type branch struct {
		children []*branch
		height   float64
		strain   int
	}
	tops := make([]*branch, len(groups))
	for g, strains := range groups {
		tops[g] = &branch{strain: -1}
		for _, strain := range strains {
			tops[g].children = append(tops[g].children, &branch{strain: strain})
		}
		if len(strains) == 1 {
			tops[g] = tops[g].children[0]
		}
	}
	root, sets := tops[0], newSets(len(groups))
	for _, m := range merges {
		a, b := sets.join(m.Left, m.Right)
		root = &branch{[]*branch{tops[a], tops[b]}, m.Gap / 2, -1}
		tops[b] = root
	}
	var t Tree
	var add func(c *branch, parent int, above float64)
	add = func(c *branch, parent int, above float64) {
		at := len(t)
		t = append(t, Node{parent, c.strain, above - c.height})
		for _, child := range c.children {
			add(child, at, c.height)
		}
	}
	add(root, -1, root.height)
	return t
}

// sets is a union-find forest.
type sets []int

func newSets(n int) sets { return slices.Repeat(sets{-1}, n) }

func (s sets) find(i int) int {
	if s[i] < 0 {
		return i
	}
	s[i] = s.find(s[i])
	return s[i]
}

// join puts i's set into j's, and returns what both were known by.
func (s sets) join(i, j int) (a, b int) {
	a, b = s.find(i), s.find(j)
	s[a] = b
	return a, b
}

// Tips returns the node of each of n strains, or -1.
func (t Tree) Tips(n int) []int {
	tips := slices.Repeat([]int{-1}, n)
	for at, node := range t {
		if node.Strain >= 0 {
			tips[node.Strain] = at
		}
	}
	return tips
}

// Distances sets dst to the length of the path from one node to each.
func (t Tree) Distances(dst []float64, from int) {
	for at := range dst {
		dst[at] = -1
	}
	for at, length := from, 0.0; at >= 0; at, length = t[at].Parent, length+t[at].Length {
		dst[at] = length
	}
	for at, node := range t {
		if dst[at] < 0 {
			dst[at] = dst[node.Parent] + node.Length
		}
	}
}

package tree

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
)

// FromMerges returns the tree of merges between groups of strains. A group's strains branch off its tip.
func FromMerges(merges []linkage.Merge, groups [][]int) Tree {
	// tops has the subtree of each set of groups, at the place of the group that stands for the set.
	tops := make([]*subtree, len(groups))
	for g, strains := range groups {
		tops[g] = subtreeOf(strains)
	}
	root := tops[0]
	sets := newDisjointSets(len(groups))
	for _, m := range merges {
		left, right := sets.join(m.Left, m.Right)
		root = &subtree{
			children: []*subtree{tops[left], tops[right]},
			height:   m.Gap / 2,
			strain:   none,
		}
		tops[right] = root
	}
	return root.appendTo(nil, none, root.height)
}

// subtree is a node that points to its children, which suits a tree that grows from its tips.
type subtree struct {
	children []*subtree
	// height is the distance down to the tips.
	height float64
	strain int
}

// subtreeOf returns a tip for one strain, and a fork of no height for several.
func subtreeOf(strains []int) *subtree {
	if len(strains) == 1 {
		return &subtree{strain: strains[0]}
	}
	fork := &subtree{strain: none}
	for _, strain := range strains {
		fork.children = append(fork.children, &subtree{strain: strain})
	}
	return fork
}

// appendTo returns the tree with the subtree's nodes added below a parent.
func (s *subtree) appendTo(t Tree, parent int, parentHeight float64) Tree {
	at := len(t)
	t = append(t, Node{Parent: parent, Strain: s.strain, Length: parentHeight - s.height})
	for _, child := range s.children {
		t = child.appendTo(t, at, s.height)
	}
	return t
}

// disjointSets is a union-find forest. It has each member's parent, or none for the one that stands for its set.
type disjointSets []int

func newDisjointSets(n int) disjointSets { return slices.Repeat(disjointSets{none}, n) }

// find returns the member that stands for i's set.
func (s disjointSets) find(i int) int {
	if s[i] == none {
		return i
	}
	s[i] = s.find(s[i])
	return s[i]
}

// join puts i's set into j's, and returns the members that stood for each. The second stands for the union.
func (s disjointSets) join(i, j int) (absorbed, kept int) {
	absorbed = s.find(i)
	kept = s.find(j)
	s[absorbed] = kept
	return absorbed, kept
}

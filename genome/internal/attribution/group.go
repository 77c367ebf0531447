package attribution

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Linked is the size of the correlation above which patterns are one group. A model can hardly tell such patterns
// apart, and would share their importance out by chance.
const Linked = 0.9

// Group is a lead pattern, and those that are Linked to it.
type Group struct {
	// Patterns has the lead first.
	Patterns []int
	// Carriers are the strains that have the lead.
	Carriers bitmat.Row
}

// Lead returns the pattern that the others are linked to.
func (g Group) Lead() int { return g.Patterns[0] }

// Holds reports whether a pattern is in the group.
func (g Group) Holds(pattern int) bool { return slices.Contains(g.Patterns, pattern) }

// Sum returns the total of the group's patterns' shares.
func (g Group) Sum(shares map[int]float64) float64 {
	sum := 0.0
	for _, pattern := range g.Patterns {
		sum += shares[pattern]
	}
	return sum
}

// Correlation returns Pearson's r between two rows of calls of so many strains. It is 0 if either is constant.
func Correlation(a, b bitmat.Row, strains int) float64 {
	n := float64(strains)
	inA, inB := float64(a.Count()), float64(b.Count())
	return (n*float64(a.Shared(b)) - inA*inB) / math.Sqrt(max(1, inA*(n-inA)*inB*(n-inB)))
}

// GroupOf returns a pattern with all those that are linked to it.
func GroupOf(all bitmat.Matrix, lead int) Group {
	return newGrouper(all).start(lead, slice.Indices(len(all.Rows)))
}

// TopGroups groups the patterns that a model uses, and returns up to so many groups, from the most important down.
// No pattern is in two of them.
func TopGroups(all bitmat.Matrix, importance map[int]float64, top int) []Group {
	used := slices.Sorted(maps.Keys(importance))
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(importance[b], importance[a]) })

	r := newGrouper(all)
	var groups []Group
	for _, lead := range used {
		if !r.taken[lead] {
			groups = append(groups, r.start(lead, used))
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(b.Sum(importance), a.Sum(importance)) })
	groups = groups[:min(len(groups), top)]

	// Only the groups that are kept are worth a search of the many patterns that the model does not use.
	every := slice.Indices(len(all.Rows))
	for i := range groups {
		r.extend(&groups[i], every)
	}
	return groups
}

// grouper gives each pattern to the first group that claims it.
type grouper struct {
	all   bitmat.Matrix
	taken map[int]bool
}

func newGrouper(all bitmat.Matrix) grouper { return grouper{all: all, taken: map[int]bool{}} }

// start returns a new group of a lead and its linked candidates.
func (r grouper) start(lead int, candidates []int) Group {
	r.taken[lead] = true
	g := Group{Patterns: []int{lead}, Carriers: r.all.Rows[lead]}
	r.extend(&g, candidates)
	return g
}

// extend adds the candidates that are linked to a group's lead, and still free.
func (r grouper) extend(g *Group, candidates []int) {
	for _, pattern := range candidates {
		if math.Abs(Correlation(g.Carriers, r.all.Rows[pattern], r.all.Width)) > Linked && !r.taken[pattern] {
			r.taken[pattern] = true
			g.Patterns = append(g.Patterns, pattern)
		}
	}
}

package tree

import (
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Kind is what a strain has, of a gene and a trait.
type Kind int

// The kinds. Each of the first four contrasts with the one that adds up to Both.
const (
	Neither Kind = iota
	GeneOnly
	TraitOnly
	Both
	// Unknown is a strain that can form no pair.
	Unknown
)

// Pairs counts pairs of strains that differ in both a gene and a trait, and whose paths share no branch.
type Pairs struct {
	// Most is the most that there can be. Among the ways to choose so many, Supporting is the most in which the
	// gene goes with the trait, and Opposing the most in which it goes against.
	Most, Supporting, Opposing int
}

// impossible stays negative when counts are added to it.
var impossible = Pairs{Most: -1 << 29}

func (p Pairs) plus(q Pairs) Pairs {
	return Pairs{max(p.Most+q.Most, impossible.Most), p.Supporting + q.Supporting, p.Opposing + q.Opposing}
}

func (p Pairs) or(q Pairs) Pairs {
	switch {
	case p.Most > q.Most:
		return p
	case p.Most < q.Most:
		return q
	}
	return Pairs{p.Most, max(p.Supporting, q.Supporting), max(p.Opposing, q.Opposing)}
}

// clade has the best pairs within it that leave a free path from its root to a tip of each kind and, last, the
// best of all.
type clade [Unknown + 1]Pairs

func (a clade) join(b clade) (joined clade) {
	joined[Unknown] = a[Unknown].plus(b[Unknown])
	for kind := range Unknown {
		joined[kind] = a[kind].plus(b[Unknown]).or(a[Unknown].plus(b[kind]))
		pair := Pairs{1, 0, 1}
		if kind == Neither || kind == Both {
			pair = Pairs{1, 1, 0}
		}
		joined[Unknown] = joined[Unknown].or(a[kind].plus(b[Both-kind]).plus(pair))
	}
	return joined
}

// Pairs does Scoary's pairwise comparison, in one pass up the tree. A fork of more than two branches is taken
// as forks of two, in order.
func (t Tree) Pairs(kindOf func(strain int) Kind) Pairs {
	clades := slices.Repeat([]clade{{impossible, impossible, impossible, impossible}}, len(t))
	for at, node := range slices.Backward(t) {
		if node.Strain >= 0 {
			clades[at][kindOf(node.Strain)] = Pairs{}
		}
		if at > 0 {
			clades[node.Parent] = clades[node.Parent].join(clades[at])
		}
	}
	return clades[0][Unknown]
}

// P returns the least and the greatest P of a two-sided binomial test, over the ways to choose the pairs.
func (p Pairs) P() (best, worst float64) {
	if p.Most == 0 {
		return 1, 1
	}
	test := func(count int) float64 {
		return min(1, 2*distuv.Binomial{N: float64(p.Most), P: 0.5}.CDF(float64(min(count, p.Most-count))))
	}
	most, fewest := test(p.Supporting), test(p.Opposing)
	if 2*p.Supporting >= p.Most && 2*p.Opposing >= p.Most {
		return min(most, fewest), 1
	}
	return min(most, fewest), max(most, fewest)
}

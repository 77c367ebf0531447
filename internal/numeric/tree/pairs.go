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

// clade has the best pairs within it: those that leave its root unused, those that leave a free path from its root
// to a tip of each kind, and those in which a pair passes through its root.
type clade struct {
	apart, through Pairs
	open           [Unknown]Pairs
}

func (c clade) best() Pairs { return c.apart.or(c.through) }

// add puts a branch under the root.
func (c *clade) add(branch clade) {
	best := branch.best()
	c.through = c.through.plus(best)
	for kind := range Unknown {
		pair := Pairs{1, 0, 1}
		if kind == Neither || kind == Both {
			pair = Pairs{1, 1, 0}
		}
		c.through = c.through.or(c.open[kind].plus(branch.open[Both-kind]).plus(pair))
		c.open[kind] = c.open[kind].plus(best).or(c.apart.plus(branch.open[kind]))
	}
	c.apart = c.apart.plus(best)
}

// Pairs does Scoary's pairwise comparison, in one pass up the tree. One pair at most passes through a fork, so that
// many branches whose order is unknown do not count as independent.
func (t Tree) Pairs(kindOf func(strain int) Kind) Pairs {
	clades := slices.Repeat([]clade{{through: impossible, open: [...]Pairs{impossible, impossible, impossible, impossible}}}, len(t))
	for at, node := range slices.Backward(t) {
		if node.Strain >= 0 {
			if kind := kindOf(node.Strain); kind != Unknown {
				clades[at].open[kind] = Pairs{}
			}
		}
		if at > 0 {
			clades[node.Parent].add(clades[at])
		}
	}
	return clades[0].best()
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

// Sisters pairs as many strains with a gene as it can with close relatives that lack it, with no fork shared. It
// does not look at the trait, bar that kindOf gives GeneOnly, Neither or Unknown.
func (t Tree) Sisters(kindOf func(strain int) Kind) (with, without []int) {
	const none, used = -1, -2
	free := make([]int, len(t))
	for at, node := range t {
		if free[at] = node.Strain; node.Strain >= 0 && kindOf(node.Strain) == Unknown {
			free[at] = none
		}
	}
	for at := len(t) - 1; at > 0; at-- {
		switch own, other := free[at], &free[t[at].Parent]; {
		case own < 0 || *other == used:
		case *other == none:
			*other = own
		case kindOf(own) == GeneOnly && kindOf(*other) == Neither:
			with, without, *other = append(with, own), append(without, *other), used
		case kindOf(own) == Neither && kindOf(*other) == GeneOnly:
			with, without, *other = append(with, *other), append(without, own), used
		}
	}
	return with, without
}

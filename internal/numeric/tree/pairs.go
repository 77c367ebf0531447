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
	// Most is the most pairs that there can be.
	Most int
	// Supporting is the most in which the gene goes with the trait, among the ways to choose so many.
	Supporting int
	// Opposing is likewise the most in which the gene goes against the trait.
	Opposing int
}

var (
	// impossible stays negative when counts are added to it.
	impossible     = Pairs{Most: -1 << 29}
	supportingPair = Pairs{Most: 1, Supporting: 1}
	opposingPair   = Pairs{Most: 1, Opposing: 1}
)

// plus returns the counts of two choices that are made together.
func (p Pairs) plus(q Pairs) Pairs {
	return Pairs{
		Most:       max(p.Most+q.Most, impossible.Most),
		Supporting: p.Supporting + q.Supporting,
		Opposing:   p.Opposing + q.Opposing,
	}
}

// or returns the better of two alternatives. If they have as many pairs, it takes the larger of each count.
func (p Pairs) or(q Pairs) Pairs {
	switch {
	case p.Most > q.Most:
		return p
	case p.Most < q.Most:
		return q
	}
	return Pairs{
		Most:       p.Most,
		Supporting: max(p.Supporting, q.Supporting),
		Opposing:   max(p.Opposing, q.Opposing),
	}
}

// clade has the best pairs within it, for each use that they can make of its root.
type clade struct {
	// apart leaves the root unused.
	apart Pairs
	// through has a pair that passes through the root.
	through Pairs
	// open leaves a free path from the root to a tip of each kind.
	open [Unknown]Pairs
}

// emptyClade has no tips yet.
var emptyClade = clade{
	through: impossible,
	open:    [...]Pairs{impossible, impossible, impossible, impossible},
}

func (c clade) best() Pairs { return c.apart.or(c.through) }

// add puts a branch under the root.
func (c *clade) add(branch clade) {
	best := branch.best()
	c.through = c.through.plus(best)
	for kind := range Unknown {
		pair := opposingPair
		if kind == Neither || kind == Both {
			pair = supportingPair
		}
		joined := c.open[kind].plus(branch.open[Both-kind]).plus(pair)
		c.through = c.through.or(joined)

		openElsewhere := c.open[kind].plus(best)
		openIntoBranch := c.apart.plus(branch.open[kind])
		c.open[kind] = openElsewhere.or(openIntoBranch)
	}
	c.apart = c.apart.plus(best)
}

// Pairs does Scoary's pairwise comparison, in one pass up the tree. One pair at most passes through a fork, so that
// many branches whose order is unknown do not count as independent.
func (t Tree) Pairs(kindOf func(strain int) Kind) Pairs {
	clades := slices.Repeat([]clade{emptyClade}, len(t))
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
	supporting := signTest(p.Supporting, p.Most)
	opposing := signTest(p.Opposing, p.Most)
	best = min(supporting, opposing)
	canSplitEvenly := 2*p.Supporting >= p.Most && 2*p.Opposing >= p.Most
	if canSplitEvenly {
		return best, 1
	}
	return best, max(supporting, opposing)
}

// signTest returns the two-sided P of so many heads in n tosses of a fair coin.
func signTest(heads, n int) float64 {
	coin := distuv.Binomial{N: float64(n), P: 0.5}
	rarer := min(heads, n-heads)
	return min(1, 2*coin.CDF(float64(rarer)))
}

// Sisters pairs as many strains with a gene as it can with close relatives that lack it, with no fork shared. It
// does not look at the trait, so kindOf must give GeneOnly, Neither or Unknown.
func (t Tree) Sisters(kindOf func(strain int) Kind) (with, without []int) {
	// free has, for each node, an unpaired strain at or below it, or none, or used if a pair passes through it.
	const used = none - 1
	free := make([]int, len(t))
	for at, node := range t {
		free[at] = node.Strain
		if node.Strain >= 0 && kindOf(node.Strain) == Unknown {
			free[at] = none
		}
	}
	for at := len(t) - 1; at > 0; at-- {
		parent := t[at].Parent
		own, other := free[at], free[parent]
		switch {
		case own < 0 || other == used:
			continue
		case other == none:
			free[parent] = own
		case kindOf(own) == GeneOnly && kindOf(other) == Neither:
			with = append(with, own)
			without = append(without, other)
			free[parent] = used
		case kindOf(own) == Neither && kindOf(other) == GeneOnly:
			with = append(with, other)
			without = append(without, own)
			free[parent] = used
		}
	}
	return with, without
}

package boost

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// grower grows one tree after another. It keeps the residuals as integers, so that sums over samples can
// be taken from one another exactly, and so visits few samples: a split tallies only its smaller side, and
// a tree changes the root's tally by a constant, bar the samples outside its largest leaf.
type grower struct {
	Options
	x    *bitmat.Index
	team *parallel.Team
	// unit is what a residual of 1 stands for.
	unit      float64
	residuals []kernel.Term
	// whole is the tally of the residuals once each has gained shift, and the pending terms are added.
	whole   []bitmat.Tally
	shift   int32
	pending []kernel.Term
	// spare has a tally for each depth, and best each block's best split of two nodes.
	spare [][]bitmat.Tally
	best  [][2]split
	// gains is scratch space for each worker.
	gains [][bitmat.BlockWidth]float32
	tree  Tree
}

type split struct {
	feature int32
	gain    float32
}

// node is a part of the tree that is being grown.
type node struct {
	terms []kernel.Term
	tally []bitmat.Tally
	kernel.Parent
	split
}

func newGrower(x *bitmat.Index, samples []int, y []float64, base float64, o Options) *grower {
	g := &grower{Options: o, x: x, best: make([][2]split, len(x.Blocks))}
	g.residuals, g.unit = bitmat.Quantise(samples, slice.Map(samples, func(i int) float64 { return y[i] - base }))
	g.team = parallel.NewTeam(max(1, min(parallel.Workers(o.Workers), len(x.Blocks))))
	g.whole, g.gains = make([]bitmat.Tally, len(x.Blocks)), make([][bitmat.BlockWidth]float32, g.team.Size())
	g.eachBlock(func(b int) { x.Blocks[b].Add(&g.whole[b], g.residuals) })
	for range o.Depth {
		g.spare = append(g.spare, make([]bitmat.Tally, len(x.Blocks)))
	}
	return g
}

func (g *grower) units(v float64) int32 { return int32(math.Round(v / g.unit)) }

func (g *grower) newNode(terms []kernel.Term) *node {
	n := &node{terms: terms, Parent: kernel.Parent{Count: int32(len(terms)), Penalty: float32(g.Penalty), Least: int32(max(1, g.Least))}}
	for _, t := range terms {
		n.Sum += t.Value
	}
	return n
}

// next grows a tree, and takes it from the residuals.
func (g *grower) next(rng *rand.Rand) Tree {
	seen, omitted := g.draw(rng)
	root := g.newNode(seen)
	root.tally = g.spare[0]
	g.search([]*node{root}, func(b int) {
		block, whole, own := &g.x.Blocks[b], &g.whole[b], &root.tally[b]
		*own = bitmat.Tally{}
		block.Add(own, g.pending)
		isa := kernel.Best()
		isa.AddMultiple(whole.Sums[:], whole.Sums[:], own.Sums[:], 1)
		isa.AddMultiple(whole.Sums[:], whole.Sums[:], whole.Counts[:], g.shift)
		*own = bitmat.Tally{}
		block.Add(own, omitted)
		subtract(own, whole, own)
	})
	g.tree = nil
	g.grow(root, 1)

	largest := slices.MaxFunc(slices.DeleteFunc(slices.Clone(g.tree), func(n Node) bool { return n.Feature >= 0 }), func(a, b Node) int { return int(a.Samples - b.Samples) })
	g.shift, g.pending = -g.units(float64(largest.Value)), g.pending[:0]
	for i, r := range g.residuals {
		change := -g.units(float64(g.tree[g.tree.leaf(g.x.Rows, int(r.Sample))].Value))
		if g.residuals[i].Value += change; change != g.shift {
			g.pending = append(g.pending, kernel.Term{Sample: r.Sample, Value: change - g.shift})
		}
	}
	return slices.Clip(g.tree)
}

// draw chooses the samples that a tree sees.
func (g *grower) draw(rng *rand.Rand) (seen, omitted []kernel.Term) {
	wanted := int(g.Omit * float64(len(g.residuals)))
	if wanted == 0 {
		return g.residuals, nil
	}
	for i, r := range g.residuals {
		if rng.IntN(len(g.residuals)-i) < wanted-len(omitted) {
			omitted = append(omitted, r)
		} else {
			seen = append(seen, r)
		}
	}
	return seen, omitted
}

func subtract(dst, x, y *bitmat.Tally) {
	kernel.Best().AddMultiple(dst.Sums[:], x.Sums[:], y.Sums[:], -1)
	kernel.Best().AddMultiple(dst.Counts[:], x.Counts[:], y.Counts[:], -1)
}

// eachBlock gives each worker the same blocks every time, so that their tallies stay in its cache.
func (g *grower) eachBlock(task func(block int)) {
	g.team.Do(g.team.Size(), func(_, part int) {
		for b := part; b < len(g.x.Blocks); b += g.team.Size() {
			task(b)
		}
	})
}

// search finds the best split of one node or two, once tally has brought each block of theirs up to date.
// Of equal splits it takes the first in the index.
func (g *grower) search(nodes []*node, tally func(block int)) {
	g.eachBlock(func(b int) {
		tally(b)
		features := g.x.Blocks[b].Features
		gains := g.gains[b%len(g.gains)][:len(features)]
		for i, n := range nodes {
			kernel.Best().Gains(gains, n.tally[b].Sums[:], n.tally[b].Counts[:], n.Parent)
			k := kernel.Best().ArgMax(gains)
			g.best[b][i] = split{features[k], gains[k]}
		}
	})
	for i, n := range nodes {
		for _, best := range g.best {
			if best[i].gain > n.gain {
				n.split = best[i]
			}
		}
	}
}

// grow appends a node, and those below it. The larger side of a split inherits the node's tally.
func (g *grower) grow(n *node, depth int) {
	const rounding = 1e-6
	at, mean := len(g.tree), float64(n.Sum)/(float64(n.Count)+g.Penalty)
	unsplit := mean * float64(n.Sum)
	if float64(n.gain) <= unsplit*(1+rounding)+float64(n.Count)*float64(g.Trees) { // the last is the residuals' own rounding
		g.tree = append(g.tree, Node{Feature: -1, Value: float32(g.Rate * mean * g.unit), Samples: n.Count})
		return
	}
	g.tree = append(g.tree, Node{Feature: n.feature, Value: float32((float64(n.gain) - unsplit) * g.unit * g.unit), Samples: n.Count})
	var terms [2][]kernel.Term
	for _, t := range n.terms {
		if g.x.Rows[n.feature].Has(int(t.Sample)) {
			terms[1] = append(terms[1], t)
		} else {
			terms[0] = append(terms[0], t)
		}
	}
	without, with := g.newNode(terms[0]), g.newNode(terms[1])
	if small, large := with, without; depth < g.Depth {
		if small.Count > large.Count {
			small, large = large, small
		}
		small.tally, large.tally = g.spare[depth], n.tally
		g.search([]*node{small, large}, func(b int) {
			small.tally[b] = bitmat.Tally{}
			g.x.Blocks[b].Add(&small.tally[b], small.terms)
			subtract(&large.tally[b], &large.tally[b], &small.tally[b])
		})
	}
	g.grow(without, depth+1)
	g.tree[at].With = int32(len(g.tree))
	g.grow(with, depth+1)
}

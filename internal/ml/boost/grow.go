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

// split is a feature, and the sum over its two sides of their squared sum of residuals over their size.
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

// newGrower starts from the residuals of y about a base. The caller must close its team.
func newGrower(x *bitmat.Index, samples []int, y []float64, base float64, o Options) *grower {
	g := &grower{Options: o, x: x, best: make([][2]split, len(x.Blocks))}
	residuals := slice.Map(samples, func(i int) float64 { return y[i] - base })
	g.residuals, g.unit = bitmat.Quantise(samples, residuals)
	workers := min(parallel.Workers(o.Workers), len(x.Blocks))
	g.team = parallel.NewTeam(max(1, workers))
	g.whole = make([]bitmat.Tally, len(x.Blocks))
	g.gains = make([][bitmat.BlockWidth]float32, g.team.Size())
	g.eachBlock(func(b int) { x.Blocks[b].Add(&g.whole[b], g.residuals) })
	for range o.Depth {
		g.spare = append(g.spare, make([]bitmat.Tally, len(x.Blocks)))
	}
	return g
}

// units returns a value on the integer scale of the residuals.
func (g *grower) units(v float64) int32 { return int32(math.Round(v / g.unit)) }

func (g *grower) newNode(terms []kernel.Term) *node {
	n := &node{
		terms: terms,
		Parent: kernel.Parent{
			Count:   int32(len(terms)),
			Penalty: float32(g.Penalty),
			Least:   int32(max(1, g.Least)),
		},
	}
	for _, t := range terms {
		n.Sum += t.Value
	}
	return n
}

// next grows a tree, and takes it from the residuals.
func (g *grower) next(rng *rand.Rand) Tree {
	seen, omitted := g.draw(rng)
	g.tree = nil
	g.grow(g.newRoot(seen, omitted), 1)
	g.updateResiduals()
	return slices.Clip(g.tree)
}

// newRoot returns the node of the samples that a tree sees, with its best split. On the way it brings the
// whole tally up to date with the last tree.
func (g *grower) newRoot(seen, omitted []kernel.Term) *node {
	root := g.newNode(seen)
	root.tally = g.spare[0]
	g.search([]*node{root}, func(b int) {
		block := &g.x.Blocks[b]
		whole := &g.whole[b]
		own := &root.tally[b]

		*own = bitmat.Tally{}
		block.Add(own, g.pending)
		isa := kernel.Best()
		isa.AddMultiple(whole.Sums[:], whole.Sums[:], own.Sums[:], 1)
		isa.AddMultiple(whole.Sums[:], whole.Sums[:], whole.Counts[:], g.shift)

		*own = bitmat.Tally{}
		block.Add(own, omitted)
		subtract(own, whole, own)
	})
	return root
}

// updateResiduals takes the tree from the residuals, and records what the whole tally must gain to match.
func (g *grower) updateResiduals() {
	g.shift = -g.units(float64(g.tree.largestLeaf().Value))
	g.pending = g.pending[:0]
	for i, r := range g.residuals {
		leaf := g.tree.leaf(g.x.Rows, int(r.Sample))
		change := -g.units(float64(g.tree[leaf].Value))
		g.residuals[i].Value += change
		if change != g.shift {
			g.pending = append(g.pending, kernel.Term{Sample: r.Sample, Value: change - g.shift})
		}
	}
}

// largestLeaf returns the first of the leaves with the most samples.
func (t Tree) largestLeaf() Node {
	leaves := slice.Keep(t, func(n Node) bool { return n.Feature < 0 })
	return slices.MaxFunc(leaves, func(a, b Node) int { return int(a.Samples - b.Samples) })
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

// subtract sets dst to x - y.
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
			g.best[b][i] = split{feature: features[k], gain: gains[k]}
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

// gainRounding is the share of a gain that may be due to the rounding of a float32.
const gainRounding = 1e-6

// grow appends a node, and those below it.
func (g *grower) grow(n *node, depth int) {
	mean := float64(n.Sum) / (float64(n.Count) + g.Penalty)
	unsplit := mean * float64(n.Sum)
	// A split must gain more than rounding could: that of the gain, and then that of the residuals.
	if float64(n.gain) <= unsplit*(1+gainRounding)+float64(n.Count)*float64(g.Trees) {
		g.tree = append(g.tree, Node{Feature: -1, Value: float32(g.Rate * mean * g.unit), Samples: n.Count})
		return
	}
	at := len(g.tree)
	errorFall := float32((float64(n.gain) - unsplit) * g.unit * g.unit)
	g.tree = append(g.tree, Node{Feature: n.feature, Value: errorFall, Samples: n.Count})
	without, with := g.divide(n)
	if depth < g.Depth {
		g.searchSides(n, without, with, depth)
	}
	g.grow(without, depth+1)
	g.tree[at].With = int32(len(g.tree))
	g.grow(with, depth+1)
}

// divide returns the two sides of a node's split.
func (g *grower) divide(n *node) (without, with *node) {
	var lacking, having []kernel.Term
	for _, t := range n.terms {
		if g.x.Rows[n.feature].Has(int(t.Sample)) {
			having = append(having, t)
		} else {
			lacking = append(lacking, t)
		}
	}
	return g.newNode(lacking), g.newNode(having)
}

// searchSides finds the best split of each side of a parent. The larger side inherits the parent's tally,
// less that of the smaller.
func (g *grower) searchSides(parent, without, with *node, depth int) {
	small, large := with, without
	if small.Count > large.Count {
		small, large = large, small
	}
	small.tally = g.spare[depth]
	large.tally = parent.tally
	g.search([]*node{small, large}, func(b int) {
		small.tally[b] = bitmat.Tally{}
		g.x.Blocks[b].Add(&small.tally[b], small.terms)
		subtract(&large.tally[b], &large.tally[b], &small.tally[b])
	})
}

package pangenome

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
)

// root is the first node of a tree.
const root = 0

// population is some strains' genes, and the tree that they evolved on.
type population struct {
	strains []string
	genes   []string
	// carriers has a row for each gene, and a column for each strain.
	carriers bitmat.Matrix
	// tree has each node before those below it, in units of 1/LossRate generations.
	tree tree.Tree
	// ends has, for each node, the first node that is not in its clade.
	ends []int
}

// evolve draws a tree and the genes of its strains. The gain is the rate at which new genes arrive.
func evolve(rng *rand.Rand, strains int, gain float64) *population {
	p := &population{carriers: bitmat.Matrix{Width: strains}, tree: tree.Coalescent(rng, strains)}
	p.ends = p.tree.Ends()
	digits := len(strconv.Itoa(strains))
	for i := range strains {
		p.strains = append(p.strains, fmt.Sprintf("strain%0*d", digits, i+1))
	}
	for i := range CoreGenes {
		p.add(fmt.Sprint("core", i+1), p.clade(root))
	}
	p.addAccessoryGenes(rng, gain/LossRate)
	return p
}

// addAccessoryGenes lets genes arrive on every branch as a Poisson process, at a rate per unit of the tree's length.
func (p *population) addAccessoryGenes(rng *rand.Rand, rate float64) {
	lossChances := slice.Map(p.tree, func(n tree.Node) float64 { return -math.Expm1(-n.Length) })
	isLost := func(node int) bool { return rng.Float64() < lossChances[node] }
	for node := range p.tree {
		// Of the genes that arrive along a branch, those that reach its end are as many as if none were lost on a
		// branch of this length. The root's branch is endless.
		remaining := lossChances[node]
		if node == root {
			remaining = 1
		}
		for {
			remaining -= rng.ExpFloat64() / rate
			if remaining < 0 {
				break
			}
			heirs := p.heirs(node, isLost)
			if heirs.Count() > 0 {
				p.add(fmt.Sprint("group_", len(p.genes)-CoreGenes+1), heirs)
			}
		}
	}
}

// heirs returns the strains that inherit a gene from a node, if it is lost on the branches to some nodes below.
func (p *population) heirs(origin int, isLost func(node int) bool) bitmat.Row {
	heirs := bitmat.NewRow(p.carriers.Width)
	for node := origin; node < p.ends[origin]; {
		if node > origin && isLost(node) {
			node = p.ends[node]
			continue
		}
		if strain := p.tree[node].Strain; strain >= 0 {
			heirs.Set(strain)
		}
		node++
	}
	return heirs
}

// clade returns all the strains below a node.
func (p *population) clade(node int) bitmat.Row {
	return p.heirs(node, func(int) bool { return false })
}

// cladeSize returns the number of nodes in a node's clade.
func (p *population) cladeSize(node int) int { return p.ends[node] - node }

// add appends a gene, and returns its number.
func (p *population) add(name string, carriers bitmat.Row) int {
	p.genes = append(p.genes, name)
	p.carriers.Rows = append(p.carriers.Rows, carriers)
	return len(p.genes) - 1
}

// plant adds a gene that arose so many times and was never lost, and returns its number. It divides the tree into
// twice as many clades, and gives the gene to half of them. No two of those are sisters, which would be one origin.
func (p *population) plant(rng *rand.Rand, name string, origins int) int {
	if origins == 1 {
		return p.add(name, p.clade(p.nodeNearestHalf()))
	}
	clades := p.divide(2 * origins)
	rng.Shuffle(len(clades), func(i, j int) { clades[i], clades[j] = clades[j], clades[i] })
	carriers := bitmat.NewRow(p.carriers.Width)
	usedParents := map[int]bool{}
	for _, node := range clades {
		parent := p.tree[node].Parent
		if len(usedParents) < origins && !usedParents[parent] {
			usedParents[parent] = true
			carriers.Add(p.clade(node))
		}
	}
	return p.add(name, carriers)
}

// nodeNearestHalf returns the node whose clade is nearest to half of the tree.
func (p *population) nodeNearestHalf() int {
	half := float64(len(p.tree)) / 2
	gaps := make([]float64, len(p.tree))
	for node := range gaps {
		gaps[node] = math.Abs(float64(p.cladeSize(node)) - half)
	}
	return slices.Index(gaps, slices.Min(gaps))
}

// divide splits the largest clade until there are so many, and returns their nodes.
func (p *population) divide(count int) []int {
	clades := []int{root}
	for len(clades) < count {
		largest := slices.MaxFunc(clades, func(a, b int) int { return p.cladeSize(a) - p.cladeSize(b) })
		left := largest + 1
		right := p.ends[left]
		place := slices.Index(clades, largest)
		clades = slices.Replace(clades, place, place+1, left, right)
	}
	return clades
}

func (p *population) cause(gene int, affects string, effect float64) Cause {
	return Cause{
		Gene:      p.genes[gene],
		Affects:   affects,
		Effect:    effect,
		Frequency: frequency(p.carriers.Rows[gene], p.carriers.Width),
	}
}

func (p *population) phylogeny() *genome.Tree {
	branches := slice.Map(p.tree, func(n tree.Node) genome.Branch { return genome.Branch(n) })
	return genome.NewTree("the simulated tree", p.strains, branches)
}

// intoGenotypes uses up the population's carriers, so that a large pangenome is not held in memory twice.
func (p *population) intoGenotypes() *genome.Genotypes {
	g := genome.NewGenotypes("the simulated genes", p.strains)
	for gene, name := range p.genes {
		g.Add(genome.Feature{Name: name}, p.carriers.Rows[gene].Members())
		p.carriers.Rows[gene] = nil
	}
	return g
}

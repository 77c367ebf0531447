package genome

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim"
)

// The simulation's constants and limits. Rates are per generation, and the tree is 1/LossRate generations deep.
const (
	CoreGenes    = 100
	LossRate     = 1e-11
	MaxGainRate  = 1e-6
	MaxSimulated = 20_000
	MaxAdvantage = 1000
)

// SimulationOptions are those of Simulate. The zero value gives 400 strains, whose causal gene does nothing.
type SimulationOptions struct {
	Strains int
	// Gain is the rate at which new genes arrive, 1e-8 by default. A genome has about Gain / LossRate accessory genes.
	Gain float64
	// Advantage is what the causal gene adds to the trait, in standard deviations.
	Advantage float64
	// Origins, if positive, adds a causal gene that was gained so many times. By default, as in the paper, it
	// is drawn from the accessory genes that 45 to 55% of the strains have, each of which arose once.
	Origins int
	// Curves also adds five genes that set the parameters of the β-lactam model, and simulates it.
	Curves  bool
	Seed    uint64
	Workers int
}

// Cause is a gene that was given an effect.
type Cause struct {
	Gene, Affects     string
	Effect, Frequency float64
}

// Simulation is a pangenome, and what its genes cause.
type Simulation struct {
	Genotypes *Genotypes
	Tree      *Tree
	// Trait is normal, with a standard deviation of 1 among the strains that are alike in the causal gene.
	Trait  Trait
	Causes []Cause
	// Curves is nil unless they were asked for.
	Curves *curve.Set
}

// Universal returns the number of genes that every strain has.
func (s *Simulation) Universal() int {
	return len(slice.Keep(s.Genotypes.Frequencies(), func(share float64) bool { return share == 1 }))
}

func (o SimulationOptions) check() error {
	calls := float64(o.Strains) * o.Gain / LossRate * 3 * math.Log(float64(o.Strains))
	if o.Strains < FewestStrains || o.Strains > MaxSimulated || !(o.Gain > 0 && o.Gain <= MaxGainRate && math.Abs(o.Advantage) <= MaxAdvantage) || calls > MaxCalls || o.Origins < 0 || 2*o.Origins > o.Strains {
		return fmt.Errorf("a simulation has %d to %d strains, a gain of up to %g (less for over 2,000 strains), an advantage of up to %d, and at most half as many origins as strains",
			FewestStrains, MaxSimulated, MaxGainRate, MaxAdvantage)
	}
	return nil
}

// Simulate evolves genes along a coalescent tree: each arises once, and may be lost on any later branch.
func Simulate(ctx context.Context, o SimulationOptions) (*Simulation, error) {
	o.Strains, o.Gain = cmp.Or(o.Strains, 400), cmp.Or(o.Gain, 1e-8)
	if err := o.check(); err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(o.Seed, 0))
	p := evolve(rng, o.Strains, o.Gain)
	causal := drawCausal(rng, p.bits)
	if o.Origins > 0 || causal < 0 {
		causal = p.plant(rng, "causal", max(1, o.Origins))
	}
	s := &Simulation{Genotypes: p.Genotypes, Tree: &Tree{"the simulated tree", p.Strains, p.tree}, Trait: Trait{Name: "yield", Values: affected(rng, p.bits.Rows[causal], o.Strains, o.Advantage)}}
	s.Causes = []Cause{p.cause(causal, s.Trait.Name, o.Advantage)}
	if !o.Curves {
		return s, nil
	}
	return s, s.grow(ctx, rng, p, o)
}

// pangenome is genotypes, and the tree that they evolved on.
type pangenome struct {
	*Genotypes
	tree tree.Tree
	ends []int
}

func evolve(rng *rand.Rand, strains int, gain float64) *pangenome {
	p := &pangenome{Genotypes: &Genotypes{File: "the simulated genes", bits: bitmat.Matrix{Width: strains}}, tree: tree.Coalescent(rng, strains)}
	p.ends = p.tree.Ends()
	p.Strains = slice.Map(slice.Indices(strains), func(i int) string { return fmt.Sprintf("strain%0*d", len(strconv.Itoa(strains)), i+1) })
	for i := range CoreGenes {
		p.add(fmt.Sprint("core", i+1), p.inherited(0, func(int) bool { return false }))
	}
	losses := slice.Map(p.tree, func(n tree.Node) float64 { return -math.Expm1(-n.Length) })
	for at := range p.tree {
		// Of the genes that arrive along a branch, those that reach its end are as many as if none were lost on one of this length.
		length := losses[at]
		if at == 0 {
			length = 1
		}
		for rate := gain / LossRate; ; {
			if length -= rng.ExpFloat64() / rate; length < 0 {
				break
			}
			if row := p.inherited(at, func(node int) bool { return rng.Float64() < losses[node] }); row.Count() > 0 {
				p.add(fmt.Sprint("group_", len(p.Features)-CoreGenes+1), row)
			}
		}
	}
	return p
}

// inherited returns the strains that have a gene that a node has, if it is lost on some of the branches below.
func (p *pangenome) inherited(from int, lost func(node int) bool) bitmat.Row {
	row := bitmat.NewRow(p.bits.Width)
	for at := from; at < p.ends[from]; at++ {
		if at > from && lost(at) {
			at = p.ends[at] - 1
		} else if strain := p.tree[at].Strain; strain >= 0 {
			row.Set(strain)
		}
	}
	return row
}

func (p *pangenome) add(name string, row bitmat.Row) int {
	p.Features, p.bits.Rows = append(p.Features, Feature{Name: name}), append(p.bits.Rows, row)
	p.Entries, p.Calls = p.Entries+1, p.Calls+row.Count()
	return len(p.Features) - 1
}

// plant divides the tree into twice as many clades as the gene has origins, and gives it to half of them. No two
// of those are sisters, since they would be one origin. One origin is the clade nearest to half.
func (p *pangenome) plant(rng *rand.Rand, name string, origins int) int {
	never := func(int) bool { return false }
	if origins == 1 {
		gaps := slice.Map(slice.Indices(len(p.tree)), func(at int) float64 { return math.Abs(float64(p.ends[at]-at) - float64(len(p.tree))/2) })
		return p.add(name, p.inherited(slices.Index(gaps, slices.Min(gaps)), never))
	}
	clades := []int{0}
	for len(clades) < 2*origins {
		k := slices.Index(clades, slices.MaxFunc(clades, func(a, b int) int { return (p.ends[a] - a) - (p.ends[b] - b) }))
		clades = slices.Replace(clades, k, k+1, clades[k]+1, p.ends[clades[k]+1])
	}
	rng.Shuffle(len(clades), func(i, j int) { clades[i], clades[j] = clades[j], clades[i] })
	row, parents := bitmat.NewRow(p.bits.Width), map[int]bool{}
	firsts := slice.Keep(clades, func(clade int) bool {
		first := !parents[p.tree[clade].Parent]
		parents[p.tree[clade].Parent] = true
		return first
	})
	for _, clade := range firsts[:origins] {
		row.Add(p.inherited(clade, never))
	}
	return p.add(name, row)
}

func (p *pangenome) cause(gene int, affects string, effect float64) Cause {
	return Cause{p.Features[gene].Name, affects, effect, float64(p.bits.Rows[gene].Count()) / float64(p.bits.Width)}
}

// candidates returns the genes that 45 to 55% of the strains have or, failing those, that come nearest.
func candidates(x bitmat.Matrix) []int {
	gaps := slice.Map(x.Rows, func(row bitmat.Row) float64 { return math.Abs(float64(row.Count())/float64(x.Width) - 0.5) })
	widest := max(0.05, slices.Min(gaps))
	return slice.Keep(slice.Indices(len(gaps)), func(f int) bool { return gaps[f] <= widest && gaps[f] < 0.5 })
}

// drawCausal returns one of the candidates, or -1 if no gene varies.
func drawCausal(rng *rand.Rand, x bitmat.Matrix) int {
	if all := candidates(x); len(all) > 0 {
		return all[rng.IntN(len(all))]
	}
	return -1
}

func affected(rng *rand.Rand, gene bitmat.Row, strains int, advantage float64) []float64 {
	values := slice.Map(slice.Indices(strains), func(int) float64 { return rng.NormFloat64() })
	for i := range gene.Members() {
		values[i] += advantage
	}
	return values
}

// grow simulates each strain without drug, with a β-lactam, and with an inhibitor too. A parameter also varies
// by 5% between strains for no genetic reason.
func (s *Simulation) grow(ctx context.Context, rng *rand.Rand, p *pangenome, o SimulationOptions) error {
	const scatter, noise, points = 0.05, 0.01, 49
	given := map[string][]float64{"theta": {3}, "ln": {0.2}, "kappa_b": {1}, "beta_min": {0.8}, "d_b": {1.5}, "n0": {0.036}}
	for _, gene := range []struct {
		name, parameter string
		without, with   float64
	}{{"fast", "alpha", 1, 1.5}, {"dense", "ks", 0.1, 0.17}, {"lactamase", "phi_max", 0.3, 6}, {"tolerant", "gamma", 3, 1.6}, {"inhibited", "c", 0.1, 0.75}} {
		planted := p.plant(rng, gene.name, o.Strains/4)
		s.Causes = append(s.Causes, p.cause(planted, gene.parameter, gene.with-gene.without))
		given[gene.parameter] = slice.Map(slice.Indices(o.Strains), func(i int) float64 {
			factor := math.Exp(scatter * max(-4, min(rng.NormFloat64(), 4)))
			if p.Has(i, planted) {
				return factor * gene.with
			}
			return factor * gene.without
		})
	}
	model, err := sim.New("beta-lactam", sim.Setting{})
	if err == nil {
		s.Curves, err = model.Run(ctx, sim.Options{Points: points, Given: given, IDs: p.Strains, Noise: noise, Seed: o.Seed, Workers: o.Workers})
	}
	return err
}

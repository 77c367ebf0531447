// Package pangenome simulates genes that are gained and lost along a tree, and traits that some of them cause.
//
// Simulate gives one population, whose truth is known. Power counts how often genome.Explain would find a causal
// gene, over many populations.
package pangenome

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The constants of the model. Rates are per generation.
const (
	// CoreGenes is the number of genes that every strain has, and never loses.
	CoreGenes = 100
	// LossRate is the rate at which an accessory gene is lost. The tree is 1/LossRate generations deep.
	LossRate = 1e-11
)

// The limits of the options.
const (
	MaxStrains   = 20_000
	MaxGainRate  = 1e-6
	MaxAdvantage = 1000
)

// The defaults are the middle of the paper's grid.
const (
	defaultStrains = 400
	defaultGain    = 1e-8
)

// Options are those of Simulate. The zero value gives 400 strains, whose causal gene does nothing.
type Options struct {
	Strains int
	// Gain is the rate at which new genes arrive, 1e-8 by default. A genome has about Gain / LossRate accessory genes.
	Gain float64
	// Advantage is what the causal gene adds to the trait, in standard deviations.
	Advantage float64
	// Origins, if positive, adds a causal gene that was gained so many times. By default, as in the paper, it
	// is drawn from the accessory genes that 45 to 55% of the strains have, each of which arose once.
	Origins int
	// Curves also adds five genes that set the parameters of the β-lactam model, and simulates it.
	Curves bool
	Seed   uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers int
}

func (o Options) check() error {
	err := cmp.Or(
		allowed.Counts(option.N, []int{o.Strains}, genome.FewestStrains, MaxStrains),
		checkAdvantage(o.Advantage),
	)
	if err != nil {
		return err
	}
	if o.Origins < 0 || 2*o.Origins > o.Strains {
		return curve.Errorf(code.BadOption,
			"the causal gene can arise at most once for every two strains; for %d strains, give %v from 1 to %d",
			o.Strains, option.Origins, o.Strains/2)
	}
	// A pangenome has about log(strains) times a genome's accessory genes. This allows for an unusually deep tree.
	const margin = 3
	calls := float64(o.Strains) * o.Gain / LossRate * margin * math.Log(float64(o.Strains))
	if o.Gain > 0 && o.Gain <= MaxGainRate && calls <= genome.MaxCalls {
		return nil
	}
	return curve.Errorf(code.BadOption, "%v must be above zero and up to %g (less for over 2,000 strains), and is %g",
		option.Gain, MaxGainRate, o.Gain)
}

func checkAdvantage(advantage float64) error {
	return allowed.Between(option.Advantage, advantage, -MaxAdvantage, MaxAdvantage)
}

// Cause is a gene that was given an effect.
type Cause struct {
	Gene string
	// Affects names the trait, or a parameter of the β-lactam model.
	Affects string
	// Effect is what the gene adds to that.
	Effect float64
	// Frequency is the share of the strains that have the gene.
	Frequency float64
}

// Simulation is a pangenome, and what its genes cause.
type Simulation struct {
	Genotypes *genome.Genotypes
	Tree      *genome.Tree
	// Trait is normal, with a standard deviation of 1 among the strains that are alike in the causal gene.
	Trait genome.Trait
	// Causes has that of the Trait first.
	Causes []Cause
	// Curves is nil unless they were asked for.
	Curves *curve.Set
}

// VaryingGenes returns the number of genes that some strain lacks.
func (s *Simulation) VaryingGenes() int {
	return floats.Count(func(share float64) bool { return share < 1 }, s.Genotypes.Frequencies())
}

// GenomeSize returns the mean number of genes that a strain has, rounded down.
func (s *Simulation) GenomeSize() int { return s.Genotypes.Calls / len(s.Genotypes.Strains) }

// Simulate evolves genes along a coalescent tree: each arises once, and may be lost on any later branch.
func Simulate(ctx context.Context, o Options) (*Simulation, error) {
	o.Strains = cmp.Or(o.Strains, defaultStrains)
	o.Gain = cmp.Or(o.Gain, defaultGain)
	if err := o.check(); err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(o.Seed, 0))
	p := evolve(rng, o.Strains, o.Gain)

	var causal int
	candidates := causalCandidates(p.carriers)
	if len(candidates) > 0 {
		causal = candidates[rng.IntN(len(candidates))]
	}
	if o.Origins > 0 || len(candidates) == 0 {
		causal = p.plant(rng, "causal", max(1, o.Origins))
	}
	trait := genome.Trait{Name: "yield", Values: drawTrait(rng, p.carriers.Rows[causal], o.Strains, o.Advantage)}
	s := &Simulation{Trait: trait, Causes: []Cause{p.cause(causal, trait.Name, o.Advantage)}}
	if o.Curves {
		if err := s.addCurves(ctx, rng, p, o); err != nil {
			return nil, err
		}
	}
	s.Tree = p.phylogeny()
	s.Genotypes = p.intoGenotypes()
	return s, nil
}

// evenFrequency is that of the paper's causal genes, which are the easiest to find.
const evenFrequency = 0.5

// causalCandidates returns the genes that 45 to 55% of the strains have or, failing those, that come nearest.
// It returns none only if no gene varies.
func causalCandidates(genes bitmat.Matrix) []int {
	const tolerance = 0.05
	gaps := slice.Map(genes.Rows, func(carriers bitmat.Row) float64 {
		return math.Abs(frequency(carriers, genes.Width) - evenFrequency)
	})
	widest := max(tolerance, slices.Min(gaps))
	var candidates []int
	for gene, gap := range gaps {
		varies := gap < evenFrequency
		if varies && gap <= widest {
			candidates = append(candidates, gene)
		}
	}
	return candidates
}

func frequency(carriers bitmat.Row, strains int) float64 {
	return float64(carriers.Count()) / float64(strains)
}

// drawTrait returns a standard normal value for each strain, plus the advantage for a gene's carriers.
func drawTrait(rng *rand.Rand, carriers bitmat.Row, strains int, advantage float64) []float64 {
	values := make([]float64, strains)
	for strain := range values {
		values[strain] = rng.NormFloat64()
	}
	for strain := range carriers.Members() {
		values[strain] += advantage
	}
	return values
}

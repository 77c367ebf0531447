package pangenome

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/sim"
)

// parameterGene is a gene that sets one parameter of the β-lactam model.
type parameterGene struct {
	name      string
	parameter string
	// without and with are the parameter's typical values in the strains that lack the gene, and that have it.
	without float64
	with    float64
}

var parameterGenes = []parameterGene{
	{name: "fast", parameter: "alpha", without: 1, with: 1.5},
	{name: "dense", parameter: "ks", without: 0.1, with: 0.17},
	{name: "lactamase", parameter: "phi_max", without: 0.3, with: 6},
	{name: "tolerant", parameter: "gamma", without: 3, with: 1.6},
	{name: "inhibited", parameter: "c", without: 0.1, with: 0.75},
}

// draw returns each strain's value of the parameter.
func (g parameterGene) draw(rng *rand.Rand, carriers bitmat.Row, strains int) []float64 {
	const (
		// scatter is how much a parameter varies between strains for no genetic reason, on a log scale.
		scatter = 0.05
		// farthest, in standard deviations, keeps a rare draw from taking a parameter out of its range.
		farthest = 4
	)
	values := make([]float64, strains)
	for strain := range values {
		typical := g.without
		if carriers.Has(strain) {
			typical = g.with
		}
		deviation := max(-farthest, min(rng.NormFloat64(), farthest))
		values[strain] = math.Exp(scatter*deviation) * typical
	}
	return values
}

// addCurves plants the parameter genes, and grows each strain without drug, with a β-lactam, and with an inhibitor too.
func (s *Simulation) addCurves(ctx context.Context, rng *rand.Rand, p *population, o Options) error {
	const (
		// strainsPerOrigin gives each gene so many origins that it can be told from lineage.
		strainsPerOrigin = 4
		// points is the number of readings in a curve, and noise is their standard deviation.
		points = 49
		noise  = 0.01
	)
	// These parameters are the same in every strain.
	given := map[string][]float64{
		"theta":    {3},
		"ln":       {0.2},
		"kappa_b":  {1},
		"beta_min": {0.8},
		"d_b":      {1.5},
		"n0":       {0.036},
	}
	for _, gene := range parameterGenes {
		planted := p.plant(rng, gene.name, o.Strains/strainsPerOrigin)
		s.Causes = append(s.Causes, p.cause(planted, gene.parameter, gene.with-gene.without))
		given[gene.parameter] = gene.draw(rng, p.carriers.Rows[planted], o.Strains)
	}
	model, err := sim.New("beta-lactam", sim.Setting{})
	if err != nil {
		return err
	}
	s.Curves, err = model.Run(ctx, sim.Options{
		Points:  points,
		Given:   given,
		IDs:     p.strains,
		Noise:   noise,
		Seed:    o.Seed,
		Workers: o.Workers,
	})
	return err
}

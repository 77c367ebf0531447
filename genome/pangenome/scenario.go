package pangenome

import (
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
)

// scenario is a kind of population: either simulated at a gain, or sampled from given genotypes.
type scenario struct {
	strains int
	// gain is NaN for given genotypes.
	gain float64
	// given is nil for a simulation. Otherwise it has a row for each feature, and genes is how many to sample.
	given *bitmat.Matrix
	genes int
}

func (o PowerOptions) scenarios() ([]scenario, error) {
	if len(o.Genotypes) == 0 {
		return o.simulatedScenarios()
	}
	sets, err := genome.Pool(o.Genotypes)
	if err != nil {
		return nil, err
	}
	if len(sets) > 1 {
		return nil, curve.Errorf(code.ConflictingOptions,
			"%s and %s are different sets of features; give one", sets[0].File, sets[1].File)
	}
	return o.sampledScenarios(sets[0])
}

// simulatedScenarios defaults to the paper's grid.
func (o PowerOptions) simulatedScenarios() ([]scenario, error) {
	var scenarios []scenario
	for _, strains := range orDefault(o.Strains, 200, 400, 600) {
		for _, gain := range orDefault(o.Gains, 1e-9, 1e-8, 1e-7) {
			simulation := Options{Strains: strains, Gain: gain}
			if err := simulation.check(); err != nil {
				return nil, err
			}
			scenarios = append(scenarios, scenario{strains: strains, gain: gain})
		}
	}
	return scenarios, nil
}

func (o PowerOptions) sampledScenarios(g *genome.Genotypes) ([]scenario, error) {
	allStrains, allGenes := len(g.Strains), len(g.Features)
	given := carriersOf(g)
	var scenarios []scenario
	for _, strains := range orDefault(o.Strains, defaultSamples(allStrains)...) {
		for _, genes := range orDefault(o.Genes, allGenes) {
			if strains < genome.FewestStrains || strains > allStrains || genes < 1 || genes > allGenes {
				return nil, curve.Errorf(code.BadOption,
					"%s has %d strains and %d features; give %v from %d to %d, and %v up to %d",
					g.File, allStrains, allGenes, option.N, genome.FewestStrains, allStrains, option.Genes, allGenes)
			}
			scenarios = append(scenarios, scenario{strains: strains, gain: math.NaN(), given: &given, genes: genes})
		}
	}
	return scenarios, nil
}

// defaultSamples returns a quarter, a half and all of some strains, without the parts that are too small to tell much.
func defaultSamples(strains int) []int {
	const smallestPart = 2 * genome.FewestStrains
	sizes := []int{strains / 4, strains / 2, strains}
	return slice.Keep(sizes, func(size int) bool { return size >= smallestPart || size == strains })
}

func orDefault[T any](given []T, defaults ...T) []T {
	if len(given) > 0 {
		return given
	}
	return defaults
}

// carriersOf returns a row for each feature, and a column for each strain.
func carriersOf(g *genome.Genotypes) bitmat.Matrix {
	carriers := bitmat.New(len(g.Features), len(g.Strains))
	for feature, row := range carriers.Rows {
		for strain := range g.Carriers(feature) {
			row.Set(strain)
		}
	}
	return carriers
}

// drawGenes returns the carriers of the genes that vary in a new population.
func (s scenario) drawGenes(rng *rand.Rand) bitmat.Matrix {
	var genes bitmat.Matrix
	if s.given == nil {
		genes = evolve(rng, s.strains, s.gain).carriers
	} else {
		features := rng.Perm(len(s.given.Rows))[:s.genes]
		strains := rng.Perm(s.given.Width)[:s.strains]
		genes = s.given.Take(features).TakeColumns(strains)
	}
	genes.Rows = slice.Keep(genes.Rows, func(carriers bitmat.Row) bool {
		count := carriers.Count()
		return count > 0 && count < genes.Width
	})
	return genes
}

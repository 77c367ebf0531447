package genome_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/slice"
)

func TestWithoutACauseOnePValueInTwentyIsSmall(t *testing.T) {
	t.Parallel()
	const strains, populations, traitsEach = 200, 5, 20
	var small, tested float64
	for seed := range uint64(populations) {
		g := simulate(t, pangenome.Options{Strains: strains, Seed: seed}).Genotypes
		// The odd genes are tested, and the even ones make relatives alike.
		odd := slice.Keep(slice.Indices(len(g.Features)), func(gene int) bool { return gene%2 == 1 })
		rng := rand.New(rand.NewPCG(seed, 1))
		var traits []genome.Trait
		for k := range traitsEach {
			inherited := make([]float64, strains)
			for gene := 0; gene < len(g.Features); gene += 2 {
				effect := 0.15 * rng.NormFloat64()
				for strain := range g.Carriers(gene) {
					inherited[strain] += effect
				}
			}
			value := func(i int) float64 { return inherited[i] }
			traits = append(traits, noisyTrait(fmt.Sprint("t", k), rng.Uint64(), strains, value))
		}
		s := newStudy(t, subset(g, slice.Indices(strains), odd), genome.Inputs{}, traits...)
		for _, scan := range must(genome.Associate(t.Context(), s, genome.Options{})).Scans {
			small += float64(slice.Count(scan.Tests, func(a genome.Association) bool { return a.P < 0.05 }))
			tested += float64(scan.Tested)
		}
	}
	if share := small / tested; share < 0.04 || share > 0.06 {
		t.Errorf("%.3f of the P values are under 0.05", share)
	}
}

func TestACauseLeadsTheAssociations(t *testing.T) {
	t.Parallel()
	truth := simulate(t, pangenome.Options{Strains: 150, Advantage: 2, Origins: 30})
	s := newStudy(t, truth.Genotypes, genome.Inputs{}, truth.Trait)
	scan := must(genome.Associate(t.Context(), s, genome.Options{})).Scans[0]
	first := scan.Significant()[0]
	if scan.Features(first)[0].Name != "causal" || math.Abs(first.Effect-2) > 2*first.SE {
		t.Errorf("got %v with %+v", scan.Features(first), first)
	}
	if patterns := float64(s.Patterns()); scan.Threshold != 0.05/patterns || first.Q != first.P*patterns {
		t.Errorf("the threshold is %g, and the first q is %g", scan.Threshold, first.Q)
	}
}

func TestFeaturesAreMappedByPositionOnlyIfTheirNamesHaveOne(t *testing.T) {
	t.Parallel()
	for format, want := range map[string][]float64{
		"chrI_%d000":        {1000, 2000},
		"NZ_LR13_%d000_A_G": {1000, 2000},
		"group_%d000":       {1, 2},
		"tnpA_%d":           {1, 2},
	} {
		g, _ := clades()
		for i := range g.Features {
			g.Features[i].Name = fmt.Sprintf(format, i+1)
		}
		s := newStudy(t, g, genome.Inputs{}, noisyTrait("yield", 1, labStrains, runEffect))
		if got := s.Map().Along[:2]; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", format, got, want)
		}
	}
}

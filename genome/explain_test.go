package genome_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/slice"
)

func TestOnlyAGeneOfManyOriginsIsIndependentOfLineage(t *testing.T) {
	for seed := range uint64(5) {
		// With one origin, the gene is no more than a mark of the clade whose trait is higher.
		for origins, independent := range map[int]bool{1: false, 40: true} {
			truth := simulate(t, pangenome.Options{Strains: 300, Advantage: 3, Origins: origins, Seed: seed})
			for _, in := range []genome.Inputs{{}, {Tree: truth.Tree}} {
				study := newStudy(t, truth.Genotypes, in, truth.Trait)
				first := must(genome.Explain(t.Context(), study, genome.Options{})).Accounts[0].Findings[0]
				isCausal := strings.Contains(first.Names(), "causal")
				if !isCausal || first.Independent != independent || first.Stability != 1 {
					t.Errorf("seed %d, %d origins: got %s with %d pairs and a worst P of %v",
						seed, origins, first.Label(), first.Pairs, first.WorstP)
				}
			}
		}
	}
}

// plasmidStudy has a plasmid with the genes pump and rep. It acts alone on three traits in TET, and only with
// another gene on a fourth in SUL.
func plasmidStudy(t *testing.T) *genome.Study {
	t.Helper()
	const strains = 400
	plasmid, partner := oneIn(3), oneIn(2)
	g := simulate(t, pangenome.Options{Strains: strains}).Genotypes
	addGene(g, "pump", plasmid)
	addGene(g, "rep", func(i int) bool { return plasmid(i) && i > 10 })
	addGene(g, "partner", partner)

	known := genome.NewGenotypes("known", g.Strains)
	addGene(known, "bla", oneIn(5))
	addGene(known, "tet(A)", func(i int) bool { return plasmid(i) && i < 380 })

	ofPlasmid := func(name string, effect float64) genome.Trait {
		return noisyTrait(name, uint64(len(name)), strains, raisedBy(effect, plasmid))
	}
	return newStudy(t, g, genome.Inputs{Known: []*genome.Genotypes{known}},
		ofPlasmid("yield_TET_0.5", 2),
		ofPlasmid("yield_TET_2", 6),
		ofPlasmid("doubling_TET_2", -4),
		noisyTrait("yield_SUL_1", 1, strains, raisedBy(8, func(i int) bool { return plasmid(i) && partner(i) })),
	)
}

func TestAPlasmidIsOneFindingWithItsKnownGeneDosesAndPartner(t *testing.T) {
	const doubling, inSUL = 2, 3
	e := must(genome.Explain(t.Context(), plasmidStudy(t), genome.Options{Genes: []string{"PUMP", "partner"}}))
	a := e.Accounts[doubling]

	t.Run("finding", func(t *testing.T) {
		f := a.Findings[0]
		if f.Names() != "pump;rep" || f.Known != "tet(A)" || !slices.Equal(f.OtherDrugs, []string{"SUL"}) {
			t.Errorf("got %s, with %s and %v", f.Names(), f.Known, f.OtherDrugs)
		}
		if f.Direction() != "lower" || f.Opposing < 10*f.Supporting || !f.Independent {
			t.Errorf("got %s, by %d pairs against %d", f.Direction(), f.Opposing, f.Supporting)
		}
	})
	t.Run("SHAP values add up", func(t *testing.T) {
		for strain, predicted := range a.Predicted {
			sum := a.Baseline + a.Other[strain]
			for _, f := range a.Findings {
				sum += f.SHAP[strain]
			}
			if math.Abs(sum-predicted) > 1e-9 {
				t.Fatalf("strain %d's values add up to %v, and not %v", strain, sum, predicted)
			}
		}
	})
	t.Run("doses", func(t *testing.T) {
		pump := slice.Keep(e.Effects, func(f genome.Effect) bool { return f.Gene.Features[0].Name == "pump" })
		doses := []float64{0.5, 2, 2}
		for k, want := range []float64{2, 6, -4} {
			if math.Abs(pump[k].Effect()-want) > 0.4 || pump[k].Dose != doses[k] {
				t.Errorf("got %+v, and not an effect of %v", pump[k], want)
			}
		}
	})
	t.Run("partner", func(t *testing.T) {
		pairs := slice.Keep(e.Interactions, func(in genome.Interaction) bool { return in.Trait == inSUL })
		alone, together := pairs[0], pairs[1]
		if math.Abs(alone.Switched) > 0.5 || math.Abs(alone.SHAP-2) > 0.5 {
			t.Errorf("without the partner: got %+v", alone)
		}
		if math.Abs(together.Switched-8) > 0.5 || !together.OtherPresent {
			t.Errorf("with the partner: got %+v", together)
		}
	})
}

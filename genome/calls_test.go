package genome_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// addSmallGenes adds many genes at random, and returns how many of them each strain has.
func addSmallGenes(g *genome.Genotypes) []float64 {
	rng := rand.New(rand.NewPCG(1, 0))
	counts := make([]float64, len(g.Strains))
	for gene := range 25 {
		var carriers []int
		for strain := range counts {
			if rng.IntN(2) == 0 {
				carriers = append(carriers, strain)
				counts[strain]++
			}
		}
		g.Add(genome.Feature{Name: fmt.Sprint("small", gene)}, slices.Values(carriers))
	}
	return counts
}

func TestResistanceIsCalledOnlyFromBimodalPredictions(t *testing.T) {
	const strains, labelled = 300, 100
	const doubling, ofManyGenes, ofUnclearName = 1, 2, 3
	resistant := oneIn(4)
	g := simulate(t, pangenome.Options{Strains: strains}).Genotypes
	addGene(g, "pump", resistant)
	smallGenes := addSmallGenes(g)

	// Of the 30 strains that are labelled resistant, five lack the pump.
	labelOf := raisedBy(1, func(i int) bool { return resistant(i) || i%20 == 1 })
	labels := genome.Trait{Name: "tet", Values: slice.Map(slice.Indices(labelled), labelOf)}
	study := newStudy(t, g, genome.Inputs{Clinical: traitTable(g.Strains[:labelled], labels)},
		noisyTrait("yield_TET", 1, strains, raisedBy(5, resistant)),
		noisyTrait("doubling_TET", 2, strains, raisedBy(-5, resistant)),
		noisyTrait("yield_CIP", 3, strains, func(i int) float64 { return smallGenes[i] }),
		noisyTrait("score_AMP", 4, strains, raisedBy(5, resistant)),
	)
	e := must(genome.Evaluate(t.Context(), study, genome.Options{}))

	for _, c := range e.Callings[:2] {
		if c.Declined != "" || math.Abs(c.Advantage-5) > 0.6 {
			t.Errorf("got %q and λ %v", c.Declined, c.Advantage)
		}
		if c.Labelled != labelled || c.Precision.Value != 1 || c.Recall.Value != 25./30 {
			t.Errorf("got %d labels, precision %v and recall %v", c.Labelled, c.Precision, c.Recall)
		}
	}
	if got := e.Callings[ofManyGenes].Declined; got != genome.NotBimodal {
		t.Errorf("for a trait of many genes: got %q", got)
	}
	refusal := e.Callings[ofUnclearName].Declined
	if refusal != genome.UnknownDirection || refusal.Message().Settings[0].Option != option.Resistant {
		t.Errorf("for a name without a direction: got %q", refusal.Message())
	}

	p := must(predict(t, e.Model, g))
	if p.Posteriors[ofManyGenes] != nil || genome.CallOf(p.Posterior(ofManyGenes, 0)) != genome.NoCall {
		t.Error("the model calls a trait that was declined")
	}
	for strain := range strains {
		call := genome.CallOf(p.Posterior(doubling, strain))
		if (call == genome.Resistant) != resistant(strain) {
			t.Errorf("the model's own call of strain %d is %q", strain, call)
		}
	}
}

func TestARareGeneOfLargeEffectIsPredictedInFull(t *testing.T) {
	const strains = 200
	g := simulate(t, pangenome.Options{Strains: strains}).Genotypes
	addGene(g, "pump", oneIn(20))
	valueOf := raisedBy(20, oneIn(20))
	study := newStudy(t, g, genome.Inputs{}, noisyTrait("yield_TET", 1, strains, valueOf))
	e := must(genome.Evaluate(t.Context(), study, genome.Options{}))

	for strain, predicted := range e.Comparisons[0].Predicted[0] {
		if math.Abs(predicted-valueOf(strain)) > 3 {
			t.Errorf("strain %d: got %g", strain, predicted)
		}
	}
	if c := e.Callings[0]; c.Declined != "" || math.Abs(c.Resistant.Share-0.05) > 0.001 {
		t.Errorf("got %+v", c)
	}
}

func TestResistanceIsCalledOnlyWhereThereWasADrug(t *testing.T) {
	const strains = 80
	resistant := func(i int) bool { return i%2 == 0 }
	g := genome.NewGenotypes("genes.csv", slice.Map(slice.Indices(strains), func(i int) string {
		return fmt.Sprint("s", i)
	}))
	g.Add(genome.Feature{Name: "pump"}, slices.Values(slice.Keep(slice.Indices(strains), resistant)))
	hasDrug := map[string]bool{
		"yield": false, "growth_rate_per_h": false, "log2_yield_at_8h": false, "yield_glucose": false, "max_od": false,
		"yield_37C": false, "od_600": false, "yield_succinate": false, "avg_yield": false,
		"yield_TET": true, "yield_amp10": true, "od_ciprofloxacin": true, "MIC": true, "yield dose=2": true,
	}
	names := slices.Sorted(maps.Keys(hasDrug))
	traits := slice.Map(names, func(name string) genome.Trait {
		return noisyTrait(name, 1, strains, raisedBy(8, resistant))
	})
	e := must(genome.Evaluate(t.Context(), newStudy(t, g, genome.Inputs{}, traits...),
		genome.Options{Scheme: learn.Random}))
	for i, name := range names {
		if declined := e.Callings[i].Declined; (declined == genome.NoDrug) == hasDrug[name] {
			t.Errorf("%s: declined for %q", name, declined)
		}
	}
}

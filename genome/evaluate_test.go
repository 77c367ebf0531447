package genome_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/slice"
)

func TestHeldOutStrainsTraitsAreNeverInputs(t *testing.T) {
	const strains = 150
	truth := simulate(t, pangenome.Options{Strains: strains, Advantage: 2, Origins: 20})
	twin := noisyTrait("twin", 1, strains, func(i int) float64 { return 9 * truth.Trait.Values[i] })
	study := newStudy(t, truth.Genotypes, genome.Inputs{}, truth.Trait, twin)
	original := must(genome.Evaluate(t.Context(), study, genome.Options{}))

	for _, v := range []genome.Validation{genome.Random, genome.Lineage} {
		before := original.Find(genome.Chosen, v)
		held := slice.Keep(slice.Indices(strains), func(i int) bool { return before.Fold[0][i] == 2 })
		own := genome.Trait{Name: "yield", Values: slices.Clone(truth.Trait.Values)}
		other := genome.Trait{Name: "twin", Values: slices.Clone(twin.Values)}
		for _, i := range held {
			own.Values[i] = 50
			other.Values[i] = -other.Values[i]
		}
		spoilt := newStudy(t, truth.Genotypes, genome.Inputs{}, own, other)
		after := must(genome.Evaluate(t.Context(), spoilt, genome.Options{Workers: 1})).Find(genome.Chosen, v)

		if !slices.Equal(slice.Pick(before.Predicted[0], held), slice.Pick(after.Predicted[0], held)) {
			t.Errorf("%v: a fold's predictions depend on its own traits", v)
		}
		if rho := before.Scores[0].Rho; rho.Value < 0.35 {
			t.Errorf("%v: ρ is only %v", v, rho)
		}
	}
}

func TestATraitOfLineagesIsPredictedOnlyForTheirMembers(t *testing.T) {
	const strains = 300
	const ofKin, ofNoise = 0, 1
	truth := simulate(t, pangenome.Options{Strains: strains, Seed: 2})
	for _, in := range []genome.Inputs{{}, {Tree: truth.Tree}} {
		lineageOf, lineages := slice.Codes(newStudy(t, truth.Genotypes, in, truth.Trait).Lineages)
		levels := noisyTrait("", 3, len(lineages), func(int) float64 { return 0 }).Values
		kin := noisyTrait("kin", 4, strains, func(i int) float64 { return 4 * levels[lineageOf[i]] })
		e := must(genome.Evaluate(t.Context(), newStudy(t, truth.Genotypes, in, kin, truth.Trait), genome.Options{}))

		random := e.Find(genome.Chosen, genome.Random).Scores
		baseline := e.Find(genome.LineageOnly, genome.Random).Scores
		if min(random[ofKin].Rho.Value, baseline[ofKin].Rho.Value) < 0.85 {
			t.Errorf("for relatives, ρ is %v, and %v by lineage alone", random[ofKin].Rho, baseline[ofKin].Rho)
		}
		if score := e.Find(genome.Chosen, genome.Lineage).Scores[ofKin]; score.BeatsChance() {
			t.Errorf("for new lineages, ρ is %v", score.Rho)
		}
		if random[ofNoise].BeatsChance() {
			t.Errorf("for noise, ρ is %v", random[ofNoise].Rho)
		}
		if caveats := e.Model.Caveats(); len(caveats) != 2 {
			t.Errorf("the caveats are %q", caveats)
		}
	}
}

func TestCurvesAreLearntFromGenomesAndNotFromShuffledOnes(t *testing.T) {
	const strains = 200
	truth := simulate(t, pangenome.Options{Strains: strains, Curves: true, Seed: 1})
	order := rand.New(rand.NewPCG(1, 0)).Perm(strains)
	shuffled := subset(truth.Genotypes, order, slice.Indices(len(truth.Genotypes.Features)))
	shuffled.Strains = truth.Genotypes.Strains

	for _, c := range []struct {
		genotypes *genome.Genotypes
		leastGain float64
		mostGain  float64
	}{
		{genotypes: truth.Genotypes, leastGain: 0.4, mostGain: 1},
		{genotypes: shuffled, leastGain: -0.5, mostGain: 0.03},
	} {
		in := genome.Inputs{Features: []*genome.Genotypes{c.genotypes}, Curves: truth.Curves}
		study := must(genome.NewStudy(t.Context(), in))
		e := must(genome.EvaluateCurves(t.Context(), study, genome.Options{Epochs: 3}))
		for channel, score := range e.Held[genome.Lineage].Scores {
			if score.Gain.Value < c.leastGain || score.Gain.Value > c.mostGain {
				t.Errorf("%s, channel %d: the gain is %v", c.genotypes.File, channel, score.Gain)
			}
		}
	}
}

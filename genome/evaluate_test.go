package genome

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func simulated(t *testing.T, o SimulationOptions) *Simulation {
	t.Helper()
	o.Gain = 2e-9
	return must(Simulate(t.Context(), o))
}

// traitTable has a column for each trait.
func traitTable(t *testing.T, strains []string, traits ...Trait) *Table {
	t.Helper()
	rows := []string{"strain," + strings.Join(slice.Map(traits, func(t Trait) string { return t.Name }), ",")}
	for i, strain := range strains {
		rows = append(rows, strain+","+strings.Join(slice.Map(traits, func(t Trait) string { return fmt.Sprint(t.Values[i]) }), ","))
	}
	return mustTable(t, strings.Join(rows, "\n"))
}

func (s *Simulation) study(t *testing.T, in Inputs, traits ...Trait) *Study {
	t.Helper()
	in.Features, in.Traits = append(in.Features, s.Genotypes), traitTable(t, s.Genotypes.Strains, traits...)
	return must(NewStudy(t.Context(), in))
}

// draw returns a trait that is noise plus a value for each strain.
func draw(name string, seed uint64, strains int, value func(i int) float64) Trait {
	rng := rand.New(rand.NewPCG(seed, 7))
	return Trait{Name: name, Values: slice.Map(slice.Indices(strains), func(i int) float64 { return value(i) + rng.NormFloat64() })}
}

func TestHeldOutStrainsTraitsAreNeverInputs(t *testing.T) {
	sim := simulated(t, SimulationOptions{Strains: 150, Advantage: 2, Origins: 20})
	twin := draw("twin", 1, 150, func(i int) float64 { return 9 * sim.Trait.Values[i] })
	before := must(Evaluate(t.Context(), sim.study(t, Inputs{}, sim.Trait, twin), Options{}))
	for _, v := range []Validation{Random, Lineage} {
		c := before.Find(Chosen, v)
		held, own, other := slice.Keep(slice.Indices(150), func(i int) bool { return c.Fold[0][i] == 2 }), slices.Clone(sim.Trait.Values), slices.Clone(twin.Values)
		for _, i := range held {
			own[i], other[i] = 50, -other[i]
		}
		after := must(Evaluate(t.Context(), sim.study(t, Inputs{}, Trait{Name: "yield", Values: own}, Trait{Name: "twin", Values: other}), Options{Workers: 1}))
		if !slices.Equal(slice.Pick(c.Predicted[0], held), slice.Pick(after.Find(Chosen, v).Predicted[0], held)) || c.Scores[0].Rho.Value < 0.35 {
			t.Errorf("%v: a fold's predictions depend on its own traits, or ρ is only %v", v, c.Scores[0].Rho)
		}
	}
}

func TestATraitOfLineagesIsPredictedOnlyForTheirMembers(t *testing.T) {
	sim := simulated(t, SimulationOptions{Strains: 300, Seed: 2})
	for _, in := range []Inputs{{}, {Tree: sim.Tree}} {
		lineages := sim.study(t, in, sim.Trait).lineages
		levels := draw("", 3, lineages.Count, func(int) float64 { return 0 }).Values
		s := sim.study(t, in, draw("kin", 4, 300, func(i int) float64 { return 4 * levels[lineages.Of[i]] }), sim.Trait)
		e := must(Evaluate(t.Context(), s, Options{}))
		random, lineage, baseline := e.Find(Chosen, Random).Scores, e.Find(Chosen, Lineage).Scores, e.Find(LineageOnly, Random).Scores
		if min(random[0].Rho.Value, baseline[0].Rho.Value) < 0.85 || lineage[0].BeatsChance() || random[1].BeatsChance() || len(e.Model.Caveats()) != 2 {
			t.Errorf("got %v and %v by lineage, %v and %v for noise, and %q", random[0].Rho, baseline[0].Rho, lineage[0].Rho, random[1].Rho, e.Model.Caveats())
		}
	}
}

func TestTheNoiseCeilingIsThatOfNormalValues(t *testing.T) {
	trait := draw("", 1, 2000, func(int) float64 { return 0 })
	trait.SD = slices.Repeat([]float64{1}, 2000)
	if got, want := trait.ceiling(1), 6/math.Pi*math.Asin(math.Sqrt(0.5)/2); math.Abs(got-want) > 0.02 {
		t.Errorf("got %v, want %v", got, want)
	}
}

// part returns some of the strains and features.
func (g *Genotypes) part(strains, features []int) *Genotypes {
	return &Genotypes{File: "part", Strains: slice.Pick(g.Strains, strains), Features: slice.Pick(g.Features, features), bits: g.bits.Take(features).TakeColumns(strains)}
}

func TestASavedModelPredictsByNameOrRefuses(t *testing.T) {
	sim, rng := simulated(t, SimulationOptions{Strains: 260, Advantage: 4, Origins: 30}), rand.New(rand.NewPCG(1, 0))
	g, fresh := sim.Genotypes, slice.Indices(260)[200:]
	s, all := sim.study(t, Inputs{}, Trait{Name: "yield", Values: sim.Trait.target().Only(slice.Indices(200)).Values}), slice.Indices(len(g.Features))
	for _, method := range []Method{Ensemble, Boost, Lasso, Net} {
		var file bytes.Buffer
		trained := must(Fit(t.Context(), s, Options{Methods: []Method{method}}))
		if err := trained.Save(&file); err != nil {
			t.Fatal(err)
		}
		m := must(Load(&file))
		predict := func(g *Genotypes) (*Predictions, error) {
			return m.Predict(t.Context(), []*Genotypes{g}, PredictOptions{})
		}
		want := must(trained.Predict(t.Context(), []*Genotypes{g}, PredictOptions{})).Traits[0].Values[200:]
		got := must(predict(g.part(fresh, rng.Perm(len(all))))).Traits[0].Values
		if miss := floats.Distance(got, sim.Trait.Values[200:], 1) / 60; !floats.EqualApprox(got, want, 1e-4) || miss > 1.3 {
			t.Errorf("%v: the error is %v, from %v and not %v", method, miss, got[:3], want[:3])
		}
		if _, err := predict(g.part(fresh, all[:len(all)-1])); err == nil || !strings.Contains(err.Error(), "they lack causal") {
			t.Errorf("%v, without the causal gene: got %v", method, err)
		}
		renumbered := g.part(fresh, all)
		groups := renumbered.Features[CoreGenes : len(all)-1]
		rng.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		if _, err := predict(renumbered); err == nil || !strings.Contains(err.Error(), "pangenome run") {
			t.Errorf("%v, from another run: got %v", method, err)
		}
	}
}

func TestAnAlignmentOfOneGenomeGivesItsAlleles(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	sequences := slice.Map(slice.Indices(40), func(i int) string {
		return fmt.Sprintf(">s%d\n%s\n", i, slice.Map(slice.Indices(30), func(int) byte { return "AAACGN"[rng.IntN(6)] }))
	})
	g := mustRead(t, "all", strings.Join(sequences, ""))
	trait := draw("yield", 1, 40, func(i int) float64 { return float64(strings.Count(sequences[i], "C")) })
	m := must(Fit(t.Context(), (&Simulation{Genotypes: g}).study(t, Inputs{}, trait), Options{Scheme: learn.None}))
	want := must(m.Predict(t.Context(), []*Genotypes{g}, PredictOptions{}))
	for i, sequence := range sequences[:5] {
		got := must(m.Predict(t.Context(), []*Genotypes{mustRead(t, "one", sequence)}, PredictOptions{SameRun: true}))
		if math.Abs(got.Traits[0].Values[0]-want.Traits[0].Values[i]) > 1e-4 || got.Novelty[0] != 0 {
			t.Errorf("strain %d: got %v, want %v", i, got.Traits[0].Values, want.Traits[0].Values[i])
		}
	}
}

func TestCurvesAreLearntFromGenomesAndNotFromShuffledOnes(t *testing.T) {
	sim := simulated(t, SimulationOptions{Strains: 200, Curves: true, Seed: 1})
	shuffled := sim.Genotypes.part(rand.New(rand.NewPCG(1, 0)).Perm(200), slice.Indices(len(sim.Genotypes.Features)))
	shuffled.Strains = sim.Genotypes.Strains
	for g, bounds := range map[*Genotypes][2]float64{sim.Genotypes: {0.4, 1}, shuffled: {-0.5, 0.03}} {
		s := must(NewStudy(t.Context(), Inputs{Features: []*Genotypes{g}, Curves: sim.Curves}))
		e := must(EvaluateCurves(t.Context(), s, Options{Epochs: 3}))
		for c, score := range e.Held[Lineage].Scores {
			if score.Gain.Value < bounds[0] || score.Gain.Value > bounds[1] {
				t.Errorf("%s, channel %d: the gain is %v", g.File, c, score.Gain)
			}
		}
	}
}

func TestUnknownCallsAreNotTakenForTheReference(t *testing.T) {
	strains := slice.Map(slice.Indices(40), func(i int) string { return fmt.Sprint("s", i) })
	vcf := func(change string, first string) *Genotypes {
		calls := func(period int) string {
			return strings.Join(slice.Map(slice.Indices(40)[1:], func(i int) string { return fmt.Sprint(min(1, i%period)) }), "\t")
		}
		return mustRead(t, "v", strings.Replace(vcfHeader, "A\tB\tC", strings.Join(strains, "\t"), 1)+
			fmt.Sprintf("c\t5\t.\t%s\t.\t.\t.\tGT\t%s\t%s\nc\t9\t.\tC\tT\t.\t.\t.\tGT\t0\t%s\n", change, first, calls(2), calls(3)))
	}
	s := (&Simulation{Genotypes: vcf("A\tG", "0")}).study(t, Inputs{}, draw("yield", 1, 40, func(i int) float64 { return float64(i % 2 * 10) }))
	m := must(Fit(t.Context(), s, Options{Methods: []Method{Boost}}))
	if got := must(m.Predict(t.Context(), []*Genotypes{vcf("AT\tGT", ".")}, PredictOptions{})).Traits[0].Values; !math.IsNaN(got[0]) || got[1] < 8 {
		t.Errorf("got %v", got[:2])
	}
	if _, err := m.Predict(t.Context(), []*Genotypes{vcf("C\tT", "0")}, PredictOptions{}); err == nil {
		t.Error("another reference was accepted")
	}
}

func TestFilesThatShareNamesServeTheirOwnSources(t *testing.T) {
	file := func(period int) *Genotypes {
		return mustRead(t, "g", "strain,x\n"+lines(func(i int) string { return fmt.Sprintf("s_%d,%d", i, min(1, i%period)) }))
	}
	s := (&Simulation{Genotypes: file(2)}).study(t, Inputs{Features: []*Genotypes{file(3)}}, draw("yield", 1, 12, func(i int) float64 { return float64(i % 2 * 20) }))
	m := must(Fit(t.Context(), s, Options{Methods: []Method{Boost}}))
	if got := must(m.Predict(t.Context(), []*Genotypes{file(3), file(2)}, PredictOptions{})).Traits[0].Values; floats.Distance(got, s.Traits[0].Values, math.Inf(1)) > 3 {
		t.Errorf("got %v", got)
	}
	if _, err := m.Predict(t.Context(), []*Genotypes{file(2)}, PredictOptions{}); err == nil {
		t.Error("one file stood for both")
	}
}

func TestAFoldOfOneClassStillCounts(t *testing.T) {
	// Only the first two folds can be ranked, and are right. The rest are all wrong.
	trait, outcomes := Trait{Classes: []string{"S", "R"}, Values: make([]float64, 100)}, make([]outcome, 5)
	predicted := make([]float64, 100)
	for i := range predicted {
		if trait.Values[i], predicted[i] = float64(i%2), 0.4+0.2*float64(i%2); i >= 40 {
			trait.Values[i], predicted[i] = float64(i/20%2), float64(1-i/20%2)
		}
		outcomes[i/20].Test, outcomes[i/20].predicted = append(outcomes[i/20].Test, i), predicted
	}
	if s, _, _ := scoreOf(trait, outcomes, validate.Singly(100).Groups, 1); !s.Pooled || s.AUC.Value > 0.5 {
		t.Errorf("got %+v", s)
	}
}

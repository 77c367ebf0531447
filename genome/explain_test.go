package genome

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

func (g *Genotypes) with(name string, has func(strain int) bool) {
	g.Features = append(g.Features, Feature{Name: name})
	g.bits.Rows = append(g.bits.Rows, bitmat.Of(len(g.Strains), slice.Keep(slice.Indices(len(g.Strains)), has)))
}

func count(has ...bool) float64 { return float64(len(slice.Keep(has, func(b bool) bool { return b }))) }

func TestOnlyAGeneOfManyOriginsIsIndependentOfLineage(t *testing.T) {
	for seed := range uint64(5) {
		for origins, want := range map[int]bool{1: false, 40: true} {
			// With one origin, the gene is no more than a mark of the clade whose trait is higher.
			sim := simulated(t, SimulationOptions{Strains: 300, Advantage: 3, Origins: origins, Seed: seed})
			for _, in := range []Inputs{{}, {Tree: sim.Tree}} {
				first := must(Explain(t.Context(), sim.study(t, in, sim.Trait), Options{})).Accounts[0].Findings[0]
				if !strings.Contains(first.Names(), "causal") || first.Independent != want || first.Stability != 1 {
					t.Errorf("seed %d, %d origins: got %s with %d pairs and a worst P of %v", seed, origins, first.Label(), first.Pairs, first.WorstP)
				}
			}
		}
	}
}

func TestAPlasmidIsOneFindingWithItsKnownGeneDosesAndPartner(t *testing.T) {
	const n = 400
	sim := simulated(t, SimulationOptions{Strains: n})
	plasmid, partner := func(i int) bool { return i%3 == 0 }, func(i int) bool { return i%2 == 0 }
	sim.Genotypes.with("pump", plasmid)
	sim.Genotypes.with("rep", func(i int) bool { return plasmid(i) && i > 10 })
	sim.Genotypes.with("partner", partner)
	known := &Genotypes{File: "known", Strains: sim.Genotypes.Strains, bits: bitmat.Matrix{Width: n}}
	known.with("bla", func(i int) bool { return i%5 == 0 })
	known.with("tet(A)", func(i int) bool { return plasmid(i) && i < 380 })
	raised := func(name string, by float64) Trait {
		return draw(name, uint64(len(name)), n, func(i int) float64 { return by * count(plasmid(i)) })
	}
	both := draw("yield_SUL_1", 1, n, func(i int) float64 { return 8 * count(plasmid(i) && partner(i)) })
	s := sim.study(t, Inputs{Known: []*Genotypes{known}}, raised("yield_TET_0.5", 2), raised("yield_TET_2", 6), raised("doubling_TET_2", -4), both)
	e := must(Explain(t.Context(), s, Options{Genes: []string{"PUMP", "partner"}}))
	a := e.Accounts[2]
	if f := a.Findings[0]; f.Names() != "pump;rep" || f.Known != "tet(A)" || f.Direction() != "lower" || fmt.Sprint(f.OtherDrugs) != "[SUL]" || f.Opposing < 10*f.Supporting || !f.Independent {
		t.Errorf("got %s: %v, %s, %v, %d against %d", f.Names(), f.Known, f.Direction(), f.OtherDrugs, f.Supporting, f.Opposing)
	}
	for i, predicted := range a.Predicted {
		sum := a.Baseline + a.Other[i]
		for _, f := range a.Findings {
			sum += f.SHAP[i]
		}
		if math.Abs(sum-predicted) > 1e-9 {
			t.Fatalf("strain %d's values add up to %v, and not %v", i, sum, predicted)
		}
	}
	pump := slice.Keep(e.Effects, func(f Effect) bool { return f.Gene.Features[0].Name == "pump" })
	for k, want := range []float64{2, 6, -4} {
		if math.Abs(pump[k].Effect()-want) > 0.4 || pump[k].Dose != []float64{0.5, 2, 2}[k] {
			t.Errorf("got %+v, and not an effect of %v", pump[k], want)
		}
	}
	pair := slice.Keep(e.Interactions, func(in Interaction) bool { return in.Trait == 3 })
	if math.Abs(pair[0].Switched) > 0.5 || math.Abs(pair[1].Switched-8) > 0.5 || math.Abs(pair[0].SHAP-2) > 0.5 || !pair[1].OtherPresent {
		t.Errorf("got %+v", pair[:2])
	}
}

func TestAllelesAreTestedApartFromMissingCalls(t *testing.T) {
	// The means are 2 and 5, and the squares within add up to 4 on 4 degrees of freedom.
	got := testAllele(Feature{}, bitmat.Of(8, []int{3, 4, 5}), bitmat.Of(8, []int{6}), Trait{Values: []float64{1, 2, 3, 4, 5, 6, 90, math.NaN()}})
	if got.With != 3 || got.Without != 3 || got.Uncalled != 1 || math.Abs(got.F-13.5) > 1e-9 || math.Abs(got.P-0.0213116) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}

func TestNamesTellDrugDoseAndDirection(t *testing.T) {
	for name, want := range map[string]string{
		"yield_TET_0.6": "TET|yield_TET|0.6|higher", "doubling_none": "|doubling_none|NaN|lower", "Doubling time (h) amp10": "amp|Doubling time (h) amp|10|lower",
		"growth_rate_per_h drug=CIP dose=2": "CIP|growth_rate_per_h drug=CIP dose|2|higher", "yield_at_8h": "|yield_at_8h|NaN|higher", "max_od": "|max_od|NaN|higher",
		"Tetracycline_resistance": "Tetracycline|Tetracycline_resistance|NaN|auto", "MIC_kan": "kan|MIC_kan|NaN|higher", "yield_KAN_0": "|yield_KAN|0|higher", "OD600": "|OD600|NaN|higher",
		"yield_TET_half_MIC": "TET|yield_TET_half_MIC|NaN|higher", "half_rise_h": "|half_rise_h|NaN|lower", "kill_rate_AMP_8": "AMP|kill_rate_AMP|8|auto", "survival_time": "|survival_time|NaN|auto",
		"yield_TET_0_25": "TET|yield_TET|0.25|higher", "yield_CIP_500ng": "CIP|yield_CIP|0.5|higher", "AUC_LB": "|AUC_LB|NaN|higher",
		"yield_TET_2_rep1": "TET|yield_TET__rep1|2|higher", "yield drug=TET dose=1e-05 ph=7": "TET|yield drug=TET dose= ph=7|1e-05|higher", "yield_AMP_8_CLA_0": "AMP CLA|yield_AMP_8_CLA|0|higher",
	} {
		if c := conditionOf(name); fmt.Sprint(c.drug, "|", c.series, "|", c.dose, "|", c.resistant) != want {
			t.Errorf("%s: got %+v", name, c)
		}
	}
}

func TestResistanceIsCalledOnlyFromBimodalPredictions(t *testing.T) {
	const n = 300
	sim, rng := simulated(t, SimulationOptions{Strains: n}), rand.New(rand.NewPCG(1, 0))
	resistant, polygenic := func(i int) bool { return i%4 == 0 }, make([]float64, n)
	sim.Genotypes.with("pump", resistant)
	for gene := range 25 {
		has := slice.Map(polygenic, func(float64) bool { return rng.IntN(2) == 0 })
		sim.Genotypes.with(fmt.Sprint("small", gene), func(i int) bool { polygenic[i] += count(has[i]); return has[i] })
	}
	labels := Trait{Name: "tet", Values: slice.Map(slice.Indices(100), func(i int) float64 { return count(resistant(i) || i%20 == 1) })}
	s := sim.study(t, Inputs{Clinical: traitTable(t, sim.Genotypes.Strains[:100], labels)},
		draw("yield_TET", 1, n, func(i int) float64 { return 5 * count(resistant(i)) }), draw("doubling_TET", 2, n, func(i int) float64 { return -5 * count(resistant(i)) }),
		draw("yield_CIP", 3, n, func(i int) float64 { return polygenic[i] }), draw("score", 4, n, func(i int) float64 { return 5 * count(resistant(i)) }))
	e := must(Evaluate(t.Context(), s, Options{}))
	for _, c := range e.Callings[:2] {
		if c.Declined != "" || c.Labelled != 100 || c.Precision.Value != 1 || c.Recall.Value != 25./30 || math.Abs(c.Advantage-5) > 0.6 {
			t.Errorf("got %q, precision %v, recall %v and λ %v", c.Declined, c.Precision, c.Recall, c.Advantage)
		}
	}
	if got := e.Callings[2].Declined + e.Callings[3].Declined; !strings.Contains(got, "not bimodal") || !strings.Contains(got, "--resistant") {
		t.Errorf("got %q", got)
	}
	posteriors := must(e.Model.Predict(t.Context(), []*Genotypes{sim.Genotypes}, PredictOptions{})).Posteriors
	if posteriors[2] != nil || slices.ContainsFunc(slice.Indices(n), func(i int) bool { return posteriors[1][i] > 0.5 != resistant(i) }) {
		t.Errorf("the model's own calls are %v", posteriors[1][:8])
	}
}

func TestGenomesHaveTheModelsNumberOfGenes(t *testing.T) {
	sizes := slice.Map(slice.Indices(30), func(seed int) float64 {
		return float64(simulated(t, SimulationOptions{Strains: 50, Seed: uint64(seed)}).Genotypes.Calls)/50 - CoreGenes
	})
	if got := stats.Mean(sizes); math.Abs(got-200) > 6 {
		t.Errorf("a genome has %v accessory genes, and not gain over loss", got)
	}
}

func TestDetectionRisesFromChance(t *testing.T) {
	d := must(Power(t.Context(), PowerOptions{Strains: []int{150}, Gains: []float64{2e-9}, Advantages: []float64{0, 0.75, 3}, Repeats: 60}))[0]
	if d[0].Found.Low > d[0].Chance || d[1].Found.Low < d[0].Found.High || d[2].Found.Value < max(0.95, d[1].Found.Value) || math.Abs(d[0].Rho) > 0.07 {
		t.Errorf("got %+v", d)
	}
}

func TestARareGeneOfLargeEffectIsPredictedInFull(t *testing.T) {
	const n = 200
	sim, carries := simulated(t, SimulationOptions{Strains: n}), func(i int) bool { return i%20 == 0 }
	sim.Genotypes.with("pump", carries)
	e := must(Evaluate(t.Context(), sim.study(t, Inputs{}, draw("yield_TET", 1, n, func(i int) float64 { return 20 * count(carries(i)) })), Options{}))
	for i, predicted := range e.Comparisons[0].Predicted[0] {
		if math.Abs(predicted-20*count(carries(i))) > 3 {
			t.Errorf("strain %d: got %g", i, predicted)
		}
	}
	if c := e.Callings[0]; c.Declined != "" || math.Abs(c.Resistant.Share-0.05) > 0.001 {
		t.Errorf("got %+v", c)
	}
}

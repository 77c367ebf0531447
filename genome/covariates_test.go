package genome_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

const cladeSize = 20

// clades returns six clades of the lab's strains. The gene "cause" is in most of the first three, and few of the rest.
func clades() (g *genome.Genotypes, hasCause func(int) bool) {
	rng := rand.New(rand.NewPCG(2, 0))
	names := slice.Map(slice.Indices(labStrains), func(i int) string { return fmt.Sprint("s", i) })
	g = genome.NewGenotypes("genes", names)
	for gene := range 100 {
		ancestral := rng.Uint64()
		has := slice.Map(slice.Indices(labStrains), func(i int) bool {
			return ancestral>>(i/cladeSize)&1 == 1 != (rng.IntN(20) == 0)
		})
		addGene(g, fmt.Sprint("g", gene), func(i int) bool { return has[i] })
	}
	hasCause = func(i int) bool { return i < labStrains/2 != (i%5 == 0) }
	addGene(g, "cause", hasCause)
	return g, hasCause
}

// runEffect is large, and differs between the clades, each of which was one run.
func runEffect(i int) float64 { return 5 * float64(i/cladeSize*7%6) }

func batchedStudy(t *testing.T, header string, value func(i int) float64, covariates ...string) *genome.Study {
	t.Helper()
	g, _ := clades()
	values := noisyTrait("", 1, labStrains, value).Values
	traits := labTable(header, func(i int) string { return fmt.Sprintf("s%d,%g,%d", i, values[i], i/cladeSize) })
	in := genome.Inputs{Features: []*genome.Genotypes{g}, Traits: traits, Covariates: covariates}
	return must(genome.NewStudy(t.Context(), in))
}

func hasNote(notes curve.Notes, c code.Code) bool {
	return slices.ContainsFunc(notes, func(n curve.Note) bool { return n.Code == c })
}

func TestTheGenomeIsNotCreditedWithTheRun(t *testing.T) {
	t.Parallel()
	for _, s := range []*genome.Study{
		batchedStudy(t, "id,yield,Run", runEffect),
		batchedStudy(t, "id,yield,hospital", runEffect, "Hospital"),
	} {
		e := evaluateRandom(t, s)
		alone := e.Find(genome.CovariatesOnly, genome.Random).Scores[0].Rho.Value
		if score := e.Comparisons[0].Scores[0]; len(s.Traits) != 1 || score.BeatsChance() || alone < 0.9 {
			t.Errorf("ρ is %v, and %.2f for the batch alone", score.Rho, alone)
		}
		if !hasNote(s.Notes, code.BatchIsLineage) {
			t.Error("nothing says that the runs are the clades")
		}
		if scan := must(genome.Associate(t.Context(), s, genome.Options{})).Scans[0]; len(scan.Significant()) > 0 {
			t.Errorf("got the associations %+v", scan.Significant())
		}
	}
	ignoring := evaluateRandom(t, batchedStudy(t, "id,yield,run", runEffect, genome.NoCovariates))
	if rho := ignoring.Comparisons[0].Scores[0].Rho.Value; rho < 0.9 {
		t.Errorf("without the runs, ρ is only %.2f", rho)
	}
}

func TestClassesThatOnlyTheRunSetsAreNotPredicted(t *testing.T) {
	t.Parallel()
	g, _ := clades()
	values := noisyTrait("", 1, labStrains, func(i int) float64 { return runEffect(i) / 8 }).Values
	traits := labTable("id,AMP,Test date", func(i int) string {
		return fmt.Sprintf("s%d,%s,day %d", i, either(values[i] > 1.5, "R", "S"), i/cladeSize)
	})
	s := must(genome.NewStudy(t.Context(), genome.Inputs{Features: []*genome.Genotypes{g}, Traits: traits}))
	for _, c := range evaluateRandom(t, s, genome.Ensemble, genome.Lasso).Comparisons {
		if c.Scores[0].BeatsChance() != (c.Role == genome.CovariatesOnly) {
			t.Errorf("%s has an AUC of %v", c.Label(), c.Scores[0].AUC)
		}
	}
}

func TestTheRunsNeitherRaiseNorLowerTheRhoOfMICs(t *testing.T) {
	t.Parallel()
	g, hasCause := clades()
	score := func(step func(i int) float64) genome.Score {
		traits := labTable("id,AMP MIC,run", func(i int) string {
			return fmt.Sprintf("s%d,%g,%d", i, math.Exp2(step(i)), i/cladeSize)
		})
		s := must(genome.NewStudy(t.Context(), genome.Inputs{Features: []*genome.Genotypes{g}, Traits: traits}))
		return evaluateRandom(t, s).Comparisons[0].Scores[0]
	}
	if got := score(raisedBy(5, hasCause)).Rho; got.Value < 0.95 {
		t.Errorf("where the runs add nothing, ρ is %v", got)
	}
	for _, noise := range []float64{0, 0.3, 1} {
		rng := rand.New(rand.NewPCG(4, 0))
		ofRun := func(i int) float64 { return float64(i/cladeSize%2) + math.Round(noise*rng.NormFloat64()) }
		if got := score(ofRun); got.BeatsChance() {
			t.Errorf("where only the runs and noise of %g count, ρ is %v", noise, got.Rho)
		}
	}
}

func TestAGeneThatGoesWithTheRunsKeepsItsWholeEffect(t *testing.T) {
	t.Parallel()
	const effect = 6
	_, hasCause := clades()
	s := batchedStudy(t, "id,yield,run", func(i int) float64 { return runEffect(i) + raisedBy(effect, hasCause)(i) })
	first := must(genome.Explain(t.Context(), s, genome.Options{})).Accounts[0].Findings[0]
	// The runs' plain means would leave it 64%.
	if first.Names() != "cause" || math.Abs(first.Effect()-effect) > 0.12*effect {
		t.Errorf("the first finding is %s, with an effect of %.2f", first.Names(), first.Effect())
	}
}

func TestAHeldOutStrainDoesNotShapeItsOwnOffset(t *testing.T) {
	t.Parallel()
	heldOut := func(value func(i int) float64) (predicted, offset float64) {
		c := evaluateRandom(t, batchedStudy(t, "id,yield,run", value), genome.Boost).Comparisons[0]
		return c.Predicted[0][7], c.Offsets[0][7]
	}
	predicted, offset := heldOut(runEffect)
	changed, changedOffset := heldOut(func(i int) float64 {
		return runEffect(i) + raisedBy(100, func(i int) bool { return i == 7 })(i)
	})
	if predicted != changed || math.Abs(offset-changedOffset) > 1e-9 {
		t.Errorf("its prediction went from %g to %g, and its offset from %g to %g", predicted, changed, offset, changedOffset)
	}
}

func TestAQuantityIsAllowedForByItsSlope(t *testing.T) {
	t.Parallel()
	g, _ := clades()
	values := noisyTrait("", 1, labStrains, func(i int) float64 { return float64(i) }).Values
	traits := labTable("id,yield,inoculum", func(i int) string {
		return fmt.Sprintf("s%d,%g,%g", i, values[i], float64(i)/8)
	})
	in := genome.Inputs{Features: []*genome.Genotypes{g}, Traits: traits, Covariates: []string{"inoculum"}}
	score := evaluateRandom(t, must(genome.NewStudy(t.Context(), in))).Comparisons[0].Scores[0]
	// The noise alone leaves an error of 0.8, and the clades would predict the slope with a ρ near 1.
	if score.Rho.Value > 0.4 || score.MAE.Value > 0.9 {
		t.Errorf("got ρ %v and an error of %v", score.Rho, score.MAE)
	}
	in.Covariates = []string{"age"}
	if _, err := genome.NewStudy(t.Context(), in); !hasCode(err, code.NoSuchColumn) {
		t.Errorf("got %v", err)
	}
}

// curveStudy has one well for each strain, which rises to its height with half of that at its time, in hours.
func curveStudy(t *testing.T, height, halfTime func(i int) float64) *genome.Study {
	t.Helper()
	g, _ := clades()
	rng := rand.New(rand.NewPCG(3, 0))
	set := &curve.Set{Channels: []string{"OD"}, Columns: []string{"run"}}
	for i, strain := range g.Strains {
		var s curve.Series
		for hours := 0.0; hours <= 20; hours++ {
			s.Time = append(s.Time, hours)
			s.Value = append(s.Value, height(i)/(1+math.Exp(halfTime(i)-hours))+0.01*rng.NormFloat64())
		}
		meta := map[string]string{"run": strings.Repeat("r", 1+i/cladeSize)}
		set.Samples = append(set.Samples, curve.Sample{ID: strain, Meta: meta, Series: map[string]curve.Series{"OD": s}})
	}
	return must(genome.NewStudy(t.Context(), genome.Inputs{Features: []*genome.Genotypes{g}, Curves: set}))
}

var quickCurves = genome.Options{Scheme: learn.Random, Epochs: 1, Dim: 3, Trees: 40}

func TestCurvesThatOnlyTheRunSetsShowNoGain(t *testing.T) {
	t.Parallel()
	s := curveStudy(t, func(i int) float64 { return 0.5 + runEffect(i)/25 }, func(int) float64 { return 8 })
	score := must(genome.EvaluateCurves(t.Context(), s, quickCurves)).Held[0].Scores[0]
	if score.Gain.Low > 0 || math.Abs(score.Gain.Value) > 0.01 || score.BatchGain.Value < 0.95 {
		t.Errorf("got %+v", score)
	}
}

func TestAGeneThatDelaysTheCurvesIsFoundWithItsTime(t *testing.T) {
	t.Parallel()
	const delay = 4
	g, hasCause := clades()
	s := curveStudy(t, func(int) float64 { return 1 }, func(i int) float64 { return 8 + raisedBy(delay, hasCause)(i) })
	e := must(genome.EvaluateCurves(t.Context(), s, quickCurves))
	f := e.Findings[0][0]
	// The two logistic curves are furthest apart half way between their middles, by tanh(delay / 4).
	isRight := f.Names() == "cause" && f.Stability == 1 && f.LargestAt == 10 && f.From < 9 && f.Until > 11
	if !isRight || math.Abs(f.Largest+math.Tanh(1)) > 0.02 || math.Abs(f.Delay-delay) > 0.1 || math.Abs(f.Final) > 0.01 {
		t.Errorf("got %s with %+v", f.Names(), f.Change)
	}
	for _, curves := range []*genome.Curves{e.Held[0].Curves, must(predict(t, e.Model, g)).Curves} {
		for strain := range labStrains {
			if lowest := slices.Min(curves.Series(strain, 0).Value); lowest < 0 {
				t.Fatalf("strain %d has a density of %g", strain, lowest)
			}
		}
	}
}

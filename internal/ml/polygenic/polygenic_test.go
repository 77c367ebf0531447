package polygenic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

const strains = 400

var (
	training = slice.Indices(strains)[:300]
	held     = slice.Indices(strains)[300:]
)

// population returns genomes in which every third strain is no landmark, and the sum of some common genes.
func population(t *testing.T, rng *rand.Rand, causal int) (*Data, []float64) {
	t.Helper()
	x := synth.Genes(rng, 300, strains)
	landmarks := slice.Keep(slice.Indices(strains), func(i int) bool { return i%3 > 0 })
	distances, _ := Distances(t.Context(), x.Transposed(), x.Transposed().Take(landmarks), 0)
	value := make([]float64, strains)
	for _, row := range x.Rows {
		if count := row.Count(); causal > 0 && count > 120 && count < 280 {
			causal--
			for i := range row.Members() {
				value[i]++
			}
		}
	}
	return NewData(Genomes{x, distances}, landmarks, 0), value
}

func noisy(rng *rand.Rand, value []float64, sd float64) Target {
	return Target{Values: slice.Map(value, func(v float64) float64 { return v + sd*rng.NormFloat64() })}
}

func dense(m matrix.Matrix) *mat.Dense {
	return mat.NewDense(m.Rows, m.Width, matrix.Convert[float64](m.Data))
}

func predictions(t *testing.T, d *Data, s Spec, targets ...Target) []float64 {
	t.Helper()
	p, err := Fit(t.Context(), d, slice.Map(targets, func(t Target) Target { return t.Only(training) }), s)
	if err != nil {
		t.Fatal(err)
	}
	return p.Predict(d.Genomes, held)[0]
}

func TestEveryMethodPredictsInTheTraitsUnitsAndGivesProbabilities(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	d, value := population(t, rng, 3)
	classes := Target{Values: make([]float64, strains), Binary: true}
	for i, v := range noisy(rng, value, 0.5).Values {
		if v >= 2 {
			classes.Values[i] = 1
		}
	}
	value = slice.Map(value, func(v float64) float64 { return 5000 + 30*v })
	for _, s := range []Spec{
		{Method: Ensemble},
		{Method: Boost},
		{Method: Boost, Paper: true},
		{Method: Lasso},
		{Method: Lasso, Paper: true},
		{Method: Net},
	} {
		if r2 := stat.RSquaredFrom(predictions(t, d, s, noisy(rng, value, 5)), slice.Pick(value, held), nil); r2 < 0.9 {
			t.Errorf("%+v: R² is %v", s, r2)
		}
		p := predictions(t, d, s, classes)
		observed := slice.Pick(classes.Values, held)
		bias := stats.Mean(p) - stats.Mean(observed)
		r2 := stat.RSquaredFrom(p, observed, nil)
		if slices.Min(p) <= 0 || slices.Max(p) >= 1 || math.Abs(bias) > 0.1 || r2 < 0.1 {
			t.Errorf("%+v: the probabilities have a bias of %v and an R² of %v", s, bias, r2)
		}
	}
}

func TestANoisyTraitBorrowsFromCleanOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	d, value := population(t, rng, 8)
	own := noisy(rng, value, 4)
	correlation := func(targets ...Target) float64 {
		return stat.Correlation(predictions(t, d, Spec{}, targets...), slice.Pick(value, held), nil)
	}
	alone := correlation(own)
	shared := correlation(own, noisy(rng, value, 0.5), noisy(rng, value, 0.5))
	if shared < alone+0.15 {
		t.Errorf("the correlation is %v alone, and %v with the others", alone, shared)
	}
}

func TestTheKernelMatchesADirectSolutionWhicheverValuesAreMissing(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	d, value := population(t, rng, 20)
	floats.AddConst(-10, value)
	targets := [][]float64{
		noisy(rng, value, 1).Only(training).Values,
		noisy(rng, value, 1).Only(training[100:]).Values,
	}
	r, _ := fitRidge(t.Context(), d, training, targets)
	for k, y := range targets {
		own := &Ridge{Landmarks: d.landmarksAmong(stats.Known(y)), Typical: r.Typical}
		known := slice.Pick(d.Landmarks, own.Landmarks)
		gram := dense(own.similarities(d.Genomes, known))
		for i := range known {
			gram.Set(i, i, 1.15)
		}
		var weights, want mat.VecDense
		if err := weights.SolveVec(gram, mat.NewVecDense(len(known), slice.Pick(y, known))); err != nil {
			t.Fatal(err)
		}
		want.MulVec(dense(own.similarities(d.Genomes, held)), &weights)
		if gap := floats.Distance(r.predict(d.Genomes, held)[k], want.RawVector().Data, math.Inf(1)); gap > 5e-3 {
			t.Errorf("target %d differs by %v", k, gap)
		}
	}
}

func TestThePapersFilterComesBeforeItsError(t *testing.T) {
	trials := []*trial[string]{
		{setting: "erratic", rhos: []float64{0.5, -0.1, 0.3, 0.1}, maes: []float64{1}},
		{setting: "steady", rhos: []float64{0.2, 0.25, 0.15, 0.2}, maes: []float64{2}},
		{setting: "worse", rhos: []float64{0.4, 0.45, 0.35, 0.4}, maes: []float64{3}},
		{setting: "constant", rhos: []float64{0, 0, 0, 0}, maes: []float64{0.5}},
	}
	for _, trial := range trials {
		trial.applyFilter()
	}
	if got, tuning := choose(trials, func(s string) string { return s }); got != "steady" || !tuning.Passed {
		t.Errorf("chose %v", tuning)
	}
}

func TestReducedFeaturesFollowThePrincipalComponents(t *testing.T) {
	d, _ := population(t, rand.New(rand.NewPCG(4, 0)), 0)
	own := slice.Pick(d.Landmarks, d.landmarksAmong(training))
	x := matrix.New(strains, len(d.Features.Rows))
	for f, row := range d.Features.Rows {
		for i := range row.Members() {
			x.Row(i)[f] = 1
		}
	}
	var pca stat.PC
	var axes, scores mat.Dense
	pca.PrincipalComponents(dense(x.Take(own)), nil)
	pca.VectorsTo(&axes)
	scores.Mul(dense(x), &axes)
	steps := make([]float64, strains)
	for _, row := range d.Reduced(training, 3).Features.Rows[:31] {
		for i := range row.Members() {
			steps[i]++
		}
	}
	if r := stat.Correlation(steps, stats.Ranks(mat.Col(nil, 0, &scores)), nil); math.Abs(r) < 0.99 {
		t.Errorf("the correlation is %v", r)
	}
}

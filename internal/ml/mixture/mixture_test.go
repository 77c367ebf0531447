package mixture

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/slice"
)

func TestTwoNormalsAreRecovered(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	values := slice.Map(slice.Indices(3000), func(i int) float64 {
		if i%10 == 0 {
			return 5 + 0.5*rng.NormFloat64()
		}
		return rng.NormFloat64()
	})
	m, better := Fit(values)
	got := []float64{m[0].Mean, m[0].SD, m[1].Mean, m[1].SD, m[1].Weight}
	if !better || !m.Bimodal(values) || !floats.EqualApprox(got, []float64{0, 1, 5, 0.5, 0.1}, 0.06) {
		t.Errorf("got %v, %v", m, better)
	}
	unequal := Mixture{{Weight: 0.5, Mean: 0, SD: 0.2}, {Weight: 0.5, Mean: 2, SD: 3}}
	for _, m := range []Mixture{m, unequal} {
		posteriors := slice.Map(floats.Span(make([]float64, 100), -30, 30), m.Posterior)
		middle := (m[0].Mean + m[1].Mean) / 2
		want := math.Exp(m[1].logDensity(middle)) / m.Density(middle)
		if !slices.IsSorted(posteriors) || math.Abs(m.Posterior(middle)-want) > 1e-12 {
			t.Errorf("%v: got %v", m, posteriors)
		}
	}
}

func TestOneModeIsNotTakenForTwo(t *testing.T) {
	distributions := map[string]func(*rand.Rand) float64{
		"normal":   (*rand.Rand).NormFloat64,
		"flat":     (*rand.Rand).Float64,
		"skewed":   (*rand.Rand).ExpFloat64,
		"constant": func(*rand.Rand) float64 { return 1 },
		"heavy":    func(rng *rand.Rand) float64 { return rng.NormFloat64() * math.Exp(rng.NormFloat64()/2) },
	}
	for seed := range uint64(20) {
		for name, draw := range distributions {
			rng := rand.New(rand.NewPCG(seed, 0))
			values := slice.Map(slice.Indices(600), func(int) float64 { return draw(rng) })
			m, better := Fit(values)
			if better && m.Bimodal(values) {
				t.Errorf("%s, seed %d: got %v", name, seed, m)
			}
		}
	}
}

func TestAMissingValueHasNoPosterior(t *testing.T) {
	for _, m := range []Mixture{
		{{Weight: 0.5, Mean: 0, SD: 1}, {Weight: 0.5, Mean: 5, SD: 2}},
		{{Weight: 0.5, Mean: 0, SD: 2}, {Weight: 0.5, Mean: 5, SD: 1}},
	} {
		if p := m.Posterior(math.NaN()); !math.IsNaN(p) {
			t.Errorf("%v: got %g", m, p)
		}
	}
}

package lasso

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// dense returns a weight for each of so many features.
func (m *Model) dense(features int) []float64 {
	weights := make([]float64, features)
	for k, f := range m.Features {
		weights[f] = m.Weights[k]
	}
	return weights
}

func TestCoefficientsMatchScikitLearn(t *testing.T) {
	want := realdata.Fixture[struct {
		realdata.Genes
		Y            []float64
		Alphas       []float64
		Intercepts   []float64
		Coefficients [][]float64
	}](t, "sklearn.json")
	path := NewPath(bitmat.NewIndex(want.Matrix(), 1, 0), slice.Indices(want.Strains), want.Y)
	for i, alpha := range want.Alphas {
		m, _ := path.Solve(t.Context(), alpha, Fine)
		got := append(m.dense(len(want.Carriers)), m.Base)
		expected := slices.Concat(want.Coefficients[i], want.Intercepts[i:i+1])
		if gap := floats.Distance(got, expected, math.Inf(1)); gap > 1e-4 {
			t.Errorf("at α = %v they differ by %v", alpha, gap)
		}
	}
}

func TestAWideSolutionMeetsTheOptimalityConditions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	x := synth.Genes(rng, 3000, 120)
	y := slice.Map(slice.Indices(120), func(int) float64 { return rng.NormFloat64() })
	samples := slice.Indices(120)[20:]
	path := NewPath(bitmat.NewIndex(x, 1, 0), samples, y)
	largest := path.Largest()
	m, _ := path.Solve(t.Context(), largest*1.001, Fine)
	if len(m.Features) > 0 {
		t.Errorf("at the largest α it uses %v", m.Features)
	}
	alpha := largest / 5
	m, _ = path.Solve(t.Context(), alpha, Fine)
	residuals := floats.SubTo(make([]float64, 120), y, m.Predict(x.Rows, slice.Indices(120)))
	for f, weight := range m.dense(3000) {
		carriers := slice.Keep(samples, x.Rows[f].Has)
		pull := floats.Sum(slice.Pick(residuals, carriers)) / float64(len(samples)) / alpha
		if math.Abs(pull) > 1.001 || weight != 0 && math.Abs(pull-math.Copysign(1, weight)) > 1e-3 {
			t.Errorf("feature %d has a weight of %v, and a pull of %v α", f, weight, pull)
		}
	}
}

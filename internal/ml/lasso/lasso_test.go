package lasso

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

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
		Y, Alphas, Intercepts []float64
		Coefficients          [][]float64
	}](t, "sklearn.json")
	path := NewPath(bitmat.NewIndex(want.Matrix(), 1, 0), slice.Indices(want.Strains), want.Y)
	for i, alpha := range want.Alphas {
		m, _ := path.Solve(t.Context(), alpha, Fine)
		if gap := floats.Distance(append(m.dense(len(want.Carriers)), m.Base), append(want.Coefficients[i], want.Intercepts[i]), math.Inf(1)); gap > 1e-4 {
			t.Errorf("at α = %v they differ by %v", alpha, gap)
		}
	}
}

func TestAWideSolutionMeetsTheOptimalityConditions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	x := synth.Genes(rng, 3000, 120)
	y, samples := slice.Map(slice.Indices(120), func(int) float64 { return rng.NormFloat64() }), slice.Indices(120)[20:]
	path := NewPath(bitmat.NewIndex(x, 1, 0), samples, y)
	largest := path.Largest()
	if m, _ := path.Solve(t.Context(), largest*1.001, Fine); len(m.Features) > 0 {
		t.Errorf("at the largest α it uses %v", m.Features)
	}
	m, _ := path.Solve(t.Context(), largest/5, Fine)
	residuals := floats.SubTo(make([]float64, 120), y, m.Predict(x.Rows, slice.Indices(120)))
	for f, weight := range m.dense(3000) {
		pull := floats.Sum(slice.Pick(residuals, slice.Keep(samples, x.Rows[f].Has))) / 100 / (largest / 5)
		if math.Abs(pull) > 1.001 || weight != 0 && math.Abs(pull-math.Copysign(1, weight)) > 1e-3 {
			t.Errorf("feature %d has a weight of %v, and a pull of %v α", f, weight, pull)
		}
	}
}

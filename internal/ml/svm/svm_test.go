package svm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
)

func TestDecisionsMatchScikitLearn(t *testing.T) {
	want := realdata.Fixture[struct {
		X, Queries []float32
		Classes    []int
		Costs      []float64
		Decisions  [][][]float32
	}](t, "sklearn.json")
	samples := Samples{matrix.Matrix{Rows: len(want.Classes), Width: 4, Data: want.X}, want.Classes, 3}
	for kind, byCost := range want.Decisions {
		for c, cost := range want.Costs {
			m, err := Train(t.Context(), samples, Kernel{Kind(kind), 0.5}, cost, 0)
			if err != nil {
				t.Fatal(err)
			}
			got, _ := m.Decide(t.Context(), matrix.Matrix{Rows: len(want.Queries) / 4, Width: 4, Data: want.Queries}, 0)
			// Both stop within their tolerance of the one optimum.
			if !slices.EqualFunc(got.Data, byCost[c], func(a, b float32) bool { return math.Abs(float64(a-b)) < 3*tolerance*(1+math.Abs(float64(b))) }) {
				t.Errorf("%v, C = %v: got %v, want %v", m.Kind, m.Cost, got.Data, byCost[c])
			}
		}
	}
}

func TestSolutionsMeetTheOptimalityConditions(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		n := 2 + rng.IntN(60)
		s := Samples{matrix.New(n, 2), slice.Map(slice.Indices(n), func(int) int { return rng.IntN(2) }), 2}
		s.Classes[0], s.Classes[1] = 0, 1
		for i := range s.X.Data {
			s.X.Data[i] = float32(rng.IntN(5) + s.Classes[i/2]) // with copies, in both classes too
		}
		cost := math.Exp(2*rng.Float64() - 1)
		machines, _ := trainPath(t.Context(), s, Kernel{Kind(seed % 3), 0.3}, []float64{cost / 9, cost}, fullEffort, 1)
		decisions, _ := machines[1].Decide(t.Context(), s.X, 1)
		sum := 0.0
		for i, class := range s.Classes {
			weight := float64(machines[1].weights.Data[i])
			alpha, margin := weight*float64(2*class-1), float64(decisions.Row(i)[class])
			if sum += weight; alpha < 0 || alpha > cost*1.0001 || alpha > 1e-6 && margin > 1+2*tolerance || alpha < 0.9999*cost && margin < 1-2*tolerance {
				t.Errorf("seed %d, sample %d: α = %v of %v at a margin of %v", seed, i, alpha, cost, margin)
			}
		}
		if math.Abs(sum) > 1e-4 {
			t.Errorf("seed %d: the coefficients sum to %v", seed, sum)
		}
	}
}

func TestCalibrationRecoversTheTrueOdds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, truth := range []Calibration{{0.7, -0.5, []float64{1, -1}}, {3, 1, []float64{0.8, 0, -0.4, -1}}, {-1, 0.4, []float64{1, -1}}} {
		decisions, p := matrix.New(6000, len(truth.Leans)), make([]float64, len(truth.Leans))
		classes := slice.Map(slice.Indices(decisions.Rows), func(i int) int {
			for class := range p {
				decisions.Row(i)[class] = float32(rng.NormFloat64())
			}
			truth.softmax(p, decisions.Row(i))
			left := rng.Float64()
			return slices.IndexFunc(p, func(share float64) bool { left -= share; return left < 0 })
		})
		got, _ := Calibration{2, 0, truth.Leans}.fit(decisions, classes)
		if math.Abs(got.Slope-max(0, truth.Slope)) > 0.06*math.Abs(truth.Slope) || math.Abs(got.Offset-truth.Offset) > 0.15 {
			t.Errorf("got %v, want %v with no negative slope", got, truth)
		}
	}
}

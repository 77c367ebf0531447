package svm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/realdata"
)

func TestDecisionsMatchScikitLearn(t *testing.T) {
	const width = 4
	want := realdata.Fixture[struct {
		X         []float32
		Queries   []float32
		Classes   []int
		Costs     []float64
		Decisions [][][]float32
	}](t, "sklearn.json")
	x := matrix.Matrix{Rows: len(want.Classes), Width: width, Data: want.X}
	samples := Samples{X: x, Classes: want.Classes, Count: 3}
	queries := matrix.Matrix{Rows: len(want.Queries) / width, Width: width, Data: want.Queries}
	// Both stop within their tolerance of the one optimum.
	near := func(a, b float32) bool {
		return math.Abs(float64(a-b)) < 3*tolerance*(1+math.Abs(float64(b)))
	}
	for kind, byCost := range want.Decisions {
		for c, cost := range want.Costs {
			m, err := Train(t.Context(), samples, Kernel{Kind: Kind(kind), Gamma: 0.5}, cost, 0)
			if err != nil {
				t.Fatal(err)
			}
			got, _ := m.Decide(t.Context(), queries, 0)
			if !slices.EqualFunc(got.Data, byCost[c], near) {
				t.Errorf("%v, C = %v: got %v, want %v", m.Kind, m.Cost, got.Data, byCost[c])
			}
		}
	}
}

// overlappingClasses returns two classes on a small grid, so that rows have copies, in the other class too.
func overlappingClasses(rng *rand.Rand) Samples {
	n := 2 + rng.IntN(60)
	s := Samples{X: matrix.New(n, 2), Classes: make([]int, n), Count: 2}
	for i := range s.Classes {
		s.Classes[i] = rng.IntN(2)
	}
	s.Classes[0], s.Classes[1] = 0, 1
	for i := range s.X.Data {
		s.X.Data[i] = float32(rng.IntN(5) + s.Classes[i/2])
	}
	return s
}

func TestSolutionsMeetTheOptimalityConditions(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		s := overlappingClasses(rng)
		cost := math.Exp(2*rng.Float64() - 1)
		k := Kernel{Kind: Kind(seed % 3), Gamma: 0.3}
		machines, _ := trainPath(t.Context(), s, k, []float64{cost / 9, cost}, fullEffort, 1)
		decisions, _ := machines[1].Decide(t.Context(), s.X, 1)
		sum := 0.0
		for i, class := range s.Classes {
			weight := float64(machines[1].weights.Data[i])
			sum += weight
			alpha := weight * float64(2*class-1)
			margin := float64(decisions.Row(i)[class])
			outOfBounds := alpha < 0 || alpha > cost*1.0001
			shouldFall := alpha > 1e-6 && margin > 1+2*tolerance
			shouldRise := alpha < 0.9999*cost && margin < 1-2*tolerance
			if outOfBounds || shouldFall || shouldRise {
				t.Errorf("seed %d, sample %d: α = %v of %v at a margin of %v", seed, i, alpha, cost, margin)
			}
		}
		if math.Abs(sum) > 1e-4 {
			t.Errorf("seed %d: the coefficients sum to %v", seed, sum)
		}
	}
}

// drawClass returns a class at random, by their probabilities.
func drawClass(rng *rand.Rand, probabilities []float64) int {
	left := rng.Float64()
	for class, p := range probabilities {
		left -= p
		if left < 0 {
			return class
		}
	}
	return len(probabilities) - 1
}

func TestCalibrationRecoversTheTrueOdds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, truth := range []Calibration{
		{Slope: 0.7, Offset: -0.5, Leans: []float64{1, -1}},
		{Slope: 3, Offset: 1, Leans: []float64{0.8, 0, -0.4, -1}},
		{Slope: -1, Offset: 0.4, Leans: []float64{1, -1}},
	} {
		decisions := matrix.New(6000, len(truth.Leans))
		classes := make([]int, decisions.Rows)
		p := make([]float64, len(truth.Leans))
		for i := range classes {
			for class := range p {
				decisions.Row(i)[class] = float32(rng.NormFloat64())
			}
			truth.softmax(p, decisions.Row(i))
			classes[i] = drawClass(rng, p)
		}
		got, _ := Calibration{Slope: 2, Leans: truth.Leans}.fit(decisions, classes)
		slopeError := math.Abs(got.Slope - max(0, truth.Slope))
		if slopeError > 0.06*math.Abs(truth.Slope) || math.Abs(got.Offset-truth.Offset) > 0.15 {
			t.Errorf("got %v, want %v with no negative slope", got, truth)
		}
	}
}

package dtw

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// recursive is DTW as it is defined, in float64.
func recursive(x, y []float64, power float64, window int) float64 {
	known := map[[2]int]float64{{-1, -1}: 0}
	var cost func(i, j int) float64
	cost = func(i, j int) float64 {
		if d, ok := known[[2]int{i, j}]; ok {
			return d
		}
		aboveBand := j-i > window+max(0, len(y)-len(x))
		belowBand := i-j > window+max(0, len(x)-len(y))
		if i < 0 || j < 0 || window >= 0 && (aboveBand || belowBand) {
			return math.Inf(1)
		}
		d := math.Pow(math.Abs(x[i]-y[j]), power) + min(cost(i-1, j), cost(i, j-1), cost(i-1, j-1))
		known[[2]int{i, j}] = d
		return d
	}
	return math.Pow(cost(len(x)-1, len(y)-1), 1/power)
}

// randomCurves returns short curves of unequal lengths, of which about a quarter nearly repeat the one before.
func randomCurves(rng *rand.Rand) [][]float64 {
	curves := make([][]float64, 2+rng.IntN(36))
	for i := range curves {
		curves[i] = make([]float64, 2+rng.IntN(6))
		for j := range curves[i] {
			curves[i][j] = 3 + rng.NormFloat64()
		}
		if i > 0 && rng.IntN(4) == 0 {
			curves[i] = slice.Map(curves[i-1], func(v float64) float64 { return v + 1e-4*rng.NormFloat64() })
		}
	}
	return curves
}

func TestPairsMatchFloat64EvenWhenNearlyEqual(t *testing.T) {
	powers := map[kernel.Cost]float64{kernel.Absolute: 1, kernel.Squared: 2}
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		curves := randomCurves(rng)
		isas := kernel.Available()
		o := Options{
			Cost:   kernel.Cost(rng.IntN(2)),
			Window: rng.IntN(4) - 1, // from NoWindow up
			ISA:    isas[rng.IntN(len(isas))],
		}
		got, err := Pairs(t.Context(), curves, o)
		if err != nil {
			t.Fatal(err)
		}
		pair := 0
		for i, x := range curves {
			for j := i + 1; j < len(curves); j++ {
				want := recursive(x, curves[j], powers[o.Cost], o.Window)
				if Index(len(curves), j, i) != pair || math.Abs(float64(got[pair])/want-1) > 1e-5 {
					t.Fatalf("%+v, pair %d and %d: got %v, want %v", o, i, j, got[pair], want)
				}
				pair++
			}
		}
	}
}

func TestPairsStopWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Pairs(ctx, [][]float64{{1}, {2}}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

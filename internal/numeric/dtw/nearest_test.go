package dtw

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// spreadCurves returns short curves whose levels and slopes differ enough for the lower bounds to rule some out.
func spreadCurves(rng *rand.Rand) [][]float64 {
	curves := randomCurves(rng)
	for _, c := range curves {
		level, height := 3*rng.NormFloat64(), math.Exp(rng.NormFloat64())
		for i := range c {
			c[i] = level + height*c[i]
		}
	}
	return curves
}

func TestNearestGroupsAreThoseOfAFullSearch(t *testing.T) {
	powers := map[kernel.Cost]float64{kernel.Absolute: 1, kernel.Squared: 2}
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		o := Options{Cost: kernel.Cost(seed % 2), Window: int(seed%3) - 1, ISA: kernel.Best()}
		alpha := []float64{0, 0.3, 0.8, 0.99, 1}[seed%5]
		references := slice.Map(slices.Concat(spreadCurves(rng), spreadCurves(rng)), func(c []float64) Reference {
			return Reference{Values: c, Group: rng.IntN(1 + int(seed)%7)}
		})
		curves := spreadCurves(rng)
		groups, err := NearestGroups(t.Context(), curves, references, alpha, o)
		if err != nil {
			t.Fatal(err)
		}
		for i, c := range curves {
			nearest, ofGroup := math.Inf(1), math.Inf(1)
			for _, r := range references {
				level := recursive(c, r.Values, powers[o.Cost], o.Window)
				slope := recursive(curve.Differences(c), curve.Differences(r.Values), powers[o.Cost], o.Window)
				distance := (1-alpha)*level + alpha*slope
				nearest = min(nearest, distance)
				if r.Group == groups[i] {
					ofGroup = min(ofGroup, distance)
				}
			}
			if ofGroup > 1.0001*nearest {
				t.Errorf("seed %d, curve %d: its group is at %g, and the nearest at %g", seed, i, ofGroup, nearest)
			}
		}
	}
}

func TestTheBoundOfCurvesThatLieApart(t *testing.T) {
	e := newEnvelope([][]float32{{0, 1, 4}, {0, 2, 3, 3}})
	// The curve's 6 and 7 are 2 and 3 above every other's points. Each of those has a 0, which is 1 below the curve.
	if got := e.leastDistance([]float32{1, 6, 7}, kernel.Absolute); math.Abs(got-5) > 0.01 {
		t.Errorf("got %g, want 5", got)
	}
	// Each of the others has a point of 3 or more, and a second of 1 or more.
	if got := e.leastDistance([]float32{0, 0}, kernel.Absolute); math.Abs(got-4) > 0.01 {
		t.Errorf("got %g, want 4", got)
	}
}

package smoothing

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

func sampled(f func(float64) float64, noise float64, random *rand.Rand) Curve {
	var c Curve
	for hours := 0.0; hours < 20; hours += 0.1 + 0.1*random.Float64() {
		c.Times = append(c.Times, hours)
		c.Values = append(c.Values, f(hours)+noise*random.NormFloat64())
	}
	c.Noise = slices.Repeat([]float64{max(noise, 1e-9)}, len(c.Times))
	return c
}

func TestACubicGivesItsOwnDerivativesAtEveryReading(t *testing.T) {
	c := sampled(func(x float64) float64 { return 2 + x - 3*x*x + 0.1*x*x*x }, 0, rand.New(rand.NewPCG(1, 1)))
	for i, x := range c.Times {
		want := 0.5*c.Values[i] + 2*(1-6*x+0.3*x*x) + 3*(-6+0.6*x)
		if got := c.At(i, Mix{Level: 0.5, Slope: 2, Curvature: 3}).Value; math.Abs(got-want) > 1e-6 {
			t.Fatalf("at %g: got %g, want %g", x, got, want)
		}
	}
}

func TestTheSlopeOfANoisyCurveLiesWithinItsErrors(t *testing.T) {
	const noise = 0.01
	random := rand.New(rand.NewPCG(2, 1))
	var covered, all int
	for range 10 {
		c := sampled(func(x float64) float64 { return math.Tanh((x - 10) / 2) }, noise, random)
		if found := stats.Median(LocalNoise(c.Times, c.Values)); math.Abs(found/noise-1) > 0.4 {
			t.Errorf("the noise is %g", found)
		}
		for i, x := range c.Times {
			got := c.At(i, Mix{Slope: 1})
			all++
			if math.Abs(got.Value-0.5/math.Pow(math.Cosh((x-10)/2), 2)) < 3*got.SE {
				covered++
			}
		}
	}
	if 100*covered < 90*all {
		t.Errorf("%d of %d", covered, all)
	}
}

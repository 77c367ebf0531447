package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(got, want float64) bool { return math.Abs(got-want) < 1e-12 }

// withTies returns n whole numbers from a range so small that many are equal.
func withTies(rng *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = float64(rng.IntN(10) - 5)
	}
	return x
}

// The rule is the default one of NumPy and of R.
func TestQuantilesInterpolateBetweenOrderStatistics(t *testing.T) {
	x := []float64{40, 15, 50, 20, 35}
	for q, want := range map[float64]float64{0: 15, 0.1: 17, 0.25: 20, 0.4: 29, 0.5: 35, 0.95: 48, 1: 50} {
		if got := Quantile(x, q); !near(got, want) {
			t.Errorf("quantile %v: got %v, want %v", q, got, want)
		}
	}
}

func TestQuantilesOfEvenlySpacedValuesInAnyOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for n := 1; n <= 40; n++ {
		var x []float64
		for _, i := range rng.Perm(n) {
			x = append(x, float64(i))
		}
		q := rng.Float64()
		if got, want := Quantile(x, q), q*float64(n-1); !near(got, want) {
			t.Errorf("quantile %v of %d: got %v, want %v", q, n, got, want)
		}
	}
}

func TestMedianAndMean(t *testing.T) {
	cases := []struct {
		x      []float64
		median float64
		mean   float64
	}{
		{x: []float64{7}, median: 7, mean: 7},
		{x: []float64{9, -3, 0}, median: 0, mean: 2},
		{x: []float64{100, 1, 3, 2}, median: 2.5, mean: 26.5},
		{x: []float64{1, math.Inf(1), 2}, median: 2, mean: math.Inf(1)},
	}
	for _, c := range cases {
		if median, mean := Median(c.x), Mean(c.x); median != c.median || mean != c.mean {
			t.Errorf("%v: got a median of %v and a mean of %v", c.x, median, mean)
		}
	}
}

func TestAShortMedianAllocatesNothing(t *testing.T) {
	x := withTies(rand.New(rand.NewPCG(1, 0)), 16)
	if allocations := testing.AllocsPerRun(10, func() { Median(x) }); allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func TestSpreadIgnoresAnOutlier(t *testing.T) {
	// The deviations from the median, which is 2, are 1, 1, 0, 0, 2, 4 and a huge one. Their median is 1.
	if got := Spread([]float64{1, 1, 2, 2, 4, 6, 9000}); !near(got, 1.4826) {
		t.Errorf("got %v", got)
	}
}

func TestSpreadOfANormalDistributionIsItsStandardDeviation(t *testing.T) {
	const n, mean, sd = 2001, 10, 3
	x := make([]float64, n)
	for i := range x {
		probability := (float64(i) + 0.5) / n
		x[i] = mean + sd*math.Sqrt2*math.Erfinv(2*probability-1)
	}
	if got := Spread(x); math.Abs(got-sd) > 0.005 {
		t.Errorf("got %v", got)
	}
}

func TestSummariesLeaveTheirInputAndAreNaNOfNothing(t *testing.T) {
	summaries := map[string]func([]float64) float64{"median": Median, "mean": Mean, "spread": Spread}
	for name, summary := range summaries {
		rng := rand.New(rand.NewPCG(1, 0))
		if got := summary(nil); !math.IsNaN(got) {
			t.Errorf("the %s of nothing is %v", name, got)
		}
		for _, n := range []int{5, 50} {
			x := withTies(rng, n)
			before := slices.Clone(x)
			summary(x)
			if !slices.Equal(x, before) {
				t.Errorf("the %s of %d values changed them", name, n)
			}
		}
	}
}

func TestKnownSkipsOnlyNaN(t *testing.T) {
	if got := Known([]float64{math.NaN(), 0, math.Inf(-1), math.NaN(), 2}); !slices.Equal(got, []int{1, 2, 4}) {
		t.Errorf("got %v", got)
	}
}

func TestARankIsTheShareBelowPlusHalfOfTheShareThatIsEqual(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for n := range 40 {
		x := withTies(rng, n)
		want := make([]float64, n)
		for i, own := range x {
			for _, other := range x {
				if other < own {
					want[i] += 1 / float64(n)
				} else if other == own {
					want[i] += 0.5 / float64(n)
				}
			}
		}
		if got := Ranks(x); !slices.EqualFunc(got, want, near) {
			t.Fatalf("%v: got %v, want %v", x, got, want)
		}
	}
}

func TestEntropyIsInNats(t *testing.T) {
	cases := []struct {
		sizes []int
		n     int
		want  float64
	}{
		{sizes: []int{5}, n: 5, want: 0},
		{sizes: []int{2, 2, 2}, n: 6, want: math.Log(3)},
		{sizes: []int{4, 0, 2, 2}, n: 8, want: 1.5 * math.Ln2},
		{sizes: []int{2}, n: 8, want: 0.5 * math.Ln2}, // one group's term of the case above
	}
	for _, c := range cases {
		if got := Entropy(c.sizes, c.n); !near(got, c.want) {
			t.Errorf("%v of %d: got %v, want %v", c.sizes, c.n, got, c.want)
		}
	}
}

package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/synth"
)

// screenOf returns 360 hourly curves, of so many kinds. Their rates and capacities vary by the given share.
func screenOf(seed uint64, kinds int, spread float64) *curve.Set {
	rng := rand.New(rand.NewPCG(seed, 0))
	reader := synth.Reader{Hours: 24, Interval: 1, Noise: 0.001}
	var series []curve.Series
	var classes []int
	for range 360 {
		class := rng.IntN(kinds)
		size := math.Pow(0.6, float64(class))
		culture := synth.Culture{
			Rate:     1.2 * size * math.Exp(spread*rng.NormFloat64()),
			Capacity: size * math.Exp(spread*rng.NormFloat64()),
			Inoculum: 0.01,
		}
		series = append(series, reader.Read(rng, culture.At))
		classes = append(classes, class)
	}
	return labelled(series, classes)
}

func TestLandmarksGiveTheExactClustersOfClearGroups(t *testing.T) {
	for seed := range uint64(3) {
		set := screenOf(seed, 3, 0.03)
		exact := mustFit(t, set, Options{Alpha: new(0.8), K: 3})
		got := mustFit(t, set, Options{Landmarks: 100, Label: "class", Seed: seed})
		if ari := ariOf(got.Clusters, exact.Clusters); ari < 0.95 || got.Landmarks.ARI < 0.95 {
			t.Errorf("seed %d: got an ARI of %g, and %g on the sample", seed, ari, got.Landmarks.ARI)
		}
		if exact.Landmarks != nil || len(got.Exact().Tree.Order) != 100 || got.Agreement.Scored != 360 {
			t.Errorf("seed %d: got %d leaves, and %+v", seed, len(got.Exact().Tree.Order), got.Agreement)
		}
	}
}

func TestLandmarksOwnUpToCurvesWithoutGroups(t *testing.T) {
	set := screenOf(1, 1, 0.3)
	o := Options{Landmarks: 100, Alpha: new(0.8), K: 6}
	got := mustFit(t, set, o)
	if got.Landmarks.ARI >= doubtfulARI || !hasNote(got, code.UnstableClusters) {
		t.Errorf("got an ARI of %g, and the notes %v", got.Landmarks.ARI, got.Notes)
	}
	o.Workers = 1
	if !slices.Equal(got.Clusters, mustFit(t, set, o).Clusters) {
		t.Error("the clusters depend on the workers")
	}
}

func TestWhenLandmarksAreDrawn(t *testing.T) {
	const ample, small = 64e9, 8e6 // bytes, of which the second hold 1,000 curves
	for _, c := range []struct {
		options Options
		curves  int
		want    int
	}{
		{options: Options{Memory: ample}, curves: MostExact, want: MostExact},
		{options: Options{Memory: ample}, curves: MostExact + 1, want: DefaultLandmarks},
		{options: Options{Memory: ample, Landmarks: MaxLandmarks}, curves: 50_000, want: 50_000},
		{options: Options{Memory: 100 * small}, curves: 15_000, want: DefaultLandmarks},
		{options: Options{Memory: small}, curves: 1500, want: 1000},
	} {
		if got := c.options.exactCount(c.curves); got != c.want {
			t.Errorf("%+v, %d curves: got %d, want %d", c.options, c.curves, got, c.want)
		}
	}
}

package cluster

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// labelled returns a plate whose column "class" holds the classes.
func labelled(series []curve.Series, classes []int) *curve.Set {
	set := synth.Plate(series)
	set.Columns = []string{"class"}
	for i, class := range classes {
		set.Samples[i].Meta["class"] = strconv.Itoa(class)
	}
	return set
}

func hourly(values []float64) curve.Series {
	s := curve.Series{Value: values}
	for i := range values {
		s.Time = append(s.Time, float64(i))
	}
	return s
}

func mustFit(t *testing.T, set *curve.Set, o Options) *Result {
	t.Helper()
	r, err := Fit(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func hasNote(r *Result, c code.Code) bool {
	return slices.ContainsFunc(r.Notes, func(n curve.Note) bool { return n.Code == c })
}

// distinctCultures returns k cultures that differ by at least 30% in rate or capacity.
func distinctCultures(rng *rand.Rand, k int) []synth.Culture {
	logRatio := func(a, b float64) float64 { return math.Abs(math.Log(a / b)) }
	var cultures []synth.Culture
	for len(cultures) < k {
		c := synth.Culture{
			Rate:     0.3 * math.Pow(5, rng.Float64()),
			Capacity: 0.25 * math.Pow(5.6, rng.Float64()),
			Lag:      4 * rng.Float64(),
			Inoculum: 0.005,
		}
		isAlike := func(other synth.Culture) bool {
			return max(logRatio(c.Rate, other.Rate), logRatio(c.Capacity, other.Capacity)) < 0.3
		}
		if !slices.ContainsFunc(cultures, isAlike) {
			cultures = append(cultures, c)
		}
	}
	return cultures
}

// groups simulates n blanked curves in k labelled groups. Within a group, rate and capacity scatter by a share.
func groups(rng *rand.Rand, k, n int, scatter float64) *curve.Set {
	kinds := distinctCultures(rng, k)
	reader := synth.Reader{Hours: 24, Interval: 0.5, Noise: 0.002}
	series := make([]curve.Series, n)
	classes := make([]int, n)
	for i := range n {
		classes[i] = rng.IntN(k)
		c := kinds[classes[i]]
		c.Rate *= math.Exp(scatter * rng.NormFloat64())
		c.Capacity *= math.Exp(scatter * rng.NormFloat64())
		c.Lag += 0.7 * rng.Float64()
		series[i] = reader.Read(rng, c.At)
	}
	return labelled(series, classes)
}

func TestResultsDependOnNeitherWorkersNorUnits(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(4, 0)), 3, 70, 0.05)
	want := mustFit(t, set, Options{})
	if got := mustFit(t, set, Options{Workers: 1}); !reflect.DeepEqual(got, want) {
		t.Error("one worker and all give different results")
	}
	scaled := set.Map(func(s curve.Series) curve.Series {
		s.Value = slice.Map(s.Value, func(v float64) float64 { return 1000 * v })
		return s
	})
	if got := mustFit(t, scaled, Options{}); !slices.Equal(got.Clusters, want.Clusters) {
		t.Error("readings in other units give different clusters")
	}
	if got := mustFit(t, set, Options{Alpha: &want.Alpha, K: want.K}); !reflect.DeepEqual(got.Tree, want.Tree) {
		t.Error("the reported α does not give the tree again")
	}
}

func TestRunLengthIsReportedOnlyWhenItPredictsTheClusters(t *testing.T) {
	for _, confounded := range []bool{true, false} {
		rng := rand.New(rand.NewPCG(5, 0))
		set := groups(rng, 2, 60, 0.02)
		for _, sample := range set.Samples {
			stopsEarly := sample.Meta["class"] == "0"
			if !confounded {
				stopsEarly = rng.IntN(2) == 0
			}
			if stopsEarly {
				sample.Series[synth.Channel] = sample.Series[synth.Channel].Until(22)
			}
		}
		r := mustFit(t, set, Options{K: 2})
		if hasNote(r, code.UnequalRuns) != confounded {
			t.Errorf("confounded %v: %v", confounded, r.Notes)
		}
	}
}

func TestRefusals(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(6, 0)), 2, 10, 0.02)
	flat := synth.Plate(slices.Repeat([]curve.Series{hourly([]float64{1, 1, 1})}, 5))
	for _, c := range []struct {
		set     *curve.Set
		options Options
		code    code.Code
		words   string
	}{
		{set: set, options: Options{Memory: 500}, code: code.PastLimit, words: "10 curves needs about 7.2e-07 GB"},
		{set: set, options: Options{K: 11}, code: code.BadOption, words: "smaller --k"},
		{set: set, options: Options{Label: "id"}, code: code.LabelCannotScore, words: "cannot score"},
		{set: set, options: Options{Interval: 1e-4}, code: code.PastLimit, words: "longer --interval"},
		{set: set, options: Options{Interval: 20}, code: code.NothingToCluster, words: "too short: A1, A2"},
		{set: set, options: Options{Alpha: new(math.NaN())}, code: code.BadOption, words: "from 0 to 1"},
		{set: flat, code: code.NothingToCluster, words: "all alike"},
	} {
		_, err := Fit(t.Context(), c.set, c.options)
		if err == nil {
			t.Errorf("got no error, want %q", c.words)
			continue
		}
		got := curve.AsError(err)
		if got.Code != c.code || !strings.Contains(got.Word(option.AsFlag), c.words) {
			t.Errorf("got %s: %v, want %s: %q", got.Code, err, c.code, c.words)
		}
		if errors.Is(err, ErrNothingToCluster) != (c.code == code.NothingToCluster) {
			t.Errorf("the code and ErrNothingToCluster disagree in: %v", err)
		}
	}
}

func TestEveryStageStopsWithTheContext(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(7, 0)), 2, 40, 0.02)
	for _, stopAt := range []string{"distances", "trees", "resamples"} {
		ctx, cancel := context.WithCancel(t.Context())
		cancelDuringStage := func(stage string, _ int) func(int) {
			return func(int) {
				if stage == stopAt {
					cancel()
				}
			}
		}
		_, err := Fit(ctx, set, Options{Progress: cancelDuringStage})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("stopped during %s: got %v", stopAt, err)
		}
	}
}

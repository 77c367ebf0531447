package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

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

func TestTreeAndScoresMatchSciPyScikitLearnAndTslearn(t *testing.T) {
	want := realdata.Fixture[struct {
		Curves, Linkage [][]float64
		Classes         []int
		Alpha           float64
		Scores          []map[string]float64
		Banded          []float64
	}](t, "peers.json")
	set := labelled(slice.Map(want.Curves, hourly), want.Classes)
	r := mustFit(t, set, Options{Transform: curve.Raw, Alpha: &want.Alpha, Label: "class"})
	for i, row := range want.Linkage {
		if m := r.Tree.Merges[i]; !floats.EqualApprox([]float64{float64(m.Left), float64(m.Right), m.Height, float64(m.Size)}, row, 1e-6) {
			t.Errorf("merge %d: got %+v, want %v", i, m, row)
		}
	}
	for i, scores := range want.Scores {
		s, a := r.Sweep[i], r.Sweep[i].Agreement
		got := []float64{s.Silhouette, a.ARI, a.AMI, a.VMeasure, float64(a.Errors)}
		if !floats.EqualApprox(got, []float64{scores["silhouette"], scores["ari"], scores["ami"], scores["v_measure"], scores["errors"]}, 1e-6) {
			t.Errorf("k = %d: got %v, want %v", s.K, got, scores)
		}
	}
	r = mustFit(t, set, Options{Transform: curve.Raw, Alpha: new(0.0), K: 2, Cost: Squared, Window: 1})
	for i, distance := range want.Banded {
		if got := r.Distance(0, i); math.Abs(got-distance) > 1e-5*distance {
			t.Errorf("banded distance %d: got %v, want %v", i, got, distance)
		}
	}
}

// groups simulates n blanked curves in k groups, which differ by at least 30% in rate or capacity.
func groups(rng *rand.Rand, k, n int, scatter float64) *curve.Set {
	var kinds []synth.Culture
	for len(kinds) < k {
		c := synth.Culture{Rate: 0.3 * math.Pow(5, rng.Float64()), Capacity: 0.25 * math.Pow(5.6, rng.Float64()), Lag: 4 * rng.Float64(), Inoculum: 0.005}
		if !slices.ContainsFunc(kinds, func(o synth.Culture) bool {
			return max(math.Abs(math.Log(c.Rate/o.Rate)), math.Abs(math.Log(c.Capacity/o.Capacity))) < 0.3
		}) {
			kinds = append(kinds, c)
		}
	}
	reader := synth.Reader{Hours: 24, Interval: 0.5, Noise: 0.002}
	series, classes := make([]curve.Series, n), make([]int, n)
	for i := range n {
		classes[i] = rng.IntN(k)
		c := kinds[classes[i]]
		c.Rate, c.Capacity, c.Lag = c.Rate*math.Exp(scatter*rng.NormFloat64()), c.Capacity*math.Exp(scatter*rng.NormFloat64()), c.Lag+0.7*rng.Float64()
		series[i] = reader.Read(rng, c.At)
	}
	return labelled(series, classes)
}

func TestStabilityFindsTheNumberOfGroupsMoreOftenThanSilhouette(t *testing.T) {
	const sets = 60
	rng := rand.New(rand.NewPCG(1, 0))
	var byStability, bySilhouette int
	var ari []float64
	for i := range sets {
		k := 2 + i%6
		set := groups(rng, k, 96, 0.04)
		r := mustFit(t, set, Options{})
		best := slices.MaxFunc(mustFit(t, set, Options{Alpha: &r.Alpha}).Sweep, func(a, b Score) int { return int(math.Copysign(1, a.Silhouette-b.Silhouette)) })
		if ari = append(ari, r.Crosstabs[0].Agreement.ARI); r.K == k {
			byStability++
		}
		if best.K == k {
			bySilhouette++
		}
	}
	t.Logf("of %d sets, stability found N in %d (mean ARI %.2f), and silhouette in %d", sets, byStability, stats.Mean(ari), bySilhouette)
	if byStability < sets*6/10 || byStability <= bySilhouette || stats.Mean(ari) < 0.85 {
		t.Fail()
	}
}

func TestCurvesWithoutGroupsGetAWarning(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	warned := 0
	for range 10 {
		if strings.Contains(fmt.Sprint(mustFit(t, groups(rng, 1, 96, 0.1), Options{}).Notes), "may form no such groups") {
			warned++
		}
	}
	if warned < 8 {
		t.Errorf("warned of %d sets in 10", warned)
	}
}

func TestLabelsChooseTheElbowAndAreSaidToBeTuned(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(3, 0)), 4, 80, 0.02)
	delete(set.Samples[0].Meta, "class")
	set.Samples[1].Blank = true
	r := mustFit(t, set, Options{Label: "CLASS"})
	if r.K != 4 || r.Agreement.Errors != 0 || r.Agreement.Scored != 78 || len(r.Samples) != 79 || len(r.Sweep) != 101*27 || !strings.Contains(fmt.Sprint(r.Notes), "tuned on those same labels") {
		t.Errorf("got %+v, %+v, %d scores, %v", r.Score, r.Agreement, len(r.Sweep), r.Notes)
	}
	if r = mustFit(t, set, Options{Label: "class", Alpha: new(0.5), K: 4}); r.Tuned || len(r.Sweep) != 1 || r.Stability != nil {
		t.Errorf("with α and K given, got tuned %v and %d scores", r.Tuned, len(r.Sweep))
	}
}

func TestResultsDependOnNeitherWorkersNorUnits(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(4, 0)), 3, 70, 0.05)
	one, all := mustFit(t, set, Options{Workers: 1}), mustFit(t, set, Options{})
	if !reflect.DeepEqual(one, all) {
		t.Error("one worker and all give different results")
	}
	scaled := set.Map(func(s curve.Series) curve.Series {
		s.Value = slice.Map(s.Value, func(v float64) float64 { return 1000 * v })
		return s
	})
	if r := mustFit(t, scaled, Options{}); !slices.Equal(r.Clusters, all.Clusters) {
		t.Error("readings in other units give different clusters")
	}
	if r := mustFit(t, set, Options{Alpha: &all.Alpha, K: all.K}); !reflect.DeepEqual(r.Tree, all.Tree) {
		t.Error("the reported α does not give the tree again")
	}
}

func TestRunLengthIsReportedOnlyWhenItPredictsTheClusters(t *testing.T) {
	for _, confounded := range []bool{true, false} {
		rng := rand.New(rand.NewPCG(5, 0))
		set := groups(rng, 2, 60, 0.02)
		for _, sample := range set.Samples {
			if confounded && sample.Meta["class"] == "0" || !confounded && rng.IntN(2) == 0 {
				sample.Series[synth.Channel] = sample.Series[synth.Channel].Until(22)
			}
		}
		if notes := fmt.Sprint(mustFit(t, set, Options{K: 2}).Notes); strings.Contains(notes, "Run length alone") != confounded {
			t.Errorf("confounded %v: %s", confounded, notes)
		}
	}
}

func TestNewick(t *testing.T) {
	var out strings.Builder
	if err := ward(t.Context(), []float64{16, 1, 12.25}, 3).WriteNewick(&out, []string{"a_1", "p:it's", "c"}); err != nil {
		t.Fatal(err)
	}
	height := math.Sqrt((2*16 + 2*12.25 - 1) / 3)
	if want := fmt.Sprintf("('p:it''s':%.9g,(a_1:1,c:1):%.9g);\n", height, height-1); out.String() != want {
		t.Errorf("got %s, want %s", &out, want)
	}
}

func TestRefusals(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(6, 0)), 2, 10, 0.02)
	flat := synth.Plate(slices.Repeat([]curve.Series{hourly([]float64{1, 1, 1})}, 5))
	for want, c := range map[string]struct {
		set *curve.Set
		Options
	}{
		"10 curves needs about 7.2e-07 GB": {set, Options{Memory: 500}},
		"smaller --k":                      {set, Options{K: 11}},
		"cannot score":                     {set, Options{Label: "id"}},
		"longer --interval":                {set, Options{Interval: 1e-4}},
		"too short: A1, A2":                {set, Options{Interval: 20}},
		"from 0 to 1":                      {set, Options{Alpha: new(math.NaN())}},
		"all alike":                        {flat, Options{}},
	} {
		if _, err := Fit(t.Context(), c.set, c.Options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryStageStopsWithTheContext(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(7, 0)), 2, 40, 0.02)
	for _, stopAt := range []string{"distances", "trees", "resamples"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Fit(ctx, set, Options{Progress: func(stage string, _ int) func(int) {
			return func(int) {
				if stage == stopAt {
					cancel()
				}
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("stopped during %s: got %v", stopAt, err)
		}
	}
}

package sim

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
)

func mustNew(tb testing.TB, name string, s Setting) *Model {
	tb.Helper()
	m, err := New(name, s)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func run(t *testing.T, name string, s Setting, o Options) *curve.Set {
	t.Helper()
	set, err := mustNew(t, name, s).Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func largestDifference(a, b []float64) float64 { return floats.Distance(a, b, math.Inf(1)) }

func TestEveryModelMatchesSciPy(t *testing.T) {
	type answer struct {
		Given map[string][]float64
		// Readings is by run, and then by channel.
		Readings [][][]float64
	}
	answers := realdata.Fixture[map[string]answer](t, "scipy.json")
	maps.Copy(answers, realdata.Fixture[map[string]answer](t, "shelf.json"))
	for _, name := range Names() {
		set := run(t, name, Setting{}, Options{Points: 7, Given: answers[name].Given})
		for i, sample := range set.Samples {
			for c, channel := range set.Channels {
				got := sample.Series[channel].Value
				want := answers[name].Readings[i][c]
				if largestDifference(got, want) > 1e-6 {
					t.Errorf("%s, run %d, %s: got %v, want %v", name, i, channel, got, want)
				}
			}
		}
	}
}

// givenBy returns the parameters and the starts of one of the paper's runs, from its first row.
func givenBy(t *testing.T, first realdata.Record) map[string][]float64 {
	t.Helper()
	given := map[string][]float64{
		"p1_0": {first.Number(t, "p1")},
		"p2_0": {first.Number(t, "p2")},
	}
	for column := range first {
		if strings.HasPrefix(column, "mu") || strings.HasPrefix(column, "gamma") {
			given[column] = []float64{first.Number(t, column)}
		}
	}
	return given
}

func TestThePapersTrajectories(t *testing.T) {
	for _, c := range []struct {
		model     string
		file      string
		setting   Setting
		points    int
		tolerance float64
	}{
		{model: "glv", file: "glv2.csv", setting: Setting{Vary: Parameters}, points: 20, tolerance: 1e-5},
		{model: "limit-cycle", file: "limit_cycle.csv", points: 40, tolerance: 1e-3},
	} {
		records := realdata.Records(t, realdata.Path(t, "ode/"+c.file))
		for rows := range slices.Chunk(records, c.points) {
			sample := run(t, c.model, c.setting, Options{Given: givenBy(t, rows[0])}).Samples[0]
			for channel, got := range sample.Series {
				want := slice.Map(rows, func(r realdata.Record) float64 { return r.Number(t, channel) })
				if largestDifference(got.Value, want) > c.tolerance {
					t.Errorf("%s, run %s, %s: got %v, want %v", c.model, rows[0]["run"], channel, got.Value, want)
				}
			}
		}
	}
}

func TestATinyPopulationGrowsBackOnTime(t *testing.T) {
	given := map[string][]float64{"p_0": {1e-20}, "mu": {1}}
	got := run(t, "logistic", Setting{}, Options{Given: given}).Samples[0].Series["p"]
	want := slice.Map(got.Time, func(hour float64) float64 { return 1 / (1 + 1e20*math.Exp(-hour)) })
	if largestDifference(got.Value, want) > 1e-7 {
		t.Errorf("got %v, want %v", got.Value, want)
	}
}

func TestDrawsFollowTheirDistribution(t *testing.T) {
	var rates []float64
	for _, s := range run(t, "logistic", Setting{}, Options{}).Samples {
		mu, _ := strconv.ParseFloat(s.Meta["mu"], 64)
		rates = append(rates, mu)
	}
	mean, sd := stat.MeanStdDev(rates, nil)
	if math.Abs(mean-0.13) > 0.002 || math.Abs(sd-0.02) > 0.002 {
		t.Errorf("got rates of %v ± %v, want 0.13 ± 0.02", mean, sd)
	}
}

func TestNoiseHasItsSizeOnAnyCores(t *testing.T) {
	noisy := run(t, "logistic", Setting{}, Options{Noise: 0.01, Workers: 1})
	firstReadings := slice.Map(noisy.Samples, func(s curve.Sample) float64 { return s.Series["p"].Value[0] })
	if sd := stat.StdDev(firstReadings, nil); math.Abs(sd-0.01) > 0.001 {
		t.Errorf("got noise of %v, want 0.01", sd)
	}
	if !reflect.DeepEqual(noisy, run(t, "logistic", Setting{}, Options{Noise: 0.01})) {
		t.Error("the runs depend on the number of workers")
	}
}

func TestStartsLieOnAGrid(t *testing.T) {
	_, values, _ := run(t, "glv", Setting{}, Options{Runs: 16}).Column("p2_0")
	if levels := curve.Levels(values); !slices.Equal(levels, []string{"0.01", "0.34", "0.67", "1"}) {
		t.Errorf("the grid has %v", levels)
	}
}

func TestRefusalsHaveCodes(t *testing.T) {
	given := func(name string, values ...float64) Options {
		return Options{Given: map[string][]float64{name: values}}
	}
	for _, c := range []struct {
		model   string
		options Options
		want    code.Code
	}{
		{model: "logistic", options: Options{Points: 1}, want: code.BadOption},
		{model: "logistic", options: Options{Points: maxReadings}, want: code.PastLimit},
		{model: "logistic", options: given("nu", 1), want: code.BadParameter},
		{model: "plasmid", options: given("p11_0", 1), want: code.BadParameter},
		{model: "glv", options: given("mu1", -50), want: code.SimulationDiverges},
	} {
		_, err := mustNew(t, c.model, Setting{}).Run(t.Context(), c.options)
		if err == nil || curve.AsError(err).Code != c.want {
			t.Errorf("%s with %+v: got %v, want %s", c.model, c.options, err, c.want)
		}
	}
}

func TestParameterFiles(t *testing.T) {
	m := mustNew(t, "glv", Setting{})
	for content, want := range map[string]string{
		"mu1,gamma12\n0.5,-1\n":             "map[gamma12:[-1] mu1:[0.5]] []",
		"My run\n\nMU 1;Gamma_12\n0,5;-1\n": "map[gamma12:[-1] mu1:[0.5]] []",
		"name,value\nmu1,0.5\ngamma12,-1\n": "map[gamma12:[-1] mu1:[0.5]] []",
		"id,mu1\na,0.5\nb,0.7\n":            "map[mu1:[0.5 0.7]] [a b]",
		"mu1,remark\n1,fast\n":              "map[mu1:[1]] []",

		"name,value\nmuu,0.5\nmu2,1\n":            `has no parameter "muu"`,
		"name,value,sd\nmu1,0.5,0.1\nmu2,1,0.2\n": "nothing says what this cell is",
		"id,mu1\na,1\nb,2\nTotal,3\n":             "seems to sum up",

		"mu1,mu2\n0,5,0,7\n": "cell D2): nothing says",
		"mu1,mu3\n1,1\n":     `cell B1): the glv model, with the channels p1, p2, has no parameter "mu3"`,
		"mu1,p1_0\n1,-0.1\n": "cell B2): p1_0 cannot be -0.1",
		"mu1,mu2\n1,\n2,2\n": "cell B2): mu2 has no value",
		"id,mu1\na,1\na,2\n": "cell A3): this id is empty or repeats",
		"mu1,MU1\n1,2\n":     "is named twice",
		"time,od\n0,1\n":     "no header with rows under it",
	} {
		given, ids, err := m.ReadParameters("f", strings.NewReader(content))
		got := fmt.Sprint(given, ids)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func FuzzParameters(f *testing.F) {
	f.Add("mu1,gamma12\n0.5,-1\n")
	f.Add("name;value\nmu1;-9\np1_0;3\n")
	m := mustNew(f, "glv", Setting{})
	f.Fuzz(func(t *testing.T, content string) {
		given, ids, err := m.ReadParameters("f", strings.NewReader(content))
		if err != nil {
			return
		}
		set, err := m.Run(t.Context(), Options{Runs: max(2, len(ids)), Given: given, IDs: ids})
		if err == nil && floats.HasNaN(set.Samples[0].Series["p1"].Value) {
			t.Error("a reading is NaN")
		}
	})
}

package sim

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
)

func run(t *testing.T, name string, s Setting, o Options) *curve.Set {
	t.Helper()
	m, err := New(name, s)
	if err != nil {
		t.Fatal(err)
	}
	set, err := m.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestEveryModelMatchesSciPy(t *testing.T) {
	answers := realdata.Fixture[map[string]struct {
		Given    map[string][]float64
		Readings [][][]float64
	}](t, "scipy.json")
	for _, name := range Names() {
		set := run(t, name, Setting{}, Options{Points: 7, Given: answers[name].Given})
		for i, sample := range set.Samples {
			for c, channel := range set.Channels {
				if got, want := sample.Series[channel].Value, answers[name].Readings[i][c]; floats.Distance(got, want, math.Inf(1)) > 1e-6 {
					t.Errorf("%s, run %d, %s: got %v, want %v", name, i, channel, got, want)
				}
			}
		}
	}
}

func TestThePapersTrajectories(t *testing.T) {
	for _, c := range []struct {
		name, file string
		Setting
		points    int
		tolerance float64
	}{{"glv", "glv2.csv", Setting{Vary: Parameters}, 20, 1e-5}, {"limit-cycle", "limit_cycle.csv", Setting{}, 40, 1e-3}} {
		for rows := range slices.Chunk(realdata.Records(t, realdata.Path(t, "ode/"+c.file)), c.points) {
			given := map[string][]float64{"p1_0": {rows[0].Number(t, "p1")}, "p2_0": {rows[0].Number(t, "p2")}}
			for column := range rows[0] {
				if strings.HasPrefix(column, "mu") || strings.HasPrefix(column, "gamma") {
					given[column] = []float64{rows[0].Number(t, column)}
				}
			}
			for channel, got := range run(t, c.name, c.Setting, Options{Given: given}).Samples[0].Series {
				if want := slice.Map(rows, func(r realdata.Record) float64 { return r.Number(t, channel) }); floats.Distance(got.Value, want, math.Inf(1)) > c.tolerance {
					t.Errorf("%s, run %s, %s: got %v, want %v", c.name, rows[0]["run"], channel, got.Value, want)
				}
			}
		}
	}
}

func TestATinyPopulationGrowsBackOnTime(t *testing.T) {
	s := run(t, "logistic", Setting{}, Options{Given: map[string][]float64{"p_0": {1e-20}, "mu": {1}}}).Samples[0].Series["p"]
	if want := slice.Map(s.Time, func(t float64) float64 { return 1 / (1 + 1e20*math.Exp(-t)) }); floats.Distance(s.Value, want, math.Inf(1)) > 1e-7 {
		t.Errorf("got %v, want %v", s.Value, want)
	}
}

func TestDrawsAndNoise(t *testing.T) {
	clean, noisy := run(t, "logistic", Setting{}, Options{}), run(t, "logistic", Setting{}, Options{Noise: 0.01, Workers: 1})
	rates := slice.Map(clean.Samples, func(s curve.Sample) float64 { mu, _ := strconv.ParseFloat(s.Meta["mu"], 64); return mu })
	errors := slice.Map(noisy.Samples, func(s curve.Sample) float64 { return s.Series["p"].Value[0] - 0.05 })
	if mean, sd := stat.MeanStdDev(rates, nil); math.Abs(mean-0.13) > 0.002 || math.Abs(sd-0.02) > 0.002 || math.Abs(stat.StdDev(errors, nil)-0.01) > 0.001 {
		t.Errorf("got rates of %v ± %v, and noise of %v", mean, sd, stat.StdDev(errors, nil))
	}
	if !reflect.DeepEqual(noisy, run(t, "logistic", Setting{}, Options{Noise: 0.01})) {
		t.Error("the runs depend on the number of workers")
	}
	_, starts, _ := run(t, "glv", Setting{}, Options{Runs: 16}).Column("p2_0")
	if levels := curve.Levels(starts); !slices.Equal(levels, []string{"0.01", "0.34", "0.67", "1"}) {
		t.Errorf("the grid has %v", levels)
	}
}

func TestParameterFiles(t *testing.T) {
	m, _ := New("glv", Setting{})
	for content, want := range map[string]string{
		"mu1,gamma12\n0.5,-1\n":                   "map[gamma12:[-1] mu1:[0.5]] []",
		"My run\n\nMU 1;Gamma_12\n0,5;-1\n":       "map[gamma12:[-1] mu1:[0.5]] []",
		"name,value\nmu1,0.5\ngamma12,-1\n":       "map[gamma12:[-1] mu1:[0.5]] []",
		"id,mu1\na,0.5\nb,0.7\n":                  "map[mu1:[0.5 0.7]] [a b]",
		"name,value\nmuu,0.5\nmu2,1\n":            `has no parameter "muu"`,
		"name,value,sd\nmu1,0.5,0.1\nmu2,1,0.2\n": "nothing says what this cell is",
		"mu1,mu2\n0,5,0,7\n":                      "cell D2): nothing says",
		"mu1,remark\n1,fast\n":                    "map[mu1:[1]] []",
		"id,mu1\na,1\nb,2\nTotal,3\n":             "seems to sum up",
		"mu1,mu3\n1,1\n":                          `cell B1): the glv model, with the channels p1, p2, has no parameter "mu3"`,
		"mu1,p1_0\n1,-0.1\n":                      "cell B2): p1_0 cannot be -0.1",
		"mu1,mu2\n1,\n2,2\n":                      "cell B2): mu2 has no value",
		"id,mu1\na,1\na,2\n":                      "cell A3): this id is empty or repeats",
		"mu1,MU1\n1,2\n":                          "is named twice",
		"time,od\n0,1\n":                          "no header with rows under it",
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
	m, _ := New("glv", Setting{})
	f.Fuzz(func(t *testing.T, content string) {
		given, ids, err := m.ReadParameters("f", strings.NewReader(content))
		if err != nil {
			return
		}
		if set, err := m.Run(t.Context(), Options{Runs: max(2, len(ids)), Given: given, IDs: ids}); err == nil && floats.HasNaN(set.Samples[0].Series["p1"].Value) {
			t.Error("a reading is NaN")
		}
	})
}

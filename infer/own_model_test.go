package infer

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

func quick(model string) Options { return Options{Model: model, Simulations: 1000, Epochs: 2} }

// onAnotherReader multiplies a set's readings by a scale, and adds a background.
func onAnotherReader(set *curve.Set, scale, background float64) *curve.Set {
	for _, sample := range set.Samples {
		for _, s := range sample.Series {
			for i, v := range s.Value {
				s.Value[i] = scale*v + background
			}
		}
	}
	return set
}

// countCovered counts the values that are reported, and those within two standard errors of the layout's.
func countCovered(r *Result) (covered, reported int) {
	for i, fit := range r.Fits {
		for k, p := range r.Parameters {
			truth, _ := strconv.ParseFloat(r.Cases[i].Sample.Meta[p.Name], 64)
			if fit.Statuses[k] == Determined {
				reported++
			}
			if math.Abs(fit.Values[k]-truth) <= 2*fit.Errors[k] {
				covered++
			}
		}
	}
	return covered, reported
}

func mustEvaluate(t *testing.T, set *curve.Set, o Options) *Result {
	t.Helper()
	r, err := Evaluate(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheShelfsErrorsHoldOnAnotherScale(t *testing.T) {
	t.Parallel()
	var allCovered, allReported int
	for _, name := range slices.DeleteFunc(sim.ShelfNames(), func(name string) bool { return name == "beta-lactam" }) {
		runs := sim.Options{Runs: 20, Points: 49, Noise: 0.004, Seed: 4}
		set := onAnotherReader(simulated(t, name, sim.Setting{Vary: sim.Both, Hours: 24}, runs), 0.7, 0.08)
		covered, reported := countCovered(mustEvaluate(t, set, quick(name)))
		if reported < 10 || covered < reported*8/10 {
			t.Errorf("%s: %d of %d values are within two standard errors", name, covered, reported)
		}
		allCovered += covered
		allReported += reported
	}
	if allCovered < allReported*9/10 {
		t.Errorf("%d of %d values are within two standard errors", allCovered, allReported)
	}
}

func TestACapacityIsGivenOnlyWithItsScale(t *testing.T) {
	t.Parallel()
	given := map[string][]float64{"mu": {0.51}, "capacity": {0.6}, "p_0": {0.02}}
	runs := sim.Options{Runs: 1, Points: 49, Noise: 0.002, Given: given}
	set := onAnotherReader(simulated(t, "logistic", sim.Setting{Hours: 24}, runs), 2000, 150)

	free := mustEvaluate(t, set, quick("logistic")).Fits[0]
	background := free.Readouts[0].Background.Best
	if math.Abs(free.Values[1]-0.51) > 0.01 || free.Statuses[2] == Determined || math.Abs(background-150) > 12 {
		t.Errorf("with a free scale got %v, and %+v", free.Values, free.Readouts)
	}
	o := quick("logistic")
	o.Scale = 2000
	o.Background = growth.Correction{Background: growth.Fixed, Level: 150}
	if fixed := mustEvaluate(t, set, o).Fits[0]; math.Abs(fixed.Values[2]-0.6) > 0.003 || math.IsNaN(fixed.Values[2]) {
		t.Errorf("with a fixed scale got %v", fixed.Values)
	}
}

const onGlucose = `format = 1
[parameters]
mu = { min = 0.1, max = 2, shared = "strain" }
ks = { min = 0.01, max = 2 }
yield = { min = 0.1, max = 1 }
n0 = { min = 0.002, max = 0.05 }
[layout]
s0 = "glucose"
[states]
N = { start = "n0", rate = "mu * S / (ks + S) * N" }
S = { start = "s0", rate = "-mu * S / (ks + S) * N / yield" }
[observed]
OD = "N"`

// twoStrainsOnGlucose returns a series of doses for each, and the options that share ks and the yield.
func twoStrainsOnGlucose(t *testing.T) (*curve.Set, Options) {
	t.Helper()
	o := quick("")
	o.Sharing = map[string]sim.Sharing{"KS": {All: true}, "yield": {All: true}}
	var err error
	if o.File, err = sim.ReadFile("mine.toml", strings.NewReader(onGlucose)); err != nil {
		t.Fatal(err)
	}
	model, err := o.File.New(sim.Setting{})
	if err != nil {
		t.Fatal(err)
	}
	set, err := model.Run(t.Context(), sim.Options{Points: 49, Noise: 0.004, Given: map[string][]float64{
		"ks": {0.3}, "yield": {0.4},
		"mu":      slices.Concat(slices.Repeat([]float64{0.6}, 6), slices.Repeat([]float64{1.1}, 6)),
		"glucose": slices.Repeat([]float64{0, 0.25, 0.5, 1, 2, 4}, 2),
	}})
	if err != nil {
		t.Fatal(err)
	}
	set.Columns = append(set.Columns, "strain")
	for i, sample := range set.Samples {
		sample.Meta["strain"] = []string{"slow", "fast"}[i/6]
	}
	return onAnotherReader(set, 0.7, 0.08), o
}

func TestAJointFitGivesEachSharedValueOnce(t *testing.T) {
	t.Parallel()
	set, o := twoStrainsOnGlucose(t)
	stray := set.Samples[3].Series["OD"]
	for i, hours := range stray.Time {
		stray.Value[i] = 0.5 + 0.3*math.Sin(hours)
	}
	r := mustEvaluate(t, set, o)
	if len(r.Shared) != 4 || !r.Fits[3].Poor() || r.Fits[0].Poor() {
		t.Fatalf("got %+v, want four values without the stray sample", r.Shared)
	}
	for i, want := range []float64{0.6, 1.1, 0.3} {
		if got := r.Shared[i]; !(math.Abs(got.Value-want) < 3*got.Error) || got.Error > want/10 {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
	if yield := r.Shared[3]; yield.Status == Determined {
		t.Errorf("got %+v, though the scale is not known", yield)
	}

	again, err := saveAndLoad(t, r.Model).Estimate(t.Context(), set, learn.Selection{}, 1)
	if err != nil || !slices.Equal(again.Shared[:3], r.Shared[:3]) {
		t.Errorf("the saved model gives %+v and %v", again, err)
	}
}

func TestSamplesThatDifferGetNoSharedValue(t *testing.T) {
	t.Parallel()
	set, o := twoStrainsOnGlucose(t)
	o.Sharing["mu"] = sim.Sharing{All: true}
	if mu := mustEvaluate(t, set, o).Shared[0]; mu.Status == Determined && mu.Error < 0.05 {
		t.Errorf("got %+v for rates of 0.6 and 1.1", mu)
	}
}

func TestWhatAModelLacksIsNamedBeforeTraining(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*curve.Set, *Options){
		"takes glucose from the layout": func(set *curve.Set, _ *Options) { set.Columns = []string{"strain"} },
		`sample run02 has "lots"`:       func(set *curve.Set, _ *Options) { set.Samples[1].Meta["glucose"] = "lots" },
		"sample run03 has none":         func(set *curve.Set, _ *Options) { set.Samples[2].Meta["strain"] = "" },
		`fits no parameter "rate"`:      func(_ *curve.Set, o *Options) { o.Sharing["rate"] = sim.Sharing{} },
	} {
		set, o := twoStrainsOnGlucose(t)
		spoil(set, &o)
		if _, err := Evaluate(t.Context(), set, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAComparisonChoosesTheModelThatMadeTheCurves(t *testing.T) {
	t.Parallel()
	names := []string{"logistic", "diauxie"}
	for truth, name := range names {
		set := simulated(t, name, sim.Setting{Vary: sim.Both, Hours: 24}, sim.Options{Runs: 6, Points: 49, Noise: 0.004})
		r, err := Compare(t.Context(), set, slice.Map(names, quick))
		if err != nil {
			t.Fatal(err)
		}
		if r.Model.Name() != name || !r.Contenders[truth].Chosen || r.Contenders[truth].Error.Value > 0.02 {
			t.Errorf("for %s got %+v", name, r.Contenders)
		}
	}
}

func TestARangeThatIsTooNarrowIsNamedAndWidensTheOtherErrors(t *testing.T) {
	t.Parallel()
	set, o := twoStrainsOnGlucose(t)
	var err error
	narrow := strings.Replace(onGlucose, "max = 2,", "max = 1,", 1)
	if o.File, err = sim.ReadFile("mine.toml", strings.NewReader(narrow)); err != nil {
		t.Fatal(err)
	}
	r := mustEvaluate(t, set, o)
	isTheWarning := func(n curve.Note) bool { return n.Code == code.BeyondRange && len(n.Samples) == 6 }
	if !slices.ContainsFunc(r.Notes, isTheWarning) {
		t.Errorf("got %v, want a warning for the fast strain", r.Notes)
	}
	if ks := r.Shared[2]; r.Shared[1].Status != AtBound || math.Abs(ks.Value-0.3) > 3*ks.Error {
		t.Errorf("got %+v", r.Shared)
	}
}

func TestAGivenBackgroundIsThatOfTheDensityAlone(t *testing.T) {
	t.Parallel()
	const text = `format = 1
[parameters]
mu = { min = 0.2, max = 1 }
[states]
N = { start = 0.01, rate = "mu * N * (1 - N)" }
[observed]
OD = "N + 0.09 * medium"
GFP = "2000 * N + 300 * medium"
[definitions]
medium = `
	fileWith := func(medium string) *sim.File {
		file, err := sim.ReadFile("mine.toml", strings.NewReader(text+medium))
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	withMedium, _ := fileWith("1").New(sim.Setting{})
	set, err := withMedium.Run(t.Context(), sim.Options{Runs: 1, Points: 49, Noise: 0.002})
	if err != nil {
		t.Fatal(err)
	}
	o := quick("")
	o.File = fileWith("0")
	o.Background = growth.Correction{Background: growth.Fixed, Level: 0.09}
	got := mustEvaluate(t, set, o).Fits[0].Readouts
	if got[0].Background.Best != 0 || math.Abs(got[1].Background.Best-300) > 1 {
		t.Errorf("got %+v", got)
	}
}

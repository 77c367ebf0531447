package infer

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

func simulated(t *testing.T, name string, s sim.Setting, o sim.Options) *curve.Set {
	t.Helper()
	m, err := sim.New(name, s)
	if err != nil {
		t.Fatal(err)
	}
	set, err := m.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// checkAgainstTruth holds the reported values to those in the layout, and returns how many samples determine each
// parameter.
func checkAgainstTruth(t *testing.T, r *Result) map[string]int {
	t.Helper()
	determined := map[string]int{}
	var reported, far int
	for i, fit := range r.Fits {
		for k, p := range r.Parameters {
			if (fit.Statuses[k] == Determined) == math.IsNaN(fit.Values[k]) {
				t.Errorf("%s is %v, and %v", p.Name, fit.Statuses[k], fit.Values[k])
			}
			if fit.Statuses[k] != Determined {
				continue
			}
			determined[p.Name]++
			reported++
			truth, _ := strconv.ParseFloat(r.Cases[i].Sample.Meta[p.Name], 64)
			if math.Abs(fit.Values[k]-truth) > min(0.1*(p.High-p.Low), 4*fit.Errors[k]) {
				far++
			}
		}
	}
	if 25*far > reported {
		t.Errorf("%d of %d reported values are far from the truth", far, reported)
	}
	if _, refined := r.Misfits(AllChannels); refined.R2 < 0.999 {
		t.Errorf("R² is %v", refined.R2)
	}
	for k, summary := range r.Summaries() {
		if name := r.Parameters[k].Name; summary.Determined != determined[name] {
			t.Errorf("%s: got %+v, want it determined in %d samples", name, summary, determined[name])
		}
	}
	return determined
}

func TestBetaLactamParametersComeBackUnderOtherNamesAndOrder(t *testing.T) {
	t.Parallel()
	set := simulated(t, "beta-lactam", sim.Setting{}, sim.Options{Runs: 16, Points: 37, Noise: 0.002, Seed: 9})
	set.Channels = []string{"AMC 50", "GFP", "drug", "LB"}
	for _, s := range set.Samples {
		s.Series["LB"] = s.Series["none"]
		s.Series["AMC 50"] = s.Series["drug_inhibitor"]
	}

	o := Options{Model: "beta-lactam", Simulations: MinSimulations, Epochs: 5}
	_, err := Evaluate(t.Context(), set, o)
	if err == nil {
		t.Fatal("channels of other names were matched without being named")
	}
	refusal := curve.AsError(err)
	advice := refusal.Word(option.AsFlag)
	if refusal.Code != code.ModelChannelsMissing || !strings.Contains(advice, "--condition none=") {
		t.Errorf("got %s: %v", refusal.Code, err)
	}

	o.Conditions = map[string]string{"none": "lb", "drug_inhibitor": "AMC"}
	result, err := Evaluate(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	if determined := checkAgainstTruth(t, result); determined["ks"] < 11 || determined["d_b"] > 4 {
		t.Errorf("determined: %v", determined)
	}
}

// Without stress a positive interaction does nothing, so it must never be reported.
func TestACommunitysParametersComeBack(t *testing.T) {
	t.Parallel()
	runs := sim.Options{Runs: 30, Points: 30, Noise: 0.002, Seed: 9}
	set := simulated(t, "glv", sim.Setting{Vary: sim.Parameters}, runs)
	result, err := Evaluate(t.Context(), set, Options{Model: "glv", Simulations: 1000, Epochs: 5})
	if err != nil {
		t.Fatal(err)
	}
	if determined := checkAgainstTruth(t, result); determined["mu1"] < 22 || determined["gamma12"] < 5 {
		t.Errorf("determined: %v", determined)
	}

	// A saved model fits the first sample as before, and does not follow a wave in the second.
	wave := set.Samples[1].Series["p1"]
	for i, hour := range wave.Time {
		wave.Value[i] = 0.5 + 0.4*math.Sin(hour)
	}
	pair := &curve.Set{Channels: set.Channels, Samples: set.Samples[:2]}
	again, err := saveAndLoad(t, result.Model).Estimate(t.Context(), pair, learn.Selection{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(again.Fits[0].Best, result.Fits[0].Best) {
		t.Errorf("got %v, want %v", again.Fits[0].Best, result.Fits[0].Best)
	}
	if !again.Fits[1].Poor() {
		t.Errorf("got %v, want a poor fit", again.Fits[1].Statuses)
	}
	warning := again.Notes[len(again.Notes)-1]
	if warning.Code != code.ModelFitsPoorly || !slices.Equal(warning.Samples, []string{set.Samples[1].ID}) {
		t.Errorf("got %+v, want a warning of the second sample's poor fit", warning)
	}
}

func saveAndLoad(t *testing.T, m *Model) *Model {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(&file)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

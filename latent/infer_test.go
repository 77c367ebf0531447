package latent

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// checkAgainstTruth returns how many samples determine each parameter.
func checkAgainstTruth(t *testing.T, in *Inference) map[string]int {
	t.Helper()
	determined, all, far := map[string]int{}, 0, 0
	for i, fit := range in.Fits {
		for k, p := range in.Parameters {
			truth, _ := strconv.ParseFloat(in.Cases[i].Sample.Meta[p.Name], 64)
			if (fit.Statuses[k] == Determined) == math.IsNaN(fit.Values[k]) {
				t.Errorf("%s is %v, and %v", p.Name, fit.Statuses[k], fit.Values[k])
			}
			if fit.Statuses[k] == Determined {
				if determined[p.Name], all = determined[p.Name]+1, all+1; math.Abs(fit.Values[k]-truth) > min(0.1*(p.High-p.Low), 4*fit.Errors[k]) {
					far++
				}
			}
		}
	}
	if _, refined := in.Misfits(AllChannels); 25*far > all || refined.R2 < 0.999 {
		t.Errorf("%d of %d reported values are far from the truth, and R² is %v", far, all, refined.R2)
	}
	return determined
}

func TestBetaLactamParametersComeBackUnderOtherNamesAndOrder(t *testing.T) {
	set := simulated(t, "beta-lactam", sim.Setting{}, sim.Options{Runs: 16, Points: 37, Noise: 0.002, Seed: 9})
	set.Channels = []string{"AMC 50", "GFP", "drug", "LB"}
	for _, s := range set.Samples {
		s.Series["LB"], s.Series["AMC 50"] = s.Series["none"], s.Series["drug_inhibitor"]
	}
	o := InferOptions{Model: "beta-lactam", Simulations: 600, Epochs: 5}
	if _, err := Infer(t.Context(), set, o); err == nil || !strings.Contains(err.Error(), "--condition none=") {
		t.Errorf("got %v", err)
	}
	o.Conditions = map[string]string{"none": "lb", "drug_inhibitor": "AMC"}
	in, err := Infer(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	if determined := checkAgainstTruth(t, in); determined["ks"] < 11 || determined["d_b"] > 4 {
		t.Errorf("determined: %v", determined)
	}
}

// Without stress a positive interaction does nothing, so it must never be reported.
func TestACommunitysParametersComeBack(t *testing.T) {
	set := simulated(t, "glv", sim.Setting{Vary: sim.Parameters}, sim.Options{Runs: 30, Points: 30, Noise: 0.002, Seed: 9})
	in, err := Infer(t.Context(), set, InferOptions{Model: "glv", Simulations: 1000, Epochs: 5})
	if err != nil {
		t.Fatal(err)
	}
	if determined := checkAgainstTruth(t, in); determined["mu1"] < 22 || determined["gamma12"] < 5 {
		t.Errorf("determined: %v", determined)
	}

	var file bytes.Buffer
	if err := in.Model.Save(&file); err != nil {
		t.Fatal(err)
	}
	m, err := LoadInferrer(&file)
	if err != nil {
		t.Fatal(err)
	}
	wave := set.Samples[1].Series["p1"]
	for i, at := range wave.Time {
		wave.Value[i] = 0.5 + 0.4*math.Sin(at)
	}
	again, err := m.Infer(t.Context(), &curve.Set{Channels: set.Channels, Samples: set.Samples[:2]}, learn.Selection{}, 1)
	if err != nil || !slices.Equal(again.Fits[0].Best, in.Fits[0].Best) || again.Fits[1].Statuses[0] != PoorFit {
		t.Errorf("got %v and %v, want %v and a poor fit (%v)", again.Fits[0].Best, again.Fits[1].Statuses, in.Fits[0].Best, err)
	}
}

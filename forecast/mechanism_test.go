package forecast

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/sim"
)

const inhibited = `format = 1
[parameters]
mu = { min = 0.1, max = 2 }
ic50 = { min = 0.1, max = 100, shared = "all" }
[layout]
dose = "dose"
[states]
N = { start = 0.01, rate = "mu / (1 + dose / ic50) * N * (1 - N)" }
[observed]
OD = "N"`

// Eight conditions teach a network nothing, and are plenty for the right equations.
func TestAUsersModelForecastsAnUntestedDoseOnAnotherScale(t *testing.T) {
	t.Parallel()
	file, err := sim.ReadFile("mine.toml", strings.NewReader(inhibited))
	if err != nil {
		t.Fatal(err)
	}
	model, err := file.New(sim.Setting{})
	if err != nil {
		t.Fatal(err)
	}
	given := map[string][]float64{"ic50": {4}, "dose": {0, 1, 2, 16, 0, 1, 8, 16}, "mu": {1, 1, 1, 1, 0.6, 0.6, 0.6, 0.6}}
	set, err := model.Run(t.Context(), sim.Options{Given: given, Points: 25, Noise: 0.003})
	if err != nil {
		t.Fatal(err)
	}
	set.Columns = []string{"dose", "strain"}
	for i, sample := range set.Samples {
		sample.Meta["strain"] = "s" + strconv.Itoa(i/4)
		for k, v := range sample.Series["OD"].Value {
			sample.Series["OD"].Value[k] = 0.7*v + 0.09
		}
	}

	e := evaluate(t, set, Options{From: []string{"strain", "dose"}, File: file, Network: quickNetwork})
	p, err := reloaded(t, e.Model).Predict(t.Context(), "f", strings.NewReader("strain,dose\ns0,6\n"), 0)
	if err != nil {
		t.Fatal(err)
	}
	got := p.Trajectory(0, 0)
	for i, hours := range got.Time {
		if want := 0.09 + 0.7/(1+99*math.Exp(-hours/(1+6.0/4))); math.Abs(got.Predicted[i]-want) > 0.02 {
			t.Errorf("at %g h got %v, want %v", hours, got.Predicted[i], want)
		}
	}

	_, err = Evaluate(t.Context(), set, Options{From: []string{FromInitial}, File: file})
	if err == nil || !strings.Contains(err.Error(), "takes dose from the layout") {
		t.Errorf("got %v, want the missing column named", err)
	}
}

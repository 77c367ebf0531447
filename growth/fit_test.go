package growth

import (
	"math"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// scipyFit is a curve, and what SciPy fits to it with one model.
type scipyFit struct {
	Times  []float64
	Values []float64
	Fitted []float64
	SE     []float64
	AIC    float64
}

func TestModelsMatchSciPy(t *testing.T) {
	answers := realdata.Fixture[map[string]scipyFit](t, "scipy.json")
	for m, model := range Models() {
		want := answers[model.String()]
		set := synth.Plate([]curve.Series{{Time: want.Times, Value: want.Values}})
		_, all := analyse(t, set, Correction{Background: Fixed}, Options{Method: model, Fits: Models()})
		traits := all[0]
		fit := traits.Fits[m]

		parameters := []Parameter{fit.Rate, fit.Capacity, fit.Start, fit.Lag, fit.Shape}
		got := slice.Keep(parameters, func(p Parameter) bool { return !math.IsNaN(p.Value) })
		for i := range want.Fitted {
			if !near(got[i].Value, want.Fitted[i], 1e-4) || !near(got[i].SE, want.SE[i], 1e-3) {
				t.Errorf("%v, parameter %d: got %v, want %v ± %v", model, i, got[i], want.Fitted[i], want.SE[i])
			}
		}
		if !near(fit.AIC, want.AIC, 1e-6) {
			t.Errorf("%v: got AIC %v, want %v", model, fit.AIC, want.AIC)
		}
		if traits.Rate != fit.Rate.Value {
			t.Errorf("%v: the rate is %v, and the model's %v", model, traits.Rate, fit.Rate.Value)
		}
		for _, other := range traits.Fits {
			if other.AIC < fit.AIC-4 {
				t.Errorf("%v beats %v on its own curve: AIC %v against %v", other.Model, model, other.AIC, fit.AIC)
			}
		}
	}
}

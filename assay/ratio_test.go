package assay_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/learn"
)

// Fieller's interval holds each ratio at which |a - ratio × b| is within its own margin of error.
func TestTheIntervalOfARatioHoldsFiellers(t *testing.T) {
	const z = 1.96
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		a, b := 0.2+3*rng.Float64(), 1.0
		errorA, errorB := 0.05*rng.Float64(), 0.3*rng.Float64()
		margin := z * math.Hypot(errorA, errorB)
		difference := learn.Estimate{Value: a - b, Low: a - b - margin, High: a - b + margin}
		got := assay.Comparison{Difference: difference, Ratio: a / b, ControlMean: b}.RatioInterval()

		leading := b*b - z*z*errorB*errorB
		reach := math.Sqrt(a*a*b*b - leading*(a*a-z*z*errorA*errorA))
		low, high := (a*b-reach)/leading, (a*b+reach)/leading
		if got.Low > low+1e-9 || got.High < high-1e-9 {
			t.Fatalf("got %+v, and Fieller has %g to %g", got, low, high)
		}
		if (got.Low > 1 || got.High < 1) != (difference.Low > 0 || difference.High < 0) {
			t.Fatalf("the ratio %+v and the difference %+v disagree", got, difference)
		}
	}
}

func TestTheAgentIsReadFromTheLayoutsNames(t *testing.T) {
	for column, want := range map[string]assay.Agent{
		"amoxicillin":        {Name: "amoxicillin", Culture: "K12, ampicillin"},
		"tet (ug/mL)":        {Name: "tet", Unit: "µg/ml", Culture: "K12, ampicillin"},
		"IPTG_conc_mM":       {Name: "IPTG", Unit: "mM", Culture: "K12, ampicillin"},
		"dose":               {Name: "ampicillin", Culture: "K12"},
		"µg/ml":              {Name: "ampicillin", Unit: "µg/ml", Culture: "K12"},
		"Concentration_mg_l": {Name: "ampicillin", Unit: "mg/l", Culture: "K12"},
	} {
		titration := &assay.Titration{Column: column, Columns: []string{"strain", "drug"}}
		series := &assay.Series{Condition: assay.Condition{Values: []string{"K12", "ampicillin"}, Label: "K12, ampicillin"}}
		if got := titration.AgentOf(series); got != want {
			t.Errorf("%s: got %+v", column, got)
		}
	}
}

package genome

import (
	"fmt"
	"math"
	"testing"

	"github.com/auxo-bio/auxo/growth"
)

func TestNamesTellDrugDoseAndDirection(t *testing.T) {
	for name, want := range map[string]string{
		"yield_TET_0.6":                     "TET|yield_TET|0.6|higher",
		"doubling_none":                     "|doubling_none|NaN|lower",
		"Doubling time (h) amp10":           "amp|Doubling time (h) amp|10|lower",
		"growth_rate_per_h drug=CIP dose=2": "CIP|growth_rate_per_h drug=CIP dose|2|higher",
		"yield_at_8h":                       "|yield_at_8h|NaN|higher",
		"max_od":                            "|max_od|NaN|higher",
		"Tetracycline_resistance":           "Tetracycline|Tetracycline_resistance|NaN|auto",
		"MIC_kan":                           "kan|MIC_kan|NaN|higher",
		"yield_KAN_0":                       "|yield_KAN|0|higher",
		"OD600":                             "|OD600|NaN|higher",
		"yield_TET_half_MIC":                "TET|yield_TET_half_MIC|NaN|higher",
		"half_rise_h":                       "|half_rise_h|NaN|lower",
		"log2_half_rise_h drug=TET dose=2":  "TET|log2_half_rise_h drug=TET dose|2|lower",
		"yield_at_12h drug=TET dose=2":      "TET|yield_at_12h drug=TET dose|2|higher",
		"lagoon_2":                          "lagoon|lagoon|2|auto",
		"kill_rate_AMP_8":                   "AMP|kill_rate_AMP|8|auto",
		"survival_time":                     "|survival_time|NaN|auto",
		"yield_TET_0_25":                    "TET|yield_TET|0.25|higher",
		"yield_CIP_500ng":                   "CIP|yield_CIP|0.5|higher",
		"AUC_LB":                            "|AUC_LB|NaN|higher",
		"yield_TET_2_rep1":                  "TET|yield_TET__rep1|2|higher",
		"yield drug=TET dose=1e-05 ph=7":    "TET|yield drug=TET dose= ph=7|1e-05|higher",
		"yield_AMP_8_CLA_0":                 "AMP CLA|yield_AMP_8_CLA|0|higher",
	} {
		c := conditionOf(name)
		if got := fmt.Sprintf("%s|%s|%g|%v", c.drug, c.series, c.dose, c.resistant); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestEveryGrowthTraitIsReadAsAMeasure(t *testing.T) {
	for _, trait := range growth.TraitTable(growth.DefaultYieldAt) {
		want := Higher
		if trait.Direction == growth.LowerIsFitter {
			want = Lower
		}
		if c := conditionOf(trait.Name); c.resistant != want || c.drug != "" || !math.IsNaN(c.dose) {
			t.Errorf("%s: got %+v", trait.Name, c)
		}
	}
}

package assay

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

// titrated takes what designOf does, with the doses in a column named dose.
func titrated(t *testing.T, columns string, groups ...string) []*Series {
	t.Helper()
	titration, err := designOf(columns, groups...).Doses(t.Context(), DoseOptions{Column: "dose"})
	if err != nil {
		t.Fatal(err)
	}
	return titration.Series
}

func TestParseDose(t *testing.T) {
	for _, want := range []struct {
		cell string
		dose float64
		unit string
	}{
		{cell: "0.5", dose: 0.5},
		{cell: "0,5", dose: 0.5},
		{cell: "1e-3M", dose: 0.001, unit: "M"},
		{cell: "16 ug/mL", dose: 16, unit: "µg/ml"},
		{cell: "2 %", dose: 2, unit: "%"},
		{cell: "No drug", dose: 0},
		{cell: "1/2", dose: 0.5},
		{cell: "¼ MIC", dose: 0.25, unit: "MIC"},
		{cell: "8/4 mg/L", dose: 8, unit: "mg/l"},
	} {
		if dose, unit, ok := ParseDose(want.cell); !ok || dose != want.dose || unit != want.unit {
			t.Errorf("%q: got %v, %q, %v", want.cell, dose, unit, ok)
		}
	}
	for _, cell := range []string{"", "high", "-1", "1,000", "1/2/4", "8/", "1e99"} {
		if dose, _, ok := ParseDose(cell); ok {
			t.Errorf("%q was read as %v", cell, dose)
		}
	}
}

// The expected values are SciPy's, for errors that are all alike.
func TestIC50AndItsInterval(t *testing.T) {
	const tolerance = 1e-4
	s := titrated(t, "dose", "0: 1.02 .98", "1: .93", "2: .85", "4: .55", "8: .31", "16: .16", "32: .12")[0]
	checkNear(t, "the IC50", s.IC50.Value, 4.6822948, tolerance)
	checkNear(t, "the slope", s.Fit.Slope, 1.9786368, tolerance)
	checkNear(t, "the bottom", s.Fit.Bottom, 0.10595784, tolerance)

	data := doseResponses{
		doses:     []float64{0, 0, 1, 2, 4, 8, 16, 32},
		responses: []float64{1.02, .98, .93, .85, .55, .31, .16, .12},
	}
	fit, _ := data.fitFalling()
	limitToward := func(dose float64) float64 {
		return math.Exp(data.profileLimit(*fit, logIC50Param, math.Log(s.IC50.Value), math.Log(dose)))
	}
	low, high := limitToward(1), limitToward(32)
	checkNear(t, "the lower limit", low, 4.1253822, tolerance)
	checkNear(t, "the upper limit", high, 5.3340208, tolerance)
	if !(s.IC50.Low <= low && s.IC50.High >= high) {
		t.Errorf("the interval for unequal errors, %v, is narrower", s.IC50)
	}
}

func TestMICsAndTheirFlags(t *testing.T) {
	for want, wells := range map[string][]string{
		"4 []":                              {"0: 1", "1: 1", "2: .6", "4: .05", "8: 0"},
		">8 [ic50_not_bracketed]":           {"0: 1", "1: 1", "2: 1", "4: .9", "8: .6"},
		"<=1 [ic50_not_bracketed]":          {"0: 1", "1: 0", "2: 0", "4: 0", "8: 0"},
		"8 [skipped_well poor_fit]":         {"0: 1", "1: 1", "2: 0", "4: 1", "8: 0"},
		" [several_skips poor_fit]":         {"0: 1", "1: 1", "2: 0", "4: 0", "8: 1", "16: 0"},
		">16 [trailing]":                    {"0: 1", "1: 1", "2: .6", "4: .16", "8: .15", "16: .14"},
		"16 []":                             {"0: 5", "1: 5", "2: 5", "4: 4", "8: .3", "16: 0"},
		"2/4 []":                            {"0: 1", "0.5/4: 1", "1/4: .6", "2/4: 0", "4/4: 0"},
		"<=1/0.5 [ic50_not_bracketed]":      {"0: 1", "1/0.5: 0", "2/1: 0", "4/2: 0", "8/4: 0"},
		"0.5 []":                            {"0: 1", "1/8: 1", "1/4: .6", "1/2: 0", "1: 0"},
		"4 [dose_missing]":                  {"0: 1 1 1", "1: 1 1 1", "2: 1 1 1", "4: 0", "8: 0 0 0"},
		"4 [control_left_out]":              {"0: 1 0", "1: 1", "2: 1", "4: 0", "8: 0"},
		"1000 [no_control]":                 {"500 ng/ml: 1", "1 ug/mL: 0"},
		"2 [no_control]":                    {"1 mg/l: 1", "2 mg/l: 0", "4 mg/l: 0"},
		"4 [too_few_doses]":                 {"none: 1 1 1", "2: 1 1 0", "4: 0 0 0"},
		"16 [replicates_disagree poor_fit]": {"0: 1 1", "1: 1 1", "2: 0 1", "4: 0 1", "8: 0 1", "16: 0 0"},
	} {
		s := titrated(t, "dose", wells...)[0]
		if got := fmt.Sprintf("%v %v", s.MIC, s.Flags); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDrugsShareAControlOfTheirStrain(t *testing.T) {
	all := titrated(t, "strain,drug,dose",
		"a,none,0: .1", "b,none,0: 1",
		"a,x,1: .05", "a,x,2: 0",
		"b,x,1: .05", "b,x,2: 0",
		"a,y,1: .1", "a,y,2: .1")
	got := slice.Map(all, func(s *Series) string { return s.Label + " " + s.MIC.String() })
	if want := []string{"a, x 2", "a, y >2", "b, x <=1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTrailingGrowthGetsThe80PercentEndpoint(t *testing.T) {
	s := titrated(t, "dose", "0: 1", "1: 1", "2: .6", "4: .16", "8: .15", "16: .14")[0]
	if got := s.MIC80.String(); got != "4" {
		t.Errorf("got %s", got)
	}
}

func TestARowThatASecondDrugKillsIsJudgedByTheUntreatedCulture(t *testing.T) {
	all := titrated(t, "other,dose",
		"0,0: 1", "0,1: 1", "0,2: 0.6", "0,4: 0.02", "0,8: 0.01",
		"8,0: 0.03", "8,1: 0.02", "8,2: 0.04", "8,4: 0.03", "8,8: 0")
	got := slice.Map(all, func(s *Series) string { return fmt.Sprint(s.MIC, " ", s.Flags) })
	if want := []string{"4 []", "<=1 [no_growth_in_series]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABareDoseIsLentNoUnit(t *testing.T) {
	d := designOf("dose", "0: 1", "500 ng/ml: 1", "1: 1", "2: 0")
	_, err := d.Doses(t.Context(), DoseOptions{Column: "dose"})
	if err == nil || curve.AsError(err).Code != code.UnreadableDose || len(curve.AsError(err).Samples) != 2 {
		t.Errorf("got %v", err)
	}
}

func TestConditionsSortByAmountWhateverTheUnit(t *testing.T) {
	d := designOf("dose", "1 ug/ml: 1", "250 ng/ml: 1", "2 ug/ml: 1")
	if got := d.Conditions[0].Label; got != "250 ng/ml" {
		t.Errorf("the first is %s", got)
	}
}

func TestFractionsAreReadForEachDrugApart(t *testing.T) {
	all := titrated(t, "drug,dose",
		"alone,0: 1", "alone,1/4: 1", "alone,1/2: 0", "alone,1: 0",
		"combined,0: 1", "combined,1/4: 1", "combined,2/4: 0", "combined,4/4: 0")
	got := slice.Map(all, func(s *Series) string { return s.MIC.String() })
	if want := []string{"0.5", "2/4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStrainWithoutAPlasmidIsNoControlForOneWith(t *testing.T) {
	all := titrated(t, "plasmid,dose",
		"none,0: 1", "none,1: 1", "none,2: 0.6", "none,4: 0",
		"pToxic,0: 0.09", "pToxic,1: 0.09", "pToxic,2: 0.06", "pToxic,4: 0")
	for _, s := range all {
		if got := s.MIC.String(); got != "4" {
			t.Errorf("%s: got an MIC of %s (%v)", s.Label, got, s.Flags)
		}
	}
}

func TestAnIC50BetweenAllAndNothingSpansBothDoses(t *testing.T) {
	s := titrated(t, "dose", "0: 1 1.01", "1: 1 1.01", "2: 1.01 1", "4: 0 0.01", "8: 0.01 0", "16: 0 0")[0]
	if s.IC50.Low > 2 || s.IC50.High < 4 {
		t.Errorf("got %v", s.IC50)
	}
}

func TestDilutionsAreReadAsFractionsOfTheStock(t *testing.T) {
	for cell, want := range map[string]float64{
		"1:64": 1.0 / 64, "1 : 2.5": 0.4, "1:10,000": 1e-4, "1:1.000": 1e-3, "1:1": 1, "Neat": 1,
	} {
		if dose, unit, ok := ParseDose(cell); !ok || dose != want || unit != DilutionUnit {
			t.Errorf("%q: got %v, %q, %v", cell, dose, unit, ok)
		}
	}
	for _, cell := range []string{"1:0", "1:0.5", "2:1", "1:", "1:2:4", "01:02:00"} {
		if dose, _, ok := ParseDose(cell); ok {
			t.Errorf("%q was read as %v", cell, dose)
		}
	}
}

func TestAnMICIsTheDilutionAsItWasWritten(t *testing.T) {
	for want, wells := range map[string][]string{
		"1:30":    {"0: 1", "1:10: 0", "1:30: 0", "1:90: .6", "1:270: 1"},
		">1:10":   {"0: 1", "1:10: 1", "1:30: 1", "1:90: 1"},
		"<=1 : 8": {"0: 1", "neat: 0", "1 : 2: 0", "1 : 8: 0"},
	} {
		if got := titrated(t, "dose", wells...)[0].MIC.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDilutionsDoNotMixWithOtherDoses(t *testing.T) {
	_, err := designOf("dose", "0: 1", "1:2: 0", "1:4: 1", "8: 1").Doses(t.Context(), DoseOptions{Column: "dose"})
	if err == nil || curve.AsError(err).Code != code.UnreadableDose || len(curve.AsError(err).Samples) != 1 {
		t.Errorf("got %v", err)
	}
}

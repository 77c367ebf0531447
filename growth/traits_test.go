package growth

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// The known curve is flat until knownLag, exponential until knownStop, and flat again until knownEnd.
const (
	knownStart = 0.01
	knownRate  = 0.7
	knownLag   = 3.0
	knownStop  = 9.0
	knownEnd   = 20.0
)

func knownDensity(hours float64) float64 {
	growing := min(max(hours, knownLag), knownStop) - knownLag
	return knownStart * math.Exp(knownRate*growing)
}

// asReadings is the Unit of a trait that is in the units of the readings.
const asReadings = ""

// quantity is a value with its unit.
type quantity struct {
	value float64
	unit  string
}

// analyticTraits returns each trait of the known curve, by its name. Every row of TraitTable needs one.
func analyticTraits() map[string]quantity {
	top := knownDensity(knownEnd)
	halfway := (knownStart + top) / 2
	area := knownStart*knownLag + (top-knownStart)/knownRate + top*(knownEnd-knownStop)
	// It takes the last four readings of growth to bring a sixth of the rise.
	lastTimes := []float64{8.625, 8.75, 8.875, knownStop}
	_, lastSlope := stat.LinearRegression(lastTimes, slice.Map(lastTimes, knownDensity), nil, false)
	return map[string]quantity{
		"growth_rate_per_h": {value: knownRate, unit: "1/h"},
		"doubling_time_h":   {value: math.Ln2 / knownRate, unit: "h"},
		"lag_h":             {value: knownLag, unit: "h"},
		"yield":             {value: top - knownStart, unit: asReadings},
		"yield_at_8h":       {value: knownDensity(8) - knownStart, unit: asReadings},
		"max_od":            {value: top, unit: asReadings},
		"auc":               {value: area, unit: asReadings},
		"half_rise_h":       {value: knownLag + math.Log(halfway/knownStart)/knownRate, unit: "h"},
		"max_slope":         {value: lastSlope, unit: "OD/h"},
		"final_od":          {value: top, unit: asReadings},
		// The known curve has one phase. phases_test.go has the curves that have these.
		"peak_time_h":        {value: math.NaN(), unit: "h"},
		"peak_od":            {value: math.NaN(), unit: asReadings},
		"decline_rate_per_h": {value: math.NaN(), unit: "1/h"},
		"regrowth_time_h":    {value: math.NaN(), unit: "h"},
		"diauxic_lag_h":      {value: math.NaN(), unit: "h"},
	}
}

// measureKnownCurve reads the known curve without noise, on a background, and measures it.
func measureKnownCurve(t *testing.T) Traits {
	t.Helper()
	const (
		background = 0.1
		interval   = 0.125
	)
	var readings curve.Series
	for hours := 0.0; hours <= knownEnd; hours += interval {
		readings.Time = append(readings.Time, hours)
		readings.Value = append(readings.Value, background+knownDensity(hours))
	}
	set := synth.Plate([]curve.Series{readings})
	_, traits := analyse(t, set, Correction{Background: Fixed, Level: background}, Options{})
	return traits[0]
}

func TestEveryTraitIsDescribedOnce(t *testing.T) {
	seen := map[string]bool{}
	for i, trait := range TraitTable(DefaultYieldAt) {
		if trait.Name == "" || trait.Label == "" || trait.Of == nil {
			t.Errorf("row %d, %q, lacks a name, a label or a getter", i, trait.Name)
		}
		if seen[trait.Name] {
			t.Errorf("two rows are named %q", trait.Name)
		}
		seen[trait.Name] = true
	}
}

func TestEveryTraitHasItsAnalyticValueAndUnit(t *testing.T) {
	measured := measureKnownCurve(t)
	if measured.Flags != 0 {
		t.Errorf("the known curve is flagged %v", measured.Flags)
	}
	unmatched := analyticTraits()
	for _, trait := range TraitTable(DefaultYieldAt) {
		want, found := unmatched[trait.Name]
		if !found {
			t.Errorf("%s has no expected value; add it to analyticTraits", trait.Name)
			continue
		}
		delete(unmatched, trait.Name)
		got := trait.Of(measured)
		if isRightlyEmpty := math.IsNaN(got) && math.IsNaN(want.value); !isRightlyEmpty && !near(got, want.value, 5e-4) {
			t.Errorf("%s: got %v, want %v", trait.Name, got, want.value)
		}
		if trait.Unit != want.unit {
			t.Errorf("%s: the unit is %q, want %q", trait.Name, trait.Unit, want.unit)
		}
	}
	for name := range unmatched {
		t.Errorf("%s has an expected value, and no row in TraitTable", name)
	}
}

func TestEveryTraitIsEmptyUntilMeasured(t *testing.T) {
	for _, trait := range TraitTable(DefaultYieldAt) {
		if got := trait.Of(Unmeasured()); !math.IsNaN(got) {
			t.Errorf("%s starts as %v; give it a NaN in Unmeasured", trait.Name, got)
		}
	}
}

func TestTraitsAreFoundByName(t *testing.T) {
	const otherYieldAt = 12.5
	for _, want := range TraitTable(otherYieldAt) {
		if got, found := TraitNamed(want.Name); !found || got.HeadingIn(DensityUnit) != want.HeadingIn(DensityUnit) {
			t.Errorf("%s: got %q, want %q", want.Name, got.HeadingIn(DensityUnit), want.HeadingIn(DensityUnit))
		}
	}
	if got, found := TraitNamed("colour"); found {
		t.Errorf("an unknown name gave %s", got.Name)
	}
}

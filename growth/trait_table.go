package growth

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Direction says which values of a trait mean better growth.
type Direction int

// The directions.
const (
	HigherIsFitter Direction = iota
	LowerIsFitter
)

// Trait describes one of the numbers that Auxo reports for each culture.
type Trait struct {
	// Name heads the trait's column in tables.
	Name string
	// Label names the trait for a reader.
	Label string
	// Unit is empty for a trait that is in the units of the readings.
	Unit string
	// Meaning says what the trait is, in a sentence.
	Meaning string
	// Of returns a culture's value, which is NaN where it could not be determined.
	Of        func(Traits) float64
	Direction Direction
	// WholeRun is set if the value depends on how long the run lasted, so that only runs of one length compare.
	WholeRun bool
	// Normalised is set for the traits that are given as log2 ratios to nearby controls, when that is asked for.
	Normalised bool
	// Secondary is set if the trait says little beside the others, so that the report's summaries leave it out.
	Secondary bool
	// IncludesMedium is set if the background is still in the value, so that differences mean something and ratios do not.
	IncludesMedium bool
	// IsExpression is set for a reporter's trait. It may be below 0 by chance, and it differs between days by a factor.
	IsExpression bool
	// isIntegral is set for a trait in the units of the readings times hours.
	isIntegral bool

	// rangeOf is set for the traits that depend on the background.
	rangeOf func(Traits) Range
	// showsEdgeEffect is set for the traits in which Review compares a plate's outermost wells with the inner ones.
	showsEdgeEffect bool
}

// WithValue returns a trait that is like this one, but for how its value is found. That value has no range.
func (t Trait) WithValue(of func(Traits) float64) Trait {
	t.Of = of
	t.rangeOf = nil
	return t
}

// Range returns what a culture's readings leave open of the trait. That may be known where the value is not.
func (t Trait) Range(of Traits) Range {
	if t.rangeOf != nil {
		if r := t.rangeOf(of); r.Low < r.High { // a caller's own Traits may have values without ranges
			return r
		}
	}
	return ExactRange(t.Of(of))
}

// Resolution returns the least standard deviation that the trait can have between wells that have a value,
// and readings of a resolution.
func (t Trait) Resolution(value float64, of Resolution) float64 {
	share := Repeatability * value
	switch t.Unit {
	case "":
		return math.Hypot(share, of.Density)
	case "h":
		return math.Hypot(share, Repeatability*of.Hours)
	default:
		return math.Abs(share)
	}
}

// DensityUnit is the unit of readings that are optical densities.
const DensityUnit = "OD"

// HeadingIn returns the label and the unit, as an axis or a table shows them for readings of the given unit.
func (t Trait) HeadingIn(readingUnit string) string {
	return t.Label + " (" + t.UnitIn(readingUnit) + ")"
}

// UnitIn returns the trait's unit, for readings of the given unit.
func (t Trait) UnitIn(readingUnit string) string {
	switch {
	case t.isIntegral:
		return readingUnit + " × h"
	case t.Unit == "":
		return readingUnit
	default:
		return strings.Replace(t.Unit, DensityUnit, readingUnit, 1)
	}
}

// TraitTable returns every trait of a curve, in the order of the summaries. It takes the time of the set-time yield, in
// hours.
func TraitTable(yieldAt float64) []Trait {
	return []Trait{
		{
			Name:            "growth_rate_per_h",
			Label:           "Growth rate",
			Meaning:         "The fastest relative increase in density, per hour.",
			Unit:            "1/h",
			Direction:       HigherIsFitter,
			Of:              func(t Traits) float64 { return t.Rate },
			rangeOf:         func(t Traits) Range { return t.RateRange },
			showsEdgeEffect: true,
		},
		{
			Name:       "doubling_time_h",
			Label:      "Doubling time",
			Meaning:    "The time that the density takes to double at the growth rate.",
			Unit:       "h",
			Direction:  LowerIsFitter,
			Of:         Traits.DoublingTime,
			rangeOf:    func(t Traits) Range { return t.RateRange.doublingTimes() },
			Normalised: true,
			Secondary:  true,
		},
		{
			Name:      "lag_h",
			Label:     "Lag",
			Meaning:   "The time before exponential growth began.",
			Unit:      "h",
			Direction: LowerIsFitter,
			Of:        func(t Traits) float64 { return t.Lag },
			rangeOf:   func(t Traits) Range { return t.LagRange },
		},
		{
			Name:            "yield",
			Label:           "Yield",
			Meaning:         "The highest density, less the starting density.",
			Direction:       HigherIsFitter,
			Of:              func(t Traits) float64 { return t.Yield },
			WholeRun:        true,
			Normalised:      true,
			showsEdgeEffect: true,
		},
		{
			Name:       YieldAtName(yieldAt),
			Label:      fmt.Sprintf("Yield at %.6g\u00a0h", yieldAt),
			Meaning:    "The density at that time, less the starting density.",
			Direction:  HigherIsFitter,
			Of:         func(t Traits) float64 { return t.YieldAt },
			Normalised: true,
			Secondary:  true,
		},
		{
			Name:      "max_od",
			Label:     "Maximum",
			Meaning:   "The highest density.",
			Direction: HigherIsFitter,
			Of:        func(t Traits) float64 { return t.Max },
			rangeOf:   func(t Traits) Range { return t.MaxRange },
			WholeRun:  true,
			Secondary: true,
		},
		{
			Name:            "auc",
			Label:           "Area",
			isIntegral:      true,
			Meaning:         "The area under the curve, which reflects lag, rate and yield together.",
			Direction:       HigherIsFitter,
			Of:              func(t Traits) float64 { return t.Area },
			rangeOf:         func(t Traits) Range { return t.AreaRange },
			WholeRun:        true,
			Normalised:      true,
			showsEdgeEffect: true,
		},
		{
			Name:      "half_rise_h",
			Label:     "Time to half yield",
			Meaning:   "The time at which half of the yield was reached.",
			Unit:      "h",
			Direction: LowerIsFitter,
			Of:        func(t Traits) float64 { return t.HalfRise },
			WholeRun:  true,
		},
		{
			Name:      "max_slope",
			Label:     "Steepest slope",
			Meaning:   "The fastest rise in density per hour. It does not depend on the background.",
			Unit:      "OD/h",
			Direction: HigherIsFitter,
			Of:        func(t Traits) float64 { return t.MaxSlope },
		},
		{
			Name:      "peak_time_h",
			Label:     "Time of the first peak",
			Meaning:   "The time at which the density was highest before it first declined.",
			Unit:      "h",
			Direction: HigherIsFitter,
			Of:        func(t Traits) float64 { return t.PeakTime.Best },
			rangeOf:   func(t Traits) Range { return t.PeakTime },
		},
		{
			Name:      "final_od",
			Label:     "Final density",
			Meaning:   "The density at the end of the run.",
			Direction: HigherIsFitter,
			Of:        func(t Traits) float64 { return t.FinalRange.Best },
			rangeOf:   func(t Traits) Range { return t.FinalRange },
			WholeRun:  true,
			Secondary: true,
		},
		{
			Name:      "decline_rate_per_h",
			Label:     "Rate of decline",
			Meaning:   "The fastest relative loss of density after the first peak, per hour.",
			Unit:      "1/h",
			Direction: LowerIsFitter,
			Of:        func(t Traits) float64 { return t.DeclineRate.Settled() },
			rangeOf:   func(t Traits) Range { return t.DeclineRate },
		},
		{
			Name:      "regrowth_time_h",
			Label:     "Time of regrowth",
			Meaning:   "The time at which the culture began to rise again after its first decline.",
			Unit:      "h",
			Direction: LowerIsFitter,
			Of:        func(t Traits) float64 { return t.RegrowthTime.Best },
			rangeOf:   func(t Traits) Range { return t.RegrowthTime },
		},
		{
			Name:      "peak_od",
			Label:     "First peak",
			Meaning:   "The highest density before the first decline.",
			Direction: HigherIsFitter,
			Of:        func(t Traits) float64 { return t.Peak.Best },
			rangeOf:   func(t Traits) Range { return t.Peak },
			Secondary: true,
		},
		{
			Name:      "diauxic_lag_h",
			Label:     "Diauxic lag",
			Meaning:   "The length of the pause between the first phase of growth and the second.",
			Unit:      "h",
			Direction: LowerIsFitter,
			Of:        func(t Traits) float64 { return t.DiauxicLag.Best },
			rangeOf:   func(t Traits) Range { return t.DiauxicLag },
		},
	}
}

// RangeColumns returns the names in tables of the limits of RateRange, and then of LagRange.
func RangeColumns() []string {
	return []string{"growth_rate_low", "growth_rate_high", "lag_low", "lag_high"}
}

// DefaultYieldAt is the time of the set-time yield, in hours, unless Options say otherwise.
const DefaultYieldAt = 8

// YieldAtName returns the name of the set-time yield in tables.
func YieldAtName(hours float64) string { return fmt.Sprintf("yield_at_%.6gh", hours) }

// TraitNamed returns the trait whose column has the given name. The set-time yield may be of any time.
func TraitNamed(name string) (trait Trait, found bool) {
	hours := float64(DefaultYieldAt)
	_, _ = fmt.Sscanf(name, "yield_at_%gh", &hours) // any other name leaves the default
	table := slices.Concat(TraitTable(hours), EndpointTraitTable())
	i := slices.IndexFunc(table, func(t Trait) bool { return t.Name == name })
	if i < 0 {
		return Trait{}, false
	}
	return table[i], true
}

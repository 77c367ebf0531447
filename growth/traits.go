package growth

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/integrate"
)

// To add a trait, give it a field in Traits, its NaN in Unmeasured, its measurement in measureSize or measureTiming,
// and a row in TraitTable. Then give traits_test.go its value on the known curve. The tables, the replicate statistics,
// the report and the genome analysis all follow that row.

// Traits describes one culture's growth. Densities are above the background, and times in hours.
type Traits struct {
	// Rate is the maximum specific growth rate, per hour. It is NaN if RateRange is too wide to stand behind one value.
	Rate      float64
	RateRange Range
	// RateSE is the standard error of Rate: half the distance to the farther limit of its range.
	RateSE float64
	// Lag is the time at which the steepest line of the first growth phase leaves the starting density. It is NaN if
	// LagRange is too wide.
	Lag      float64
	LagRange Range
	// LagSE is the standard error of Lag, as RateSE is that of Rate.
	LagSE float64
	// MaxSlope is the steepest slope of the density, per hour. It does not depend on the background.
	MaxSlope float64
	// Max is the highest reading.
	Max float64
	// Yield is Max less the starting density.
	Yield float64
	// YieldAt is the reading at the time Options.YieldAt, less the starting density.
	YieldAt float64
	// Final is the density at the end of the run, less the starting density. Single readings do not sway it.
	Final float64
	// Rise is the largest climb within the detector's range. Single readings do not sway it.
	Rise float64
	// Area is the area under the curve.
	Area float64
	// NetArea is the part of Area above the starting density.
	NetArea float64
	// HalfRise is the time at which half the yield was reached.
	HalfRise float64
	// Floor is the density below which the Window method uses no reading.
	Floor float64
	// Tangent is the line that gave the rate, or nil when a model did or there is none.
	Tangent *Tangent
	// Fits holds Options.Method's model, if it is one, and those of Options.Fits.
	Fits []Fit
	// Flags say why a value is missing, or may be off.
	Flags Flags

	// MaxRange and AreaRange say what the background leaves open of Max and Area.
	MaxRange  Range
	AreaRange Range
	// FinalRange is the same for Final, on an endpoint plate. It has limits even where Final is NaN.
	FinalRange Range
	// Reading is the last reading of an endpoint plate's well, with the medium still in it.
	Reading float64
	// LeastRise is the Final above which such a well is not Clear.
	LeastRise float64
	// Shared lists the errors in the background that other cultures have too.
	Shared     []SharedError
	Resolution Resolution
}

// Resolution is the least difference that a culture's readings can show.
type Resolution struct {
	// Density is the noise of a reading, or its last digit if that is more.
	Density float64
	// Hours is the time between readings.
	Hours float64
}

// DoublingTime returns the hours per doubling at the maximum rate.
func (t Traits) DoublingTime() float64 { return math.Ln2 / t.Rate }

// Unmeasured returns the traits of a culture of which nothing is known yet. Each is NaN, never 0,
// bar Rise, which is only the least that the culture rose.
func Unmeasured() Traits {
	unknown := math.NaN()
	return Traits{
		Rate:     unknown,
		RateSE:   unknown,
		Lag:      unknown,
		LagSE:    unknown,
		Max:      unknown,
		Yield:    unknown,
		YieldAt:  unknown,
		Final:    unknown,
		Area:     unknown,
		NetArea:  unknown,
		HalfRise: unknown,
		Floor:    unknown,
		MaxSlope: unknown,
		Reading:  unknown,

		FinalRange: UnknownRange(),
		RateRange:  UnknownRange(),
		LagRange:   UnknownRange(),
		MaxRange:   UnknownRange(),
		AreaRange:  UnknownRange(),
	}
}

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
	// isIntegral is set for a trait in the units of the readings times hours.
	isIntegral bool

	// rangeOf is set for the traits that depend on the background.
	rangeOf func(Traits) Range
	// showsEdgeEffect is set for the traits in which Review compares a plate's outermost wells with the inner ones.
	showsEdgeEffect bool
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

// measureSize sets the traits that any curve has, whether or not it grew.
func (t *Traits) measureSize(c *Culture, yieldAt float64) {
	p := c.cells
	start := p.start.value
	overflowed := len(p.Overflow) > 0

	t.Rise = p.rise

	next, _ := slices.BinarySearch(p.Time, yieldAt-clockRounding)
	withinRun := next < p.Len() && yieldAt >= p.Time[0]
	if withinRun && (!overflowed || p.Overflow[0] > p.Time[next]) {
		t.YieldAt = p.At(yieldAt) - start
	}
	if !overflowed || slices.Max(p.Overflow) < p.End() {
		t.Final = p.finalLevel(c.noise) - start
	}
	if overflowed {
		return
	}
	t.Max = slices.Max(p.Value)
	t.Yield = t.Max - start
	t.MaxRange = c.aboveZero(t.Max, 1)
	t.NetArea = integrate.Trapezoidal(p.Time, p.Value) - start*p.duration()
	// Readings that were left out at the start count as the starting density, so that all areas span the same time.
	hours := p.End() - c.firstTime
	t.Area = t.NetArea + start*hours
	t.AreaRange = c.aboveZero(t.Area, hours)
}

// aboveZero returns the range of a trait that falls by a factor times any rise in the background.
func (c *Culture) aboveZero(value, factor float64) Range {
	atLow := value + factor*(c.zero.value-c.zero.low)
	atHigh := value - factor*(c.zero.high-c.zero.value)
	return Range{
		Low:              atHigh,
		High:             atLow,
		Best:             value,
		AtLowBackground:  atLow,
		AtHighBackground: atHigh,
		Tolerance:        math.Inf(1),
	}
}

// measureTiming sets the traits, besides the rate and the lag, that only a curve that rose has.
func (t *Traits) measureTiming(c *Culture) {
	t.MaxSlope = c.steepestSlope()
	if overflowed := len(c.cells.Overflow) > 0; !overflowed {
		t.HalfRise = c.cells.timeToRise(0.5)
	}
}

package growth

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate"
)

// To add a trait, give it a field in Traits, its NaN in Unmeasured, its measurement in measureSize or measureTiming,
// and a row in TraitTable. Then give traits_test.go its value on the known curve. The tables, the replicate statistics,
// the report and the genome analysis all follow that row.

// Traits describes one culture's growth. Densities are above the background, and times in hours.
type Traits struct {
	// Rate is the maximum specific growth rate, per hour.
	Rate float64
	// RateSE is the standard error of Rate.
	RateSE float64
	// Lag is the time at which growth at Rate would have left the starting density.
	Lag float64
	// LagSE is the standard error of Lag.
	LagSE float64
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
	// Of returns a culture's value, which is NaN where it could not be determined.
	Of        func(Traits) float64
	Direction Direction
	// WholeRun is set if the value depends on how long the run lasted, so that only runs of one length compare.
	WholeRun bool
	// Normalised is set for the traits that are given as log2 ratios to nearby controls, when that is asked for.
	Normalised bool
	// Secondary is set if the trait says little beside the others, so that the report's summaries leave it out.
	Secondary bool

	// showsEdgeEffect is set for the traits in which Review compares a plate's outermost wells with the inner ones.
	showsEdgeEffect bool
}

// Heading returns the label and the unit, as an axis or a report's table shows them.
func (t Trait) Heading() string {
	if t.Unit == "" {
		return t.Label
	}
	return t.Label + " (" + t.Unit + ")"
}

// TraitTable returns every trait, in the order of the summaries. It takes the time of the set-time yield, in hours.
func TraitTable(yieldAt float64) []Trait {
	return []Trait{
		{
			Name:            "growth_rate_per_h",
			Label:           "Rate",
			Unit:            "1/h",
			Direction:       HigherIsFitter,
			Of:              func(t Traits) float64 { return t.Rate },
			showsEdgeEffect: true,
		},
		{
			Name:       "doubling_time_h",
			Label:      "Doubling time",
			Unit:       "h",
			Direction:  LowerIsFitter,
			Of:         Traits.DoublingTime,
			Normalised: true,
			Secondary:  true,
		},
		{
			Name:      "lag_h",
			Label:     "Lag",
			Unit:      "h",
			Direction: LowerIsFitter,
			Of:        func(t Traits) float64 { return t.Lag },
		},
		{
			Name:            "yield",
			Label:           "Yield",
			Direction:       HigherIsFitter,
			Of:              func(t Traits) float64 { return t.Yield },
			WholeRun:        true,
			Normalised:      true,
			showsEdgeEffect: true,
		},
		{
			Name:       YieldAtName(yieldAt),
			Label:      fmt.Sprintf("Yield at %.6g\u00a0h", yieldAt),
			Direction:  HigherIsFitter,
			Of:         func(t Traits) float64 { return t.YieldAt },
			Normalised: true,
			Secondary:  true,
		},
		{
			Name:      "max_od",
			Label:     "Maximum",
			Direction: HigherIsFitter,
			Of:        func(t Traits) float64 { return t.Max },
			WholeRun:  true,
			Secondary: true,
		},
		{
			Name:            "auc",
			Label:           "Area",
			Direction:       HigherIsFitter,
			Of:              func(t Traits) float64 { return t.Area },
			WholeRun:        true,
			Normalised:      true,
			showsEdgeEffect: true,
		},
		{
			Name:      "half_rise_h",
			Label:     "Time to half yield",
			Unit:      "h",
			Direction: LowerIsFitter,
			Of:        func(t Traits) float64 { return t.HalfRise },
			WholeRun:  true,
		},
	}
}

// DefaultYieldAt is the time of the set-time yield, in hours, unless Options say otherwise.
const DefaultYieldAt = 8

// YieldAtName returns the name of the set-time yield in tables.
func YieldAtName(hours float64) string { return fmt.Sprintf("yield_at_%.6gh", hours) }

// TraitNamed returns the trait whose column has the given name. The set-time yield may be of any time.
func TraitNamed(name string) (trait Trait, found bool) {
	hours := float64(DefaultYieldAt)
	_, _ = fmt.Sscanf(name, "yield_at_%gh", &hours) // any other name leaves the default
	table := TraitTable(hours)
	i := slices.IndexFunc(table, func(t Trait) bool { return t.Name == name })
	if i < 0 {
		return Trait{}, false
	}
	return table[i], true
}

// measureSize sets the traits that any curve has, whether or not it grew.
func (t *Traits) measureSize(p profile, yieldAt float64) {
	// A time such as 7.9999 h, rounded in the file, stands for the 8 h that was asked for.
	const clockRounding = 1e-3
	start := p.start.value
	overflowed := len(p.Overflow) > 0

	t.Rise = p.rise

	next, _ := slices.BinarySearch(p.Time, yieldAt-clockRounding)
	withinRun := next < p.Len() && yieldAt >= p.Time[0]
	if withinRun && (!overflowed || p.Overflow[0] > p.Time[next]) {
		t.YieldAt = p.At(yieldAt) - start
	}
	if !overflowed || slices.Max(p.Overflow) < p.End() {
		t.Final = p.final() - start
	}
	if !overflowed {
		t.Max = slices.Max(p.Value)
		t.Yield = t.Max - start
		t.Area = integrate.Trapezoidal(p.Time, p.Value)
		t.NetArea = t.Area - start*p.duration()
	}
}

// measureTiming sets the traits, besides the rate and the lag, that only a curve that rose has.
func (t *Traits) measureTiming(p profile) {
	overflowed := len(p.Overflow) > 0
	if !overflowed {
		t.HalfRise = p.timeToRise(0.5)
	}
}

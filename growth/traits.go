package growth

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate"
)

// To add a trait, give it a field in Traits, its NaN in Unmeasured, and a row in TraitTable. Measure it in measureSize,
// measureTiming or measurePhases. Then give traits_test.go its value on the known curve. The tables, the replicate
// statistics, the report and the genome analysis all follow that row.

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
	// FinalRange is the same for the density at the end. On an endpoint plate that is Final, and it has limits even
	// where Final is NaN. For a curve it includes the starting density.
	FinalRange Range

	// Phases divide the curve. There are none if it neither grew nor declined.
	Phases []Phase
	// DiauxicLag is the hours between the first phase of growth and the second.
	DiauxicLag Range
	// Peak and PeakTime are the density and the time at the top of the first decline.
	Peak     Range
	PeakTime Range
	// DeclineRate is the fastest relative loss of density in that decline, per hour. It is above 0.
	DeclineRate Range
	// RegrowthTime is when the culture began to rise again after it.
	RegrowthTime Range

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

		DiauxicLag:   UnknownRange(),
		Peak:         UnknownRange(),
		PeakTime:     UnknownRange(),
		DeclineRate:  UnknownRange(),
		RegrowthTime: UnknownRange(),
	}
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
		t.FinalRange = c.aboveZero(t.Final+start, 1)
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

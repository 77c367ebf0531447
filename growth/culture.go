package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
)

// Culture is one sample's readings above the background.
type Culture struct {
	Sample curve.Sample
	// Series has every reading, less the medium alone. Clusters and learners take it.
	Series curve.Series
	// Background is the mean level of the medium.
	Background float64
	// Uncertainty is the standard deviation of the error that Background has in this well.
	Uncertainty float64
	// Noise is the standard deviation of a reading near the background.
	Noise float64
	// Cells is the density of the cells: the readings less the medium, the well's own offset, drift and artefacts.
	// It lacks the readings that were left out. The traits come from it.
	Cells curve.Series
	// Artefacts are those that were removed or left out.
	Artefacts []Artefact
	// Window is where Measure looks for the growth rate. A caller may set it.
	Window Span

	detection
	// isDensity is set for readings in units of optical density.
	isDensity bool
	// isUndescribed is set for a well that the layout leaves empty.
	isUndescribed bool
	// lastDigit is the place value of the last digit that the plate's readings have.
	lastDigit float64
	// cells is the profile of Cells. It lacks its smooth until the culture is measured.
	cells profile
	// isSparse is set if the readings are few, or over half an hour apart.
	isSparse bool
	// firstTime is the time of the first reading, even if that was left out.
	firstTime float64
	// zero is the value of Cells at which there are no cells. It is about 0, and its range is the background's.
	zero interval
	// zeroMargin is the part of that range, on each side, that was measured. The rest are mere limits.
	zeroMargin float64
	// inoculum is the density before growth, above zero.
	inoculum interval
	// unseenCondensation is how much condensation the inoculum may include.
	unseenCondensation float64
	// lagFrom is the inoculum that the user gave, if the blanks say otherwise. It then sets the lag alone.
	lagFrom float64
	// doubts has an entry for each course that was subtracted. It gives what one standard error adds at each time.
	doubts []func(hours float64) float64
	// blur is the standard error of what a hump adds at each time, or nil. It changes within a window.
	blur func(hours float64) float64
	// isGiven is set if the user gave the background.
	isGiven bool
	// shared lists the errors in zero that other wells have too.
	shared []SharedError
	// breaks are the times of sudden changes that are still in Cells. No window spans one.
	breaks []float64
	// end is set by CorrectEndpoints, and nil for a curve.
	end *endpoint
	// flags are those that Correct has found.
	flags Flags
}

// Span is a stretch of time, in hours. A From or an Until of 0 leaves that end open, so the zero Span is the whole run.
type Span struct {
	From  float64
	Until float64
}

// start returns From, or -Inf if the span is open.
func (s Span) start() float64 {
	if s.From == 0 {
		return math.Inf(-1)
	}
	return s.From
}

// end returns Until, or +Inf if the span is open.
func (s Span) end() float64 {
	if s.Until == 0 {
		return math.Inf(1)
	}
	return s.Until
}

// estimate is a value and its standard error.
type estimate struct {
	value float64
	se    float64
}

// interval returns the estimate's 95% range.
func (e estimate) interval() interval {
	margin := RangeInErrors * e.se
	return interval{value: e.value, low: e.value - margin, high: e.value + margin}
}

// interval is the likeliest value of something, and the limits of its 95% range.
type interval struct {
	value float64
	low   float64
	high  float64
}

func (i interval) plus(shift float64) interval {
	return interval{value: i.value + shift, low: i.low + shift, high: i.high + shift}
}

// stretched returns the interval widened so that it would also hold after a shift.
func (i interval) stretched(shift float64) interval {
	return interval{value: i.value, low: i.low + min(0, shift), high: i.high + max(0, shift)}
}

// varianceAt returns that of a reading near the background, with what an artefact may have left in it.
func (c *Culture) varianceAt(hours float64) float64 {
	// An artefact's error is the same in several readings in a row, so it weighs as this many times as much noise.
	const persistence = 2
	variance := c.noise * c.noise
	if c.blur != nil {
		blur := persistence * c.blur(hours)
		variance += blur * blur
	}
	return variance
}

// nextBreak returns the time of the first break after a time, or +Inf.
func (c *Culture) nextBreak(hours float64) float64 {
	if next, _ := slices.BinarySearch(c.breaks, hours); next < len(c.breaks) {
		return c.breaks[next]
	}
	return math.Inf(1)
}

// subtractLevel takes a constant background from Series.
func (c *Culture) subtractLevel(level float64) {
	c.Background = level
	c.Series = less(c.Series, func(float64) float64 { return level })
}

// BackgroundRange returns the range of a density in Cells, as far as the background leaves it open.
func (c *Culture) BackgroundRange(density float64) Range { return c.aboveZero(density, 1) }

package growth

import "math"

const (
	// RangeInErrors is how many standard errors a 95% range spans on each side.
	RangeInErrors = 2
	// Repeatability is the share of a value to which a reader repeats it, at best.
	Repeatability = 0.01
	// RateTolerance is the share by which the background may move a rate that is given as one value. Repeats on
	// different days differ by about as much.
	RateTolerance = 0.15
)

// Range is what the readings leave open about a trait.
type Range struct {
	// Low and High are the limits of the 95% range. It includes the background, the noise and the choice of window.
	Low  float64
	High float64
	// Best is the likeliest value. Where the range is too wide the trait is NaN, and this serves only to pool replicates.
	Best float64
	// AtLowBackground and AtHighBackground are what Best becomes at the two ends of the background's range.
	AtLowBackground  float64
	AtHighBackground float64
	// Bias is the standard deviation of an error of the method, which wells like this one share.
	Bias float64
	// Tolerance is how far the background may move Best, if one value is to stand for the range.
	Tolerance float64
}

// UnknownRange returns the range of a trait of which nothing is known. Each of its numbers is NaN.
func UnknownRange() Range { return ExactRange(math.NaN()) }

// ExactRange returns the range of a value that does not depend on the background.
func ExactRange(value float64) Range {
	return Range{
		Low:              value,
		High:             value,
		Best:             value,
		AtLowBackground:  value,
		AtHighBackground: value,
		Tolerance:        math.Inf(1),
	}
}

// spanning returns the range from what the background can make of a value, and from its other errors below and above.
// The two kinds are independent, so they add in squares.
func spanning(best, atLowBackground, atHighBackground, below, above float64) Range {
	return Range{
		Low:              max(0, best-math.Hypot(best-min(best, atLowBackground, atHighBackground), below)),
		High:             best + math.Hypot(max(best, atLowBackground, atHighBackground)-best, above),
		Best:             best,
		AtLowBackground:  atLowBackground,
		AtHighBackground: atHighBackground,
		Tolerance:        math.Inf(1),
	}
}

// Rough returns Best if the range is no more than twice as wide as that of one reported value may be, and otherwise
// NaN. That will do among many values, whose errors average out.
func (r Range) Rough() float64 {
	if r.reach() > 2*r.Tolerance {
		return math.NaN()
	}
	return r.Best
}

// Settled returns Best if the range is narrow enough for one value to stand for it, and otherwise NaN.
func (r Range) Settled() float64 {
	if math.IsNaN(r.Best) || r.whyTooWide(BackgroundSensitive, Imprecise) != 0 {
		return math.NaN()
	}
	return r.Best
}

// negated returns the range of the value with the opposite sign.
func (r Range) negated() Range {
	r.Low, r.High = -r.High, -r.Low
	r.Best = -r.Best
	r.AtLowBackground = -r.AtLowBackground
	r.AtHighBackground = -r.AtHighBackground
	return r
}

// standardError returns that of a normal distribution whose 95% range would hold this one.
func (r Range) standardError() float64 { return r.reach() / RangeInErrors }

// reach returns the distance from Best to the farther limit.
func (r Range) reach() float64 { return max(r.High-r.Best, r.Best-r.Low) }

// backgroundReach returns the farthest that the background can move Best.
func (r Range) backgroundReach() float64 {
	return max(math.Abs(r.AtLowBackground-r.Best), math.Abs(r.AtHighBackground-r.Best))
}

// whyTooWide returns why the range is too wide to stand behind one value, as one of the two given flags, or 0 if it is
// not.
func (r Range) whyTooWide(ofBackground, ofNoise Flags) Flags {
	const (
		// Noise seldom reaches the end of its range, as an unknown background may, so it gets this many times the room.
		roomBelow = 1.65
		// The upper limit also allows for growth that no window could show.
		roomAbove = 2.1
	)
	isNarrow := r.Best-r.Low <= roomBelow*r.Tolerance && r.High-r.Best <= roomAbove*r.Tolerance
	switch {
	case isNarrow && r.backgroundReach() <= r.Tolerance:
		return 0
	case isNarrow || r.backgroundReach() > r.reach()/math.Sqrt2:
		return ofBackground
	default:
		return ofNoise
	}
}

// doublingTimes returns the range of the hours per doubling, given that of the rate.
func (r Range) doublingTimes() Range {
	return Range{
		Low:              math.Ln2 / r.High,
		High:             math.Ln2 / r.Low,
		Best:             math.Ln2 / r.Best,
		AtLowBackground:  math.Ln2 / r.AtLowBackground,
		AtHighBackground: math.Ln2 / r.AtHighBackground,
		Bias:             math.Ln2 / r.Best * r.Bias / r.Best,
		Tolerance:        math.Ln2 / r.Best * r.Tolerance / r.Best,
	}
}

// lagTolerance returns how far the background may move a lag: one doubling at the rate, or a quarter of a long lag.
func lagTolerance(lag, rate float64) float64 { return max(math.Ln2/rate, lag/4) }

package growth

import (
	"math"
	"slices"
)

// measureRate sets the rate and the lag of a culture that grew. The models must have been fitted.
func (t *Traits) measureRate(c *Culture, o Options) {
	if i := slices.Index(o.Fits, o.Method); i >= 0 {
		t.takeRateFromFit(t.Fits[i])
		return
	}
	search := rateSearch{Culture: c, method: o.Method, floor: o.Floor}
	if o.Method == Window {
		if search.floor == 0 {
			search.floor = c.defaultFloor(c.marginAtOnset())
			search.lowestFloor = c.defaultFloor(0)
		}
		t.Floor = search.floor
	}
	c.noise = c.cells.noiseInEarlyGrowth(c.noise)
	found, ok := search.tangentsIn(c.Window)
	if !ok {
		t.Flags |= NoWindow
		return
	}
	t.Tangent = new(found.best.Tangent) // a copy, which does not keep the whole search in memory
	t.RateRange = search.rateRange(found)
	t.LagRange = search.lagRangeInWindow(found)
	if o.Method == EasyLinear && c.isGiven { // these options ask for another package's number
		t.RateRange.Tolerance = math.Inf(1)
	}
	t.settleRate()
	t.settleLag()
}

// settleRate gives the rate if its range is narrow enough, and otherwise the reason.
func (t *Traits) settleRate() {
	reason := t.RateRange.whyTooWide(BackgroundSensitive, Imprecise)
	t.Flags |= reason
	if reason == 0 {
		t.Rate = t.RateRange.Best
		t.RateSE = t.RateRange.standardError()
	}
}

// settleLag does the same for the lag, which rests on the rate's line.
func (t *Traits) settleLag() {
	if math.IsNaN(t.LagRange.Best) {
		return
	}
	reason := t.LagRange.whyTooWide(InoculumUnseen, LagImprecise)
	if reason == 0 && !t.Flags.has(Imprecise) {
		t.Lag = t.LagRange.Best
		t.LagSE = t.LagRange.standardError()
	} else if !math.IsNaN(t.Rate) { // otherwise the rate's reason is the lag's too
		t.Flags |= reason
	}
}

// takeRateFromFit copies a model's rate and lag, or else the flags that say why they cannot be trusted.
func (t *Traits) takeRateFromFit(fit Fit) {
	if fit.Flags.has(FitFailed | FitUncertain) {
		t.Flags |= fit.Flags & (FitFailed | FitUncertain)
		return
	}
	t.RateRange = fit.Rate.Range
	t.LagRange = fit.Lag.Range
	t.settleRate()
	t.settleLag()
}

// defaultFloor returns the density below which the noise, or an error in the background, would bend the logarithm.
// It takes how far the background may be off.
func (c *Culture) defaultFloor(mostError float64) float64 {
	const (
		// An error in the background bends the logarithm by its share of the density, so the density must be this many
		// times that error.
		backgroundMargin = 4.5
		// Twice that is better still, and costs no rate below one of this many parts of the peak.
		freeParts = 50
		// That may not push the floor past one of this many parts of the peak, so that a weak grower keeps room for a
		// window.
		peakParts = 10
	)
	peak := c.peakOfGrowth()
	clearOfBackground := backgroundMargin * mostError
	clearOfBackground = max(clearOfBackground, min(2*clearOfBackground, peak/freeParts))
	if c.isDensity {
		clearOfBackground = max(clearOfBackground, densityDrift/2)
	}
	for _, a := range c.Artefacts {
		if a.LeftOut && a.Kind == Hump { // a reading no higher than that may still hold some of it
			clearOfBackground = max(clearOfBackground, a.Size)
		}
	}
	return max(floorInNoises*c.noise, min(clearOfBackground, peak/peakParts))
}

// marginAtOnset returns how far the background may be off as growth sets in, with all that was subtracted by then.
func (c *Culture) marginAtOnset() float64 {
	// Growth has set in at this share of the rise.
	const onsetShare = 0.02
	onset := c.cells.timeToRise(onsetShare)
	margin := c.zeroMargin
	for _, doubt := range c.doubts {
		margin = math.Hypot(margin, RangeInErrors*doubt(onset))
	}
	return margin
}

// peakOfGrowth returns the highest density, or that before the first break if the culture had clearly grown by then.
func (c *Culture) peakOfGrowth() float64 {
	p := c.cells
	for _, at := range c.breaks {
		if peak := slices.Max(p.smooth[:max(1, p.indexAt(at))]); peak-p.start.value > c.minRise/2 {
			return peak
		}
	}
	return slices.Max(p.smooth)
}

// rateSearch finds a culture's steepest line, by the Window or the EasyLinear method.
type rateSearch struct {
	*Culture
	method Method
	floor  float64
	// lowestFloor is what floor would be with a sure background, or 0 if the user gave it.
	lowestFloor float64
}

// steepest is the steepest line for one background, with what its choice leaves open.
type steepest struct {
	Tangent
	// windowRate is the slope of the steepest window, before it was extended. It changes evenly with the background.
	windowRate float64
	// courseError is the standard error that the drift and the artefacts which were subtracted give its slope.
	courseError float64
	// hidden is how much steeper growth may be within its window, or before it.
	hidden float64
}

// margin returns how far noise and the subtracted courses may have moved the slope.
func (l steepest) margin() float64 {
	// The steepest of many windows is the one with the most luck, so its 95% range spans more than the usual errors.
	const errorsOfTheBest = 2.5
	return errorsOfTheBest * math.Hypot(l.SE, l.courseError)
}

// bias returns the standard deviation of the error that replicates' slopes share. The steepest of their windows are all
// lucky, and all miss the same growth.
func (l steepest) bias() float64 { return math.Hypot(l.SE, l.hidden) / RangeInErrors }

// tangents holds the steepest line for the likeliest background, and for each end of its range.
type tangents struct {
	best   steepest
	atLow  steepest
	atHigh steepest
}

// tangentsIn returns the steepest lines within a span, and reports whether the likeliest background gives one.
func (s rateSearch) tangentsIn(span Span) (found tangents, ok bool) {
	if found.best, ok = s.steepestAbove(s.zero.value, span); !ok {
		return found, false
	}
	at := func(zero float64) steepest {
		if zero == s.zero.value {
			return found.best
		}
		if line, ok := s.steepestAbove(zero, span); ok {
			return line
		}
		return found.best.above(zero)
	}
	found.atLow = at(s.zero.low)
	found.atHigh = at(s.zero.high)
	return found, true
}

// above returns the line as it would be through the same two ends, if another reading were the zero.
func (l steepest) above(zero float64) steepest {
	// A line that would start at or below zero starts at this share of its level instead.
	const leastShare = 0.1
	first := max(l.At(l.From)-zero, leastShare*l.Level)
	last := max(l.At(l.To)-zero, 2*leastShare*l.Level)
	l.Rate = math.Log(last/first) / (l.To - l.From)
	l.windowRate = l.Rate
	l.Level = first
	l.Zero = zero
	return l
}

func (s rateSearch) steepestAbove(zero float64, span Span) (line steepest, found bool) {
	if s.method == Window {
		floor := s.floor
		if s.isSparse { // one reading that crossed the floor would choose a far other window
			floor += min(max(s.zero.value-zero, -s.zeroMargin, -s.floor/2), s.zeroMargin)
		}
		line, found = newWindowSearch(s.Culture, zero, floor, span).steepest()
		line.Zero = zero
		return line, found
	}
	// This method reproduces another package, which takes the background as it is given.
	shift := zero - s.zero.value
	line.Tangent, found = easyLinear(s.cells.within(span).lowered(shift).Series)
	line.Zero = shift
	line.windowRate = line.Rate
	return line, found
}

// belowFloor returns the steepest line for the likeliest background, if that were sure and so needed no higher floor.
// The floor must not hide what its own doubt costs.
func (s rateSearch) belowFloor(best steepest) steepest {
	if s.lowestFloor == 0 || s.lowestFloor >= s.floor {
		return best
	}
	s.floor = s.lowestFloor
	if line, found := s.steepestAbove(s.zero.value, s.Window); found {
		line.windowRate -= line.SE // it is the luckiest of more windows, and of noisier ones
		return line
	}
	return best
}

func (s rateSearch) rateRange(found tangents) Range {
	best := found.best
	at := func(other steepest) float64 { return best.Rate * other.windowRate / best.windowRate }
	return best.rangeBetween(at(found.atLow), max(at(found.atHigh), at(s.belowFloor(best))))
}

// rangeBetween returns the range of the line's rate. It takes that rate at both ends of the background's range.
func (l steepest) rangeBetween(atLow, atHigh float64) Range {
	r := spanning(l.Rate, atLow, atHigh, l.margin(), l.margin())
	r.High += l.hidden
	r.Bias = l.bias()
	r.Tolerance = RateTolerance * l.Rate
	return r
}

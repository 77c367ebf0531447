package growth

import "math"

// promptly is the hours within which a first reading is as good as one at the inoculation.
const promptly = 0.6

// lagRangeInWindow is lagRange for a culture that may have a window of the user's. That may be meant to pass over an
// artefact, or to measure a later phase, so the range takes in the lag of the whole curve too.
func (s rateSearch) lagRangeInWindow(found tangents) Range {
	r := s.lagRange(found, s.Window)
	if s.Window == (Span{}) {
		return r
	}
	if whole, ok := s.tangentsIn(Span{}); ok {
		other := s.lagRange(whole, Span{})
		r.Low, r.High = min(r.Low, other.Low), max(r.High, other.High)
		r.Tolerance = min(r.Tolerance, other.Tolerance)
		if math.Abs(other.Best-r.Best) > r.Tolerance/2 {
			r.Tolerance = 0
		}
	}
	return r
}

// lagRange returns the range of the time at which the line of the first growth phase crosses the inoculum.
// It takes the steepest lines of a span, which are those of the first phase unless growth paused before them.
func (s rateSearch) lagRange(found tangents, span Span) Range {
	if end := s.firstPhaseEnd(span); end < found.best.To {
		first, ok := s.tangentsIn(Span{From: span.From, Until: end})
		if !ok && end < found.best.From {
			return s.lagOfUnmeasuredPhase(end)
		}
		if ok {
			found = first
		}
	}
	inoculum := s.inoculum
	if s.lagFrom > 0 {
		inoculum = interval{value: s.lagFrom, low: s.lagFrom, high: s.lagFrom}
	}
	best := found.best
	lag := best.crossing(inoculum.value)

	// The line is surest in the middle of its window, and its error grows with the distance from there.
	lever := (best.From+best.To)/2 - lag
	noise := lever * best.margin() / best.Rate
	steeper := lever * best.hidden / (best.Rate + best.hidden)
	// The first readings may already hold some growth: as much as the line gains up to then, at most.
	grownUnseen := best.At(s.cells.startTime) - best.At(0)
	condensation := min(s.unseenCondensation, inoculum.value/4)
	earlier := lag - best.crossing(inoculum.value-min(grownUnseen, s.mostGrownUnseen())-condensation)

	if s.blur != nil { // what is left of a hump may be in the first readings, and in the line
		noise = math.Hypot(noise, RangeInErrors*s.blur(max(lag, s.cells.startTime))/max(inoculum.value, s.noise)/best.Rate)
	}

	r := spanning(lag, found.atLow.crossing(inoculum.high), found.atHigh.crossing(inoculum.low),
		math.Hypot(noise, earlier), noise)
	r.High = max(lag, min(r.High+steeper, best.To))
	r.Bias = lever * best.bias() / best.Rate
	r.Tolerance = lagTolerance(lag, best.Rate)
	return r
}

// mostGrownUnseen returns how much growth the start can hold. That is within the noise, unless the first readings are
// missing.
func (s rateSearch) mostGrownUnseen() float64 {
	if s.cells.Time[0] <= promptly {
		return s.noise
	}
	return math.Inf(1)
}

// crossing returns the time at which the line has a density, or 0 if that was before the run.
func (l Tangent) crossing(density float64) float64 {
	if density <= 0 {
		return 0
	}
	return max(0, l.From-math.Log(l.Level/density)/l.Rate)
}

// firstPhaseEnd returns the time at which growth first paused, or +Inf. A phase may be small beside later ones, but
// must add half to the inoculum.
func (s rateSearch) firstPhaseEnd(span Span) float64 {
	p := s.cells.within(Span{From: span.From})
	if p.Len() < MinReadings {
		return math.Inf(1)
	}
	return p.firstPause(s.noise, max(s.minRise, s.inoculum.value/2))
}

// lagOfUnmeasuredPhase returns the range of the lag of a first phase that is too small for a line. It ends at a time.
func (s rateSearch) lagOfUnmeasuredPhase(end float64) Range {
	r := spanning(end/2, end/2, end/2, end/2, end/2)
	r.Tolerance = 0
	return r
}

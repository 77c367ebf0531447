package growth

import (
	"math"
	"slices"
)

// measureDecline sets the traits of the first decline and of the regrowth after it, and flags lysis.
func (t *Traits) measureDecline(s phaseSearch, moves []move) {
	k := slices.IndexFunc(moves, func(m move) bool { return m.kind == DeclinePhase })
	if k < 0 {
		return
	}
	decline := moves[k]
	t.DeclineRate = decline.rate
	if k+1 < len(moves) {
		t.RegrowthTime = timeRange(moves[k+1].start)
	}
	if !s.overflowsAt(decline.first) {
		hours, density := s.peakAround(decline.first)
		t.PeakTime = hours
		t.Peak = s.culture.aboveZero(density, 1)
	}
	for _, m := range moves[k:] {
		t.flagIf(m.kind == DeclinePhase && s.isLysis(m, moves[0]), Lysis)
	}
}

// isLysis tells a collapse from the slow loss of a starving culture. It takes the curve's first move too.
func (s phaseSearch) isLysis(decline, first move) bool {
	const (
		// A culture that keeps no more than this share of its density has lysed, however slowly.
		mostKept = 0.5
		// One that keeps this share has lysed if it declined at this share of the rate at which it grew.
		mostKeptIfQuick = 0.8
		shareOfGrowth   = 0.1
	)
	kept := s.smooth[decline.last] / s.smooth[decline.first]
	if kept <= mostKept {
		return true
	}
	if kept > mostKeptIfQuick || first.kind != GrowthPhase || !(first.rate.Best > 0) {
		return false
	}
	// The pace is taken over as large a loss as makes a decline, so that no wobble sets it.
	quickly := -math.Log(1-leastDecline) / (shareOfGrowth * first.rate.Best)
	smooth := s.smoothSeries()
	for i := decline.first; i < decline.last; i++ {
		if smooth.At(min(s.Time[i]+quickly, s.Time[decline.last])) <= (1-leastDecline)*s.smooth[i] {
			return true
		}
	}
	return false
}

// overflowsAt reports whether the readings on either side of one were past the detector's range.
func (s phaseSearch) overflowsAt(i int) bool {
	// The running median moves a peak by up to this many readings.
	const reach = 3
	from, until := s.Time[max(0, i-reach)], math.Inf(1)
	if i+reach < s.Len() {
		until = s.Time[i+reach]
	}
	return slices.ContainsFunc(s.Overflow, func(hours float64) bool { return from < hours && hours < until })
}

// peakAround returns the time and the density of a peak, given the reading at which the running median turns.
func (s phaseSearch) peakAround(turn int) (hours Range, density float64) {
	first := s.highestAround(turn)
	last := first
	density = s.Value[first]
	if isSharp := density-s.smooth[turn] > significantErrors*s.scatter; !isSharp {
		first, last = s.flatAround(turn)
		density = s.smooth[turn]
	}
	hours = ExactRange((s.Time[first] + s.Time[last]) / 2)
	hours.Low = s.Time[max(0, first-1)]
	hours.High = s.Time[min(last+1, s.Len()-1)]
	return hours, density
}

// highestAround returns the highest reading near that at which the running median turns.
func (s phaseSearch) highestAround(turn int) int {
	// The running median cuts off a sharp peak, which lies within this many readings of where the median turns.
	const reach = 2
	from := max(0, turn-reach)
	near := s.Value[from:min(s.Len(), turn+reach+1)]
	return from + slices.Index(near, slices.Max(near))
}

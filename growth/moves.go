package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// This file finds where a curve rises and where it falls.

// turnInScatters is how far a dense culture's smoothed readings must turn back before clumps cannot explain it.
const turnInScatters = 6

// leastDecline is the share of its density that a culture must lose. Cells that starve lose less by shrinking.
const leastDecline = 0.15

// findMoves returns the curve's rises and falls, in order. Each starts at the reading at which the last one ended.
func (s phaseSearch) findMoves() []move {
	m, found := s.firstMove()
	if !found {
		return nil
	}
	var moves []move
	for i := m.last + 1; i < s.Len(); i++ {
		goesOn := (s.smooth[i] > s.smooth[m.last]) == m.kind.Rises() && s.smooth[i] != s.smooth[m.last]
		switch {
		case goesOn:
			m.last = i
		case m.kind.Rises() && s.hasDeclined(m.last, i):
			moves = append(moves, s.splitAtPauses(m)...)
			m = move{kind: DeclinePhase, first: m.last, last: i}
		case !m.kind.Rises() && s.hasRegrown(m, i):
			moves = append(moves, m)
			m = move{kind: RegrowthPhase, first: m.last, last: i}
		}
	}
	if m.kind.Rises() {
		return append(moves, s.splitAtPauses(m)...)
	}
	return append(moves, m)
}

// firstMove returns the start of the first rise or fall, up to the reading that makes it certain.
func (s phaseSearch) firstMove() (first move, found bool) {
	// Fog clears and an inoculum settles within these first hours, so a loss in them shows no death.
	const settlingHours = 1
	settled := s.indexAt(s.culture.firstTime + settlingHours)
	lowest, highest := 0, 0
	settledPeak := math.Inf(-1)
	for i, level := range s.smooth {
		if level < s.smooth[lowest] {
			lowest = i
		}
		if level > s.smooth[highest] {
			highest = i
		}
		if i >= settled {
			settledPeak = max(settledPeak, level)
		}
		if level-s.smooth[lowest] >= s.culture.minRise {
			return move{kind: GrowthPhase, first: lowest, last: i}, true
		}
		if s.hasDied(settledPeak, level) {
			return move{kind: DeclinePhase, first: highest, last: i}, true
		}
	}
	return move{}, false
}

// hasDied reports whether an inoculum that has not grown has clearly fallen, from one density to another.
func (s phaseSearch) hasDied(from, to float64) bool {
	// It must lose this share of its density, and this many times the least rise that counts as growth.
	const (
		leastLostShare = 1.0 / 3
		leastRises     = 2
	)
	least := leastRises * s.culture.minRise
	return from >= least && from-to >= max(least, leastLostShare*from)
}

// hasDeclined reports whether a reading lies clearly below an earlier peak.
func (s phaseSearch) hasDeclined(peak, i int) bool {
	return s.smooth[peak]-s.smooth[i] >= max(s.leastTurn(), leastDecline*s.smooth[peak])
}

// hasRegrown reports whether a reading lies clearly above the bottom of a decline.
func (s phaseSearch) hasRegrown(decline move, i int) bool {
	// Debris that clumps adds less than these shares of what is left, and of the peak before.
	const (
		shareOfBottom = 0.25
		shareOfPeak   = 0.05
	)
	bottom := s.smooth[decline.last]
	return s.smooth[i]-bottom >= max(s.leastTurn(), shareOfBottom*bottom, shareOfPeak*s.smooth[decline.first])
}

func (s phaseSearch) leastTurn() float64 { return max(s.culture.minRise, turnInScatters*s.scatter) }

// splitAtPauses divides a rise wherever growth paused and resumed.
func (s phaseSearch) splitAtPauses(rise move) []move {
	// Each phase must bring one of this many parts of the rise, so that a wobble is no phase.
	const phaseParts = 10
	leastPhase := max((s.smooth[rise.last]-s.smooth[rise.first])/phaseParts, 2*s.culture.minRise)
	var split func(m move) []move
	split = func(m move) []move {
		pause, found := s.deepestPause(m, leastPhase)
		if !found {
			return []move{m}
		}
		earlier := move{kind: m.kind, first: m.first, last: pause}
		later := move{kind: m.kind, first: pause, last: m.last}
		return append(split(earlier), split(later)...)
	}
	return split(rise)
}

// deepestPause returns the reading at which a rise is slowest, if it is much faster on both sides. It looks through
// short stretches for a brief pause, and then through longer ones for a slow second phase.
func (s phaseSearch) deepestPause(m move, leastPhase float64) (pause int, found bool) {
	const (
		// In a pause the climb is this many times slower than on either side.
		slowdown = 3
		// The stretch is doubled this many times.
		doublings = 2
	)
	part := s.between(s.Time[m.first], s.Time[m.last])
	if part.Len() < manyReadings {
		return 0, false
	}
	part.start.value = part.smooth[0]
	hours := part.briefStretch()
	for range doublings + 1 {
		climbs := part.climbsOver(hours)
		slowest := math.Inf(1)
		for _, i := range part.pausedReadings(climbs, slowdown, s.scatter, 2*s.culture.minRise) {
			if climbs[i] < slowest && i > 0 && part.growsWellAfter(i) && s.partsPhases(part, i, leastPhase) {
				slowest, pause, found = climbs[i], s.indexAt(part.Time[i]), true
			}
		}
		if found {
			return pause, true
		}
		hours *= 2
	}
	return 0, false
}

// partsPhases reports whether a rise brings enough on each side of a reading. A first phase may bring less if the cells
// multiplied in it, as they do on a little glucose.
func (s phaseSearch) partsPhases(rise profile, i int, leastPhase float64) bool {
	// They multiplied this many times, and brought this share of what is asked otherwise.
	const (
		leastFold  = 4
		leastShare = 0.4
	)
	start, reached := rise.smooth[0], slices.Max(rise.smooth[:i+1])
	multiplied := reached >= leastFold*max(start, s.culture.noise) && reached-start > leastShare*leastPhase
	return (multiplied || reached-start > leastPhase) && slices.Max(rise.smooth[i:])-rise.smooth[i] > leastPhase
}

// growsWellAfter reports whether a rise ends well above all that it had reached by a reading.
func (p profile) growsWellAfter(i int) bool {
	// Cells that starve clump or swell, which adds less than this share to their density.
	const leastGain = 0.2
	return p.final() >= (1+leastGain)*slices.Max(p.smooth[:i+1])
}

// briefStretch returns the hours of a stretch that is short beside a move, and yet long enough to show its pace.
func (p profile) briefStretch() float64 {
	// The stretch is one of this many parts of the time that the move would take at its steepest.
	const moveParts = 5
	shortest := 2 * p.Interval()
	steepest := slices.Max(slice.Map(p.climbsOver(2*shortest), math.Abs)) / (2 * shortest)
	return max(shortest, valueRange(p.smooth)/steepest/moveParts)
}

// withoutTail returns a move less the creeping that may follow it for the rest of a run.
func (s phaseSearch) withoutTail(m move) move {
	const (
		// A move is over once it has come this share of its way, and slowed to this share of its fastest pace.
		leastCovered = 0.6
		slowShare    = 0.1
	)
	part := s.between(s.Time[m.first], s.Time[m.last])
	if part.Len() < manyReadings {
		return m
	}
	if m.kind == DeclinePhase { // cells that die at a steady rate are lost ever more slowly
		floor := s.floor()
		part.smooth = slice.Map(part.smooth, func(density float64) float64 { return -math.Log(max(density, floor)) })
	}
	if valueRange(part.smooth) == 0 {
		return m
	}
	climbs := part.climbsOver(part.briefStretch())
	fastest := slices.Index(climbs, slices.Max(climbs))
	mostly := part.smooth[0] + leastCovered*(part.final()-part.smooth[0])
	for i := fastest; i < part.Len(); i++ {
		if part.smooth[i] >= mostly && climbs[i] < slowShare*climbs[fastest] {
			m.last = s.indexAt(part.Time[i])
			break
		}
	}
	return m
}

package growth

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A window's own standard error is only part of what is open about its slope. This file has the rest.

// courseError returns how far a window's slope is moved by one standard error in each course that was subtracted.
func (s *windowSearch) courseError(w window) float64 {
	total := 0.0
	for _, doubt := range s.culture.doubts {
		var moved regression
		for i := w.first; i <= w.last; i++ {
			if s.weights[i] > 0 {
				moved.add(s.Time[i]-w.From, doubt(s.Time[i])/s.smooth[i], s.weights[i])
			}
		}
		total = math.Hypot(total, moved.slope())
	}
	return total
}

// hidden returns how much steeper than a window the curve may be. A window averages over a bend, and a curve that is
// already slowing when it can first be read was faster before. Both show in how far the next window falls short.
func (s *windowSearch) hidden(w window) float64 {
	const (
		// Within the readings, a bend hides this share of the fall to the next window, and of the rate at most.
		shareOfFall = 0.5
		mostShare   = 0.05
		// Below the floor it hides this many times the fall, and this share of the rate at most.
		timesFall           = 1.5
		mostShareBelowFloor = 0.12
		// A window that starts under this many times the floor might have started lower without it.
		nearFloor = 1.6
	)
	fall := 0.0
	middle := w.first + slices.IndexFunc(s.smooth[w.first:], func(density float64) bool {
		return density >= math.Sqrt(s.smooth[w.first]*s.smooth[w.last])
	})
	if next, found := s.shortestFrom(max(middle, w.first+1), windowPrecisions[0]); found {
		fall = max(0, w.Rate-next.Rate)
	}
	if steeper := s.averagedAway(w); steeper > mostShareBelowFloor*w.Rate {
		return steeper
	}
	crowded := s.slowingByCrowding(w, w.At((w.From+w.To)/2))
	switch grewBefore := s.floor > s.culture.inoculum.low; {
	case s.followsBlindStretch(w):
		return max(timesFall*fall, crowded)
	case grewBefore && s.smooth[w.first] < nearFloor*s.floor:
		return min(max(timesFall*fall, crowded), mostShareBelowFloor*w.Rate)
	default:
		return min(shareOfFall*fall, mostShare*w.Rate)
	}
}

// averagedAway returns how much steeper growth may be within a window that sparse readings made so long that it may
// run into the plateau. That is what crowding would explain, as far as single intervals bear it out.
func (s *windowSearch) averagedAway(w window) float64 {
	// An interval is itself an average, and shows one of about this many parts of what the window hides.
	const partsHidden = 2
	if !s.culture.isSparse || w.last-w.first >= usualReadings {
		return 0
	}
	atLeast := s.steepestInterval(w, s.culture.noise) - w.Rate
	atMost := partsHidden * (s.steepestInterval(w, 0) - w.Rate)
	return max(atLeast, min(atMost, s.slowingByCrowding(w, s.weightedDensity(w))))
}

// steepestInterval returns the steepest slope between two neighbouring readings in or before a window, once each is
// moved toward the other by an allowance.
func (s *windowSearch) steepestInterval(w window, allowance float64) float64 {
	steepest := 0.0
	for i := max(1, w.first-1); i <= w.last; i++ {
		earlier := max(s.Value[i-1]+allowance, s.floor/2)
		if later := s.Value[i] - allowance; later > earlier {
			steepest = max(steepest, math.Log(later/earlier)/(s.Time[i]-s.Time[i-1]))
		}
	}
	return steepest
}

// followsBlindStretch reports whether a window starts right after readings that are missing, or blurred by a hump.
// A user who chose the window answers for it.
func (s *windowSearch) followsBlindStretch(w window) bool {
	c := s.culture
	earlier := s.Time[max(0, w.first-2)]
	startsLate := w.first < 2 && c.cells.Time[0] > promptly
	isBlurred := c.blur != nil && c.blur(earlier) > c.noise
	return c.Window == Span{} && (startsLate || isBlurred)
}

// weightedDensity returns the density that a window's slope stands for. Its high readings weigh most.
func (s *windowSearch) weightedDensity(w window) float64 {
	return stat.Mean(s.smooth[w.first:w.last+1], s.weights[w.first:w.last+1])
}

// slowingByCrowding returns how much faster a logistic culture grew when it was sparse than in a window at a density.
func (s *windowSearch) slowingByCrowding(w window, density float64) float64 {
	// A culture this near its peak tells nothing of its earlier rate, and the result is as large as it need be.
	const mostCrowded = 0.95
	crowding := min(density/slices.Max(s.smooth), mostCrowded)
	return w.Rate * crowding / (1 - crowding)
}

package growth

import (
	"math"
	"slices"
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
	if s.culture.isSparse {
		if steeper := s.steepestInterval(w) - w.Rate; steeper > mostShareBelowFloor*w.Rate {
			return steeper
		}
	}
	switch grewBefore := s.floor > s.culture.inoculum.low; {
	case s.followsBlindStretch(w):
		return max(timesFall*fall, s.slowingByCrowding(w))
	case grewBefore && s.smooth[w.first] < nearFloor*s.floor:
		return min(max(timesFall*fall, s.slowingByCrowding(w)), mostShareBelowFloor*w.Rate)
	default:
		return min(shareOfFall*fall, mostShare*w.Rate)
	}
}

// steepestInterval returns the least that the slope was between some two readings in or before a window. Sparse
// readings make a window so long that it may run into the plateau.
func (s *windowSearch) steepestInterval(w window) float64 {
	steepest := 0.0
	for i := max(1, w.first-1); i <= w.last; i++ {
		earlier := max(s.Value[i-1]+s.culture.noise, s.floor/2)
		if later := s.Value[i] - s.culture.noise; later > earlier {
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

// slowingByCrowding returns how much faster than in a window a logistic culture grew when it was sparse.
func (s *windowSearch) slowingByCrowding(w window) float64 {
	// A culture this near its peak tells nothing of its earlier rate, and the result is as large as it need be.
	const mostCrowded = 0.95
	crowding := min(w.At((w.From+w.To)/2)/slices.Max(s.smooth), mostCrowded)
	return w.Rate * crowding / (1 - crowding)
}

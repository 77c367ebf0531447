package growth

import (
	"iter"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// A later phase starts from a dense culture, and may not even double it. Its readings are precise, so a short run of
// them can show a rate that the window of the growth rate would average away.

// luckInErrors is taken off each slope before they are compared, since the steepest of many is the luckiest.
const luckInErrors = 3

// steepestOf returns the steepest line through the logarithms of a move's readings, and the range of its rate. A
// decline's rate is a loss, and so above 0 too. The line is nil if too few readings stand above the noise.
func (s phaseSearch) steepestOf(m move) (*Tangent, Range) {
	// A phase that is straight throughout gives its whole slope, if that is known this many times as well.
	const leastGain = 1.5
	zero := s.culture.zero
	search := s.searchIn(m, zero.value)
	best, found := search.surest(m.kind.Rises())
	if !found {
		return nil, UnknownRange()
	}
	best = search.extended(best, leastGain)
	best.Zero = zero.value
	rateAbove := func(zero float64) float64 { return s.searchIn(m, zero).through(best.first, best.last).Rate }
	rate := s.rangeOfWindow(best, rateAbove(zero.low), rateAbove(zero.high))
	rate.High = max(rate.High, s.mostBetweenReadings(m))
	return &best.Tangent, rate
}

// mostBetweenReadings returns how high a move's rate may be, going by its steepest step from one reading to the next.
// That exceeds a window's rate if the move is over within a few readings. It is +Inf if two steps hold nearly all of
// the move, since it may then have taken any part of their time.
func (s phaseSearch) mostBetweenReadings(m move) float64 {
	// The rest of the move, beside those two steps, is under this share of its doublings.
	const leastRest = 0.08
	floor := s.floor()
	levels := s.smooth
	if m.kind == DeclinePhase { // the running median would cut off its first step
		levels, m.first = s.Value, s.highestAround(m.first)
	}
	densityAt := func(i int) float64 { return max(levels[i], floor) }
	densest := max(densityAt(m.first), densityAt(m.last))
	errorAt := func(i int) float64 { return math.Hypot(s.culture.noise/densityAt(i), s.scatter/densest) }
	whole := math.Log(densityAt(m.last) / densityAt(m.first))
	if whole == 0 {
		return 0
	}
	shareOf := func(from, to int) float64 { return math.Log(densityAt(to)/densityAt(from)) / whole }
	most := 0.0
	for i := m.first; i < m.last; i++ {
		if shareOf(i, min(i+2, m.last)) > 1-leastRest {
			return math.Inf(1)
		}
		share := shareOf(i, i+1)
		step := share*math.Abs(whole) - luckInErrors*math.Hypot(errorAt(i), errorAt(i+1))
		// The more of the move one step holds, the more of its peak is averaged away.
		most = max(most, step/(s.Time[i+1]-s.Time[i])*(1+share*share))
	}
	return most
}

// searchIn returns a move's readings on the scale on which it is a rising line. It takes the reading that stands for
// no cells.
func (s phaseSearch) searchIn(m move, zero float64) *windowSearch {
	// No reading is trusted to better than this share of the density.
	const leastShare = 0.003
	c, floor := s.culture, s.floor()
	share := max(leastShare, math.Sqrt(max(0, s.scatter*s.scatter-c.noise*c.noise))/slices.Max(s.smooth))
	part := s.between(s.Time[m.first], s.Time[m.last])
	search := &windowSearch{
		profile: part.lowered(zero),
		culture: c,
		logs:    make([]float64, part.Len()),
		weights: make([]float64, part.Len()),
	}
	for i, density := range part.smooth {
		if density < floor || part.Value[i] < floor/2 {
			continue
		}
		search.logs[i] = math.Log(max(search.Value[i], floor/4))
		if m.kind == DeclinePhase {
			search.logs[i] = -search.logs[i]
		}
		search.weights[i] = 1 / (c.varianceAt(part.Time[i])/(density*density) + share*share)
	}
	return search
}

// surest returns the window whose slope is steepest beyond doubt. That is a long one where the readings lie on a line,
// and a short one where they bend.
func (s *windowSearch) surest(isRise bool) (best window, found bool) {
	// The winner still owes up to this many errors to luck, so a more precise window so much flatter stands for it.
	const luckLeft = 2
	surest := 0.0
	for w := range s.windowsOfMove(isRise) {
		if sure := w.Rate - luckInErrors*w.SE; sure > surest {
			surest, best = sure, w
		}
	}
	if surest == 0 {
		return window{}, false
	}
	leastRate := best.Rate - luckLeft*best.SE
	for w := range s.windowsOfMove(isRise) {
		if w.Rate >= leastRate && w.SE < best.SE {
			best = w
		}
	}
	return best, true
}

// windowsOfMove yields the runs of readings that could give a move its rate. A sudden change may be part of a decline,
// and never of a rise.
func (s *windowSearch) windowsOfMove(isRise bool) iter.Seq[window] {
	// A window spans this share of the move's doublings, or else one doubling, so that no wobble gives the rate.
	const leastShare = 0.2
	usable := slice.Keep(slice.Indices(s.Len()), func(i int) bool { return s.weights[i] > 0 })
	if len(usable) < sparseReadings {
		return slices.Values([]window{})
	}
	end := usable[len(usable)-1]
	leastChange := min(math.Ln2, leastShare*(s.logs[end]-s.logs[usable[0]]))
	starts := slice.Keep(usable, func(i int) bool { return s.logs[end]-s.logs[i] >= leastChange })
	return func(yield func(window) bool) {
		for _, first := range slice.Spaced(starts, mostStarts) {
			limit := math.Inf(1)
			if isRise {
				limit = s.culture.nextBreak(s.Time[first])
			}
			var line regression
			for last := first; last <= end && s.weights[last] > 0 && s.Time[last] < limit; last++ {
				line.add(s.Time[last]-s.Time[first], s.logs[last], s.weights[last])
				isEnough := line.count >= sparseReadings || !isRise && s.showsCollapse(first, last)
				if isEnough && s.logs[last]-s.logs[first] >= leastChange && !yield(s.window(&line, first, last)) {
					return
				}
			}
		}
	}
}

// showsCollapse reports whether two readings are enough for a rate: half is lost between them, and both are precise.
func (s *windowSearch) showsCollapse(first, last int) bool {
	// The loss is known to this share.
	const mostDoubt = 0.03
	loss := s.logs[last] - s.logs[first]
	return loss >= math.Ln2 && math.Sqrt(1/s.weights[first]+1/s.weights[last]) <= mostDoubt*loss
}

// rangeOfWindow returns the range of a window's rate. It takes that rate at both ends of the background's range.
func (s phaseSearch) rangeOfWindow(w window, atLow, atHigh float64) Range {
	const (
		// A window averages over a bend, and so may miss this share of the steepest slope.
		hiddenShare = 0.08
		// A few readings that each bring half a doubling may miss this share of it.
		hiddenIfSparse = 0.2
	)
	line := steepest{Tangent: w.Tangent, hidden: hiddenShare * w.Rate}
	if isSteep := w.Rate*s.Interval() > math.Ln2/2; isSteep && w.last-w.first < usualReadings {
		line.hidden = hiddenIfSparse * w.Rate
	}
	return line.rangeBetween(atLow, atHigh)
}

// meanRate returns the range of the slope of the log density between two times, if the density stands above the noise.
func (s phaseSearch) meanRate(start, end float64) Range {
	first, last := s.indexAt(start), s.indexAt(end)
	if s.Time[last] > end {
		last--
	}
	if last-first+1 < sparseReadings || slices.Min(s.Value[first:last+1]) < s.floor() {
		return UnknownRange()
	}
	search := s.searchIn(move{kind: PausePhase, first: first, last: last}, s.culture.zero.value)
	line := search.through(0, search.Len()-1)
	r := ExactRange(line.Rate)
	r.Low -= RangeInErrors * line.SE
	r.High += RangeInErrors * line.SE
	return r
}

// floor returns the density below which no reading gives a phase its rate.
func (s phaseSearch) floor() float64 { return s.culture.defaultFloor(s.culture.zeroMargin) }

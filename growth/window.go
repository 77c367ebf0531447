package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// windowPrecisions are the standard errors, as shares of the slope, that a window is asked to meet in turn.
var windowPrecisions = [...]float64{0.04, 0.08, 0.16}

// mostStarts bounds the windows that are tried on a long curve, where neighbours differ little. The search then takes
// time in proportion to the readings.
const mostStarts = 200

// windowSearch holds what all the windows of one curve share.
type windowSearch struct {
	profile
	culture *Culture
	// floor is the density below which no reading is used.
	floor float64
	// logs holds the logarithm of each reading.
	logs []float64
	// weights holds the inverse of each logarithm's variance, or 0 for a reading below the floor.
	weights []float64
	// leastFold is the factor by which the density must rise within a window.
	leastFold float64
	// isChosen is set if the user gave the stretch to search.
	isChosen bool
}

// window is a run of readings, and the line through their logarithms.
type window struct {
	Tangent
	first int
	last  int
}

// newWindowSearch takes the reading that stands for no cells, and the density below which none is used.
func newWindowSearch(c *Culture, zero, floor float64, span Span) *windowSearch {
	p := c.cells.within(span).lowered(zero)
	s := &windowSearch{
		profile:  p,
		culture:  c,
		floor:    floor,
		logs:     slice.Map(p.Value, math.Log),
		weights:  make([]float64, p.Len()),
		isChosen: span == c.Window && span != Span{},
	}
	if p.Len() < 2 {
		return s
	}
	share := relativeNoise(p.Series, s.logs, c.noise)
	for i, density := range p.smooth {
		if density >= floor && p.Value[i] > 0 {
			s.weights[i] = 1 / (c.varianceAt(p.Time[i])/(density*density) + share*share)
		}
	}
	// A culture that doubles less than twice above the floor need only show half of its doublings.
	s.leastFold = min(2, math.Sqrt((c.peakOfGrowth()-zero)/max(floor, slices.Min(p.smooth))))
	return s
}

// steepest returns the steepest window of readings above the floor. The best of many noisy slopes
// is too high, and a long window reaches into saturation, so each window is just long enough to
// span a doubling and to know its slope to 4%. It accepts 8%, then 16%, where none can, or where
// a brief phase is steeper beyond doubt.
func (s *windowSearch) steepest() (line steepest, found bool) {
	// A less precise window must be steeper by this many of its standard errors, since it is the best of many.
	const errorsToOverrule = 4
	var best window
	starts := s.starts()
	for _, precision := range windowPrecisions {
		preciseRate := best.Rate
		for _, first := range starts {
			w, ok := s.shortestFrom(first, precision)
			overrules := preciseRate == 0 || w.Rate-errorsToOverrule*w.SE > preciseRate
			if ok && w.Rate > best.Rate && overrules {
				best = w
			}
		}
	}
	if best.Rate == 0 && s.isChosen {
		best = s.whole()
	}
	if !(best.Rate > 0) {
		return steepest{}, false
	}
	// A bend can pass for a line unless that knows its slope this many times as well as the window.
	const leastGain = 5
	phase := s.extended(best, leastGain)
	return steepest{
		Tangent:     phase.Tangent,
		windowRate:  best.Rate,
		courseError: s.courseError(phase),
		hidden:      s.hidden(best),
	}, true
}

// extended returns the whole exponential phase around a window, if that knows its slope so many times as well. The
// window is then the steepest of many alike, and owes some of its slope to luck.
func (s *windowSearch) extended(w window, leastGain float64) window {
	const (
		// A reading lies on the line within so many of its standard errors, and luck adds so many to a slope.
		mostOffLine = 2.5
		mostLuck    = 2
	)
	line := s.lineOver(w.first, w.last)
	lowest := w.Rate - mostLuck*line.tangent(w.From, w.To, 0).SE
	ofWindow := line.spreadX()
	first, last := w.first, w.last
	tryToAdd := func(i, neighbour int) bool {
		if i < 0 || i >= s.Len() || s.weights[i] == 0 {
			return false
		}
		longer := line
		longer.add(s.Time[i]-w.From, s.logs[i], s.weights[i])
		offLine := math.Abs(s.logs[i]-line.at(s.Time[i]-w.From)) * math.Sqrt(s.weights[i])
		spansBreak := s.culture.nextBreak(s.Time[min(i, neighbour)]) < s.Time[max(i, neighbour)]
		if spansBreak || offLine > mostOffLine || longer.slope() < lowest {
			return false
		}
		line = longer
		return true
	}
	for grown := true; grown; {
		grown = false
		if tryToAdd(last+1, last) {
			last++
			grown = true
		}
		if tryToAdd(first-1, first) {
			first--
			grown = true
		}
	}
	if line.spreadX() < leastGain*leastGain*ofWindow {
		return w
	}
	longer := s.through(first, last)
	longer.SE = max(longer.SE, w.SE)
	return longer
}

// starts returns the readings from which a window is tried: those above the floor that the curve later rises from.
// Of very many, it takes the first at each of evenly spaced heights.
func (s *windowSearch) starts() []int {
	laterPeak := maximaOnward(s.smooth)
	starts := slice.Keep(slice.Indices(s.Len()), func(i int) bool {
		return s.weights[i] > 0 && laterPeak[i] >= s.leastFold*s.smooth[i]
	})
	if len(starts) <= mostStarts {
		return starts
	}
	travelled := make([]float64, len(starts))
	for k := 1; k < len(starts); k++ {
		travelled[k] = travelled[k-1] + max(0, math.Log(s.smooth[starts[k]]/s.smooth[starts[k-1]]))
	}
	spacing := travelled[len(starts)-1] / mostStarts
	spaced := []int{starts[0]}
	for k, first := range starts {
		if travelled[k] > float64(len(spaced))*spacing {
			spaced = append(spaced, first)
		}
	}
	return spaced
}

// shortestFrom returns the shortest window that starts at a reading and meets the precision. It reports whether there
// is one, and it looks like growth.
func (s *windowSearch) shortestFrom(first int, precision float64) (window, bool) {
	limit := s.culture.nextBreak(s.Time[first])
	var line regression
	for last := first; last < s.Len() && s.weights[last] > 0 && s.Time[last] < limit; last++ {
		hours := s.Time[last] - s.Time[first]
		line.add(hours, s.logs[last], s.weights[last])
		if !isLongEnough(line.count, hours) || s.smooth[last] < s.leastFold*s.smooth[first] {
			continue
		}
		// The weights are inverse variances, so the slope's standard error is 1/√spreadX.
		if precision*line.slope()*math.Sqrt(line.spreadX()) < 1 {
			continue
		}
		return s.window(&line, first, last), s.looksLikeGrowth(&line, first, last)
	}
	return window{}, false
}

// whole returns the window of all the readings above the floor, or the zero window if there are too few.
func (s *windowSearch) whole() window {
	usable := slice.Keep(slice.Indices(s.Len()), func(i int) bool { return s.weights[i] > 0 })
	if len(usable) < sparseReadings {
		return window{}
	}
	return s.through(usable[0], usable[len(usable)-1])
}

// through returns the window of the readings from first to last that are above the floor.
func (s *windowSearch) through(first, last int) window {
	line := s.lineOver(first, last)
	return s.window(&line, first, last)
}

// lineOver returns the line through the logarithms of those readings, by the hours since the first.
func (s *windowSearch) lineOver(first, last int) regression {
	var line regression
	for i := first; i <= last; i++ {
		if s.weights[i] > 0 {
			line.add(s.Time[i]-s.Time[first], s.logs[i], s.weights[i])
		}
	}
	return line
}

// window returns the window of a line through the readings from first to last.
func (s *windowSearch) window(line *regression, first, last int) window {
	// Sparse readings leave a line because the curve bends. That is no noise, and counts as this share of the slope at
	// most.
	const mostBend = 0.04
	w := window{Tangent: line.tangent(s.Time[first], s.Time[last], 1), first: first, last: last}
	if line.count < usualReadings {
		w.SE = min(w.SE, max(1/math.Sqrt(line.spreadX()), mostBend*w.Rate))
	}
	return w
}

const (
	// usualReadings is enough to show whether they lie on a line.
	usualReadings = 5
	// sparseReadings must do where they are far apart.
	sparseReadings = 3
)

// isLongEnough reports whether so many readings, over so many hours, can make a window.
func isLongEnough(readings, hours float64) bool {
	// Sparse readings span an hour, by a clock that may run a little early.
	const sparseHours = 0.95
	return readings >= usualReadings || readings >= sparseReadings && hours >= sparseHours
}

// looksLikeGrowth reports whether a window is straight, and neither a jump nor mostly a gap.
func (s *windowSearch) looksLikeGrowth(line *regression, first, last int) bool {
	const (
		// A straight window's line explains this many times what it leaves, which is an R² of 0.8.
		leastExplained = 4
		// A jump is one step that brings over this share of the window's doublings. Among few readings each step
		// brings much, so the share is at least sparseJumpShare over their number.
		jumpShare       = 0.7
		sparseJumpShare = 2.4
		// A window is mostly a gap if one interval takes this share of its time.
		gapShare = 0.8
	)
	var largestFold, longestInterval float64
	for i := first + 1; i <= last; i++ {
		largestFold = max(largestFold, s.smooth[i]/s.smooth[i-1])
		longestInterval = max(longestInterval, s.Time[i]-s.Time[i-1])
	}
	logRise := math.Log(s.smooth[last] / s.smooth[first])
	jumps := math.Log(largestFold) > max(jumpShare, sparseJumpShare/line.count)*logRise
	evenlyRead := longestInterval < gapShare*(s.Time[last]-s.Time[first])
	explained, residual := line.sumsOfSquares()
	return explained >= leastExplained*residual && !jumps && evenlyRead
}

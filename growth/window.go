package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// windowPrecisions are the standard errors, as shares of the slope, that a window is asked to meet in turn.
var windowPrecisions = [...]float64{0.04, 0.08, 0.16}

// steepestWindow returns the steepest window of readings above the floor. The best of many noisy slopes
// is too high, and a long window reaches into saturation, so each window is just long enough to
// span a doubling and to know its slope to 4%. It accepts 8%, then 16%, where none can, or where
// a brief phase is steeper beyond doubt.
func steepestWindow(p profile, noise, floor float64) (best Tangent, found bool) {
	const (
		// mostStarts bounds the windows tried on a densely read curve, where neighbours differ little.
		mostStarts = 400
		// A less precise window must be steeper by this many of its standard errors, since it is the best of many.
		errorsToOverrule = 4
	)
	search := newWindowSearch(p, noise, floor)
	stride := 1 + p.Len()/mostStarts
	for _, precision := range windowPrecisions {
		preciseRate := best.Rate
		for first := 0; first < p.Len(); first += stride {
			window, ok := search.shortestFrom(first, precision)
			overrules := preciseRate == 0 || window.Rate-errorsToOverrule*window.SE > preciseRate
			if ok && window.Rate > best.Rate && overrules {
				best = window
			}
		}
	}
	return best, best.Rate > 0
}

// windowSearch holds what all the windows of one curve share.
type windowSearch struct {
	profile
	// logs holds the logarithm of each reading.
	logs []float64
	// weights holds the inverse of each logarithm's variance.
	weights []float64
	// leastFold is the factor by which the density must rise within a window.
	leastFold float64
	// floor is the density below which no reading is used.
	floor float64
}

func newWindowSearch(p profile, noise, floor float64) *windowSearch {
	logs := slice.Map(p.Value, math.Log)
	share := relativeNoise(p.Series, logs, noise)
	weights := make([]float64, p.Len())
	for i, density := range p.smooth {
		weights[i] = 1 / (noise*noise/(density*density) + share*share)
	}
	// A culture that doubles less than twice above the floor need only show half of its doublings.
	wholeFold := slices.Max(p.smooth) / max(floor, slices.Min(p.smooth))
	return &windowSearch{
		profile:   p,
		logs:      logs,
		weights:   weights,
		leastFold: min(2, math.Sqrt(wholeFold)),
		floor:     floor,
	}
}

// shortestFrom returns the shortest window that starts at a reading and meets the precision. It reports whether there
// is one, and it looks like growth.
func (s *windowSearch) shortestFrom(first int, precision float64) (Tangent, bool) {
	var line regression
	for last := first; last < s.Len() && s.smooth[last] >= s.floor && s.Value[last] > 0; last++ {
		hours := s.Time[last] - s.Time[first]
		line.add(hours, s.logs[last], s.weights[last])
		if !isLongEnough(line.count, hours) || s.smooth[last] < s.leastFold*s.smooth[first] {
			continue
		}
		// The weights are inverse variances, so the slope's standard error is 1/√spreadX.
		if precision*line.slope()*math.Sqrt(line.spreadX()) < 1 {
			continue
		}
		return line.tangent(s.Time[first], s.Time[last], 1), s.looksLikeGrowth(&line, first, last)
	}
	return Tangent{}, false
}

// isLongEnough reports whether so many readings, over so many hours, can make a window.
func isLongEnough(readings, hours float64) bool {
	const (
		// usualReadings is enough to show whether they lie on a line.
		usualReadings = 5
		// Fewer must do when they are sparse, and span an hour by a clock that may run a little early.
		sparseReadings = 3
		sparseHours    = 0.95
	)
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

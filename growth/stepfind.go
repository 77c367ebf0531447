package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A step is a change that growth cannot explain, because growth changes its pace only gradually.

const (
	// paceIntervals is how many intervals on each side give the pace around a step. Their median ignores another step.
	paceIntervals = 3
	// stepInNoises is how many standard errors a sudden change must span, since any of many readings could bring one.
	stepInNoises = 4.5
)

// step is a sudden change between two readings. Any readings between them are part of it.
type step struct {
	before int
	after  int
	size   estimate
}

// stepSearch looks for the steps in one curve.
type stepSearch struct {
	profile
	noise float64
	// isDense is set for a curve that was read often.
	isDense bool
	// slopes has the slope from each reading to the next.
	slopes []float64
	// offLine has each inner reading's residual.
	offLine []float64
}

// findSteps returns a curve's steps, in order.
func findSteps(p profile, noise float64) []step {
	if p.Len() < manyReadings {
		return nil
	}
	s := stepSearch{
		profile: p,
		noise:   noise,
		isDense: isDenselyRead(p.Series),
		offLine: smoothing.Residuals(p.Time, p.Value),
	}
	for i := 1; i < p.Len(); i++ {
		s.slopes = append(s.slopes, (p.Value[i]-p.Value[i-1])/(p.Time[i]-p.Time[i-1]))
	}
	candidates := s.candidates()
	for k, candidate := range candidates {
		first, last := 0, p.Len()-1
		if k > 0 {
			first = candidates[k-1].after
		}
		if k+1 < len(candidates) {
			last = candidates[k+1].before
		}
		candidates[k].size = s.measure(candidate, first, last)
	}
	var steps []step
	for _, candidate := range candidates {
		isLasting := math.Abs(candidate.size.value) > max(leastArtefact, stepInNoises*candidate.size.se)
		if isLasting && s.standsOut(candidate, candidates) {
			steps = append(steps, candidate)
		} else if !isLasting && s.isBlip(candidate) {
			steps = append(steps, step{before: candidate.before, after: candidate.after})
		}
	}
	return steps
}

// standsOut reports whether a step is far larger than the wiggles around it. Dense cultures clump and change their
// shape by fits, so a step in one must also be brief, and the curve must go on as before.
func (s stepSearch) standsOut(candidate step, all []step) bool {
	const (
		// A step is this many times the wiggles, or so many in a culture that is growing or dense.
		timesWiggles      = 3
		timesWigglesEarly = 4
		timesWigglesDense = 7
		// A culture is dense, for a step, from this many times the step's size.
		denseInSizes = 1.5
		// Growth is early up to this share of the rise.
		earlyShare = 0.15
		// The changes just before and just after a step in one differ by this share of it at most.
		mostChangeOfPace = 0.15
	)
	size := math.Abs(candidate.size.value)
	// A bubble's coming and its going are no wiggles to each other.
	undoing := slice.Keep(all, candidate.undoes)
	wiggles := s.wigglesAround(candidate, undoing)
	cells := min(s.smooth[candidate.before], s.smooth[candidate.after]) - s.start.value
	if cells < denseInSizes*size {
		return size > timesWiggles*wiggles
	}
	hours := s.Time[candidate.after] - s.Time[candidate.before]
	changeOfPace := math.Abs(s.slopes[candidate.after]-s.slopes[candidate.before-1]) * hours
	if candidate.after > candidate.before+1 || changeOfPace > max(mostChangeOfPace*size, timesWiggles*wiggles) {
		return false
	}
	// In early growth, cultures are still smooth and a step matters most.
	if isEarly := cells < earlyShare*s.rise; isEarly || len(undoing) > 0 {
		return size > timesWigglesEarly*wiggles
	}
	return size > timesWigglesDense*wiggles
}

// undoes reports whether two steps are opposite, and about as large.
func (s step) undoes(other step) bool {
	const tolerance = 0.15
	left := math.Abs(s.size.value + other.size.value)
	return left < max(tolerance*math.Abs(s.size.value), RangeInErrors*math.Hypot(s.size.se, other.size.se)) &&
		s.size.value*other.size.value < 0
}

// wigglesAround returns how far the changes from reading to reading stray from an even trend, on both sides of a step.
// It passes over the other given steps.
func (s stepSearch) wigglesAround(candidate step, others []step) float64 {
	// reach is how many intervals are taken on each side.
	const reach = 6
	var squares, freedom float64
	for _, from := range []int{candidate.before - reach, candidate.after} {
		var trend regression
		for i := max(0, from); i < min(from+reach, len(s.slopes)); i++ {
			if !slices.ContainsFunc(others, func(other step) bool { return other.before <= i && i < other.after }) {
				trend.add(s.Time[i]-s.Time[candidate.before], s.slopes[i], 1)
			}
		}
		if trend.count > 2 {
			_, residual := trend.sumsOfSquares()
			squares += residual
			freedom += trend.count - 2
		}
	}
	return math.Sqrt(squares/max(1, freedom)) * (s.Time[candidate.before+1] - s.Time[candidate.before])
}

// candidates returns the changes that pass what growth allows. Those that follow closely on one another are one.
func (s stepSearch) candidates() []step {
	const (
		// A bubble may take this many intervals to form.
		mostIntervals = 3
		// Fewer readings than this between two changes give no level of their own.
		leastBetween = 3
	)
	var found []step
	for before := 1; before < s.Len()-2; before++ {
		for after := before + 1; after <= min(before+mostIntervals, s.Len()-2); after++ {
			if !s.isSudden(before, after) {
				continue
			}
			candidate := s.trimmed(step{before: before, after: after})
			if last := len(found) - 1; last >= 0 && candidate.before-found[last].after < leastBetween {
				found[last].after = max(found[last].after, candidate.after)
			} else {
				found = append(found, candidate)
			}
		}
	}
	return found
}

// trimmed returns a step without the intervals at its ends that bring little of its change.
func (s stepSearch) trimmed(candidate step) step {
	const leastShare = 0.15
	left, right := s.paces(candidate.before, candidate.after)
	usual := (left + right) / 2
	gain := func(from, to int) float64 { return s.Value[to] - s.Value[from] - usual*(s.Time[to]-s.Time[from]) }
	whole := gain(candidate.before, candidate.after)
	for candidate.after-candidate.before > 1 && gain(candidate.before, candidate.before+1)/whole < leastShare {
		candidate.before++
	}
	for candidate.after-candidate.before > 1 && gain(candidate.after-1, candidate.after)/whole < leastShare {
		candidate.after--
	}
	return candidate
}

// isSudden reports whether the change between two readings passes what growth, noise and clumps allow.
func (s stepSearch) isSudden(before, after int) bool {
	const (
		// A culture may start and finish growing within a longer interval, or within several that take longer.
		longestInterval = 1.05
		longestRamp     = 0.8
		// Clumps move a dense culture's readings by this share of its density.
		clumpShare = 0.03
	)
	change := s.Value[after] - s.Value[before]
	hours := s.Time[after] - s.Time[before]
	least := max(leastArtefact, stepInNoises*s.noise)
	tooSlow := hours > longestInterval || after > before+1 && hours > longestRamp
	if math.Abs(change) < least || tooSlow {
		return false
	}
	excess := math.Abs(change) - s.fastestPace(before, after, math.Copysign(1, change))*hours
	// The fastest pace has its own allowance for noise, so the excess needs less.
	if excess < max(least/2, clumpShare*(s.smooth[before]-s.start.value)) {
		return false
	}
	return excess > significantErrors*s.noiseAround(before, after)
}

// paces returns the usual slope before a stretch, and after it.
func (s stepSearch) paces(before, after int) (left, right float64) {
	left = stats.Median(s.slopes[max(0, before-paceIntervals):before])
	right = stats.Median(s.slopes[after:min(len(s.slopes), after+paceIntervals)])
	return left, right
}

// fastestPace returns the steepest slope, in a direction of 1 or -1, that a smooth curve could have in a stretch.
func (s stepSearch) fastestPace(before, after int, direction float64) float64 {
	const (
		// briskRate sets how sharply the pace can peak between its two sides, as at the middle of a logistic curve.
		briskRate = 2
		// highestRate is above that of any microbe, per hour.
		highestRate = 4
	)
	left, right := s.paces(before, after)
	// reach is the time from the middle of the stretch to where the paces were taken.
	reach := (s.Time[after]-s.Time[before])/2 + (s.Time[before]-s.Time[max(0, before-paceIntervals)])/2
	// Exponential growth keeps gaining pace, right up to a sudden stop.
	risen := s.smooth[max(0, before-1)] - s.start.value
	if stops := left > max(0, right); stops && risen > floorInNoises*s.noise {
		left *= math.Exp(min(left/risen, highestRate) * reach)
	}
	// A pace that goes on rising after the stretch has not peaked within it.
	later := min(after+paceIntervals, len(s.slopes)) - 1
	if s.isDense && right > left && s.slopes[later] > s.slopes[after] {
		return max(0, direction*left, direction*right, direction*s.slopes[before-1], direction*s.slopes[after])
	}
	interval := s.Time[before+1] - s.Time[before]
	around := peakPace(direction*left, direction*right, briskRate*reach)
	adjacent := peakPace(direction*s.slopes[before-1], direction*s.slopes[after], highestRate*interval)
	if !s.isDense { // the whole of growth may lie in two intervals
		adjacent = max(adjacent, direction*s.slopes[before-1]*math.Exp(highestRate*interval))
	}
	return max(around, adjacent)
}

// peakPace returns the fastest pace between two others, as at the middle of a logistic curve. It takes that curve's
// rate times the hours to either of them.
func peakPace(left, right, logFold float64) float64 {
	left, right = max(0, left), max(0, right)
	peak := math.Cosh(logFold / 2)
	return max(left, right, peak*peak*math.Sqrt(left*right))
}

// noiseAround returns the scatter of the readings near a stretch, which is the reader's noise at least.
func (s stepSearch) noiseAround(before, after int) float64 {
	// reach is how many residuals are taken on each side. The residual of reading i is at i-1.
	const reach = 8
	earlier := s.offLine[max(0, before-1-reach):max(0, before-1)]
	later := s.offLine[min(after, len(s.offLine)):min(after+reach, len(s.offLine))]
	return max(s.noise, smoothing.RobustSD(slices.Concat(earlier, later)))
}

// measure returns a step's size, from the readings between two indices.
func (s stepSearch) measure(candidate step, first, last int) estimate {
	const (
		// lineReadings on each side average the noise out, and are still near enough to lie on a line.
		lineReadings = 5
		// The errors of a step's size, in noises: between two such lines, and between two single readings.
		errorByLines    = 1.3
		errorByReadings = 2
		// Where the paces on the two sides differ, this share of what that makes over the step is in doubt.
		bendShare = 0.15
	)
	before, after := candidate.before, candidate.after
	noise := s.noiseAround(before, after)
	hours := s.Time[after] - s.Time[before]
	left, right := s.paces(before, after)
	bend := bendShare * math.Abs(left-right) * hours

	from, to := max(first, before+1-lineReadings), min(last+1, after+lineReadings)
	bendsLittle := math.Abs(left-right)*(s.Time[before+1]-s.Time[before]) < floorInNoises*noise
	if bendsLittle && before-from >= 2 && to-after > 2 {
		earlier := lineThrough(s.Time[from:before+1], s.Value[from:before+1])
		later := lineThrough(s.Time[after:to], s.Value[after:to])
		middle := s.Time[before] + hours/2
		return estimate{value: later.at(middle) - earlier.at(middle), se: math.Hypot(errorByLines*noise, bend)}
	}
	size := s.Value[after] - s.Value[before] - (s.slopes[before-1]+s.slopes[after])/2*hours
	return estimate{value: size, se: math.Hypot(errorByReadings*noise, bend)}
}

// isBlip reports whether the readings within a step that came to nothing stand clearly off the line across it.
func (s stepSearch) isBlip(candidate step) bool {
	before, after := candidate.before, candidate.after
	if s.isGrownInto(candidate) {
		return false
	}
	slope := (s.Value[after] - s.Value[before]) / (s.Time[after] - s.Time[before])
	least := max(leastArtefact, beyondNoise*s.noiseAround(before, after))
	for i := before + 1; i < after; i++ {
		if s.Value[i]-s.Value[before]-slope*(s.Time[i]-s.Time[before]) > least {
			return true
		}
	}
	return false
}

// isGrownInto reports whether a step rises no faster than the growth before it allows. What stands out within it is
// then the peak from which cells lyse.
func (s stepSearch) isGrownInto(candidate step) bool {
	// The pace of growth rises by less than this factor within a step.
	const mostGain = 2
	left, _ := s.paces(candidate.before, candidate.after)
	interval := s.Time[candidate.before+1] - s.Time[candidate.before]
	isGrowing := left*interval > floorInNoises*s.noise
	steepest := slices.Max(s.slopes[candidate.before:candidate.after])
	return isGrowing && steepest < mostGain*max(left, s.slopes[candidate.before-1])
}

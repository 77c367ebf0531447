package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// manyReadings is how many a series needs before a reading can be judged by those around it.
const manyReadings = 3 * MinReadings

// isDenselyRead reports whether a smoother may take in several readings on each side without blurring growth.
func isDenselyRead(s curve.Series) bool {
	// longestInterval is half an hour, with room for a clock that runs late.
	const longestInterval = 0.51
	return s.Len() >= manyReadings && s.Interval() <= longestInterval
}

// condensed returns a series that was read very often as the medians of a few minutes each. Growth holds no finer
// detail, and such readings are not independent.
func condensed(s curve.Series) curve.Series {
	const (
		// blockHours is a quarter of the doubling time of fast bacteria.
		blockHours = 5.0 / 60
		// Fewer readings than this cost little, and may be of a short run that needs them all.
		leastReadings = 200
	)
	if s.Len() < 2*leastReadings {
		return s
	}
	size := min(int(math.Round(blockHours/s.Interval())), s.Len()/leastReadings)
	if size < 2 {
		return s
	}
	blocks := curve.Series{Overflow: s.Overflow}
	for first := 0; first < s.Len(); {
		end := first + 1
		for end < min(s.Len(), first+size) && s.Time[end]-s.Time[first] < 2*blockHours { // no block spans a gap
			end++
		}
		blocks.Time = append(blocks.Time, stats.Median(s.Time[first:end]))
		blocks.Value = append(blocks.Value, stats.Median(s.Value[first:end]))
		first = end
	}
	return blocks
}

// smoothed replaces each value by a summary of it and of so many neighbours on each side. Near the ends it takes
// fewer, so as to stay centred.
func smoothed(values []float64, eachSide int, summary func([]float64) float64) []float64 {
	smooth := make([]float64, len(values))
	for i := range smooth {
		reach := min(eachSide, i, len(values)-1-i)
		smooth[i] = summary(values[i-reach : i+reach+1])
	}
	return smooth
}

// runningMedian smooths over five readings, or three if they are sparse. It leaves a steady rise or fall as it is.
func runningMedian(s curve.Series) []float64 {
	if !isDenselyRead(s) {
		return smoothed(s.Value, 1, stats.Median)
	}
	smooth := smoothed(s.Value, 2, stats.Median)
	last := len(smooth) - 1
	smooth[0] = smoothEnd(smooth[0], smooth[1], smooth[2])
	smooth[last] = smoothEnd(smooth[last], smooth[last-1], smooth[last-2])
	return smooth
}

// smoothEnd is Tukey's rule for the first or last value, which has a neighbour on one side only.
func smoothEnd(end, next, nextButOne float64) float64 {
	extrapolated := 3*next - 2*nextButOne
	return stats.Median([]float64{end, next, extrapolated})
}

// stepSizes returns how far each value lies from the next.
func stepSizes(values []float64) []float64 { return slice.Map(curve.Differences(values), math.Abs) }

// dropSpikes removes the readings that stand far off the running median, unless that would be half of them.
func (p *profile) dropSpikes(noise float64) {
	if p.Len() < manyReadings {
		return
	}
	steps := stepSizes(p.Value)
	kept := curve.Series{Overflow: p.Overflow}
	for i, v := range p.Value {
		if !p.isSpike(i, steps, noise) {
			kept.Time = append(kept.Time, p.Time[i])
			kept.Value = append(kept.Value, v)
		}
	}
	if kept.Len() < p.Len() && 2*kept.Len() > p.Len() {
		p.Series = kept
		p.smooth = runningMedian(kept)
		p.spiked = true
	}
}

// isSpike reports whether reading i stands off the running median by more than noise and the curve's
// own pace explain. A sharp peak before lysis keeps pace with its neighbours, and is no spike.
func (p *profile) isSpike(i int, steps []float64, noise float64) bool {
	const (
		// The pace is the median of this many steps on each side, so that a spike's own two do not set it.
		stepsEachSide = 4
		// A sound reading may be off by this share of the density, from clumps, and by this many steps at that pace.
		shareOfDensity = 0.05
		paces          = 4
	)
	if p.Value[i] == p.smooth[i] {
		return false
	}
	pace := stats.Median(steps[max(0, i-stepsEachSide):min(len(steps), i+stepsEachSide)])
	approach := steps[max(0, i-3):max(0, i-1)] // the two steps before the one that leads to the reading
	if len(approach) > 0 && p.Value[i] > p.smooth[i] {
		pace = max(pace, slices.Min(approach))
	}
	explained := beyondNoise*noise + shareOfDensity*math.Abs(p.smooth[i]) + paces*pace
	return math.Abs(p.Value[i]-p.smooth[i]) > explained
}

package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// clockRounding lets a time such as 7.9999 h, rounded in the file, stand for the 8 h that was asked for.
const clockRounding = 1e-3

// profile is the outline of a series, which single readings do not sway.
type profile struct {
	// Series holds the readings without spikes.
	curve.Series
	// smooth is their running median.
	smooth []float64
	// spiked is set if any readings were left out.
	spiked bool
	// start is the level before growth.
	start estimate
	// startTime is the middle of the readings that gave it.
	startTime float64
	// rise is the largest climb from a trough to a later peak.
	rise float64
	// grew is set if the rise counts as growth.
	grew bool
	// drifted is set instead of grew for a rise that evaporation explains.
	drifted bool
}

// detection says what can be told from noise in one well.
type detection struct {
	// noise is the standard deviation of a reading near the background.
	noise float64
	// minRise is the least rise that counts as growth.
	minRise float64
	// mayDrift is set when a slow, straight rise is not to count as growth.
	mayDrift bool
}

// outline returns the profile of a series, which must have MinReadings.
func (d detection) outline(s curve.Series) profile {
	p := profile{Series: s, smooth: runningMedian(s)}
	p.dropSpikes(d.noise)
	onset := p.findRise(d.minRise)
	if p.grew && d.mayDrift && p.isDrift(d.noise) {
		p.grew = false
		p.drifted = true
		onset = 0
	}
	p.findStart(onset, d.noise)
	return p
}

// findRise sets rise and grew. It returns the index of the trough from which the curve first grew, or 0 if it did not.
func (p *profile) findRise(minRise float64) (onset int) {
	trough := 0
	for i, v := range p.smooth {
		if v < p.smooth[trough] {
			trough = i
		}
		p.rise = max(p.rise, v-p.smooth[trough])
		if !p.grew && p.rise >= minRise {
			p.grew = true
			onset = trough
		}
	}
	return onset
}

// findStart takes the mean of the earlier half of the flat stretch around a reading. In the later half, growth
// has begun unseen.
func (p *profile) findStart(onset int, noise float64) {
	isFlat := func(i int) bool { return math.Abs(p.smooth[i]-p.smooth[onset]) <= significantErrors*noise }
	from := onset
	for from > 0 && isFlat(from-1) {
		from--
	}
	end := onset + 1
	for end < p.Len() && isFlat(end) {
		end++
	}
	middle := (from + end + 1) / 2
	p.start = estimate{value: stats.Mean(p.Value[from:middle]), se: noise / math.Sqrt(float64(middle-from))}
	p.startTime = stats.Mean(p.Time[from:middle])
}

// isDrift reports whether the rise is small, slow and straight from end to end.
func (p profile) isDrift(noise float64) bool {
	const (
		// mostRise is two days of the fastest drift.
		mostRise = 48 * maxDriftPerHour
		// A curve that strays from a line by more than this share of its rise has the bends of growth.
		mostBend = 0.04
	)
	line := lineThrough(p.Time, p.smooth)
	straight := line.misfit() < mostBend*p.rise+noise
	return p.rise < mostRise && line.slope() < maxDriftPerHour && straight
}

// isFlat reports whether the curve neither grew nor fell by as much as would count as growth. It may have drifted.
func (p profile) isFlat(minRise float64) bool { return p.drifted || valueRange(p.smooth) < minRise }

// indexAt returns the index of the first reading that is not before a time, or else of the last.
func (p profile) indexAt(hours float64) int {
	i, _ := slices.BinarySearch(p.Time, hours)
	return min(i, p.Len()-1)
}

// final returns the smoothed level at the end of the run.
func (p profile) final() float64 { return p.smooth[p.Len()-1] }

// finalLevel returns the mean of the last readings, as far back as they keep to the smoothed level at the end.
func (p profile) finalLevel(noise float64) float64 {
	// More readings than this would add little, and might reach back into a slow rise.
	const mostReadings = 10
	first := p.Len() - 1
	for first > max(0, p.Len()-mostReadings) && math.Abs(p.smooth[first-1]-p.final()) <= RangeInErrors*noise {
		first--
	}
	return stats.Mean(p.smooth[first:])
}

// duration returns the hours from the first reading to the last.
func (p profile) duration() float64 { return p.End() - p.Time[0] }

// lastingRise returns how far the curve ends above its lowest level. Fog on the lid clears, and so adds nothing to it.
func (p profile) lastingRise() float64 { return p.final() - slices.Min(p.smooth) }

// smoothSeries returns the running median with its times.
func (p profile) smoothSeries() curve.Series { return curve.Series{Time: p.Time, Value: p.smooth} }

// lowered returns the profile with a further level subtracted.
func (p profile) lowered(level float64) profile {
	lower := func(v float64) float64 { return v - level }
	p.Value = slice.Map(p.Value, lower)
	p.smooth = slice.Map(p.smooth, lower)
	p.start.value -= level
	return p
}

// within returns the readings of a span, which may be none. The start and the rise remain the whole curve's.
func (p profile) within(span Span) profile { return p.between(span.start(), span.end()) }

// between is within for two times, of which 0 is one like any other.
func (p profile) between(from, until float64) profile {
	first, _ := slices.BinarySearch(p.Time, from-clockRounding)
	end, _ := slices.BinarySearch(p.Time, until+clockRounding)
	end = max(first, end)
	p.Time = p.Time[first:end]
	p.Value = p.Value[first:end]
	p.smooth = p.smooth[first:end]
	return p
}

// firstAtOrBelow returns the index of the first smoothed reading that is not above a level, or 0 if there is none.
// It skips the high readings that fog gives at the start of a run.
func (p profile) firstAtOrBelow(level float64) int {
	return max(0, slices.IndexFunc(p.smooth, func(v float64) bool { return v <= level }))
}

// firstPeak returns the index of the highest smoothed reading before the curve first loses a fifth
// of a real rise, as it does when cells lyse and later regrow.
func (p profile) firstPeak(noise float64) int {
	const (
		// Lysis is the loss of one of this many parts of the rise so far.
		lysisParts = 5
		// A real rise is this many times the noise, so that noise cannot pass for lysis.
		realRiseInNoises = 20
		// It is also one of this many parts of the whole rise, so that an early wobble does not count.
		realRiseParts = 50
	)
	realRise := max(realRiseInNoises*noise, p.rise/realRiseParts)
	peak := p.firstAtOrBelow(p.start.value)
	for i := peak; i < p.Len(); i++ {
		if p.smooth[i] > p.smooth[peak] {
			peak = i
		}
		rise := p.smooth[peak] - p.start.value
		loss := p.smooth[peak] - p.smooth[i]
		if rise > realRise && loss > rise/lysisParts {
			break
		}
	}
	return peak
}

// timeToRise returns when the curve first covers a share of the way from its start to its later peak.
func (p profile) timeToRise(share float64) float64 {
	from := p.firstAtOrBelow(p.start.value + share*p.rise/2)
	peak := slices.Max(p.smooth[from:])
	level := p.start.value + share*(peak-p.start.value)
	for i := from + 1; i < p.Len(); i++ {
		before, after := p.smooth[i-1], p.smooth[i]
		if before < level && after >= level {
			interval := p.Time[i] - p.Time[i-1]
			return p.Time[i-1] + interval*(level-before)/(after-before)
		}
	}
	return p.End()
}

package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// MinReadings is the least that any trait needs.
const MinReadings = 4

// profile is a series' outline, which single readings do not sway.
type profile struct {
	// Series is the readings without spikes, and smooth their running median.
	curve.Series
	smooth []float64
	spiked bool
	// start is the level before growth, and rise the largest climb from a trough to a later peak.
	start estimate
	rise  float64
	// drifted is set instead of grew for a rise that evaporation explains.
	grew, drifted bool
}

// outline needs MinReadings.
func (c *Culture) outline() profile {
	noise := c.Noise
	p := profile{Series: c.Series, smooth: runningMedian(c.Series)}
	p.dropSpikes(noise)
	trough, onset := 0, 0
	for i, v := range p.smooth {
		if v < p.smooth[trough] {
			trough = i
		}
		p.rise = max(p.rise, v-p.smooth[trough])
		if !p.grew && p.rise >= c.minRise {
			p.grew, onset = true, trough
		}
	}
	if p.drifted = p.grew && c.mayDrift && p.isDrift(noise); p.drifted {
		p.grew, onset = false, 0
	}
	// The earlier half of the flat stretch before growth: in the later half, growth has begun unseen.
	lo, hi := onset, onset+1
	level := func(i int) bool { return math.Abs(p.smooth[i]-p.smooth[onset]) <= 3*noise }
	for lo > 0 && level(lo-1) {
		lo--
	}
	for hi < p.Len() && level(hi) {
		hi++
	}
	first := p.Value[lo : (lo+hi+1)/2]
	p.start = estimate{stats.Mean(first), noise / math.Sqrt(float64(len(first)))}
	return p
}

// isDrift reports whether the rise is small, slow and straight from end to end.
func (p profile) isDrift(noise float64) bool {
	var l line
	for i, v := range p.smooth {
		l.add(p.Time[i], v, 1)
	}
	_, residual := l.explained()
	return p.rise < 5*densityDrift && l.slope() < slowDrift && math.Sqrt(residual/l.n) < 0.04*p.rise+noise
}

// reach returns how many readings on each side a smoother may take in without blurring growth.
func reach(s curve.Series) int {
	if s.Len() >= 12 && s.Interval() <= 0.51 {
		return 2
	}
	return 1
}

// runningMedian leaves a steady rise or fall exactly as it is.
func runningMedian(s curve.Series) []float64 {
	n, most := s.Len(), reach(s)
	smooth := make([]float64, n)
	for i := range smooth {
		r := min(most, i, n-1-i)
		smooth[i] = stats.Median(s.Value[i-r : i+r+1])
	}
	// Tukey's rule for the ends, where there is one neighbour only.
	end := func(last, next, beyond float64) float64 {
		return stats.Median([]float64{last, next, 3*next - 2*beyond})
	}
	if most > 1 {
		smooth[0], smooth[n-1] = end(smooth[0], smooth[1], smooth[2]), end(smooth[n-1], smooth[n-2], smooth[n-3])
	}
	return smooth
}

// dropSpikes removes readings that stand off the running median by more than noise and the curve's
// own pace explain. A sharp peak before lysis keeps pace with its neighbours, and stays.
func (p *profile) dropSpikes(noise float64) {
	if p.Len() < 3*MinReadings {
		return
	}
	steps := slice.Map(curve.Differences(p.Value), math.Abs)
	isSpike := func(i int) bool {
		pace := stats.Median(steps[max(0, i-4):min(len(steps), i+4)])
		before := steps[max(0, i-3):max(0, i-1)]
		if len(before) > 0 && p.Value[i] > p.smooth[i] {
			pace = max(pace, slices.Min(before))
		}
		return math.Abs(p.Value[i]-p.smooth[i]) > 8*noise+0.05*math.Abs(p.smooth[i])+4*pace
	}
	kept := profile{Series: curve.Series{Overflow: p.Overflow}}
	for i, v := range p.Value {
		if v == p.smooth[i] || !isSpike(i) {
			kept.Time, kept.Value = append(kept.Time, p.Time[i]), append(kept.Value, v)
		}
	}
	if kept.Len() < p.Len() && 2*kept.Len() > p.Len() {
		kept.smooth, kept.spiked = runningMedian(kept.Series), true
		*p = kept
	}
}

// firstPeak returns the index of the highest smoothed reading before the curve first loses a fifth
// of a real rise, as it does when cells lyse and later regrow.
func (p profile) firstPeak(noise float64) int {
	peak := max(0, slices.IndexFunc(p.smooth, func(v float64) bool { return v <= p.start.value }))
	for i := peak; i < p.Len(); i++ {
		if p.smooth[i] > p.smooth[peak] {
			peak = i
		}
		if rise := p.smooth[peak] - p.start.value; rise > max(20*noise, p.rise/50) && p.smooth[peak]-p.smooth[i] > rise/5 {
			break
		}
	}
	return peak
}

// hasSecondPhase reports whether the curve's climb falls to under a quarter of its pace on either side, each of
// which brings a seventh of the rise.
func (p profile) hasSecondPhase(c Culture) bool {
	s, n := curve.Series{Time: p.Time, Value: p.smooth}, p.Len()
	width := max(2*s.Interval(), (p.End()-p.Time[0])/20)
	climbs := slice.Map(p.Time, func(t float64) float64 { return s.At(t+width/2) - s.At(t-width/2) })
	noise := max(c.Noise, deviation(residuals(p.Time[n/2:], p.Value[n/2:])))
	laterClimb, laterPeak := slices.Clone(climbs), slices.Clone(p.smooth)
	for i := n - 2; i >= 0; i-- {
		laterClimb[i], laterPeak[i] = max(laterClimb[i], laterClimb[i+1]), max(laterPeak[i], laterPeak[i+1])
	}
	least, climb, peak := max(p.rise/7, 2*c.minRise), 0.0, p.start.value
	for i, v := range p.smooth {
		climb, peak = max(climb, climbs[i]), max(peak, v)
		if slower := min(climb, laterClimb[i]); climbs[i] < slower/4 && slower-climbs[i] > 8*noise && min(peak-p.start.value, laterPeak[i]-v) > least {
			return true
		}
	}
	return false
}

// jumps reports whether the outline of close readings moves in one step by a twentieth of its rise, and four times as far
// as in the steps around it.
func (p profile) jumps(c Culture) bool {
	steps, usual := slice.Map(curve.Differences(p.smooth), math.Abs), p.Interval()
	for i := 3; i < len(steps)-3 && reach(p.Series) > 1; i++ {
		if steps[i] > max(2.5*c.minRise, p.rise/20) && p.Time[i+1]-p.Time[i] < 1.5*usual && steps[i] > 4*stats.Median(slices.Concat(steps[i-3:i], steps[i+1:i+4])) {
			return true
		}
	}
	return false
}

package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
)

// firstPause returns the time at which growth first paused, to resume later, or +Inf if it never did. Each side must
// bring the given rise, so that a wobble is no phase. It takes the culture's noise.
func (p profile) firstPause(noise, leastPhase float64) float64 {
	// In a pause the climb is this many times slower than on either side.
	const slowdown = 4
	if paused := p.pausedReadings(p.climbs(), slowdown, p.scatterWhenDense(noise), leastPhase); len(paused) > 0 {
		return p.Time[paused[0]]
	}
	return math.Inf(1)
}

// scatterWhenDense returns the standard deviation of the later readings. Dense cultures scatter more than the reader's
// own noise, which it takes.
func (p profile) scatterWhenDense(noise float64) float64 {
	half := p.Len() / 2
	if later := smoothing.Residuals(p.Time[half:], p.Value[half:]); len(later) > 0 {
		return max(noise, smoothing.RobustSD(later))
	}
	return noise
}

// pausedReadings returns the readings whose climb is so many times slower than one before it and one after it, beyond
// the scatter. The curve must rise by leastPhase on each side.
func (p profile) pausedReadings(climbs []float64, slowdown, scatter, leastPhase float64) []int {
	laterClimb := maximaOnward(climbs)
	laterPeak := maximaOnward(p.smooth)
	earlierClimb := 0.0
	earlierPeak := p.start.value
	var paused []int
	for i, level := range p.smooth {
		earlierClimb = max(earlierClimb, climbs[i])
		earlierPeak = max(earlierPeak, level)
		slowerSide := min(earlierClimb, laterClimb[i])
		smallerSide := min(earlierPeak-p.start.value, laterPeak[i]-level)
		isSlow := climbs[i] < slowerSide/slowdown && slowerSide-climbs[i] > beyondNoise*scatter
		if isSlow && smallerSide > leastPhase {
			paused = append(paused, i)
		}
	}
	return paused
}

// creeps reports whether the curve never climbs much faster than drift can.
func (p profile) creeps() bool {
	// Drift need not be even, so its steepest stretch may be this many times the most that it averages.
	const unevenness = 2
	return slices.Max(p.climbs()) < unevenness*maxDriftPerHour*p.climbHours()
}

// climbHours returns the length of the stretches of climbs.
func (p profile) climbHours() float64 {
	// A stretch is one of this many parts of the run, and reaches at least to the reading on either side.
	const runParts = 20
	return max(2*p.Interval(), p.duration()/runParts)
}

// climbs returns how far the smoothed curve rises within a short stretch around each reading.
func (p profile) climbs() []float64 { return p.climbsOver(p.climbHours()) }

// climbsOver is climbs for stretches of so many hours.
func (p profile) climbsOver(width float64) []float64 {
	smooth := p.smoothSeries()
	climbs := make([]float64, p.Len())
	for i, t := range p.Time {
		climbs[i] = smooth.At(t+width/2) - smooth.At(t-width/2)
	}
	return climbs
}

// maximaOnward returns, for each index, the highest of the values from there to the end.
func maximaOnward(values []float64) []float64 {
	maxima := slices.Clone(values)
	for i := len(maxima) - 2; i >= 0; i-- {
		maxima[i] = max(maxima[i], maxima[i+1])
	}
	return maxima
}

// isStillGrowing reports whether the curve ends at its highest, and rose markedly in the last tenth of the run.
func (p profile) isStillGrowing(noise float64) bool {
	const (
		// lateShare is the share of the run after which the last stretch begins.
		lateShare = 0.9
		// A marked rise keeps up the run's mean pace, and is several times the noise.
		shareOfRise = 0.1
		noises      = 4
	)
	lateRise := p.final() - p.At(p.Time[0]+lateShare*p.duration())
	endsAtPeak := p.final() >= slices.Max(p.smooth)-noise
	return lateRise > max(shareOfRise*p.rise, noises*noise) && endsAtPeak
}

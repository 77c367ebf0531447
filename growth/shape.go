package growth

import (
	"math"
	"slices"
)

// firstPause returns the time at which growth first paused, to resume later, or +Inf if it never did. Each side must
// bring the given rise, so that a wobble is no phase. It takes the culture's noise.
func (p profile) firstPause(noise, leastPhase float64) float64 {
	// In a pause the climb is this many times slower than on either side.
	const slowdown = 4
	// Dense cultures scatter more than the reader's noise does.
	half := p.Len() / 2
	noise = max(noise, robustSD(residuals(p.Time[half:], p.Value[half:])))

	climbs := p.climbs()
	laterClimb := maximaOnward(climbs)
	laterPeak := maximaOnward(p.smooth)
	earlierClimb := 0.0
	earlierPeak := p.start.value
	for i, level := range p.smooth {
		earlierClimb = max(earlierClimb, climbs[i])
		earlierPeak = max(earlierPeak, level)
		slowerSide := min(earlierClimb, laterClimb[i])
		smallerSide := min(earlierPeak-p.start.value, laterPeak[i]-level)
		paused := climbs[i] < slowerSide/slowdown && slowerSide-climbs[i] > beyondNoise*noise
		if paused && smallerSide > leastPhase {
			return p.Time[i]
		}
	}
	return math.Inf(1)
}

// hasSecondPhase reports whether growth paused and resumed, with a good part of the rise on each side.
func (p profile) hasSecondPhase(d detection) bool {
	// Each side must bring one of this many parts of the rise.
	const phaseParts = 7
	return p.firstPause(d.noise, max(p.rise/phaseParts, 2*d.minRise)) < p.End()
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
func (p profile) climbs() []float64 {
	smooth := p.smoothSeries()
	width := p.climbHours()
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

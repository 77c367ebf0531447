package growth

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// hasSecondPhase reports whether growth paused and resumed. It takes the culture's noise, and its least growth.
func (p profile) hasSecondPhase(noise, minRise float64) bool {
	const (
		// In a pause the climb is this many times slower than on either side.
		slowdown = 4
		// Each side must bring one of this many parts of the rise, so that a wobble is no phase.
		phaseParts = 7
	)
	// Dense cultures scatter more than the reader's noise does.
	half := p.Len() / 2
	noise = max(noise, robustSD(residuals(p.Time[half:], p.Value[half:])))
	leastPhase := max(p.rise/phaseParts, 2*minRise)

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
			return true
		}
	}
	return false
}

// climbs returns how far the smoothed curve rises within a short stretch around each reading.
func (p profile) climbs() []float64 {
	// A stretch is one of this many parts of the run, and reaches at least to the reading on either side.
	const runParts = 20
	smooth := p.smoothSeries()
	width := max(2*p.Interval(), p.duration()/runParts)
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

// hasJump reports whether the smoothed curve moves far in one step, as with a bubble or a restart. Only a densely read
// curve can show that. It takes the culture's least growth.
func (p profile) hasJump(minRise float64) bool {
	const (
		// A jump that matters is this many times the least growth, and one of this many parts of the rise.
		leastInMinRises = 2.5
		riseParts       = 20
		// Growth changes pace gradually, so a jump is this many times the median of so many steps on each side.
		suddenness    = 4
		stepsEachSide = 3
		// A step that takes this many of the usual intervals spans a gap, over which the culture may have grown.
		gapInIntervals = 1.5
	)
	if !isDenselyRead(p.Series) {
		return false
	}
	steps := stepSizes(p.smooth)
	leastJump := max(leastInMinRises*minRise, p.rise/riseParts)
	gap := gapInIntervals * p.Interval()
	for i := stepsEachSide; i < len(steps)-stepsEachSide; i++ {
		if steps[i] > leastJump && p.Time[i+1]-p.Time[i] < gap {
			around := slices.Concat(steps[i-stepsEachSide:i], steps[i+1:i+1+stepsEachSide])
			if steps[i] > suddenness*stats.Median(around) {
				return true
			}
		}
	}
	return false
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

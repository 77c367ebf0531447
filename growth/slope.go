package growth

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/slice"
)

// steepestSlope returns the steepest slope of the density itself, per hour, or NaN if no run of readings shows one.
// A background does not change it. Each run is the shortest that brings a good part of the rise, and knows its slope
// to 4% at the scatter that the curve has.
func (c *Culture) steepestSlope() float64 {
	// A run brings one of this many parts of the rise. Around the middle of a logistic curve, that costs 1%.
	const riseParts = 6
	p := c.cells
	scatter := max(c.noise, smoothing.RobustSD(smoothing.Residuals(p.Time, p.Value)))
	if !isDenselyRead(p.Series) { // its residuals are bends
		scatter = c.noise
	}
	leastRise := valueRange(p.smooth) / riseParts
	laterPeak := maximaOnward(p.smooth)
	starts := slice.Keep(slice.Indices(p.Len()), func(i int) bool { return laterPeak[i]-p.smooth[i] >= leastRise })

	steepest, end := math.NaN(), 0
	for _, first := range slice.Spaced(starts, 2*mostStarts) {
		var line regression
		for last := first; last < p.Len(); last++ {
			line.add(p.Time[last]-p.Time[first], p.Value[last], 1)
			isPrecise := windowPrecisions[0]*line.slope()*math.Sqrt(line.spreadX()) >= scatter
			risen := p.smooth[last] - p.smooth[first]
			// Two readings will do if growth is so fast that a third would blur it.
			isLongEnough := line.count >= sparseReadings || line.count == 2 && risen >= 2*leastRise
			if !isLongEnough || risen < leastRise || !isPrecise {
				continue
			}
			if !(line.slope() <= steepest) {
				steepest, end = line.slope(), last
			}
			break
		}
	}
	if hasOverflowed := len(p.Overflow) > 0 && end == p.Len()-1; hasOverflowed {
		return math.NaN() // it may have been steeper past the detector's range
	}
	return steepest
}

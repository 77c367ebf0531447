package growth

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A reading's error has two parts: the reader's own noise, which matters near the background, and a
// share of the density, from clumps, uneven mixing or counting. Mistaking the second for the first
// would put the noise floor in the middle of growth.

const (
	// enoughResiduals is how many it takes to estimate a standard deviation roughly.
	enoughResiduals = 16
	// beyondNoise is a change, in standard deviations of the noise, that chance does not bring even once in all the
	// readings of a plate.
	beyondNoise = 8
	// From denseInNoises times the reader's noise, that noise is under 1% of a reading.
	denseInNoises = 100
)

// valueRange returns the highest value less the lowest. There must be at least one.
func valueRange(values []float64) float64 { return slices.Max(values) - slices.Min(values) }

// noiseEvidence is what one series shows of the reader's noise.
type noiseEvidence struct {
	// early holds the residuals from before growth.
	early []float64
	// overall is the standard deviation of all the residuals.
	overall float64
}

// observeNoise returns what a series shows of the noise. The series must have MinReadings.
func observeNoise(s curve.Series, isDensity bool) noiseEvidence {
	// usualShare is a typical error of a count, as a share of it.
	const usualShare = 0.05

	all := smoothing.Residuals(s.Time, s.Value)
	evidence := noiseEvidence{early: all, overall: smoothing.RobustSD(all)}
	if departure := firstDeparture(s, evidence.overall); departure >= 0 {
		// In the later half of the flat stretch, growth has begun unseen.
		evidence.early = all[:min(len(all), max(1, departure/2))]
	}
	if !growsFromTheStart(s, len(evidence.early)) {
		return evidence
	}
	// What bends a curve that climbs at once is growth. Its noise cannot be seen, so take a usual one at most.
	limit := usualShare * math.Abs(s.Value[1])
	if isDensity {
		limit = usualError
	}
	return noiseEvidence{
		early:   slice.Map(evidence.early, func(r float64) float64 { return min(math.Abs(r), limit) }),
		overall: min(evidence.overall, limit),
	}
}

// firstDeparture returns the index at which a series first clearly leaves its starting level, or -1 if it never does.
func firstDeparture(s curve.Series, roughNoise float64) int {
	// A clear move is this share of the curve's range, and this many times the noise if half the range allows that.
	const (
		shareOfRange = 0.05
		noises       = 6
	)
	span := valueRange(s.Value)
	clearMove := max(shareOfRange*span, min(noises*roughNoise, span/2))
	smooth := runningMedian(s)
	return slices.IndexFunc(smooth, func(v float64) bool { return math.Abs(v-smooth[0]) > clearMove })
}

// growsFromTheStart reports whether a series has no flat stretch to show its noise. It takes the number of residuals
// from before growth.
func growsFromTheStart(s curve.Series, earlyResiduals int) bool {
	const (
		// Noise seldom makes this many readings rise in a row.
		risingReadings = 6
		// In a sparsely read curve, fewer residuals than this make no flat stretch.
		leastFlat = 4
	)
	firstSteps := curve.Differences(s.Value[:min(risingReadings, s.Len())])
	if slices.Min(firstSteps) > 0 {
		return true
	}
	allResiduals := s.Len() - 2
	return !isDenselyRead(s) && earlyResiduals < min(leastFlat, allResiduals)
}

// measureNoise gives every well the plate's typical noise, unless its own is clearly worse, and
// sets what counts as growth.
func (p *plateRun) measureNoise(ctx context.Context) error {
	const (
		// wellGrown is the quantile of the curves' ranges that stands for good growth, without resting on one stray.
		wellGrown = 0.9
		// A well's own estimate is rough, so it counts only from this many times the plate's.
		clearlyWorse = 2
	)
	err := p.forEachWell(ctx, func(w *well) {
		w.readings = condensed(w.Series)
		w.evidence = observeNoise(w.readings, p.isDensity)
	})
	if err != nil {
		return err
	}
	ranges := slice.Map(p.wells, func(w *well) float64 { return valueRange(w.readings.Value) })
	p.fullRange = stats.Quantile(ranges, wellGrown)
	digit := slices.Min(slice.Map(p.wells, func(w *well) float64 { return lastDigit(w.Series.Value) }))
	typical := max(p.pooledNoise(), p.leastNoise(digit))
	for _, w := range p.wells {
		w.noise = smoothing.RobustSD(w.evidence.early)
		if len(w.evidence.early) < enoughResiduals || w.noise < clearlyWorse*typical {
			w.noise = typical
		}
		w.evidence.early = nil // a whole screen's would take much memory
		// Noise is that of a single reading, and a condensed one stands for several.
		w.Noise = w.noise * math.Sqrt(float64(w.Series.Len())/float64(w.readings.Len()))
		w.isDensity = p.isDensity
		w.lastDigit = digit
		w.minRise = p.leastGrowth(w)
		w.mayDrift = p.isDensity && p.MinRise == 0
	}
	return nil
}

// pooledNoise returns the standard deviation of all the wells' residuals from before growth.
func (p *plateRun) pooledNoise() float64 {
	// The whole curves' residuals include the bends of growth, so they may raise the estimate by this factor at most.
	const mostRaised = 3
	var pooled []float64
	for _, w := range p.wells {
		pooled = append(pooled, w.evidence.early...)
	}
	noise := smoothing.RobustSD(pooled)
	if len(pooled) >= enoughResiduals {
		return noise
	}
	// A few residuals can be small by luck.
	overall := stats.Median(slice.Map(p.wells, func(w *well) float64 { return w.evidence.overall }))
	return min(mostRaised*noise, max(noise, overall))
}

// leastNoise returns the error that rounding to a last digit gives. It is above zero, so that it can divide.
func (p *plateRun) leastNoise(digit float64) float64 {
	// shareOfRange stands in for the noise of computed curves, which have none.
	const shareOfRange = 1e-9
	rounding := digit / math.Sqrt(12) // the standard deviation of a uniform error
	return max(rounding, shareOfRange*p.fullRange, math.SmallestNonzeroFloat32)
}

// leastGrowth returns the least rise that counts as growth in a well whose noise is known.
func (p *plateRun) leastGrowth(w *well) float64 {
	// Readings in other units than optical density have no known drift, so it is taken as a share of the well's first
	// reading, or of the plate's full range.
	const (
		shareOfStart = 0.2
		shareOfRange = 0.005
	)
	switch {
	case p.MinRise > 0:
		return p.MinRise
	case p.isDensity:
		return max(beyondNoise*w.noise, densityDrift)
	default:
		return max(beyondNoise*w.noise, shareOfStart*math.Abs(w.readings.Value[0]), shareOfRange*p.fullRange)
	}
}

// relativeNoise returns a reading's error as a share of the density. It takes the logarithms of the readings too.
// Noise zigzags, whereas the bends of a sparsely read curve keep to one side.
func relativeNoise(s curve.Series, logs []float64, noise float64) float64 {
	const (
		// No reading is trusted to better than leastShare, and scatter past mostShare is no mere error.
		leastShare = 0.01
		mostShare  = 0.3
		// Fewer residuals than this cannot show a zigzag.
		leastResiduals = 5
	)
	var dense []float64
	for i, r := range smoothing.Residuals(s.Time, logs) {
		if slices.Min(s.Value[i:i+3]) > denseInNoises*noise {
			dense = append(dense, r)
		}
	}
	signChanges := 0
	for i := 1; i < len(dense); i++ {
		if dense[i]*dense[i-1] < 0 {
			signChanges++
		}
	}
	if len(dense) < leastResiduals || 2*signChanges < len(dense) {
		return leastShare
	}
	return min(max(smoothing.RobustSD(dense), leastShare), mostShare)
}

// noiseInEarlyGrowth returns the noise of a culture's first readings above its start, if that is clearly more than the
// reader's, and otherwise the reader's. Wells can lie still on one digit until their cells begin to move.
func (p profile) noiseInEarlyGrowth(noise float64) float64 {
	const (
		// So few residuals give a rough estimate, which counts only from this many times the reader's noise.
		leastResiduals = 8
		clearlyWorse   = 1.6
	)
	from := p.firstAtOrBelow(p.start.value)
	for from < p.Len() && p.smooth[from] < p.start.value+floorInNoises*noise {
		from++
	}
	end := from
	for end < p.Len() && p.smooth[end] < p.start.value+denseInNoises*noise {
		end++
	}
	if !isDenselyRead(p.Series) || end-from < leastResiduals+2 {
		return noise
	}
	if early := smoothing.RobustSD(smoothing.Residuals(p.Time[from:end], p.Value[from:end])); early > clearlyWorse*noise {
		return early
	}
	return noise
}

// lastDigit returns the place value, 0.01 at most, of the last digit that the readings have, or 0
// if they have more than six decimals.
func lastDigit(values []float64) float64 {
	// tolerance allows for decimals that binary numbers cannot hold exactly.
	const tolerance = 1e-4
	for scale := 100.0; scale <= 1e6; scale *= 10 {
		hasMoreDigits := func(v float64) bool { return math.Abs(v*scale-math.Round(v*scale)) > tolerance }
		if !slices.ContainsFunc(values, hasMoreDigits) {
			return 1 / scale
		}
	}
	return 0
}

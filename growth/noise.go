package growth

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A reading's error has two parts: the reader's own noise, which matters near the background, and a
// share of the density, from clumps, uneven mixing or counting. Mistaking the second for the first
// would put the noise floor in the middle of growth.

const (
	// densityDrift is the change in optical density that evaporation and settling bring in a day.
	densityDrift = 0.02
	// slowDrift is the most that they add to it in an hour.
	slowDrift = 0.003
	// usualError is a typical noise in optical density, and a typical difference between wells.
	usualError = 0.002
	// enoughResiduals is how many it takes to estimate a standard deviation roughly.
	enoughResiduals = 16
)

// residuals returns how far each inner value lies off the line between its neighbours, scaled to
// have the standard deviation of the values' own errors.
func residuals(times, values []float64) []float64 {
	off := make([]float64, max(0, len(values)-2))
	for i := range off {
		w := (times[i+1] - times[i]) / (times[i+2] - times[i])
		off[i] = (values[i+1] - (1-w)*values[i] - w*values[i+2]) / math.Sqrt(1+w*w+(1-w)*(1-w))
	}
	return off
}

// deviation returns the standard deviation of residuals, unswayed by the largest.
func deviation(residuals []float64) float64 {
	return 1.4826 * stats.Median(slice.Map(residuals, math.Abs))
}

// noiseEvidence is what one series shows of the reader's noise.
type noiseEvidence struct {
	// early are residuals from before growth, and overall is the deviation of all.
	early   []float64
	overall float64
}

// observeNoise needs MinReadings.
func observeNoise(s curve.Series, density bool) noiseEvidence {
	all, smooth := residuals(s.Time, s.Value), runningMedian(s)
	e := noiseEvidence{early: all, overall: deviation(all)}
	span := slices.Max(s.Value) - slices.Min(s.Value)
	if left := slices.IndexFunc(smooth, func(v float64) bool { return math.Abs(v-smooth[0]) > max(0.05*span, min(6*e.overall, span/2)) }); left >= 0 {
		e.early = all[:min(len(all), max(1, left/2))]
	}
	// What bends a curve that climbs at once is growth. Its noise cannot be seen, so take a usual one.
	if slices.Min(curve.Differences(s.Value[:min(6, s.Len())])) > 0 || reach(s) == 1 && len(e.early) < min(4, len(all)) {
		most := 0.05 * math.Abs(s.Value[1])
		if density {
			most = usualError
		}
		e.early, e.overall = slice.Map(e.early, func(r float64) float64 { return min(math.Abs(r), most) }), min(e.overall, most)
	}
	return e
}

// measureNoise gives every well the plate's typical noise, unless its own is clearly worse, and
// sets what counts as growth.
func (p *plateRun) measureNoise(ctx context.Context) error {
	if err := p.each(ctx, func(w *well) { w.evidence = observeNoise(w.Series, p.density) }); err != nil {
		return err
	}
	pooled := slices.Concat(slice.Map(p.wells, func(w *well) []float64 { return w.evidence.early })...)
	typical := deviation(pooled)
	if len(pooled) < enoughResiduals { // a few can be small by luck
		typical = min(3*typical, max(typical, stats.Median(slice.Map(p.wells, func(w *well) float64 { return w.evidence.overall }))))
	}
	p.peak = stats.Quantile(slice.Map(p.wells, func(w *well) float64 { return slices.Max(w.Series.Value) - slices.Min(w.Series.Value) }), 0.9)
	rounding := slices.Min(slice.Map(p.wells, func(w *well) float64 { return lastDigit(w.Series.Value) })) / math.Sqrt(12)
	typical = max(typical, rounding, 1e-9*p.peak, math.SmallestNonzeroFloat32)
	for _, w := range p.wells {
		if w.Noise = deviation(w.evidence.early); len(w.evidence.early) < enoughResiduals || w.Noise < 2*typical {
			w.Noise = typical
		}
		w.density = p.density
		switch {
		case p.MinRise > 0:
			w.minRise = p.MinRise
		case p.density:
			w.minRise, w.mayDrift = max(8*w.Noise, densityDrift), true
		default:
			w.minRise = max(8*w.Noise, 0.2*math.Abs(w.Series.Value[0]), 0.005*p.peak)
		}
	}
	return nil
}

// relativeNoise returns a reading's error as a share of the density, and at least 1%. Noise zigzags,
// whereas the bends of a sparsely read curve keep to one side.
func (w windows) relativeNoise(noise float64) float64 {
	const least, most = 0.01, 0.3
	var dense []float64
	zigzags := 0
	for i, r := range residuals(w.Time, w.logs) {
		if slices.Min(w.Value[i:i+3]) > 100*noise {
			if dense = append(dense, r); len(dense) > 1 && r*dense[len(dense)-2] < 0 {
				zigzags++
			}
		}
	}
	if len(dense) < 5 || 2*zigzags < len(dense) {
		return least
	}
	return min(max(deviation(dense), least), most)
}

// lastDigit returns the place value, 0.01 at most, of the last digit that the readings have, or 0
// if they have more than six decimals.
func lastDigit(values []float64) float64 {
	for scale := 100.0; scale <= 1e6; scale *= 10 {
		if !slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v*scale-math.Round(v*scale)) > 1e-4 }) {
			return 1 / scale
		}
	}
	return 0
}

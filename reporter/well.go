package reporter

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// estimate is a signal with its errors.
type estimate struct {
	value float64
	// noise is the standard error that averages out between readings, and bias the one that does not.
	noise float64
	bias  float64
}

// measure returns the well's expression at each reading, and its levels.
func (w *pairedWell) measure(k kinetics) Well {
	result := unmeasured(w.culture.Sample)
	result.IsNegative = w.isNegative
	if !w.isMeasurable() {
		return result
	}
	signals := w.reporterSignals()
	values := slice.Map(signals, func(e estimate) float64 { return e.value })
	densities := smoothed(w.signal.Time, w.densities, smoothing.Mix{Level: 1})
	made := w.synthesis(values, densities, k)
	for i, hours := range w.signal.Time {
		result.Points = append(result.Points, Point{
			Hours:      hours,
			Density:    w.densities[i],
			Signal:     signals[i].value,
			PerDensity: w.perDensity(signals[i], w.densities[i], w.culture.Noise, densities[i].Value),
			Activity:   w.perDensity(made[i], densities[i].Value, densities[i].SE, densities[i].Value),
		})
	}
	if middle, found := w.middleOfGrowth(); found {
		result.Middle = middle
		result.Level = w.meanPerDensity(signals, middle, true)
		result.Activity = w.meanPerDensity(made, middle, false)
	}
	result.FinalLevel = w.meanPerDensity(signals, w.lastStretch(), true)
	return result
}

// reporterSignals returns each reading less the cells' own signal.
func (w *pairedWell) reporterSignals() []estimate {
	signals := make([]estimate, w.signal.Len())
	values := make([]float64, len(signals))
	for i, reading := range w.signal.Value {
		own, doubt := w.own.at(w.densities[i])
		values[i] = reading - own
		signals[i] = estimate{value: values[i], bias: math.Hypot(doubt, w.mediumError)}
	}
	for i, noise := range smoothing.LocalNoise(w.signal.Time, values) {
		signals[i].noise = noise
	}
	return signals
}

// synthesis returns the signal's worth of protein that is made per hour, at each reading. New protein is dark until it
// matures, and is degraded whether it is dark or not.
func (w *pairedWell) synthesis(signals []float64, densities []smoothing.Estimate, k kinetics) []estimate {
	// The choice of how far to smooth, and the bend that is smoothed away, add to the standard error by this factor.
	const forSmoothing = 1.5
	mix := smoothing.Mix{
		Level:     k.decayRate * (1 + k.decayRate*k.maturingHours),
		Slope:     1 + 2*k.decayRate*k.maturingHours,
		Curvature: k.maturingHours,
	}
	rates := smoothed(w.signal.Time, signals, mix)
	densityRates := smoothed(w.signal.Time, w.densities, mix)
	made := make([]estimate, len(signals))
	for i, rate := range rates {
		// The cells' own signal grows with them, and so does its error.
		_, doubt := w.own.at(densities[i].Value)
		bias := doubt * math.Abs(densityRates[i].Value) / max(densities[i].Value, w.leastDensity())
		made[i] = estimate{value: rate.Value, noise: forSmoothing * rate.SE, bias: bias}
	}
	return made
}

// smoothed returns a mix of a curve's derivatives at each of its times.
func smoothed(times, values []float64, mix smoothing.Mix) []smoothing.Estimate {
	// A curve of more readings than this is averaged in blocks, which loses no detail that expression has.
	const mostReadings = 300
	var c smoothing.Curve
	size := (len(times) + mostReadings - 1) / mostReadings
	for block := range slices.Chunk(slice.Indices(len(times)), size) {
		c.Times = append(c.Times, stats.Mean(slice.Pick(times, block)))
		c.Values = append(c.Values, stats.Mean(slice.Pick(values, block)))
	}
	c.Noise = smoothing.LocalNoise(c.Times, c.Values)
	estimates := slice.Map(slice.Indices(len(c.Times)), func(i int) smoothing.Estimate { return c.At(i, mix) })
	value := curve.Series{
		Time:  c.Times,
		Value: slice.Map(estimates, func(e smoothing.Estimate) float64 { return e.Value }),
	}
	return slice.Map(slice.Indices(len(times)), func(i int) smoothing.Estimate {
		return smoothing.Estimate{Value: value.At(times[i]), SE: estimates[i/size].SE}
	})
}

// leastDensity returns the density below which a ratio to it would be mostly error.
func (w *pairedWell) leastDensity() float64 {
	// The density must be this many times its own standard error.
	const leastErrors = 10
	background := w.culture.BackgroundRange(0)
	return leastErrors * math.Hypot(w.culture.Noise, (background.High-background.Low)/2/growth.RangeInErrors)
}

// perDensity returns the range of a signal over a density that has some noise. It is unknown if the smoothed density,
// which noise does not lift, is too low.
func (w *pairedWell) perDensity(signal estimate, density, densityNoise, smoothDensity float64) growth.Range {
	cells := w.culture.BackgroundRange(density)
	if !(smoothDensity >= w.leastDensity() && cells.Low > 0) {
		return growth.UnknownRange()
	}
	return signal.over(cells, densityNoise)
}

// over returns the range of a signal per density. It takes what the background leaves open of that, and its noise.
func (signal estimate) over(cells growth.Range, densityNoise float64) growth.Range {
	density := cells.Best
	r := growth.ExactRange(signal.value / density)
	r.AtLowBackground = signal.value / cells.AtLowBackground
	r.AtHighBackground = signal.value / cells.AtHighBackground
	r.Bias = signal.bias / density
	noise := math.Hypot(signal.noise, r.Best*densityNoise) / density
	margin := growth.RangeInErrors * math.Hypot(noise, r.Bias)
	r.Low -= math.Hypot(margin, r.Best-min(r.AtLowBackground, r.AtHighBackground))
	r.High += math.Hypot(margin, max(r.AtLowBackground, r.AtHighBackground)-r.Best)
	return r
}

// meanPerDensity returns the range of some signals' mean over the mean density, within a span. The noise of separate
// readings averages out, and that of smoothed ones does not.
func (w *pairedWell) meanPerDensity(signals []estimate, span growth.Span, areSeparate bool) growth.Range {
	const (
		// The means are of this many evenly spaced times, so that they hardly depend on when the readings fell.
		points = 25
		// The noise is itself estimated from few readings, which widens a 95% range by this factor.
		forFewReadings = 1.2
	)
	overflowed := slices.ContainsFunc(w.signal.Overflow, func(hours float64) bool {
		return hours >= span.From-w.signal.Interval() && hours <= span.Until+w.signal.Interval()
	})
	if overflowed || span.From < w.signal.Time[0] || span.Until > w.signal.End() {
		return growth.UnknownRange()
	}
	mean := func(values []float64) float64 {
		s := curve.Series{Time: w.signal.Time, Value: values}
		return stats.Mean(slice.Map(slice.Indices(points), func(k int) float64 {
			return s.At(span.From + (span.Until-span.From)*float64(k)/(points-1))
		}))
	}
	averaging := math.Sqrt(max(1, (span.Until-span.From)/w.signal.Interval())) / forFewReadings
	signal := estimate{
		value: mean(slice.Map(signals, func(e estimate) float64 { return e.value })),
		noise: mean(slice.Map(signals, func(e estimate) float64 { return e.noise })),
		bias:  mean(slice.Map(signals, func(e estimate) float64 { return e.bias })),
	}
	if areSeparate {
		signal.noise /= averaging
	}
	density := mean(w.densities)
	return w.perDensity(signal, density, w.culture.Noise/averaging, density)
}

// middleOfGrowth returns when the culture was in mid-exponential phase: dense enough to be read well, and not yet
// crowded. That is from a fifth to two fifths of the way through its first rise.
func (w *pairedWell) middleOfGrowth() (middle growth.Span, found bool) {
	const (
		fromShare  = 0.2
		untilShare = 0.4
	)
	k := slices.IndexFunc(w.traits.Phases, func(p growth.Phase) bool { return p.Kind.Rises() })
	if k < 0 {
		return growth.Span{}, false
	}
	rise := w.traits.Phases[k]
	cells := w.culture.Cells.Until(rise.End)
	// The time at which the curve was last below a level is the one that an early wobble does not move.
	reaches := func(share float64) float64 {
		level := rise.StartDensity + share*(rise.EndDensity-rise.StartDensity)
		for i := cells.Len() - 1; i > 0; i-- {
			if before, after := cells.Value[i-1], cells.Value[i]; before < level && after >= level {
				return cells.Time[i-1] + (cells.Time[i]-cells.Time[i-1])*(level-before)/(after-before)
			}
		}
		return math.NaN()
	}
	middle = growth.Span{From: reaches(fromShare), Until: reaches(untilShare)}
	return middle, middle.From <= middle.Until
}

// lastStretch returns the last hour of the run. It reaches past the well's readings if those ended early, as when a
// detector overflowed.
func (w *pairedWell) lastStretch() growth.Span {
	const hours = 1
	end := slices.Max(slices.Concat([]float64{w.signal.End()}, w.signal.Overflow, w.culture.Cells.Overflow))
	return growth.Span{From: max(w.signal.Time[0], end-hours), Until: end}
}

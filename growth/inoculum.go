package growth

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// implyInocula sets the inoculum that each well's early growth implies, and returns the typical one. Cells that lie
// dormant look like medium, so a gradual lag makes these too low.
func (p *plateRun) implyInocula(ctx context.Context) (typical float64, err error) {
	err = p.forEachWell(ctx, func(w *well) { w.implied = extrapolateInoculum(w.clean, w.noise) })
	return poolInocula(p.wells), err
}

// extrapolateInoculum fits a logistic curve on a free baseline to the first half of a well's first rise, and
// returns how far the baseline lies below the first readings. The error is infinite on failure.
func extrapolateInoculum(p profile, noise float64) estimate {
	// misfit is an error, as a share of the rise, that is added because real growth is not quite logistic.
	const misfit = 0.005
	failed := estimate{se: math.Inf(1)}

	peak := p.firstPeak(noise)
	if pause := p.firstPause(noise, max(densityDrift, beyondNoise*noise)); p.grew && pause < p.Time[peak] {
		peak = p.indexAt(pause)
	}
	rise := p.smooth[peak] - p.start.value
	if !p.grew || rise <= 0 {
		return failed
	}
	first, last := p.earlyRise(rise, noise)
	if last > peak {
		return failed
	}
	heights := make([]float64, last-first+1)
	for i := range heights {
		heights[i] = (p.Value[first+i] - p.start.value) / rise
	}
	share, se := fitBaseline(p.Time[first:last+1], heights, noise/rise)
	if math.IsNaN(se) {
		return failed
	}
	return estimate{value: rise * share, se: math.Hypot(rise*math.Hypot(se, misfit), p.start.se)}
}

// earlyRise returns the indices of the readings at which a rise first shows, and at which it passes half way.
// The last is moved on if that leaves too few to fit, and may then be past the end.
func (p profile) earlyRise(rise, noise float64) (first, last int) {
	const (
		// In readings without noise, growth shows from one part in this many of the rise.
		visibleParts = 1000
		// leastReadings is two more than the fit has parameters.
		leastReadings = 6
	)
	half := p.start.value + rise/2
	visible := p.start.value + max(significantErrors*noise, rise/visibleParts)
	last = slices.IndexFunc(p.smooth, func(v float64) bool { return v > half })
	first = last
	for first > 0 && p.smooth[first-1] > visible {
		first--
	}
	return first, max(last, first+leastReadings-1)
}

// fitBaseline fits a logistic curve to heights above the start, and returns how far below the start it levels off.
// The heights, their noise and the results are shares of the rise. The standard error is NaN on failure.
func fitBaseline(times, heights []float64, noise float64) (inoculum, se float64) {
	const (
		// relativeError is a reading's error as a share of its height. It keeps the high readings from ruling the fit.
		relativeError = 0.02
		// leastPositive keeps the last density and the rate away from zero.
		leastPositive = 1e-3
	)
	last := len(times) - 1
	span := times[last] - times[0]
	inf := math.Inf(1)
	// The parameters are the inoculum, the last density, the rate per span, and 1/capacity.
	problem := lsq.Problem{
		N:     len(times),
		Lower: []float64{-inf, leastPositive, leastPositive, 0},
		Upper: []float64{inf, inf, inf, inf},
		Residuals: func(dst, params []float64) {
			inoculum := params[0]
			lastDensity := params[1]
			rate := params[2]
			crowding := params[3]
			for i, height := range heights {
				foldToLast := math.Exp(rate * (times[last] - times[i]) / span)
				density := 1 / (crowding + (1/lastDensity-crowding)*foldToLast)
				dst[i] = (density - inoculum - height) / math.Hypot(noise, relativeError*height)
			}
		},
	}
	roughRate := math.Log(max(heights[last], significantErrors*noise) / max(heights[0], noise))
	fit := problem.Solve([]float64{0, heights[last], roughRate, 1})
	if !fit.Converged {
		return 0, math.NaN()
	}
	return fit.Params[0], fit.SE[0]
}

// poolInocula draws each well's estimate toward the plate's median, by as much as the wells' scatter
// is owed to error, and returns that median.
func poolInocula(wells []*well) float64 {
	var values, standardErrors []float64
	for _, w := range wells {
		if !math.IsInf(w.implied.se, 0) {
			values = append(values, w.implied.value)
			standardErrors = append(standardErrors, w.implied.se)
		}
	}
	var typical, varianceOfTypical, varianceBetween float64
	if len(values) > 0 {
		scatter := stats.Spread(values)
		usualSE := stats.Median(standardErrors)
		typical = max(0, stats.Median(values))
		varianceOfTypical = usualSE * usualSE / float64(len(values))
		varianceBetween = max(0, scatter*scatter-usualSE*usualSE)
	}
	for _, w := range wells {
		ownWeight := varianceBetween / (varianceBetween + w.implied.se*w.implied.se)
		pooled := typical + ownWeight*(w.implied.value-typical)
		w.implied = estimate{
			value: min(max(0, pooled), max(0, w.start())),
			se:    math.Sqrt((1-ownWeight)*varianceBetween + varianceOfTypical),
		}
	}
	return typical
}

package growth

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

// An artefact of the first hours may overlap the onset of growth. It is therefore fitted together with a level and a
// rising curve, and only its own part is subtracted.

// The places of the parameters of that fit. Heights are in units of the fitted readings' range.
const (
	levelParam = iota
	logSeedParam
	logOnsetRateParam
	onsetLagParam
	logRoomParam
	humpParam
	settlingParam
	logSettlingHoursParam
	settlingShapeParam
	onsetParams
)

// The limits of the time in which settling falls to a third, in hours. Growth that stops takes longer, and so does
// a culture that dies.
const (
	leastSettlingHours    = 0.05
	mostPrecipitateHours  = 1.45
	mostCondensationHours = 2
)

// onsetProblem says which artefacts to fit to a well's first readings.
type onsetProblem struct {
	profile
	noise float64
	// end is the index after the last reading to fit.
	end int
	// hump is the shape of the plate's hump, with a height of 1, or nil.
	hump func(hours float64) float64
	// humpHeight is the typical one, which has been subtracted already.
	humpHeight float64
	// settles asks for a term that fades from the first reading on: upward for a precipitate, downward for condensation.
	settles bool
}

// onsetFit is the artefacts that were fitted.
type onsetFit struct {
	// hump is how much higher the hump is than the typical one.
	hump estimate
	// settling is how far the first reading lies above the level at which the well settles.
	settling estimate
	// fade gives the share of settling that is left at each time.
	fade func(hours float64) float64
	// settlingHours is the time in which that falls to a third.
	settlingHours float64
	// misfit is the root mean square of the residuals, in their standard errors.
	misfit float64
}

// describes reports whether there is a fit, and the readings lie on it as far as their errors allow.
func (f onsetFit) describes() bool {
	const mostMisfit = 2
	return f.fade != nil && f.misfit < mostMisfit
}

// isSettling reports whether the settling is beyond chance, and as brief and as small as such artefacts are. Cultures
// that lyse or stop at once change by more, or for longer.
func (f onsetFit) isSettling() bool {
	const mostSize = 0.35 // an optical density
	size := math.Abs(f.settling.value)
	isBrief := f.settlingHours < mostPrecipitateHours || f.settling.value > 0 && f.settlingHours < mostCondensationHours
	return isBrief && size > max(leastArtefact, stepInNoises*f.settling.se) && size < mostSize
}

// solve fits the artefacts, from starts with no lag and with longer ones.
func (o onsetProblem) solve() onsetFit {
	scale := max(valueRange(o.Value[:o.end]), o.noise)
	lower, upper := o.bounds()
	problem := lsq.Problem{N: o.end + onsetParams, Lower: lower, Upper: upper, Rough: true}
	problem.Residuals = o.residuals(scale)

	span := o.Time[o.end-1] - o.Time[0]
	solutions := slice.Map([]float64{0, span / 3, 2 * span / 3}, func(lag float64) lsq.Solution {
		return problem.Solve(o.guess(scale, lag))
	})
	best := slices.MinFunc(solutions, func(a, b lsq.Solution) int { return cmp.Compare(a.RSS, b.RSS) })
	height := func(param int) estimate {
		e := estimate{value: scale * best.Params[param], se: scale * best.SE[param]}
		if math.IsNaN(e.se) {
			e.se = RangeInErrors * o.noise
		}
		// Another lag may fit nearly as well, with another height.
		for _, other := range solutions {
			if other.RSS < best.RSS+RangeInErrors*RangeInErrors {
				e.se = max(e.se, math.Abs(scale*other.Params[param]-e.value)/RangeInErrors)
			}
		}
		return e
	}
	return onsetFit{
		hump:          height(humpParam),
		settling:      height(settlingParam),
		fade:          o.fading(best.Params),
		settlingHours: math.Exp(best.Params[logSettlingHoursParam]),
		misfit:        math.Sqrt(best.RSS / float64(o.end)),
	}
}

// fading returns the share of settling that is left at each time. With a shape of 0 it falls exponentially, and with
// 1 in a straight line.
func (o onsetProblem) fading(params []float64) func(hours float64) float64 {
	first := o.Time[0]
	settlingHours := math.Exp(params[logSettlingHoursParam])
	shape := params[settlingShapeParam]
	if shape == 0 {
		return func(hours float64) float64 { return math.Exp(-max(0, hours-first) / settlingHours) }
	}
	pace := math.Expm1(-shape) / settlingHours
	return func(hours float64) float64 { return math.Pow(max(0, 1+pace*max(0, hours-first)), 1/shape) }
}

// residuals returns the function that gives the readings' errors, and then each parameter's distance from its usual
// value. Those keep the fit defined where the readings say nothing, as of growth in a sterile well.
func (o onsetProblem) residuals(scale float64) func(dst, params []float64) {
	const (
		// misfit is the share of a reading's height by which the simple curves of this fit may be off.
		misfit = 0.02
		// As growth nears its end they may be off by a further share of it.
		lateMisfit = 0.2
	)
	usual := o.guess(scale, 1)
	leeway := o.leeway(scale)
	lowest := slices.Min(o.smooth[min(o.end-1, o.indexAt(o.Time[0]+mostPrecipitateHours)):o.end])
	errors := make([]float64, o.end)
	humps := make([]float64, o.end)
	for i := range errors {
		height := math.Abs(o.smooth[i] - lowest)
		progress := max(0, o.smooth[i]-lowest) / max(o.rise, 1)
		errors[i] = math.Hypot(o.noise, (misfit+lateMisfit*progress)*height) / scale
		if o.hump != nil {
			humps[i] = o.hump(o.Time[i])
		}
	}
	return func(dst, params []float64) {
		fade := o.fading(params)
		seed := math.Exp(params[logSeedParam])
		rate := math.Exp(params[logOnsetRateParam])
		room := math.Exp(params[logRoomParam])
		for i, t := range o.Time[:o.end] {
			unlimited := seed * math.Expm1(rate*max(0, t-o.Time[0]-params[onsetLagParam]))
			fitted := params[levelParam] + unlimited/(1+unlimited/room) + params[humpParam]*humps[i]
			if o.settles {
				fitted += params[settlingParam] * fade(t)
			}
			dst[i] = (fitted - o.Value[i]/scale) / errors[i]
		}
		for k, param := range params {
			dst[o.end+k] = (param - usual[k]) / leeway[k]
		}
	}
}

// leeway returns how far each parameter may well be from its usual value.
func (o onsetProblem) leeway(scale float64) [onsetParams]float64 {
	// free is so far that it holds nothing back.
	const free = 10
	return [onsetParams]float64{
		levelParam:            free,
		logSeedParam:          5,
		logOnsetRateParam:     0.8,
		onsetLagParam:         4,
		logRoomParam:          0.4,
		humpParam:             max(o.humpHeight, o.noise) / scale / 2,
		settlingParam:         free,
		logSettlingHoursParam: 2,
		settlingShapeParam:    0.3,
	}
}

// guess returns the parameters of usual growth after a lag.
func (o onsetProblem) guess(scale, lag float64) []float64 {
	const (
		usualRate          = 0.7
		usualSettlingHours = 0.5
	)
	last := o.end - 1
	settled := o.smooth[min(last, o.indexAt(o.Time[0]+2*usualSettlingHours))]
	// The curve is to pass through the first reading that is well into growth.
	for last > 1 && o.smooth[last-1]-settled > max(o.rise/4, densityDrift) {
		last--
	}
	grown := max(o.smooth[last]-settled, o.noise) / scale
	guess := make([]float64, onsetParams)
	guess[levelParam] = o.Value[0] / scale
	guess[logSeedParam] = math.Log(grown) - usualRate*max(0, o.Time[last]-o.Time[0]-lag)
	guess[logOnsetRateParam] = math.Log(usualRate)
	guess[onsetLagParam] = lag
	guess[logRoomParam] = math.Log(max(o.rise/scale, 1))
	guess[logSettlingHoursParam] = math.Log(usualSettlingHours)
	if o.settles {
		guess[levelParam] = settled / scale
		guess[settlingParam] = (o.Value[0] - settled) / scale
	}
	return guess
}

func (o onsetProblem) bounds() (lower, upper []float64) {
	// Growth outside these rates, per hour, could pass for drift or for an artefact.
	const (
		leastRate = 0.1
		mostRate  = 3
	)
	lower = slices.Repeat([]float64{math.Inf(-1)}, onsetParams)
	upper = slices.Repeat([]float64{math.Inf(1)}, onsetParams)
	lower[logOnsetRateParam] = math.Log(leastRate)
	upper[logOnsetRateParam] = math.Log(mostRate)
	lower[onsetLagParam] = -1 // the same curve as 0 with another level, and no bound for a fit to rest on
	lower[logSettlingHoursParam] = math.Log(leastSettlingHours)
	upper[logSettlingHoursParam] = math.Log(2 * mostCondensationHours)
	lower[settlingShapeParam] = -0.2
	upper[settlingShapeParam] = 1.2
	return lower, upper
}

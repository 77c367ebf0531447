package growth

import (
	"math"
	"slices"
)

// backgroundMargin is how many times an error in the background a density must be for that error not to matter.
// The error bends the logarithm by its share of the density.
const backgroundMargin = 10

// measureRate sets the rate and the lag of a culture that grew. The models must have been fitted.
func (t *Traits) measureRate(c Culture, p profile, o Options) {
	// A rate is imprecise if its standard error is over this share of it.
	const impreciseShare = 0.1

	if i := slices.Index(o.Fits, o.Method); i >= 0 {
		t.takeRateFromFit(t.Fits[i])
		return
	}
	var tangent Tangent
	var found bool
	if o.Method == EasyLinear {
		tangent, found = easyLinear(c.Series)
	} else {
		tangent, found = t.findWindow(c, p, o.Floor)
	}
	if !found {
		t.Flags |= NoWindow
		return
	}
	t.Tangent = &tangent
	t.Rate = tangent.Rate
	t.RateSE = tangent.SE
	t.flagIf(tangent.SE > impreciseShare*tangent.Rate, Imprecise)
	t.measureLag(tangent, c.startingDensity(p))
}

// takeRateFromFit copies a model's rate and lag, or else the flags that say why they cannot be trusted.
func (t *Traits) takeRateFromFit(fit Fit) {
	if fit.Flags != 0 {
		t.Flags |= fit.Flags
		return
	}
	t.Rate = fit.Rate.Value
	t.RateSE = fit.Rate.SE
	t.Lag = fit.Lag.Value
	t.LagSE = fit.Lag.SE
}

// startingDensity returns the inoculum if it is known, and otherwise the level of the first readings.
func (c *Culture) startingDensity(p profile) estimate {
	if c.inoculum.value != 0 {
		return c.inoculum
	}
	backgroundError := (1 + c.uncertaintyMargin) * c.Uncertainty
	return estimate{value: p.start.value, se: math.Hypot(p.start.se, backgroundError)}
}

// measureLag sets the time at which the tangent crosses the starting density.
func (t *Traits) measureLag(tangent Tangent, inoculum estimate) {
	// Within this many standard errors of zero, the logarithm of the inoculum could be anything.
	const leastInErrors = 2
	seen := inoculum.value > leastInErrors*inoculum.se
	if !seen {
		t.Flags |= InoculumUnseen
		return
	}
	hoursToWindow := math.Log(tangent.Level/inoculum.value) / tangent.Rate
	t.Lag = max(0, tangent.From-hoursToWindow)
	// The line is surest in the middle of its window, and its error grows with the distance from there.
	hoursToMiddle := hoursToWindow + (tangent.To-tangent.From)/2
	t.LagSE = math.Hypot(inoculum.se/inoculum.value, hoursToMiddle*tangent.SE) / tangent.Rate
}

// findWindow returns the tangent of the Window method, and sets the floor and the flags on the background.
// A floor of zero asks for the default.
func (t *Traits) findWindow(c Culture, p profile, floor float64) (tangent Tangent, found bool) {
	zero := 0.0
	if p.start.value < -significantErrors*p.start.se { // no well holds fewer than no cells
		t.flagIf(p.start.value < -significantErrors*math.Hypot(p.start.se, c.Uncertainty), BelowBlank)
		zero = p.start.value
		p = p.lowered(zero)
	}
	if floor == 0 {
		floor = c.defaultFloor(p)
	}
	t.Floor = floor
	tangent, found = steepestWindow(p, c.Noise, floor)
	tangent.Zero = zero
	t.flagIf(found && c.isSensitiveToBackground(p, floor, tangent), BackgroundSensitive)
	return tangent, found
}

// defaultFloor returns the density below which the noise, or an error in the background, would bend the logarithm.
func (c *Culture) defaultFloor(p profile) float64 {
	// The background's error may not push the floor past one of this many parts of the peak, so that a weak grower
	// keeps room for a window.
	const peakParts = 10
	clearOfBackground := backgroundMargin * c.Uncertainty
	if c.isDensity {
		clearOfBackground = max(clearOfBackground, densityDrift/2)
	}
	return max(floorInNoises*c.Noise, min(clearOfBackground, slices.Max(p.smooth)/peakParts))
}

// isSensitiveToBackground reports whether another fair choice of background gives a clearly different rate.
func (c *Culture) isSensitiveToBackground(p profile, floor float64, tangent Tangent) bool {
	// tolerableChange is a share of the rate. It is well past the error that any accepted window has.
	const tolerableChange = 0.25
	shifts := []float64{c.alternativeShift}
	likelyError := 2 * c.Uncertainty
	if !c.backgroundFromShape && likelyError > tangent.Level/backgroundMargin {
		shifts = append(shifts, likelyError, -likelyError)
	}
	for _, shift := range shifts {
		if shift == 0 {
			continue
		}
		other, _ := steepestWindow(p.lowered(min(shift, p.start.value)), c.Noise, floor)
		if math.Abs(other.Rate/tangent.Rate-1) > tolerableChange {
			return true
		}
	}
	return false
}

package growth

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Options are the options of Measure.
type Options struct {
	// Method gives the growth rate.
	Method Method
	// Fits lists further models to fit.
	Fits []Method
	// Floor is the density below which Window uses no reading. By default it comes from the noise and
	// from the uncertainty of the background.
	Floor float64
	// YieldAt is the time of Traits.YieldAt, in hours. The default is 8.
	YieldAt float64
	// NoRates leaves out the rate and the lag, for a channel that does not measure cells.
	NoRates bool
	// Workers is the number of goroutines; zero means one per core.
	Workers int
	// Advance, if set, is called from any goroutine with the number of cultures just measured.
	// It takes what a learn.Progress returns for a stage.
	Advance func(cultures int)
}

// Measure returns the traits of each culture.
func Measure(ctx context.Context, cultures []Culture, o Options) ([]Traits, error) {
	if o.Method < Window || o.Method > Richards || slices.ContainsFunc(o.Fits, func(m Method) bool { return !slices.Contains(Models(), m) }) {
		return nil, errors.New("the method is unknown, or a fit is not a model")
	}
	if o.YieldAt == 0 {
		o.YieldAt = DefaultYieldAt
	}
	o.Fits = slices.DeleteFunc(Models(), func(m Method) bool { return m != o.Method && !slices.Contains(o.Fits, m) })
	all := make([]Traits, len(cultures))
	err := parallel.Do(ctx, o.Workers, len(cultures), func(i int) {
		all[i] = measure(cultures[i], o)
		if o.Advance != nil {
			o.Advance(1)
		}
	})
	return all, err
}

func measure(c Culture, o Options) Traits {
	t := unmeasured()
	t.Flags = c.flags
	t.flagIf(c.Sample.Blank, Blank)
	t.flagIf(len(c.Series.Overflow) > 0, Overflow)
	t.flagIf(c.Series.Len() == 0, NoData)
	t.flagIf(c.Series.Len() > 0 && c.Series.Len() < MinReadings, TooFewReadings)
	if c.Series.Len() < MinReadings {
		return t
	}
	p := c.outline()
	t.flagIf(p.spiked, Spike)
	t.flagIf(p.jumps(c), Jump)
	t.measureSize(p, o.YieldAt)
	switch {
	case c.Sample.Blank:
	case o.NoRates:
		t.Flags |= NotDensity
	case p.drifted && o.Method == Window: // the other methods reproduce packages that know no drift
		t.Flags |= NoGrowth | Drift
	case !p.grew && !p.drifted:
		t.Flags |= NoGrowth
	default:
		t.flagIf(p.drifted, Drift)
		for _, model := range o.Fits {
			t.Fits = append(t.Fits, fitModel(model, c.Series, p))
		}
		t.measureRate(c, p, o)
		t.flagIf(t.Flags&Jump == 0 && p.hasSecondPhase(c), SecondPhase)
		t.flagIf(c.guessed, BackgroundEstimated)
		if len(p.Overflow) == 0 {
			t.HalfRise = p.timeToRise(0.5)
			late := p.Time[0] + 0.9*(p.End()-p.Time[0])
			t.flagIf(p.smooth[p.Len()-1]-p.At(late) > max(0.1*p.rise, 4*c.Noise) && p.smooth[p.Len()-1] >= slices.Max(p.smooth)-c.Noise, StillGrowing)
		}
	}
	return t
}

func (t *Traits) flagIf(condition bool, flag Flags) {
	if condition {
		t.Flags |= flag
	}
}

// timeToRise returns when the curve first covers a share of the way from its start to its later peak.
func (p profile) timeToRise(share float64) float64 {
	from := max(0, slices.IndexFunc(p.smooth, func(v float64) bool { return v <= p.start.value+share*p.rise/2 }))
	level := p.start.value + share*(slices.Max(p.smooth[from:])-p.start.value)
	for i := from + 1; i < p.Len(); i++ {
		if before := p.smooth[i-1]; before < level && p.smooth[i] >= level {
			return p.Time[i-1] + (p.Time[i]-p.Time[i-1])*(level-before)/(p.smooth[i]-before)
		}
	}
	return p.End()
}

// lowered returns the profile with a further level subtracted.
func (p profile) lowered(level float64) profile {
	less := func(v float64) float64 { return v - level }
	p.Value, p.smooth, p.start.value = slice.Map(p.Value, less), slice.Map(p.smooth, less), p.start.value-level
	return p
}

func (t *Traits) measureRate(c Culture, p profile, o Options) {
	if i := slices.Index(o.Fits, o.Method); i >= 0 {
		fit := t.Fits[i]
		if t.Flags |= fit.Flags; fit.Flags == 0 {
			t.Rate, t.RateSE, t.Lag, t.LagSE = fit.Rate.Value, fit.Rate.SE, fit.Lag.Value, fit.Lag.SE
		}
		return
	}
	tangent, found := Tangent{}, false
	if o.Method == EasyLinear {
		tangent, found = easyLinear(c.Series)
	} else {
		tangent, found = t.window(c, p, o.Floor)
	}
	if t.flagIf(!found, NoWindow); !found {
		return
	}
	t.Rate, t.RateSE, t.Tangent = tangent.Rate, tangent.SE, &tangent
	t.flagIf(tangent.SE > 0.1*tangent.Rate, Imprecise)

	inoculum := c.inoculum
	if inoculum.value == 0 {
		inoculum = estimate{p.start.value, math.Hypot(p.start.se, (1+c.doubtOfSpread)*c.Uncertainty)}
	}
	if inoculum.value > 2*inoculum.se {
		growing := math.Log(tangent.Level/inoculum.value) / tangent.Rate
		t.Lag = max(0, tangent.From-growing)
		t.LagSE = math.Hypot(inoculum.se/inoculum.value, (growing+(tangent.To-tangent.From)/2)*tangent.SE) / tangent.Rate
	} else {
		t.Flags |= InoculumUnseen
	}
}

func (t *Traits) window(c Culture, p profile, floor float64) (Tangent, bool) {
	zero := 0.0
	if p.start.value < -3*p.start.se { // no well holds fewer than no cells
		t.flagIf(p.start.value < -3*math.Hypot(p.start.se, c.Uncertainty), BelowBlank)
		zero = p.start.value
		p = p.lowered(zero)
	}
	// An error in the background bends the logarithm by its share of the density, so the floor is ten
	// times that error, as far as a weak grower leaves room.
	if t.Floor = floor; floor == 0 {
		above := 10 * c.Uncertainty
		if c.density {
			above = max(above, densityDrift/2)
		}
		t.Floor = max(5*c.Noise, min(above, slices.Max(p.smooth)/10))
	}
	tangent, found := steepest(p, c.Noise, t.Floor)
	tangent.Zero = zero
	shifts := []float64{c.doubt}
	if spread := 2 * c.Uncertainty; !c.guessed && spread > tangent.Level/10 { // or it could not matter
		shifts = append(shifts, spread, -spread)
	}
	for _, shift := range shifts {
		if found && shift != 0 {
			other, _ := steepest(p.lowered(min(shift, p.start.value)), c.Noise, t.Floor)
			t.flagIf(math.Abs(other.Rate/tangent.Rate-1) > 0.25, BackgroundSensitive)
		}
	}
	return tangent, found
}

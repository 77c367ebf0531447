package growth

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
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

func (o Options) check() error {
	return cmp.Or(
		allowed.OneOf(option.Method, o.Method, Methods()...),
		allowed.EachOf(option.Fit, o.Fits, Models()...),
		allowed.Positive(option.NoiseFloor, o.Floor),
		allowed.Positive(option.YieldAt, o.YieldAt),
	)
}

// modelsToFit returns the Fits, and the Method if it is a model, once each and in the order of Models.
func (o Options) modelsToFit() []Method {
	return slice.Keep(Models(), func(m Method) bool { return m == o.Method || slices.Contains(o.Fits, m) })
}

// Measure returns the traits of each culture.
func Measure(ctx context.Context, cultures []Culture, o Options) ([]Traits, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if o.YieldAt == 0 {
		o.YieldAt = DefaultYieldAt
	}
	o.Fits = o.modelsToFit()
	all := make([]Traits, len(cultures))
	err := parallel.Do(ctx, o.Workers, len(cultures), func(i int) {
		all[i] = measureCulture(cultures[i], o)
		if o.Advance != nil {
			o.Advance(1)
		}
	})
	return all, err
}

func measureCulture(c Culture, o Options) Traits {
	if c.end != nil {
		return measureEndpoint(c, o)
	}
	t := Unmeasured()
	t.Flags = c.flags
	t.flagIf(c.Sample.Blank, Blank)
	t.flagIf(len(c.Series.Overflow) > 0, Overflow)
	if c.Series.Len() == 0 {
		t.Flags |= NoData
		return t
	}
	if c.Series.Len() < MinReadings {
		t.Flags |= TooFewReadings
		return t
	}

	c.completeCells()
	p := c.cells
	c.isSparse = !isDenselyRead(p.Series)
	t.Shared = c.shared
	t.Resolution = Resolution{Density: max(c.noise, c.lastDigit), Hours: p.Interval()}
	t.measureSize(&c, o.YieldAt)
	if c.Sample.Blank {
		return t
	}
	switch {
	case o.NoRates:
		t.Flags |= NotDensity
	case p.drifted && o.Method == Window && c.Window == Span{}: // the other methods are of packages that know no drift
		t.Flags |= NoGrowth | Drift
	case p.grew || p.drifted:
		t.measureGrowth(&c, o)
		t.measurePhases(&c)
	default:
		t.Flags |= NoGrowth
		if !c.isUndescribed { // a culture may die without having grown
			t.measurePhases(&c)
		}
	}
	if t.Flags.has(NoGrowth | NotDensity) { // it has no rate that its background could matter to
		t.Flags &^= UnsureBackground
	}
	if c.isUndescribed && t.Flags.has(NoGrowth) {
		t.Flags = t.Flags&^NoGrowth | Empty
	}
	return t
}

// completeCells completes the profile of the cells. It takes the readings less the medium for them, if there are no
// Cells or the user asks for a window among the readings that they lack.
func (c *Culture) completeCells() {
	if c.cells.Len() > 0 && c.Window.end() > c.cells.Time[0] {
		c.cells.smooth = runningMedian(c.cells.Series)
		return
	}
	c.cells = c.outline(condensed(c.Series))
	c.firstTime = c.cells.Time[0]
	c.inoculum = estimate{value: c.cells.start.value, se: math.Hypot(c.cells.start.se, c.Uncertainty)}.interval()
	c.zero = estimate{se: c.Uncertainty}.interval()
}

// measureGrowth sets the fits, the traits and the flags that only a culture that rose has.
func (t *Traits) measureGrowth(c *Culture, o Options) {
	p := c.cells
	for _, model := range o.Fits {
		t.Fits = append(t.Fits, c.fitModel(model))
	}
	t.measureRate(c, o)
	t.measureTiming(c)
	t.flagIf(p.drifted, Drift)
	t.flagIf(!t.Flags.has(Overflow) && p.isStillGrowing(c.noise), StillGrowing)
}

func (t *Traits) flagIf(condition bool, flag Flags) {
	if condition {
		t.Flags |= flag
	}
}

package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// The places of the solver's parameters. Those that must be positive are logarithms. The last is the logarithm of the
// shape for Richards, and the lag for Gompertz and Baranyi. Logistic has only the first three.
const (
	logRateParam = iota
	logCapacityParam
	logStartParam
	lagOrShapeParam
	mostParams
)

// The bounds of Richards' exponent. Past them the curve hardly changes.
const (
	leastShape = 0.01
	mostShape  = 100
)

// fitModel fits a curve that grew, and then again with the background at each end of its range.
func (c *Culture) fitModel(model Method) Fit {
	rough := guessLogistic(c.cells.Series, c.cells)
	p := c.cells.within(c.Window)
	if p.Len() < MinReadings {
		return failedFit(model)
	}
	f, params := fitFrom(model, p.Series, rough, rough.startingPoints(model))
	if f.Flags.has(FitFailed) {
		return f
	}
	refit := func(zero float64) Fit {
		if zero == 0 {
			return f
		}
		starts := append(rough.startingPoints(model), params)
		other, _ := fitFrom(model, p.lowered(zero).Series, rough, starts)
		return other
	}
	atLow, atHigh := refit(min(0, c.zero.low)), refit(max(0, c.zero.high))
	f.Rate.widen(atLow.Rate, atHigh.Rate)
	f.Capacity.widen(atLow.Capacity, atHigh.Capacity)
	f.Start.widen(atLow.Start, atHigh.Start)
	f.Lag.widen(atLow.Lag, atHigh.Lag)
	f.Shape.widen(atLow.Shape, atHigh.Shape)
	if c.isGiven { // these options ask for another package's numbers
		return f
	}
	f.Rate.Range.Tolerance = RateTolerance * f.Rate.Value
	f.Lag.Range.Tolerance = lagTolerance(f.Lag.Value, f.Rate.Value)
	if f.Flags.has(FitUncertain) {
		f.Flags |= Imprecise | LagImprecise
		return f
	}
	f.Flags = f.Rate.Range.whyTooWide(BackgroundSensitive, Imprecise)
	if !math.IsNaN(f.Lag.Value) {
		f.Flags |= f.Lag.Range.whyTooWide(InoculumUnseen, LagImprecise)
	}
	return f
}

// widen gives a parameter its range, from its standard error and its values at the ends of the background's range.
func (p *Parameter) widen(atLow, atHigh Parameter) {
	noise := RangeInErrors * p.SE
	if math.IsNaN(noise) { // it rests on a bound, as a lag of 0 does
		noise = 0
	}
	p.Range = spanning(p.Value, atLow.Value, atHigh.Value, noise, noise)
	p.SE = math.Hypot(p.SE, p.Range.backgroundReach()/RangeInErrors)
}

// fitFrom returns the best of the fits from some starts, and the solver's parameters.
func fitFrom(model Method, s curve.Series, rough logisticGuess, starts [][]float64) (Fit, []float64) {
	lower, upper := rough.bounds(model, s.End())
	problem := lsq.Problem{
		N:     s.Len(),
		Lower: lower,
		Upper: upper,
		Residuals: func(dst, params []float64) {
			f := newFit(model, params, nil)
			for i, t := range s.Time {
				dst[i] = f.At(t) - s.Value[i]
			}
		},
	}
	var best lsq.Solution
	for i, start := range starts {
		solution := problem.Solve(start)
		if i == 0 || solution.RSS < best.RSS {
			best = solution
		}
	}
	if math.IsInf(best.RSS, 0) || s.Len() <= len(best.Params) {
		return failedFit(model), nil
	}

	f := newFit(model, best.Params, best.SE)
	readings := float64(s.Len())
	estimated := float64(len(best.Params) + 1) // the variance of the errors counts as one
	f.RMSE = math.Sqrt(best.RSS / readings)
	f.AIC = readings*(math.Log(2*math.Pi*best.RSS/readings)+1) + 2*estimated
	rateSettled := f.Rate.SE < f.Rate.Value/2
	// Richards' rate trades against its shape, without limit as the shape nears zero.
	shapeAtBound := model == Richards && best.Params[lagOrShapeParam] <= lower[lagOrShapeParam]
	if !best.Converged || !rateSettled || shapeAtBound {
		f.Flags = FitUncertain
	}
	return f, best.Params
}

// newFit reads the solver's parameters. The standard errors may be nil.
func newFit(model Method, params, standardErrors []float64) Fit {
	linear := func(i int) Parameter {
		if standardErrors == nil {
			return Parameter{Value: params[i], SE: math.NaN()}
		}
		return Parameter{Value: params[i], SE: standardErrors[i]}
	}
	fromLog := func(i int) Parameter {
		value := math.Exp(params[i])
		return Parameter{Value: value, SE: value * linear(i).SE}
	}
	absent := Parameter{Value: math.NaN(), SE: math.NaN()}
	f := Fit{
		Model:    model,
		Rate:     fromLog(logRateParam),
		Capacity: fromLog(logCapacityParam),
		Start:    fromLog(logStartParam),
		Lag:      absent,
		Shape:    absent,
	}
	if model == Richards {
		f.Shape = fromLog(lagOrShapeParam)
	} else if model != Logistic {
		f.Lag = linear(lagOrShapeParam)
	}
	return f
}

// failedFit returns a fit in which every number is NaN.
func failedFit(model Method) Fit {
	f := newFit(model, stats.Unknowns(mostParams), nil)
	for _, p := range []*Parameter{&f.Rate, &f.Capacity, &f.Start, &f.Lag, &f.Shape} {
		p.Range = UnknownRange()
	}
	f.RMSE = math.NaN()
	f.AIC = math.NaN()
	f.Flags = FitFailed
	return f
}

// logisticGuess is a logistic curve that is read off a profile, without fitting.
type logisticGuess struct {
	// rate is per hour.
	rate float64
	// halfTime is the time at which half the rise was reached.
	halfTime float64
	// logCapacity is the logarithm of the peak.
	logCapacity float64
	// logSeenStart is the logarithm of the start that the first readings show.
	logSeenStart float64
}

func guessLogistic(s curve.Series, p profile) logisticGuess {
	// A start near zero has no useful logarithm, so it is taken as at least one of this many parts of the peak.
	const peakParts = 1000
	peak := max(slices.Max(p.smooth), p.rise)
	halfTime := p.timeToRise(0.5)
	// A logistic curve takes ln 3 ÷ rate to go from a quarter of its rise to half.
	quarterToHalf := max(halfTime-p.timeToRise(0.25), s.Interval()/4)
	return logisticGuess{
		rate:         math.Log(3) / quarterToHalf,
		halfTime:     halfTime,
		logCapacity:  math.Log(peak),
		logSeenStart: math.Log(min(max(p.start.value, peak/peakParts), peak/2)),
	}
}

// bounds returns the limits of the solver's parameters, for a run that ends at the given time.
func (g logisticGuess) bounds(model Method, end float64) (lower, upper []float64) {
	// These are distances from the guess, in natural logarithms. They only keep the solver's numbers finite.
	// The start's is wide because a model without a lag can imitate one only by a tiny start.
	const (
		rateRoom          = 7
		capacityRoomBelow = 5
		capacityRoomAbove = 7
		startRoom         = 200
	)
	logRate := math.Log(g.rate)
	lower = []float64{logRate - rateRoom, g.logCapacity - capacityRoomBelow, g.logCapacity - startRoom, 0}
	upper = []float64{logRate + rateRoom, g.logCapacity + capacityRoomAbove, g.logCapacity, max(0, end)}
	if model == Richards {
		lower[lagOrShapeParam] = math.Log(leastShape)
		upper[lagOrShapeParam] = math.Log(mostShape)
	}
	return lower, upper
}

// startingPoints returns the parameters from which the solver sets out. They differ in how they explain a late rise:
// by a small start, by a lag, or by the curve's shape.
func (g logisticGuess) startingPoints(model Method) [][]float64 {
	// mostLogFold keeps the start that the guess implies within its bounds.
	const mostLogFold = 150
	logRate := math.Log(g.rate)
	logImpliedStart := g.logCapacity - math.Log1p(math.Exp(min(g.rate*g.halfTime, mostLogFold)))
	switch model {
	case Logistic:
		return [][]float64{
			{logRate, g.logCapacity, logImpliedStart},
			{logRate, g.logCapacity, g.logSeenStart},
		}
	case Richards:
		return [][]float64{
			{logRate, g.logCapacity, logImpliedStart, 0},
			{logRate + 1, g.logCapacity, logImpliedStart - 2, -1.5}, // a fast start that slows early
		}
	default:
		lag := g.halfTime - (g.logCapacity-g.logSeenStart)/g.rate
		return [][]float64{
			{logRate, g.logCapacity, logImpliedStart, 0},
			{logRate, g.logCapacity, g.logSeenStart, lag},
			{logRate + 0.5, g.logCapacity, g.logSeenStart, g.halfTime / 2}, // faster growth after a long lag
		}
	}
}

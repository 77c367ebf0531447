package growth

import "math"

// Method is a way to get a growth rate. From Logistic on, each is a model of the whole curve.
type Method int

// The methods.
const (
	// Window is the steepest log-linear run of readings above the noise floor.
	Window Method = iota
	// EasyLinear is the growthrates package's sliding fit, which has no noise floor.
	EasyLinear
	// Logistic growth slows in proportion to the density, and has no lag.
	Logistic
	// Gompertz is Zwietering's form, which describes the logarithm of the density.
	Gompertz
	// Baranyi is logistic growth after a lag.
	Baranyi
	// Richards is logistic growth with an exponent for how sharply it slows, and has no lag.
	Richards
)

func (m Method) String() string {
	return [...]string{"window", "easylinear", "logistic", "gompertz", "baranyi", "richards"}[m]
}

// Methods lists them all.
func Methods() []Method { return append([]Method{Window, EasyLinear}, Models()...) }

// Models lists the methods that are models.
func Models() []Method { return []Method{Logistic, Gompertz, Baranyi, Richards} }

// Parameter is a fitted value, with its standard error and its range. All are NaN in a model that lacks it.
type Parameter struct {
	Value float64
	// SE includes the background's error.
	SE    float64
	Range Range
}

// Fit is a model fitted to a curve by unweighted least squares on the linear scale, so that all
// the models' AICs compare.
type Fit struct {
	Model Method
	// Rate is the maximum specific growth rate per hour.
	Rate Parameter
	// Capacity is the final density.
	Capacity Parameter
	// Start is the density at time 0.
	Start Parameter
	// Lag is in hours.
	Lag Parameter
	// Shape is Richards' exponent.
	Shape Parameter
	// RMSE is the root of the mean squared residual.
	RMSE float64
	// AIC is Akaike's information criterion. The model with the lowest describes the curve best.
	AIC float64
	// Flags is FitFailed or FitUncertain, or else says that the range of the rate or the lag is too wide to report one
	// value. The parameters keep their values, so that At can draw the curve.
	Flags Flags
}

// Settled returns Rate, Capacity, Start, Lag and Shape. A value whose range is too wide to report is NaN there, and so
// is its standard error.
func (f Fit) Settled() []Parameter {
	unless := func(doubts Flags, p Parameter) Parameter {
		if f.Flags.has(doubts) {
			p.Value = math.NaN()
			p.SE = math.NaN()
		}
		return p
	}
	return []Parameter{
		unless(BackgroundSensitive|Imprecise, f.Rate),
		f.Capacity,
		unless(BackgroundSensitive|InoculumUnseen, f.Start),
		unless(InoculumUnseen|LagImprecise, f.Lag),
		f.Shape,
	}
}

// At returns the model's density at time t.
func (f Fit) At(t float64) float64 {
	rate := f.Rate.Value
	capacity := f.Capacity.Value
	start := f.Start.Value
	lag := f.Lag.Value
	fold := capacity / start
	switch f.Model {
	case Gompertz:
		logFold := math.Log(fold)
		progress := math.Exp(-math.Exp(rate*math.E/logFold*(lag-t) + 1))
		return start * math.Exp(logFold*progress)
	case Baranyi:
		unlimitedFold := 1 + math.Exp(rate*(t-lag)) - math.Exp(-rate*lag)
		return capacity / (1 + (fold-1)/unlimitedFold)
	case Richards:
		shape := f.Shape.Value
		remaining := math.Expm1(shape*math.Log(fold)) * math.Exp(-rate*shape*t)
		return capacity * math.Exp(-math.Log1p(remaining)/shape)
	default:
		return capacity / (1 + (fold-1)*math.Exp(-rate*t))
	}
}

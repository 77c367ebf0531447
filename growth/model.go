package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Method is a way to get a growth rate. From Logistic on, each is a model of the whole curve.
type Method int

// The methods.
const (
	// Window is the steepest log-linear run of readings above the noise floor.
	Window Method = iota
	// EasyLinear is the growthrates package's sliding fit, which has no noise floor.
	EasyLinear
	Logistic
	// Gompertz is Zwietering's form, which describes the logarithm of the density.
	Gompertz
	Baranyi
	Richards
)

func (m Method) String() string {
	return [...]string{"window", "easylinear", "logistic", "gompertz", "baranyi", "richards"}[m]
}

// Models lists the methods that are models.
func Models() []Method { return []Method{Logistic, Gompertz, Baranyi, Richards} }

// Parameter is a fitted value and its standard error. Both are NaN in a model that lacks it.
type Parameter struct{ Value, SE float64 }

// Fit is a model fitted to a curve by unweighted least squares on the linear scale, so that all
// the models' AICs compare.
type Fit struct {
	Model Method
	// Rate is the maximum specific growth rate per hour, Capacity the final density, Start the density
	// at time 0, Lag in hours, and Shape Richards' exponent.
	Rate, Capacity, Start, Lag, Shape Parameter
	RMSE, AIC                         float64
	Flags                             Flags
}

// At returns the model's density at time t.
func (f Fit) At(t float64) float64 {
	r, k, n0, lag, shape := f.Rate.Value, f.Capacity.Value, f.Start.Value, f.Lag.Value, f.Shape.Value
	switch f.Model {
	case Gompertz:
		rise := math.Log(k / n0)
		return n0 * math.Exp(rise*math.Exp(-math.Exp(r*math.E/rise*(lag-t)+1)))
	case Baranyi:
		return k / (1 + (k/n0-1)/(1+math.Exp(r*(t-lag))-math.Exp(-r*lag)))
	case Richards:
		return k * math.Exp(-math.Log1p(math.Expm1(shape*math.Log(k/n0))*math.Exp(-r*shape*t))/shape)
	default:
		return k / (1 + (k/n0-1)*math.Exp(-r*t))
	}
}

// newFit reads the solver's parameters: the logarithms of rate, capacity and start, then the lag or
// the logarithm of the shape. The errors may be nil.
func newFit(model Method, x, se []float64) Fit {
	linear := func(i int) Parameter {
		if se == nil {
			return Parameter{x[i], math.NaN()}
		}
		return Parameter{x[i], se[i]}
	}
	logged := func(i int) Parameter { return Parameter{math.Exp(x[i]), math.Exp(x[i]) * linear(i).SE} }
	none := Parameter{math.NaN(), math.NaN()}
	f := Fit{Model: model, Rate: logged(0), Capacity: logged(1), Start: logged(2), Lag: none, Shape: none}
	if model == Richards {
		f.Shape = logged(3)
	} else if model != Logistic {
		f.Lag = linear(3)
	}
	return f
}

// fitModel fits a curve that grew, from several starts.
func fitModel(model Method, s curve.Series, p profile) Fit {
	peak := max(slices.Max(p.smooth), p.rise)
	quarter, half := p.timeToRise(0.25), p.timeToRise(0.5)
	rate := math.Log(3) / max(half-quarter, s.Interval()/4) // as for a logistic curve
	problem := lsq.Problem{
		N:     s.Len(),
		Lower: []float64{math.Log(rate) - 7, math.Log(peak) - 5, math.Log(peak) - 200, 0},
		Upper: []float64{math.Log(rate) + 7, math.Log(peak) + 7, math.Log(peak), max(0, s.End())},
		Residuals: func(dst, x []float64) {
			f := newFit(model, x, nil)
			for i, t := range s.Time {
				dst[i] = f.At(t) - s.Value[i]
			}
		},
	}
	unlagged := []float64{math.Log(rate), math.Log(peak), math.Log(peak) - math.Log1p(math.Exp(min(rate*half, 150)))}
	seen := math.Log(min(max(p.start.value, peak/1000), peak/2))
	lag := half - (math.Log(peak)-seen)/rate
	starts := [][]float64{unlagged, {unlagged[0], unlagged[1], seen}}
	if model == Richards {
		problem.Lower[3], problem.Upper[3] = math.Log(0.01), math.Log(100)
		starts = [][]float64{append(unlagged, 0), {unlagged[0] + 1, unlagged[1], unlagged[2] - 2, -1.5}}
	} else if model != Logistic {
		starts = [][]float64{append(unlagged, 0), {unlagged[0], unlagged[1], seen, lag}, {unlagged[0] + 0.5, unlagged[1], seen, half / 2}}
	}
	best := slices.MinFunc(slice.Map(starts, problem.Solve), func(a, b lsq.Solution) int {
		if a.RSS < b.RSS {
			return -1
		}
		return 1
	})
	n, parameters := float64(s.Len()), float64(len(best.Params))
	if math.IsInf(best.RSS, 0) || n <= parameters {
		f := newFit(model, slices.Repeat([]float64{math.NaN()}, 4), nil)
		f.RMSE, f.AIC, f.Flags = math.NaN(), math.NaN(), FitFailed
		return f
	}
	f := newFit(model, best.Params, best.SE)
	f.RMSE = math.Sqrt(best.RSS / n)
	f.AIC = n*(math.Log(2*math.Pi*best.RSS/n)+1) + 2*(parameters+1)
	// Richards' rate trades against its shape, without limit as the shape nears zero.
	if !best.Converged || !(f.Rate.SE < f.Rate.Value/2) || model == Richards && best.Params[3] <= problem.Lower[3] {
		f.Flags = FitUncertain
	}
	return f
}

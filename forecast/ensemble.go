package forecast

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/glv"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Method is one way to forecast.
type Method int

// The methods that a forecast is a blend of.
const (
	// Autoencoder is the paper's network.
	Autoencoder Method = iota
	// Joint is one mechanistic model for all the samples: the user's, or a Lotka-Volterra model of the species.
	Joint
	// Linear is ridge regression.
	Linear
	// Kernel is a Gaussian process, which goes by the curves of similar conditions.
	Kernel
	methodCount
)

// Methods lists them all.
func Methods() []Method { return []Method{Autoencoder, Joint, Linear, Kernel} }

// String returns the method as the tables spell it.
func (m Method) String() string { return [...]string{"autoencoder", "joint", "linear", "kernel"}[m] }

// ByMethod has a value for each Method.
type ByMethod[T any] [methodCount]T

// setting is what every method knows of the curves and of the conditions. Saved models hold it as JSON.
type setting struct {
	Frame      *frame.Frame `json:"frame"`
	Predictors []predictor  `json:"predictors"`
	// Roles has one for each channel. It is missing from a model that was saved before there were any.
	Roles []channelRole `json:"roles,omitempty"`
}

func (s setting) roleOf(channel int) channelRole {
	if s.Roles == nil {
		return channelRole{Start: none, Inoculum: none}
	}
	return s.Roles[channel]
}

// ensemble is the methods that were trained on one set of samples, and their blend. Saved models hold it as JSON.
type ensemble struct {
	setting
	Network *autoenc.Forecaster `json:"forecaster,omitempty"`
	// The Joint method is a Community or a Mechanism.
	Community *glv.Model  `json:"community,omitempty"`
	Mechanism *mechanism  `json:"mechanism,omitempty"`
	Linear    *regression `json:"linear,omitempty"`
	Kernel    *regression `json:"kernel,omitempty"`
	// Weights has each channel's blend. Without them there is only the Network.
	Weights []ByMethod[float64] `json:"weights,omitempty"`

	// communityFit has what is uncertain in the Community. It is not saved.
	communityFit *glv.Fit
	// trials are those that chose the Weights. They are not saved.
	trials []trial
}

// draft is one method's forecast of one condition, by channel. It has nil for a channel of which the method knows
// nothing.
type draft [][]float64

// drafts returns each method's forecast of each condition.
func (e *ensemble) drafts(ctx context.Context, conditions [][]float64, workers int) ([]ByMethod[draft], error) {
	var byNetwork matrix.Matrix
	if e.Network != nil {
		var err error
		if byNetwork, err = e.Network.Forecast(ctx, featuresOf(e.Predictors, conditions), workers); err != nil {
			return nil, err
		}
	}
	even := evenFeaturesOf(e.Predictors, conditions)
	all := make([]ByMethod[draft], len(conditions))
	err := parallel.DoWith(ctx, workers, len(conditions), func() func(int) {
		joint := e.newJointForecaster()
		return func(i int) {
			if e.Network != nil {
				all[i][Autoencoder] = valuesByChannel(e.Frame, byNetwork.Row(i))
			}
			all[i][Joint] = joint(conditions[i])
			all[i][Linear] = e.Linear.forecast(even.Row(i))
			all[i][Kernel] = e.Kernel.forecast(even.Row(i))
		}
	})
	return all, err
}

func valuesByChannel(f *frame.Frame, row []float32) draft {
	return slice.Map(slice.Indices(len(f.Channels)), func(c int) []float64 { return f.Values(row, c) })
}

// newJointForecaster returns the Joint method's forecasts, for one goroutine.
func (e *ensemble) newJointForecaster() func(condition []float64) draft {
	switch {
	case e.Mechanism != nil:
		return e.Mechanism.newForecaster(e.setting)
	case e.Community != nil:
		return e.forecastCommunity
	default:
		return func([]float64) draft { return nil }
	}
}

// channel returns one channel of a draft, or nil if there is none.
func (d draft) channel(c int) []float64 {
	if d == nil {
		return nil
	}
	return d[c]
}

// weightsOf returns the weight of each method in a channel.
func (e *ensemble) weightsOf(channel int) ByMethod[float64] {
	if e.Weights == nil {
		return only(Autoencoder)
	}
	return e.Weights[channel]
}

// weightsWithReserve is weightsOf with a trace for each method, which takes over if all the others have no answer.
func (e *ensemble) weightsWithReserve(channel int) ByMethod[float64] {
	const trace = 1e-30
	weights := e.weightsOf(channel)
	floats.AddConst(trace, weights[:])
	return weights
}

// blend returns the weighted mean of one channel's drafts. The others share the weight of one that is missing, as
// when equations cannot be solved for a condition. It is nil if all are.
func blend(drafts ByMethod[draft], channel int, weights ByMethod[float64]) []float64 {
	var sum []float64
	total := 0.0
	for method, weight := range weights {
		own := drafts[method].channel(channel)
		if own == nil || weight == 0 {
			continue
		}
		if sum == nil {
			sum = make([]float64, len(own))
		}
		total += weight
		for point, v := range own {
			sum[point] += weight / total * (v - sum[point])
		}
	}
	return sum
}

// settle returns a channel's forecast with the points that the condition gives. One that is missing becomes NaN.
func (s setting) settle(channel int, condition, forecast []float64) []float64 {
	if forecast == nil {
		forecast = stats.Unknowns(s.Frame.Points)
	}
	s.roleOf(channel).putGiven(s.Frame, channel, condition, forecast)
	return forecast
}

// forecast returns the blended forecast of each condition, as a row of the frame.
func (e *ensemble) forecast(ctx context.Context, conditions [][]float64, workers int) (matrix.Matrix, error) {
	const atOnce = 256 // the drafts take eight times the memory of the result
	rows := matrix.New(len(conditions), e.Frame.Width())
	for first := 0; first < len(conditions); first += atOnce {
		some := slice.First(conditions[first:], atOnce)
		drafts, err := e.drafts(ctx, some, workers)
		if err != nil {
			return matrix.Matrix{}, err
		}
		for i, condition := range some {
			e.putBlend(rows.Row(first+i), drafts[i], condition, e.weightsWithReserve)
		}
	}
	return rows, nil
}

// putBlend writes a blend of one condition's drafts as a row of the frame.
func (s setting) putBlend(
	row []float32, drafts ByMethod[draft], condition []float64, weightsOf func(channel int) ByMethod[float64],
) {
	for c := range s.Frame.Channels {
		s.Frame.PutValues(row, c, s.settle(c, condition, blend(drafts, c, weightsOf(c))))
	}
}

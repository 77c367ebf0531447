package autoenc

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Estimator is a convolutional encoder, and a perceptron from its code to the parameters that made a
// curve. A saved model's description holds it as JSON.
type Estimator struct {
	Shape
	Outputs int `json:"outputs"`
	// Knee is the reading below which the encoder sees differences, and above which ratios.
	Knee float64 `json:"knee"`

	net                    *nn.Net
	curves, target, output nn.Value
	weights                []float32
}

func (e *Estimator) build() {
	e.net = &nn.Net{}
	e.curves = e.net.Input(e.Points, e.Inputs)
	h := e.convolutionalEncoder(e.net, e.curves)
	e.output = perceptron(e.net, e.net.Dense(h.Flat(), nn.Layer{Name: latentLayer, Width: e.Dim}), e.Outputs)
	e.target = e.net.Input(1, e.Outputs)
	e.net.SquaredError(e.output, e.target, evenly(e.Outputs))
}

// feed gives rows of readings. In training each channel gets noise, and a slow wave of error such as a
// real culture has about any model, both of a random size. Without the wave, the network reads meaning
// into details that only simulations have.
func (e *Estimator) feed(x matrix.Matrix, noise float64) nn.Feed {
	return nn.Feed{Value: e.curves, Fill: func(dst []float32, row int, rng *rand.Rand) {
		for c := range e.Inputs {
			var size, phase, turn, wave, offset float64
			if rng != nil {
				rough := rng.Float64()
				size, wave, offset = rng.Float64()*2*noise+rough*rough*e.Knee*0.1, rough*0.15, rough*e.Knee*0.5*rng.NormFloat64()
				phase, turn = 2*math.Pi*rng.Float64(), 20*rng.Float64()/float64(e.Points)
			}
			for t := range e.Points {
				reading := float64(x.Row(row)[t*e.Inputs+c])
				if rng != nil {
					reading = reading*(1+wave*math.Sin(phase+turn*float64(t))) + offset*float64(t)/float64(e.Points) + size*rng.NormFloat64()
				}
				dst[t*e.Inputs+c] = float32(math.Copysign(math.Sqrt(math.Abs(reading)/e.Knee+1)-1, reading)/3 - 1)
			}
		}
	}}
}

// TrainEstimator learns each row's targets, which are from 0 to 1, from its readings. The training needs
// no feeds, and the readings get noise of about the given size.
func TrainEstimator(ctx context.Context, shape Shape, x, targets matrix.Matrix, noise float64, o nn.Training) (*Estimator, error) {
	e := &Estimator{Shape: shape, Outputs: targets.Width, Knee: max(1e-30, stats.Quantile(matrix.Convert[float64](slice.Spaced(x.Data, 100_003)), 0.95)/50)}
	e.build()
	e.weights = kernel.Aligned(e.net.Size())
	e.net.Randomise(e.weights, rand.New(rand.NewPCG(o.Seed, 0)))
	o.Feeds, o.Rate, o.Decay = []nn.Feed{e.feed(x, noise), nn.RowsOf(e.target, targets)}, 2e-3, 0.02
	_, err := e.net.Train(ctx, e.weights, o)
	return e, err
}

// Estimate returns the targets of each row, from 0 to 1.
func (e *Estimator) Estimate(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	y, err := e.net.Run(ctx, e.weights, []nn.Feed{e.feed(x, 0)}, slice.Indices(x.Rows), e.output, workers)
	for i, v := range y.Data {
		if y.Data[i] = min(1, max(0, v)); math.IsNaN(float64(v)) {
			y.Data[i] = 0.5
		}
	}
	return y, err
}

// Save adds the estimator's tensors to a file.
func (e *Estimator) Save(f *modelfile.File) { e.net.Save(f, "estimator", e.weights) }

// Load completes an estimator that was read from a file's description.
func (e *Estimator) Load(f *modelfile.File, points, inputs, outputs int) error {
	if e == nil || !e.sound(points, inputs) || e.Outputs != outputs || e.Knee <= 0 {
		return modelfile.ErrDamaged
	}
	e.build()
	e.weights = e.net.Load(f, "estimator")
	return f.Err()
}

package autoenc

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/nn"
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

	net     *nn.Net
	curves  nn.Value
	target  nn.Value
	output  nn.Value
	weights []float32
}

func (e *Estimator) build() {
	e.net = &nn.Net{}
	e.curves = e.net.Input(e.Points, e.Inputs)
	convolved := e.convolutionalEncoder(e.net, e.curves)
	code := e.net.Dense(convolved.Flat(), nn.Layer{Name: latentLayer, Width: e.Dim})
	e.output = perceptron(e.net, code, e.Outputs)
	e.target = e.net.Input(1, e.Outputs)
	e.net.SquaredError(e.output, e.target, evenly(e.Outputs))
}

// distortion is how one channel of a simulation is made less perfect in training. It has noise, and a slow wave and
// a drift such as a real culture has about any model. Without those, the network reads meaning into details that
// only simulations have.
type distortion struct {
	noise float64
	// wave is a share of the reading. Its phase and frequency are in radians, and radians per point.
	wave      float64
	phase     float64
	frequency float64
	// drift is what is added by the end of the run.
	drift float64
}

// drawDistortion takes the typical noise of a reading.
func (e *Estimator) drawDistortion(rng *rand.Rand, noise float64) distortion {
	// These are the sizes at the greatest roughness. The noise and the drift are in units of the Knee.
	const (
		extraNoise = 0.1
		mostWave   = 0.15
		driftSD    = 0.5
	)
	// mostRadians is about three waves in a run.
	const mostRadians = 20

	roughness := rng.Float64()
	return distortion{
		noise:     rng.Float64()*2*noise + roughness*roughness*e.Knee*extraNoise,
		wave:      roughness * mostWave,
		drift:     roughness * e.Knee * driftSD * rng.NormFloat64(),
		phase:     2 * math.Pi * rng.Float64(),
		frequency: mostRadians * rng.Float64() / float64(e.Points),
	}
}

// apply distorts the reading at a point of a run of so many.
func (d *distortion) apply(rng *rand.Rand, reading float64, point, points int) float64 {
	waved := reading * (1 + d.wave*math.Sin(d.phase+d.frequency*float64(point)))
	return waved + d.drift*float64(point)/float64(points) + d.noise*rng.NormFloat64()
}

// compress takes the readings from 0 to the highest usual ones onto about -1 to 1.
func (e *Estimator) compress(reading float64) float32 {
	size := math.Sqrt(math.Abs(reading)/e.Knee+1) - 1
	return float32(math.Copysign(size, reading)/3 - 1)
}

// feed gives rows of readings, each channel of which is distorted while the network learns.
func (e *Estimator) feed(x matrix.Matrix, noise float64) nn.Feed {
	fill := func(dst []float32, row int, rng *rand.Rand) {
		readings := x.Row(row)
		for c := range e.Inputs {
			var d distortion
			if rng != nil {
				d = e.drawDistortion(rng, noise)
			}
			for t := range e.Points {
				reading := float64(readings[t*e.Inputs+c])
				if rng != nil {
					reading = d.apply(rng, reading, t, e.Points)
				}
				dst[t*e.Inputs+c] = e.compress(reading)
			}
		}
	}
	return nn.Feed{Value: e.curves, Fill: fill}
}

// kneeOf returns a fiftieth of the highest usual readings.
func kneeOf(x matrix.Matrix) float64 {
	const (
		// mostReadings is prime, so that those taken are not all of one time or channel.
		mostReadings = 100_003
		// leastKnee is for curves that are all zero.
		leastKnee = 1e-30
	)
	readings := matrix.Convert[float64](slice.Spaced(x.Data, mostReadings))
	return max(leastKnee, stats.Quantile(readings, 0.95)/50)
}

// TrainEstimator learns each row's targets, which are from 0 to 1, from its readings. The training needs
// no feeds, and the readings get noise of about the given size.
func TrainEstimator(
	ctx context.Context, shape Shape, x, targets matrix.Matrix, noise float64, training nn.Training,
) (*Estimator, error) {
	e := &Estimator{Shape: shape, Outputs: targets.Width, Knee: kneeOf(x)}
	e.build()
	e.weights = e.net.RandomWeights(training.Seed)

	training.Feeds = []nn.Feed{e.feed(x, noise), nn.RowsOf(e.target, targets)}
	training.Rate = 2e-3
	training.Decay = 0.02
	_, err := e.net.Train(ctx, e.weights, training)
	return e, err
}

// Estimate returns the targets of each row, from 0 to 1.
func (e *Estimator) Estimate(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	y, err := e.net.Run(ctx, e.weights, []nn.Feed{e.feed(x, 0)}, slice.Indices(x.Rows), e.output, workers)
	for i, v := range y.Data {
		if math.IsNaN(float64(v)) {
			y.Data[i] = 0.5 // the middle of the range, for want of an estimate
		} else {
			y.Data[i] = min(1, max(0, v))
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

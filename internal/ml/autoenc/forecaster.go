package autoenc

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Forecaster is a perceptron from a sample's features to a VAE's code, and that VAE's decoder, or the
// mean of several such. A saved model's description holds it as JSON.
type Forecaster struct {
	Shape
	Features int `json:"features"`
	Networks int `json:"networks"`
	// Tuned is set when training a decoder too did better than keeping it frozen.
	Tuned bool `json:"tuned"`
	// Checks are the training rows that it did not learn from.
	Checks []int `json:"-"`

	// given scales the features, and Scaling the curves.
	given   matrix.Scaling
	Scaling matrix.Scaling `json:"-"`
	net     *forecastNet
	weights [][]float32
}

type forecastNet struct {
	nn.Net
	features, target, output nn.Value
}

// stage is what a forecaster's network is built to learn. Its weights lie the same way in each.
type stage int

const (
	codes stage = iota
	throughFrozenDecoder
	together
)

func (f *Forecaster) build(s stage) *forecastNet {
	n := &forecastNet{}
	n.features = n.Input(1, f.Features)
	code := perceptron(&n.Net, n.features, f.Dim)
	n.output = n.Add(n.Dense(code, nn.Layer{Name: expandLayer, Width: f.width(), Frozen: s != together}), f.convolutionalDecoder(&n.Net, code, s != together))
	learnt := n.output
	if s == codes {
		learnt = code
	}
	n.target = n.Input(1, learnt.Size())
	n.SquaredError(learnt, n.target, evenly(learnt.Size()))
	return n
}

// Forecasters returns a forecaster of some networks for each job, from the features of each of the
// table's rows. An epoch here is a pass over the distinct features, with the mean of their curves.
func (t Trainer) Forecasters(ctx context.Context, features matrix.Matrix, jobs []Job, networks, epochs int) ([]*Forecaster, error) {
	t.Encoder = learn.VAE
	advance := t.Progress.Stage("training", networks*len(jobs))
	return parallel.Each(ctx, t.Workers, jobs, func(job Job, workers int) (*Forecaster, error) {
		split := t.split(job.Rows)
		f := &Forecaster{Shape: t.shape(job.Dim), Features: features.Width, Networks: networks, Checks: split.Test, given: matrix.NewScaling(features.Moments(split.Train))}
		given, curves, o := conditions(features, t.Table.X, split)
		f.given.Apply(given.Data)
		o.Epochs, o.Batch, o.Workers = epochs, cmp.Or(t.Batch, min(32, max(8, len(o.Samples)/16))), workers
		for network := range uint64(networks) {
			own := t
			own.Seed += network << 32
			o.Seed = own.Seed
			if err := f.addNetwork(ctx, own.Linear(Job{Dim: job.Dim, Rows: split.Train}), given, curves, o); err != nil {
				return nil, err
			}
			advance(1)
		}
		return f, nil
	})
}

// addNetwork trains the VAE, then a perceptron to its codes, then that through the frozen decoder, and
// then both together. Each stage keeps its weights only if they do better on the checks.
func (f *Forecaster) addNetwork(ctx context.Context, vae *Model, given, curves matrix.Matrix, o nn.Training) error {
	epochs := o.Epochs
	o.Feeds, o.Epochs, o.Rate, o.Decay = vae.feed(curves, false), max(1, epochs/3), 4e-3, 0.02
	if _, err := vae.net.Train(ctx, vae.weights, o); err != nil {
		return err
	}
	targets, err := vae.net.Run(ctx, vae.weights, o.Feeds, slice.Indices(curves.Rows), vae.net.code, o.Workers)
	if err != nil {
		return err
	}
	f.Scaling, f.net = vae.Scaling, f.build(together)
	weights := f.start(vae, given.Take(o.Samples), o.Seed)
	for s, passes := range [...]int{codes: epochs, throughFrozenDecoder: max(1, epochs/10), together: epochs} {
		n := f.build(stage(s))
		o.Feeds, o.Epochs, o.Rate, o.Decay = []nn.Feed{nn.RowsOf(n.features, given), nn.RowsOf(n.target, targets)}, passes, 3e-3, 0.1
		history, err := n.Train(ctx, weights, o)
		if err != nil {
			return err
		}
		targets, f.Tuned = f.Scaling.Scaled(curves), f.Tuned || stage(s) == together && history.Kept > 0
	}
	f.weights = append(f.weights, weights)
	return nil
}

// start draws the perceptron's weights, and copies the decoder's. A feature that never varies in
// training, such as a category that only held-out rows have, gets no weight.
func (f *Forecaster) start(vae *Model, given matrix.Matrix, seed uint64) []float32 {
	weights := kernel.Aligned(f.net.Size())
	f.net.Randomise(weights, rand.New(rand.NewPCG(seed, 0)))
	for _, t := range f.net.Tensors() {
		if !strings.HasPrefix(t.Name, "perceptron") {
			copy(t.Of(weights), vae.tensor(t.Name))
		}
	}
	first := f.net.Tensor("perceptron.0.weight")
	_, variances := given.Moments(slice.Indices(given.Rows))
	for c, variance := range variances {
		if variance == 0 {
			clear(first.Of(weights)[c*first.Shape[2]:][:first.Shape[2]])
		}
	}
	return weights
}

// conditions returns the distinct features on each side of a split, their mean curves, and a training
// that learns from one side and checks on the other.
func conditions(features, x matrix.Matrix, split validate.Fold) (given, curves matrix.Matrix, o nn.Training) {
	learnt := Alike(features, split.Train)
	all := slices.Concat(learnt, Alike(features, split.Test))
	rows := slice.Indices(len(all))
	return features.Take(slice.Map(all, func(members []int) int { return members[0] })), x.Means(all), nn.Training{Samples: rows[:len(learnt)], Checks: rows[len(learnt):]}
}

// Alike groups some rows by their features.
func Alike(features matrix.Matrix, rows []int) [][]int {
	codes, distinct := slice.Codes(slice.Map(rows, features.Key))
	return slice.Map(validate.Partition{Of: codes, Count: len(distinct)}.Members(), func(members []int) []int { return slice.Pick(rows, members) })
}

// Forecast returns the curves for each row of features.
func (f *Forecaster) Forecast(ctx context.Context, features matrix.Matrix, workers int) (matrix.Matrix, error) {
	mean, feeds := matrix.New(features.Rows, f.width()), []nn.Feed{nn.RowsOf(f.net.features, f.given.Scaled(features))}
	for _, weights := range f.weights {
		y, err := f.net.Run(ctx, weights, feeds, slice.Indices(features.Rows), f.net.output, workers)
		if err != nil {
			return mean, err
		}
		for i, v := range y.Data {
			mean.Data[i] += v / float32(f.Networks)
		}
	}
	f.Scaling.Undo(mean.Data)
	return mean, nil
}

// Given returns the scaling of the features.
func (f *Forecaster) Given() matrix.Scaling { return f.given }

// Save adds the forecaster's tensors to a file.
func (f *Forecaster) Save(file *modelfile.File) {
	file.PutScaling("features", f.given)
	file.PutScaling("curves", f.Scaling)
	for i, weights := range f.weights {
		f.net.Save(file, fmt.Sprint("forecaster.", i), weights)
	}
}

// Load completes a forecaster that was read from a file's description.
func (f *Forecaster) Load(file *modelfile.File, points, inputs, features int) error {
	if f == nil || !f.sound(points, inputs) || f.Features != features || min(features, f.Networks) < 1 {
		return modelfile.ErrDamaged
	}
	f.net, f.given, f.Scaling = f.build(together), file.Scaling("features", features), file.Scaling("curves", f.width())
	for i := 0; i < f.Networks && file.Err() == nil; i++ {
		f.weights = append(f.weights, f.net.Load(file, fmt.Sprint("forecaster.", i)))
	}
	return file.Err()
}

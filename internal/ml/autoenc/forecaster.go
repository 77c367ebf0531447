package autoenc

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/ml/validate"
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
	features nn.Value
	target   nn.Value
	output   nn.Value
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
	frozen := s != together
	expanded := n.Dense(code, nn.Layer{Name: expandLayer, Width: f.width(), Frozen: frozen})
	decoded := f.convolutionalDecoder(&n.Net, code, frozen)
	n.output = n.Add(expanded, decoded)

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
func (t Trainer) Forecasters(
	ctx context.Context, features matrix.Matrix, jobs []Job, networks, epochs int,
) ([]*Forecaster, error) {
	const stepsInAnEpoch = 16
	t.Encoder = learn.VAE
	advance := t.Progress.Stage("training", networks*len(jobs))
	return parallel.Each(ctx, t.Workers, jobs, func(job Job, workers int) (*Forecaster, error) {
		split := t.split(job.Rows)
		f := &Forecaster{
			Shape:    t.shape(job.Dim),
			Features: features.Width,
			Networks: networks,
			Checks:   split.Test,
			given:    matrix.NewScaling(features.Moments(split.Train)),
		}
		given, curves, training := distinctConditions(features, t.Table.X, split)
		f.given.Apply(given.Data)
		training.Epochs = epochs
		training.Batch = t.batchSize(len(training.Samples), stepsInAnEpoch)
		training.Workers = workers

		for network := range uint64(networks) {
			reseeded := t
			reseeded.Seed += network << 32 // far from any seed that a user would give
			training.Seed = reseeded.Seed
			vae := reseeded.Linear(Job{Dim: job.Dim, Rows: split.Train})
			if err := f.addNetwork(ctx, vae, given, curves, training); err != nil {
				return nil, err
			}
			advance(1)
		}
		return f, nil
	})
}

// learnCodes trains a VAE for a third of the epochs, and returns its code for each of the curves.
func learnCodes(ctx context.Context, vae *Model, curves matrix.Matrix, training nn.Training) (matrix.Matrix, error) {
	training.Feeds = vae.feed(curves)
	training.Epochs = max(1, training.Epochs/3)
	training.Rate = 4e-3
	training.Decay = 0.02
	if _, err := vae.net.Train(ctx, vae.weights, training); err != nil {
		return matrix.Matrix{}, err
	}
	return vae.Encode(ctx, curves, training.Workers)
}

// addNetwork trains the VAE, then a perceptron to its codes, then that through the frozen decoder, and
// then both together. Each stage keeps its weights only if they do better on the checks.
func (f *Forecaster) addNetwork(
	ctx context.Context, vae *Model, given, curves matrix.Matrix, training nn.Training,
) error {
	vaeCodes, err := learnCodes(ctx, vae, curves, training)
	if err != nil {
		return err
	}
	f.Scaling = vae.Scaling
	f.net = f.build(together)
	weights := f.firstWeights(vae, given.Take(training.Samples), training.Seed)
	scaledCurves := f.Scaling.Scaled(curves)

	training.Rate = 3e-3
	training.Decay = 0.1
	steps := []struct {
		stage   stage
		targets matrix.Matrix
		epochs  int
	}{
		{stage: codes, targets: vaeCodes, epochs: training.Epochs},
		{stage: throughFrozenDecoder, targets: scaledCurves, epochs: max(1, training.Epochs/10)},
		{stage: together, targets: scaledCurves, epochs: training.Epochs},
	}
	for _, step := range steps {
		net := f.build(step.stage)
		training.Feeds = []nn.Feed{nn.RowsOf(net.features, given), nn.RowsOf(net.target, step.targets)}
		training.Epochs = step.epochs
		history, err := net.Train(ctx, weights, training)
		if err != nil {
			return err
		}
		if step.stage == together && history.Kept > 0 {
			f.Tuned = true
		}
	}
	f.weights = append(f.weights, weights)
	return nil
}

// firstWeights draws the perceptron's weights, and copies the decoder's. A feature that never varies in
// training, such as a category that only held-out rows have, gets no weight.
func (f *Forecaster) firstWeights(vae *Model, given matrix.Matrix, seed uint64) []float32 {
	weights := f.net.RandomWeights(seed)
	for _, t := range f.net.Tensors() {
		if !strings.HasPrefix(t.Name, "perceptron") {
			copy(t.Of(weights), vae.tensor(t.Name))
		}
	}
	first := f.net.Tensor("perceptron.0.weight")
	outputs := first.Shape[2]
	_, variances := given.Moments(slice.Indices(given.Rows))
	for c, variance := range variances {
		if variance == 0 {
			clear(first.Of(weights)[c*outputs:][:outputs])
		}
	}
	return weights
}

// distinctConditions returns the distinct features on each side of a split, their mean curves, and a training
// that learns from one side and checks on the other.
func distinctConditions(
	features, x matrix.Matrix, split validate.Fold,
) (given, curves matrix.Matrix, training nn.Training) {
	learnt := Alike(features, split.Train)
	checked := Alike(features, split.Test)
	groups := slices.Concat(learnt, checked)

	firstOfEach := slice.Map(groups, func(members []int) int { return members[0] })
	rows := slice.Indices(len(groups))
	training = nn.Training{Samples: rows[:len(learnt)], Checks: rows[len(learnt):]}
	return features.Take(firstOfEach), x.Means(groups), training
}

// Alike groups some rows by their features.
func Alike(features matrix.Matrix, rows []int) [][]int {
	groupOf, distinct := slice.Codes(slice.Map(rows, features.Key))
	groups := validate.Partition{Of: groupOf, Count: len(distinct)}.Members()
	return slice.Map(groups, func(members []int) []int { return slice.Pick(rows, members) })
}

// Forecast returns the curves for each row of features.
func (f *Forecaster) Forecast(ctx context.Context, features matrix.Matrix, workers int) (matrix.Matrix, error) {
	mean := matrix.New(features.Rows, f.width())
	feeds := []nn.Feed{nn.RowsOf(f.net.features, f.given.Scaled(features))}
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
	f.net = f.build(together)
	f.given = file.Scaling("features", features)
	f.Scaling = file.Scaling("curves", f.width())
	for i := 0; i < f.Networks && file.Err() == nil; i++ {
		f.weights = append(f.weights, f.net.Load(file, fmt.Sprint("forecaster.", i)))
	}
	return file.Err()
}

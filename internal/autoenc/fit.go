package autoenc

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/frame"
	"github.com/auxo-bio/auxo/internal/kernel"
	"github.com/auxo-bio/auxo/internal/matrix"
	"github.com/auxo-bio/auxo/internal/nn"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/validate"
	"github.com/auxo-bio/auxo/learn"
)

// Job is a model to train: its dimension, and the rows of the table that it may see.
type Job struct {
	Dim  int
	Rows []int
}

// Trainer trains models of one table.
type Trainer struct {
	Table  *frame.Table
	Design *validate.Design
	learn.Network
	Seed     uint64
	Workers  int
	Progress learn.Progress
}

// EpochsFor returns the most passes over its rows that each job may make, if together they are to take
// the budget, in time points.
func (t Trainer) EpochsFor(budget float64, jobs ...Job) int {
	const fewest, most = 3, 400
	points := 0
	for _, job := range jobs {
		points += len(job.Rows) * t.Table.Points
	}
	return cmp.Or(t.Epochs, int(min(most, max(fewest, budget/float64(points)))))
}

// Train runs the jobs: side by side while there are enough to fill the cores, and then one by one on
// them all. A model does not depend on which way it was trained.
func (t Trainer) Train(ctx context.Context, jobs []Job, epochs int) ([]*Model, error) {
	total := 0
	for _, job := range jobs {
		total += epochs * len(t.split(job.Rows).Train)
	}
	advance := t.Progress.Stage("training", total)
	models, abreast := make([]*Model, len(jobs)), len(jobs)-len(jobs)%parallel.Workers(t.Workers)
	err := parallel.Do(ctx, t.Workers, abreast, func(i int) {
		models[i], _ = t.train(ctx, jobs[i], epochs, 1, advance) // it fails only when ctx ends, as Do then does
	})
	for i := abreast; i < len(jobs) && err == nil; i++ {
		models[i], err = t.train(ctx, jobs[i], epochs, t.Workers, advance)
	}
	return models, err
}

// split sets aside about an eighth of the groups, on which to check the training. Where the rows are
// all one group, it is an eighth of the rows.
func (t Trainer) split(rows []int) validate.Fold {
	const parts, mostChecks = 8, 2000
	d := &validate.Design{Groups: t.Design.Groups, Classes: validate.Crossed(t.Table.X.Rows, nil)}
	if d.Groups.Among(rows).Count < 2 {
		d.Groups = validate.Partition{Of: stats.Indices(t.Table.X.Rows), Count: t.Table.X.Rows}
	}
	folds := d.Folds(rows, max(parts, len(rows)/mostChecks), t.Seed)
	return folds[len(folds)-1]
}

// Linear returns the model that training starts from, which is PCA of the job's rows.
func (t Trainer) Linear(job Job) *Model {
	const mostRows = 20_000
	shape := Shape{Encoder: t.Encoder, Points: t.Table.Points, Inputs: len(t.Table.Channels), Dim: job.Dim, Channels: cmp.Or(t.Channels, 16), Depth: cmp.Or(t.Depth, 5)}
	m := &Model{Shape: shape, Scaling: t.Table.Scaling(job.Rows), net: shape.Build()}
	m.weights = kernel.Aligned(m.net.Size())
	m.net.Randomise(m.weights, rand.New(rand.NewPCG(t.Seed, 0)))
	for _, name := range []string{projectLayer, expandLayer, axesLayer, latentLayer, outputLayer} {
		clear(m.tensor(name + ".weight"))
		clear(m.tensor(name + ".bias"))
	}
	if m.Encoder == learn.VAE {
		copy(m.tensor(varianceLayer+".bias"), slices.Repeat([]float32{-5}, m.Dim)) // little noise at first
	}
	// The code has unit variance in each direction, and the embedding the curves' own.
	components, variances := m.Scaling.Scaled(t.Table.X.Take(stats.Spaced(job.Rows, mostRows))).Principal(m.Dim)
	project, expand, axes := m.tensor(projectLayer+".weight"), m.tensor(expandLayer+".weight"), m.tensor(axesLayer+".weight")
	for k, variance := range variances {
		spread := float32(math.Sqrt(max(variance, 1e-6*variances[0], 1e-12)))
		for c, v := range components.Row(k) {
			project[c*m.Dim+k], expand[k*m.width()+c] = v/spread, v*spread
		}
		axes[k*m.Dim+k] = spread / float32(math.Sqrt(float64(m.width())))
	}
	return m
}

// train first learns from curves that are varied at random, which a small or noisy set needs
// if the network is not to memorise it, and then from the curves as they are, for as long as that helps.
func (t Trainer) train(ctx context.Context, job Job, epochs, workers int, advance func(int)) (*Model, error) {
	split := t.split(job.Rows)
	m := t.Linear(Job{job.Dim, split.Train}) // a check that PCA had seen would count against any change
	o := nn.Training{Samples: split.Train, Checks: split.Test, Batch: cmp.Or(t.Batch, min(32, max(8, len(split.Train)/8))), Workers: workers, Progress: advance}
	for i, stage := range []struct {
		epochs      int
		varied      bool
		rate, decay float64
	}{{epochs - epochs/3, true, 4e-3, 0.6}, {epochs / 3, false, 2e-3, 0.05}} {
		o.Feeds, o.Epochs, o.Rate, o.Decay, o.Seed = m.feed(t.Table.X, stage.varied), stage.epochs, stage.rate, stage.decay, t.Seed+uint64(i)
		if t.Epochs == 0 && !stage.varied { // the first stage gains most as its rate falls
			o.Patience = max(10, stage.epochs*2/3)
		}
		history, err := m.net.Train(ctx, m.weights, o)
		if err != nil {
			return nil, err
		}
		m.Epochs, m.Improved = m.Epochs+history.Epochs, m.Improved || history.Kept > 0
	}
	if epochs := m.Epochs; !m.Improved {
		m = t.Linear(job)
		m.Epochs = epochs
	}
	return m, m.align(ctx, t.Table.X.Take(stats.Spaced(job.Rows, 5000)), workers)
}

// align centres the embedding of some curves, and turns it onto its principal axes.
func (m *Model) align(ctx context.Context, x matrix.Matrix, workers int) error {
	z, err := m.Embed(ctx, x, workers)
	if err != nil {
		return err
	}
	mean, _ := z.Moments(stats.Indices(z.Rows))
	matrix.NewScaling(mean, make([]float64, m.Dim)).Apply(z.Data)
	principal, _ := z.Cross(z).Eigen()
	turn, weight := principal.Transposed(), m.tensor(axesLayer+".weight")
	copy(weight, matrix.Matrix{Rows: m.Dim, Width: m.Dim, Data: weight}.Times(turn).Data)
	centre := stats.Map(mean, func(v float64) float32 { return float32(-v) })
	copy(m.tensor(axesLayer+".bias"), matrix.Matrix{Rows: 1, Width: m.Dim, Data: centre}.Times(turn).Data)
	return nil
}

// Dimensions returns the network's, rising, or else those of the defaults that the rows can fill. An
// embedding must be shorter than a row, and than the rows are many.
func (t Trainer) Dimensions(rows int, defaults ...int) ([]int, error) {
	most := max(1, min(t.Table.Width(), rows)-1)
	dims := slices.Clone(t.Dims)
	if len(dims) == 0 {
		dims = stats.Map(defaults, func(dim int) int { return min(dim, max(1, most/2)) })
	}
	if slices.Sort(dims); dims[len(dims)-1] > most {
		return nil, fmt.Errorf("--dim %d is too long for %d training samples of %d numbers each; give at most %d", dims[len(dims)-1], rows, t.Table.Width(), most)
	}
	return slices.Compact(dims), nil
}

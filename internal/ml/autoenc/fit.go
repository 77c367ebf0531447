package autoenc

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Linear returns the model that training starts from, which is PCA of the job's rows.
func (t Trainer) Linear(job Job) *Model {
	const mostRows = 20_000
	shape := t.shape(job.Dim)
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
	components, variances := m.Scaling.Scaled(t.Table.X.Take(slice.Spaced(job.Rows, mostRows))).Principal(m.Dim)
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
	m := t.Linear(Job{Dim: job.Dim, Rows: split.Train}) // a check that PCA had seen would count against any change
	o := nn.Training{Samples: split.Train, Checks: split.Test, Batch: cmp.Or(t.Batch, min(32, max(8, len(split.Train)/8))), Workers: workers, Advance: advance}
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
	return m, m.align(ctx, t.Table.X.Take(slice.Spaced(job.Rows, 5000)), workers)
}

// align centres the embedding of some curves, and turns it onto its principal axes.
func (m *Model) align(ctx context.Context, x matrix.Matrix, workers int) error {
	z, err := m.Embed(ctx, x, workers)
	if err != nil {
		return err
	}
	mean, _ := z.Moments(slice.Indices(z.Rows))
	matrix.NewScaling(mean, make([]float64, m.Dim)).Apply(z.Data)
	principal, _ := z.Cross(z).Eigen()
	turn, weight := principal.Transposed(), m.tensor(axesLayer+".weight")
	copy(weight, matrix.Matrix{Rows: m.Dim, Width: m.Dim, Data: weight}.Times(turn).Data)
	centre := slice.Map(mean, func(v float64) float32 { return float32(-v) })
	copy(m.tensor(axesLayer+".bias"), matrix.Matrix{Rows: 1, Width: m.Dim, Data: centre}.Times(turn).Data)
	return nil
}

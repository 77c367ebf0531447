package autoenc

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Linear returns the model that training starts from, which is PCA of the job's rows.
func (t Trainer) Linear(job Job) *Model {
	const (
		// mostRows are enough for the principal components of any table.
		mostRows = 20_000
		// firstLogVariance adds little noise to the code of an untrained VAE.
		firstLogVariance = -5
	)
	shape := t.shape(job.Dim)
	m := &Model{Shape: shape, Scaling: t.Table.Scaling(job.Rows), net: shape.Build()}
	m.weights = m.net.RandomWeights(t.Seed)
	for _, name := range []string{projectLayer, expandLayer, axesLayer, latentLayer, outputLayer} {
		clear(m.tensor(name + ".weight"))
		clear(m.tensor(name + ".bias"))
	}
	if m.Encoder == learn.VAE {
		copy(m.tensor(varianceLayer+".bias"), slices.Repeat([]float32{firstLogVariance}, m.Dim))
	}
	rows := t.Table.X.Take(slice.Spaced(job.Rows, mostRows))
	m.setLinearPath(m.Scaling.Scaled(rows).Principal(m.Dim))
	return m
}

// setLinearPath gives the code unit variance along each principal component, and the embedding the curves' own.
func (m *Model) setLinearPath(components matrix.Matrix, variances []float64) {
	// A component with less variance than these is rounding error, which dividing by its spread would magnify.
	const (
		leastShareOfFirst = 1e-6
		leastVariance     = 1e-12
	)
	project := m.tensor(projectLayer + ".weight")
	expand := m.tensor(expandLayer + ".weight")
	axes := m.tensor(axesLayer + ".weight")
	for k, variance := range variances {
		spread := float32(math.Sqrt(max(variance, leastShareOfFirst*variances[0], leastVariance)))
		for c, loading := range components.Row(k) {
			project[c*m.Dim+k] = loading / spread
			expand[k*m.width()+c] = loading * spread
		}
		axes[k*m.Dim+k] = spread / float32(math.Sqrt(float64(m.width())))
	}
}

// train returns a job's autoencoder, or its PCA if no training did better on the checks.
func (t Trainer) train(ctx context.Context, job Job, epochs, workers int, advance func(int)) (*Model, error) {
	const (
		stepsInAnEpoch = 8
		// mostAligned rows are enough to find the embedding's principal axes.
		mostAligned = 5000
	)
	split := t.split(job.Rows)
	// PCA must not see the checks, or they would count against any change to it.
	m := t.Linear(Job{Dim: job.Dim, Rows: split.Train})
	common := nn.Training{
		Samples: split.Train,
		Checks:  split.Test,
		Batch:   t.batchSize(len(split.Train), stepsInAnEpoch),
		Workers: workers,
		Advance: advance,
	}
	for _, training := range t.trainings(m, common, epochs) {
		history, err := m.net.Train(ctx, m.weights, training)
		if err != nil {
			return nil, err
		}
		m.Epochs += history.Epochs
		m.Improved = m.Improved || history.Kept > 0
	}
	if !m.Improved {
		epochsRun := m.Epochs
		m = t.Linear(job)
		m.Epochs = epochsRun
	}
	return m, m.align(ctx, t.Table.X.Take(slice.Spaced(job.Rows, mostAligned)), workers)
}

// trainings first learn from curves that are varied at random, which a small or noisy set needs if the network is not
// to memorise it. The last third of the epochs are on the curves as they are, for as long as that helps.
func (t Trainer) trainings(m *Model, common nn.Training, epochs int) []nn.Training {
	const leastPatience = 10

	varied := common
	varied.Feeds = m.variedFeed(t.Table.X)
	varied.Epochs = epochs - epochs/3
	varied.Rate = 4e-3
	varied.Decay = 0.6
	varied.Seed = t.Seed

	exact := common
	exact.Feeds = m.feed(t.Table.X)
	exact.Epochs = epochs / 3
	exact.Rate = 2e-3
	exact.Decay = 0.05
	exact.Seed = t.Seed + 1
	// The first training never stops early, since it gains most as its rate falls.
	if t.Epochs == 0 {
		exact.Patience = max(leastPatience, exact.Epochs*2/3)
	}
	return []nn.Training{varied, exact}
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
	turn := principal.Transposed()

	weight := m.tensor(axesLayer + ".weight")
	copy(weight, matrix.Matrix{Rows: m.Dim, Width: m.Dim, Data: weight}.Times(turn).Data)
	centre := slice.Map(mean, func(v float64) float32 { return float32(-v) })
	copy(m.tensor(axesLayer+".bias"), matrix.Matrix{Rows: 1, Width: m.Dim, Data: centre}.Times(turn).Data)
	return nil
}

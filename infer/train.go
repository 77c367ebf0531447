package infer

import (
	"cmp"
	"context"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// A tenth of the simulations are held out to check the network, up to a number that gives steady scores.
const (
	heldOutDivisor = 10
	maxHeldOut     = 1000
)

// The network and its training.
const (
	// budget is the time points that training may take, counted once for each pass. The epochs that it gives are
	// kept between minEpochs and maxEpochs.
	budget    = 25e6
	minEpochs = 3
	maxEpochs = 60
	batchSize = 32
	// The code has room for every parameter twice over, and is never shorter than minCodeLength.
	codePerParameter = 2
	minCodeLength    = 32
	networkChannels  = 16
	networkDepth     = 3
)

// typicalSamples is the most samples whose noise or height is measured, which is plenty for a median.
const typicalSamples = 200

// study is a model, and what goes into its training.
type study struct {
	model    *Model
	table    *frame.Table
	bank     bank
	recovery []Recovery
}

// train simulates the model at the table's times, trains the network, and measures how well each parameter comes back.
func (s *study) train(ctx context.Context, o Options) error {
	m := s.model
	count := cmp.Or(o.Simulations, defaultSimulations)
	all, err := m.simulate(ctx, count, o.Workers, o.Progress)
	if err != nil {
		return err
	}

	learnt := count - min(maxHeldOut, count/heldOutDivisor)
	s.bank = m.newBank(all.slice(0, learnt))
	noise := m.typicalNoise(m.inGuise(s.table.X, usualGuise(s.bank.guises)))
	m.parts.Simulations = learnt
	m.parts.Network, err = m.trainNetwork(ctx, all, noise, o)
	if err != nil {
		return err
	}
	s.recovery, err = m.measureRecovery(ctx, s.bank, all.slice(learnt, count), noise, o)
	if err != nil {
		return err
	}
	m.parts.Unreliable = slice.Map(s.recovery, Recovery.unreliable)
	s.table.Notes.Assumef(code.SimulatedTraining,
		"The network learnt from %d simulations, with noise of about %.2g, which is the curves' own.",
		learnt, m.typicalNoise(s.table.X))
	return nil
}

// trainNetwork learns the parameters from the first of the simulations, as many as the model's description says.
func (m *Model) trainNetwork(
	ctx context.Context, all simulations, noise float64, o Options,
) (*autoenc.Estimator, error) {
	domain := m.parts.Domain
	affordable := budget / float64(all.curves.Rows*domain.Points)
	epochs := cmp.Or(o.Epochs, int(min(maxEpochs, max(minEpochs, affordable))))
	training := nn.Training{
		Samples: slice.Indices(m.parts.Simulations),
		Epochs:  epochs,
		Batch:   batchSize,
		Seed:    o.Seed,
		Workers: o.Workers,
		Advance: o.Progress.Stage("training", epochs*m.parts.Simulations),
	}
	shape := autoenc.Shape{
		Encoder:  learn.VAE,
		Points:   domain.Points,
		Inputs:   len(domain.Channels),
		Dim:      min(learn.MaxDim, max(minCodeLength, codePerParameter*len(m.free))),
		Channels: networkChannels,
		Depth:    networkDepth,
	}
	return autoenc.TrainEstimator(ctx, shape, all.curves, all.shares, noise, training)
}

// typicalNoise returns the median noise of some rows of the frame, as a standard deviation.
func (m *Model) typicalNoise(x matrix.Matrix) float64 {
	var sizes []float64
	for _, row := range slice.Spaced(slice.Indices(x.Rows), typicalSamples) {
		for _, own := range m.curvesOf(x.Row(row)) {
			sizes = append(sizes, noiseOf(own.Value))
		}
	}
	return stats.Median(sizes)
}

package classify

import (
	"context"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/forest"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// classifier takes a frame's rows to the probabilities of their classes. Saved models hold it as JSON.
type classifier struct {
	Representation Representation `json:"representation"`
	// Network is nil unless the representation is an embedding.
	Network *autoenc.Model `json:"autoencoder,omitempty"`
	// Machine is nil for Trees, which have a forest in place of it and its space.
	Machine     *svm.Machine    `json:"svm,omitempty"`
	Calibration svm.Calibration `json:"calibration"`

	space  space
	forest *forest.Forest
}

// classify returns the probability of each class, for each row of the frame.
func (c *classifier) classify(
	ctx context.Context, f *frame.Frame, rows matrix.Matrix, workers int,
) (matrix.Matrix, error) {
	x, err := c.Representation.Source.represent(ctx, f, c.Network, rows, workers)
	if err != nil {
		return matrix.Matrix{}, err
	}
	return c.probabilities(ctx, x, workers)
}

// probabilities returns that of each class, for each row of the representation.
func (c *classifier) probabilities(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	decisions, err := c.decide(ctx, x, workers)
	if err != nil {
		return matrix.Matrix{}, err
	}
	c.Calibration.Probabilities(decisions) // this works in place
	return decisions, nil
}

func (c *classifier) decide(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	if c.Representation.Source == Trees {
		return decideByVote(ctx, c.forest, x, workers)
	}
	return c.Machine.Decide(ctx, c.space.apply(x), workers)
}

// candidate is one representation's classifier, trained on one fold.
type candidate struct {
	classifier
	// losses were measured within the training side, for the tested rows, which may repeat.
	losses []float64
	tested []int
	// held has the probabilities of the fold's test rows.
	held matrix.Matrix
}

// train tunes and trains a classifier on a fold's training side, and applies it to the other. The network is nil
// unless the representation is an embedding.
func (s *study) train(
	ctx context.Context, r Representation, network *autoenc.Model, fold validate.Fold,
) (*candidate, error) {
	x, err := r.Source.represent(ctx, s.Table.Frame, network, s.Table.X, s.Workers)
	if err != nil {
		return nil, err
	}
	inner := s.innerFolds(fold.Train, s.Design.Classes)
	c := &candidate{tested: testedRows(inner)}
	if r.Source == Trees {
		c.classifier, c.losses, err = s.trainTrees(ctx, x, fold.Train, inner)
	} else {
		c.classifier, c.losses, err = s.trainMachine(ctx, r, x, fold.Train, inner)
	}
	if err != nil {
		return nil, err
	}
	c.Representation = r
	c.Network = network
	c.held, err = c.probabilities(ctx, x.Take(fold.Test), s.Workers)
	return c, err
}

// trainMachine returns the classifier of some rows of a representation x, tuned on their inner folds, and the losses
// there.
func (s *study) trainMachine(
	ctx context.Context, r Representation, x matrix.Matrix, rows []int, inner []validate.Fold,
) (classifier, []float64, error) {
	tuned, err := s.tune(ctx, r, x, rows, inner)
	if err != nil {
		return classifier{}, nil, err
	}
	learnt := s.newSpace(r, x, rows)
	samples := learnt.samples(x, rows, s.Design.Classes)
	machine, err := svm.Train(ctx, samples, tuned.Kernel(samples.X), tuned.Cost, s.Workers)
	return classifier{Machine: machine, Calibration: tuned.Calibration, space: learnt}, tuned.Losses, err
}

// samples returns some rows of a representation, and their classes, as a machine takes them.
func (s space) samples(x matrix.Matrix, rows []int, classes validate.Partition) svm.Samples {
	return svm.Samples{X: s.apply(x.Take(rows)), Classes: slice.Pick(classes.Of, rows), Count: classes.Count}
}

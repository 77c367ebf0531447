package classify

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/forest"
	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// More trees than fullTrees hardly change the votes.
	fullTrees = 300
	// The forests of the inner folds share so many trees, since their losses are pooled. None has under fewestTrees.
	innerTrees  = 240
	fewestTrees = 40

	// The trees learn from each curve and from up to mostCopies varied ones. A large set has variety enough of its
	// own, and gets only as many as bring it to enoughCurves.
	mostCopies   = 4
	enoughCurves = 4000
)

// varyCurves returns what the trees may learn from: the features of every row, and then those of each round of copies
// of the rows, varied as another day or reader might. Nothing in it is learnt, so all the folds can share it.
func (s *study) varyCurves(ctx context.Context) (forest.Samples, error) {
	t := s.Table
	copies := min(mostCopies, max(1, enoughCurves/t.X.Rows-1))
	all := matrix.New(t.X.Rows*(1+copies), featureCount(t.Frame))
	err := parallel.Do(ctx, s.Workers, t.X.Rows, func(row int) {
		putFeatures(all.Row(row), t.Frame, t.X.Row(row))
		rng := rand.New(rand.NewPCG(s.Seed, uint64(row)))
		varied := make([]float32, t.X.Width)
		for place := row + t.X.Rows; place < all.Rows; place += t.X.Rows {
			t.Vary(varied, t.X.Row(row), rng)
			putFeatures(all.Row(place), t.Frame, varied)
		}
	})
	classes := slices.Repeat(s.Design.Classes.Of, 1+copies)
	return forest.Samples{Features: all.Transposed(), Classes: classes, Count: s.Design.Classes.Count}, err
}

// growForest grows so many trees on some rows and their copies.
func (s *study) growForest(ctx context.Context, rows []int, trees int) (*forest.Forest, error) {
	samples := s.varied
	for first := 0; first < len(samples.Classes); first += s.Table.X.Rows {
		for _, row := range rows {
			samples.Used = append(samples.Used, first+row)
		}
	}
	return forest.Fit(ctx, samples, forest.Options{Trees: trees, Seed: s.Seed, Workers: s.Workers})
}

// trainTrees returns the classifier of some rows, calibrated on their inner folds, and the losses there. The features
// of all the table's rows are x.
func (s *study) trainTrees(
	ctx context.Context, x matrix.Matrix, rows []int, inner []validate.Fold,
) (c classifier, losses []float64, err error) {
	classes := s.Design.Classes
	held := matrix.Matrix{Width: classes.Count}
	for _, fold := range inner {
		small, err := s.growForest(ctx, fold.Train, max(fewestTrees, innerTrees/len(inner)))
		if err != nil {
			return c, nil, err
		}
		decisions, err := decideByVote(ctx, small, x.Take(fold.Test), s.Workers)
		if err != nil {
			return c, nil, err
		}
		held.Rows += decisions.Rows
		held.Data = append(held.Data, decisions.Data...)
	}

	c.Calibration = svm.Uncalibrated(slice.Pick(classes.Of, rows), classes.Count)
	if len(inner) > 0 {
		c.Calibration, losses = svm.Calibrate(held, slice.Pick(classes.Of, testedRows(inner)))
	}
	c.forest, err = s.growForest(ctx, rows, fullTrees)
	return c, losses, err
}

// decideByVote returns the forest's decision of each class for each row, on the scale of a machine's. Uncalibrated,
// the probabilities are then close to the shares of the votes.
func decideByVote(ctx context.Context, f *forest.Forest, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	// unseenShare is added to every share of the votes. It is about what the smallest forest could miss, so that the
	// calibration of small forests holds for large ones.
	const unseenShare = 1.0 / fewestTrees
	votes, err := f.Votes(ctx, x, workers)
	for i, share := range votes.Data {
		votes.Data[i] = float32(math.Log(float64(share)+unseenShare) / svm.RoughSlope)
	}
	return votes, err
}

package classify

import (
	"context"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// A search of the grid takes at most maxSearchClasses and maxSearchRows, which bounds its cost.
	maxSearchClasses = 100
	maxSearchRows    = 1500
)

// tune chooses a setting and its calibration by the inner folds of some rows of the representation x. The grid is
// searched on a part of a large problem, and the winner then tried on the whole.
func (s *study) tune(
	ctx context.Context, r Representation, x matrix.Matrix, rows []int, inner []validate.Fold,
) (svm.Outcome, error) {
	classes := s.Design.Classes
	if len(inner) == 0 {
		calibration := svm.Uncalibrated(slice.Pick(classes.Of, rows), classes.Count)
		return svm.Outcome{Setting: svm.Default, Calibration: calibration}, nil
	}
	trials := s.trials(r, x, inner, classes)
	part, partClasses := s.searchablePart(rows)
	if len(part) == len(rows) {
		return svm.Search(ctx, trials, s.Workers)
	}

	setting := svm.Default
	if folds := s.innerFolds(part, partClasses); len(folds) > 0 {
		best, err := svm.Search(ctx, s.trials(r, x, folds, partClasses), s.Workers)
		if err != nil {
			return svm.Outcome{}, err
		}
		setting = best.Setting
	}
	return svm.Try(ctx, trials, setting, s.Workers)
}

// searchablePart draws few enough of the rows, of few enough classes, for a search of the grid.
// It returns them, and the classes numbered anew so that those which were drawn come first.
func (s *study) searchablePart(rows []int) ([]int, validate.Partition) {
	classes := s.Design.Classes
	if classes.Count > maxSearchClasses {
		shuffled := rand.New(rand.NewPCG(s.Seed, 0)).Perm(classes.Count)
		classes = validate.Partition{Of: slice.Pick(shuffled, classes.Of), Count: maxSearchClasses}
		rows = slice.Keep(rows, func(row int) bool { return classes.Of[row] < maxSearchClasses })
	}
	if len(rows) > maxSearchRows {
		shuffled := rand.New(rand.NewPCG(s.Seed, 1)).Perm(len(rows))
		rows = slice.Pick(rows, shuffled[:maxSearchRows])
	}
	return rows, classes
}

// trials returns each of some folds as a machine takes it.
func (s *study) trials(
	r Representation, x matrix.Matrix, folds []validate.Fold, classes validate.Partition,
) []svm.Trial {
	return slice.Map(folds, func(fold validate.Fold) svm.Trial {
		learnt := s.newSpace(r, x, fold.Train)
		return svm.Trial{Train: learnt.samples(x, fold.Train, classes), Test: learnt.samples(x, fold.Test, classes)}
	})
}

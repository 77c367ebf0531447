package classify

import (
	"context"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// innerFolds is the number of folds within the training side that choose the machine's setting.
	innerFolds = 3
	// A search of the grid takes at most maxSearchClasses and maxSearchRows, which bounds its cost.
	maxSearchClasses = 100
	maxSearchRows    = 1500
	// A search of at most fewClasses is cheap enough to run on cheapSplits splits, which steadies it.
	fewClasses  = 5
	cheapSplits = 3
)

// tune chooses a setting and its calibration by cross-validation within some rows of the representation x.
// It also returns the rows that were tested. The grid is searched on a part of a large problem, and the winner
// then tried on the whole.
func (s *study) tune(ctx context.Context, r Representation, x matrix.Matrix, rows []int) (svm.Outcome, []int, error) {
	classes := s.Design.Classes
	trials, tested := s.trials(r, x, rows, classes)
	if len(trials) == 0 {
		s.Table.Notes.Warnf(code.ClassifierNotTuned,
			"With so few groups of each class, none could be held out within training. "+
				"The machine's settings were not tuned, and its probabilities are not calibrated.")
		calibration := svm.Uncalibrated(slice.Pick(classes.Of, rows), classes.Count)
		return svm.Outcome{Setting: svm.Default, Calibration: calibration}, nil, nil
	}
	part, partClasses := s.searchablePart(rows)
	if len(part) == len(rows) {
		best, err := svm.Search(ctx, trials, s.Workers)
		return best, tested, err
	}

	setting := svm.Default
	if partTrials, _ := s.trials(r, x, part, partClasses); len(partTrials) > 0 {
		best, err := svm.Search(ctx, partTrials, s.Workers)
		if err != nil {
			return svm.Outcome{}, nil, err
		}
		setting = best.Setting
	}
	outcome, err := svm.Try(ctx, trials, setting, s.Workers)
	return outcome, tested, err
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

// trials splits the rows by group, and returns the splits with the rows that they test. A sample is tested only
// where its class was there to learn, and was not the only one.
func (s *study) trials(
	r Representation, x matrix.Matrix, rows []int, classes validate.Partition,
) (trials []svm.Trial, tested []int) {
	for _, fold := range s.splitWithin(rows, classes) {
		test := learnableTests(fold, classes)
		if len(test) == 0 || classes.Among(fold.Train).Count < 2 {
			continue
		}
		learnt := s.newSpace(r, x, fold.Train)
		trials = append(trials, svm.Trial{
			Train: learnt.samples(x, fold.Train, classes),
			Test:  learnt.samples(x, test, classes),
		})
		tested = append(tested, test...)
	}
	if classes.Among(tested).Count < 2 { // calibration would learn to name that class always
		return nil, nil
	}
	return trials, tested
}

// splitWithin returns the folds of one cross-validation of the rows, or of several where that is cheap.
func (s *study) splitWithin(rows []int, classes validate.Partition) []validate.Fold {
	splits := uint64(1)
	if classes.Count <= fewClasses && len(rows) < maxSearchRows {
		splits = cheapSplits
	}
	var folds []validate.Fold
	for split := range splits {
		folds = append(folds, s.Design.Folds(rows, innerFolds, s.Seed+split)...)
	}
	return folds
}

// learnableTests returns those of a fold's test rows whose class is on its training side too.
func learnableTests(fold validate.Fold, classes validate.Partition) []int {
	known := make([]bool, classes.Count)
	for _, row := range fold.Train {
		known[classes.Of[row]] = true
	}
	return slice.Keep(fold.Test, func(row int) bool { return known[classes.Of[row]] })
}

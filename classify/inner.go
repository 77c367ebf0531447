package classify

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// innerParts is the number of folds within the training side that tune, calibrate and choose the classifiers.
	innerParts = 3
	// A search of at most fewClasses is cheap enough to run on cheapSplits splits, which steadies it.
	fewClasses  = 5
	cheapSplits = 3
)

// innerFolds splits some training rows. A sample is tested only where its class was there to learn, and was not the
// only one. There are no folds if that leaves under two classes to test.
func (s *study) innerFolds(rows []int, classes validate.Partition) []validate.Fold {
	var folds []validate.Fold
	for _, fold := range s.splitWithin(rows, classes) {
		fold.Test = learnableTests(fold, classes)
		if len(fold.Test) > 0 && classes.Among(fold.Train).Count > 1 {
			folds = append(folds, fold)
		}
	}
	if classes.Among(testedRows(folds)).Count < 2 { // calibration would learn to name that class always
		return nil
	}
	return folds
}

// splitWithin returns the folds of a cross-validation of the rows by group, and of one by plate or day if they have
// several. Without those, it splits by group several times where that is cheap.
func (s *study) splitWithin(rows []int, classes validate.Partition) []validate.Fold {
	folds := s.Design.BatchFolds(rows, innerParts, s.Seed)
	splits := uint64(1)
	if len(folds) == 0 && classes.Count <= fewClasses && len(rows) < maxSearchRows {
		splits = cheapSplits
	}
	for split := range splits {
		folds = append(folds, s.Design.Folds(rows, innerParts, s.Seed+split)...)
	}
	return folds
}

// testedRows returns the test rows of one fold after another.
func testedRows(folds []validate.Fold) []int {
	return slices.Concat(slice.Map(folds, func(fold validate.Fold) []int { return fold.Test })...)
}

// learnableTests returns those of a fold's test rows whose class is on its training side too.
func learnableTests(fold validate.Fold, classes validate.Partition) []int {
	known := make([]bool, classes.Count)
	for _, row := range fold.Train {
		known[classes.Of[row]] = true
	}
	return slice.Keep(fold.Test, func(row int) bool { return known[classes.Of[row]] })
}

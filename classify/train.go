package classify

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// candidate is one representation's classifier, trained on one fold.
type candidate struct {
	classifier
	// losses were measured within the training side, for the tested rows, which may repeat.
	losses []float64
	tested []int
	// held has the other side's probabilities.
	held matrix.Matrix
}

// A search of the grid takes at most this many classes and rows. With no more than the few classes, it
// is cheap enough to repeat on other splits, which steadies it.
const (
	innerFolds  = 3
	mostClasses = 100
	mostRows    = 1500
	fewClasses  = 5
	repeats     = 3
)

func (s *study) train(ctx context.Context, r Representation, network *autoenc.Model, fold validate.Fold) (*candidate, error) {
	x, err := r.Source.of(ctx, s.Table.Frame, network, s.Table.X, s.Workers)
	if err != nil {
		return nil, err
	}
	outcome, tested, err := s.tune(ctx, r, x, fold.Train)
	if err != nil {
		return nil, err
	}
	c := &candidate{losses: outcome.Losses, tested: tested}
	c.classifier = classifier{Representation: r, Network: network, Calibration: outcome.Calibration, space: r.newSpace(s.Table, x, fold.Train, s.Design.Replicates)}
	samples := svm.Samples{X: c.space.apply(x.Take(fold.Train)), Classes: slice.Pick(s.Design.Classes.Of, fold.Train), Count: s.Design.Classes.Count}
	if c.Machine, err = svm.Train(ctx, samples, outcome.Kernel(samples.X), outcome.Cost, s.Workers); err != nil {
		return nil, err
	}
	c.held, err = c.probabilities(ctx, x.Take(fold.Test), s.Workers)
	return c, err
}

// tune chooses a setting and its calibration by cross-validation within the rows. The grid is searched
// on a part of a large problem, and the winner then tried on the whole.
func (s *study) tune(ctx context.Context, r Representation, x matrix.Matrix, rows []int) (best svm.Outcome, tested []int, err error) {
	best = svm.Outcome{Setting: svm.Default, Calibration: svm.Uncalibrated(slice.Pick(s.Design.Classes.Of, rows), s.Design.Classes.Count)}
	trials, tested := s.trials(r, x, rows, s.Design.Classes)
	if len(trials) == 0 {
		s.Table.Notes.Warnf(code.Todo, "With so few groups of each class, none could be held out within training. The machine's settings were not tuned, and its probabilities are not calibrated.")
		return best, nil, nil
	}
	part, classes := s.part(rows)
	if len(part) == len(rows) {
		best, err = svm.Search(ctx, trials, s.Workers)
		return best, tested, err
	}
	if small, _ := s.trials(r, x, part, classes); len(small) > 0 {
		if best, err = svm.Search(ctx, small, s.Workers); err != nil {
			return best, nil, err
		}
	}
	best, err = svm.Try(ctx, trials, best.Setting, s.Workers)
	return best, tested, err
}

// part returns few enough rows for a search of the grid, of few enough classes, and those renumbered.
func (s *study) part(rows []int) ([]int, validate.Partition) {
	classes := s.Design.Classes
	if classes.Count > mostClasses {
		order := rand.New(rand.NewPCG(s.Seed, 0)).Perm(classes.Count)
		classes = validate.Partition{Of: slice.Pick(order, classes.Of), Count: mostClasses}
		rows = slices.DeleteFunc(slices.Clone(rows), func(i int) bool { return classes.Of[i] >= mostClasses })
	}
	if len(rows) > mostRows {
		rows = slice.Pick(rows, rand.New(rand.NewPCG(s.Seed, 1)).Perm(len(rows))[:mostRows])
	}
	return rows, classes
}

// trials splits the rows by group. A sample is tested only where its class was there to learn, and
// was not the only one.
func (s *study) trials(r Representation, x matrix.Matrix, rows []int, classes validate.Partition) (trials []svm.Trial, tested []int) {
	folds := s.Design.Folds(rows, innerFolds, s.Seed)
	for i := uint64(1); i < repeats && classes.Count <= fewClasses && len(rows) < mostRows; i++ {
		folds = append(folds, s.Design.Folds(rows, innerFolds, s.Seed+i)...)
	}
	for _, fold := range folds {
		known := make([]bool, classes.Count)
		for _, i := range fold.Train {
			known[classes.Of[i]] = true
		}
		fold.Test = slices.DeleteFunc(fold.Test, func(i int) bool { return !known[classes.Of[i]] })
		if len(fold.Test) == 0 || classes.Among(fold.Train).Count < 2 {
			continue
		}
		space := r.newSpace(s.Table, x, fold.Train, s.Design.Replicates)
		side := func(rows []int) svm.Samples {
			return svm.Samples{X: space.apply(x.Take(rows)), Classes: slice.Pick(classes.Of, rows), Count: classes.Count}
		}
		trials, tested = append(trials, svm.Trial{Train: side(fold.Train), Test: side(fold.Test)}), append(tested, fold.Test...)
	}
	if classes.Among(tested).Count < 2 { // calibration would learn to name that class always
		return nil, nil
	}
	return trials, tested
}

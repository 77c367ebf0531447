package polygenic

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/lasso"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Tuning is the outcome of a search within a training set.
type Tuning struct {
	Setting string
	// Rho is the setting's mean over the search's own held-out strains.
	Rho float64
	// Passed is false if no setting passed the paper's filter, and the choice was among them all.
	Passed bool
}

// trial is a setting, and its scores in each fold or run.
type trial[Setting any] struct {
	setting Setting
	rhos    []float64
	// maes are the mean absolute errors.
	maes []float64
	// barred is set if it fails the filter.
	barred bool
}

func (t *trial[Setting]) score(observed, predicted []float64) {
	t.rhos = append(t.rhos, validate.Spearman(observed, predicted))
	t.maes = append(t.maes, floats.Distance(observed, predicted, 1)/float64(len(observed)))
}

// applyFilter bars a trial unless a t-test finds that its ρ is above zero, at a two-sided P of 0.05.
func (t *trial[Setting]) applyFilter() {
	mean, sd := stat.MeanStdDev(t.rhos, nil)
	n := float64(len(t.rhos))
	critical := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
	significant := mean*math.Sqrt(n) > sd*critical
	t.barred = !significant
}

// choose returns the setting with the least mean absolute error, of those that are not barred.
func choose[Setting any](trials []*trial[Setting], name func(Setting) string) (Setting, *Tuning) {
	if passed := slice.Keep(trials, func(t *trial[Setting]) bool { return !t.barred }); len(passed) > 0 {
		trials = passed
	}
	best := slices.MinFunc(trials, func(a, b *trial[Setting]) int {
		return cmp.Compare(stats.Mean(a.maes), stats.Mean(b.maes))
	})
	return best.setting, &Tuning{Setting: name(best.setting), Rho: stats.Mean(best.rhos), Passed: !best.barred}
}

// grid returns the paper's values, unless one was given.
func grid(given int, values ...int) []int {
	if given > 0 {
		return []int{given}
	}
	return values
}

// tunedBoost searches the paper's grid, and then learns from all the strains with the best setting.
func (l learner) tunedBoost(ctx context.Context, strains []int) (*Head, error) {
	folds := l.folds(strains)
	var trials []*trial[boost.Options]
	for _, depth := range grid(l.Depth, 1, 2, 3) {
		for _, omit := range []float64{0, 0.2} {
			setting := l.Boosting()
			setting.Depth = depth
			setting.Omit = omit
			byLength, err := l.tryLengths(ctx, setting, folds)
			if err != nil {
				return nil, err
			}
			trials = append(trials, byLength...)
		}
	}
	best, tuning := choose(trials, func(o boost.Options) string {
		return fmt.Sprintf("%d trees, depth %d, subsample %g", o.Trees, o.Depth, 1-o.Omit)
	})
	trees, err := boost.Fit(ctx, l.Index(), strains, l.y, best)
	return &Head{Trees: trees, Tuning: tuning}, err
}

// tryLengths scores a setting at each number of trees. The shorter models are the first trees of the longest.
func (l learner) tryLengths(
	ctx context.Context, setting boost.Options, folds []validate.Fold,
) ([]*trial[boost.Options], error) {
	lengths := grid(l.Trees, 30, 60, 100)
	models, err := parallel.Each(ctx, l.Workers, folds, func(fold validate.Fold, workers int) (*boost.Model, error) {
		longest := setting
		longest.Trees = slices.Max(lengths)
		longest.Workers = workers
		return boost.Fit(ctx, l.Index(), fold.Train, l.y, longest)
	})
	if err != nil {
		return nil, err
	}

	var trials []*trial[boost.Options]
	for _, length := range lengths {
		t := &trial[boost.Options]{setting: setting}
		t.setting.Trees = length
		for k, fold := range folds {
			t.score(slice.Pick(l.y, fold.Test), models[k].First(length).Predict(l.Features.Rows, fold.Test))
		}
		t.applyFilter()
		trials = append(trials, t)
	}
	return trials, nil
}

// penalties returns the lasso's values of α, falling: the paper's five, or else a series from the largest,
// at which no feature is used.
func (s Spec) penalties(largest float64) []float64 {
	const (
		steps = 20
		ratio = 0.75
	)
	if s.Paper {
		return []float64{1e-1, 1e-2, 1e-3, 1e-4, 1e-5}
	}
	alphas := make([]float64, steps)
	for i := range alphas {
		alphas[i] = largest * math.Pow(ratio, float64(i+1))
	}
	return alphas
}

// lasso chooses α within folds, and then learns from all the strains.
func (l learner) lasso(ctx context.Context, strains []int) (*Head, error) {
	path := lasso.NewPath(l.Index(), strains, l.y)
	alphas := l.penalties(path.Largest())
	best, tuning, err := l.choosePenalty(ctx, strains, alphas)
	if err != nil {
		return nil, err
	}
	// Each solution starts from the last, so the path is followed down to the best.
	head := &Head{Tuning: tuning}
	for _, alpha := range alphas[:best+1] {
		head.Lasso, err = path.Solve(ctx, alpha, lasso.Fine)
		if err != nil {
			return nil, err
		}
	}
	return head, nil
}

// choosePenalty returns the index of the best α. The paper tries them all; otherwise it stops when they stop helping.
func (l learner) choosePenalty(ctx context.Context, strains []int, alphas []float64) (int, *Tuning, error) {
	const patience = 3
	folds := l.folds(strains)
	paths := slice.Map(folds, func(f validate.Fold) *lasso.Path { return lasso.NewPath(l.Index(), f.Train, l.y) })
	name := func(i int) string { return fmt.Sprintf("alpha %.3g", alphas[i]) }

	var trials []*trial[int]
	for i, alpha := range alphas {
		models, err := parallel.Each(ctx, l.Workers, paths, func(path *lasso.Path, _ int) (*lasso.Model, error) {
			return path.Solve(ctx, alpha, lasso.Rough)
		})
		if err != nil {
			return 0, nil, err
		}
		t := &trial[int]{setting: i}
		for k, fold := range folds {
			t.score(slice.Pick(l.y, fold.Test), models[k].Predict(l.Features.Rows, fold.Test))
		}
		trials = append(trials, t)
		if l.Paper {
			t.applyFilter()
			continue
		}
		if best, _ := choose(trials, name); i >= best+patience {
			break
		}
	}
	best, tuning := choose(trials, name)
	return best, tuning, nil
}

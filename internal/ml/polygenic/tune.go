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
	setting    Setting
	rhos, maes []float64
	// barred is set if it fails the filter.
	barred bool
}

func (t *trial[Setting]) score(observed, predicted []float64) {
	t.rhos = append(t.rhos, validate.Spearman(observed, predicted))
	t.maes = append(t.maes, floats.Distance(observed, predicted, 1)/float64(len(observed)))
}

// test bars a trial unless a t-test finds that its ρ is above zero, at a two-sided P of 0.05.
func (t *trial[Setting]) test() {
	mean, sd := stat.MeanStdDev(t.rhos, nil)
	n := float64(len(t.rhos))
	t.barred = !(mean*math.Sqrt(n) > sd*distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975))
}

// choose returns the setting with the least mean absolute error, of those that are not barred.
func choose[Setting any](trials []*trial[Setting], name func(Setting) string) (Setting, *Tuning) {
	if passed := slice.Keep(trials, func(t *trial[Setting]) bool { return !t.barred }); len(passed) > 0 {
		trials = passed
	}
	best := slices.MinFunc(trials, func(a, b *trial[Setting]) int { return cmp.Compare(stats.Mean(a.maes), stats.Mean(b.maes)) })
	return best.setting, &Tuning{name(best.setting), stats.Mean(best.rhos), !best.barred}
}

// grid returns the paper's values, unless one was given.
func grid(given int, values ...int) []int {
	if given > 0 {
		return []int{given}
	}
	return values
}

func (l learner) tunedBoost(ctx context.Context, strains []int) (*Head, error) {
	var trials []*trial[boost.Options]
	lengths, folds, o := grid(l.Trees, 30, 60, 100), l.folds(strains), l.Boosting()
	for _, o.Depth = range grid(l.Depth, 1, 2, 3) {
		for _, o.Omit = range []float64{0, 0.2} {
			models, err := parallel.Each(ctx, l.Workers, folds, func(fold validate.Fold, workers int) (*boost.Model, error) {
				longest := o
				longest.Trees, longest.Workers = slices.Max(lengths), workers
				return boost.Fit(ctx, l.Index(), fold.Train, l.y, longest)
			})
			if err != nil {
				return nil, err
			}
			for _, o.Trees = range lengths {
				t := &trial[boost.Options]{setting: o}
				for k, fold := range folds {
					t.score(slice.Pick(l.y, fold.Test), models[k].First(o.Trees).Predict(l.Features.Rows, fold.Test))
				}
				t.test()
				trials = append(trials, t)
			}
		}
	}
	best, tuning := choose(trials, func(o boost.Options) string {
		return fmt.Sprintf("%d trees, depth %d, subsample %g", o.Trees, o.Depth, 1-o.Omit)
	})
	trees, err := boost.Fit(ctx, l.Index(), strains, l.y, best)
	return &Head{Trees: trees, Tuning: tuning}, err
}

// lasso tries the paper's five values of α, or else lowers α from where no feature is used, for as long as that helps.
func (l learner) lasso(ctx context.Context, strains []int) (*Head, error) {
	const steps, patience = 20, 3
	folds, whole := l.folds(strains), lasso.NewPath(l.Index(), strains, l.y)
	paths := slice.Map(folds, func(f validate.Fold) *lasso.Path { return lasso.NewPath(l.Index(), f.Train, l.y) })
	alphas := []float64{1e-1, 1e-2, 1e-3, 1e-4, 1e-5}
	if largest := whole.Largest(); !l.Paper {
		alphas = slice.Map(slice.Indices(steps), func(i int) float64 { return largest * math.Pow(0.75, float64(i+1)) })
	}
	var trials []*trial[int]
	name := func(i int) string { return fmt.Sprintf("alpha %.3g", alphas[i]) }
	for i, alpha := range alphas {
		models, err := parallel.Each(ctx, l.Workers, paths, func(p *lasso.Path, _ int) (*lasso.Model, error) { return p.Solve(ctx, alpha, lasso.Rough) })
		if err != nil {
			return nil, err
		}
		t := &trial[int]{setting: i}
		for k, fold := range folds {
			t.score(slice.Pick(l.y, fold.Test), models[k].Predict(l.Features.Rows, fold.Test))
		}
		if trials = append(trials, t); l.Paper {
			t.test()
		} else if best, _ := choose(trials, name); i >= best+patience {
			break
		}
	}
	best, tuning := choose(trials, name)
	head := &Head{Tuning: tuning}
	for _, alpha := range alphas[:best+1] {
		var err error
		if head.Lasso, err = whole.Solve(ctx, alpha, lasso.Fine); err != nil {
			return nil, err
		}
	}
	return head, nil
}

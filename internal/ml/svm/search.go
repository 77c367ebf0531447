package svm

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Setting is a kernel and a cost. γ is the Sharpness over the median distance between training rows.
type Setting struct {
	Kind      Kind
	Sharpness float64
	Cost      float64
}

// Default is the setting for samples that are too few for a search.
var Default = Setting{RBF, 1, 10}

var (
	kernels = []Setting{{RBF, 1, 0}, {RBF, 0.25, 0}, {RBF, 4, 0}, {RBF, 16, 0}, {Laplacian, 0.5, 0}, {Laplacian, 2, 0}, {Laplacian, 4, 0}, {Linear, 1, 0}}
	costs   = []float64{0.1, 0.5, 3, 20, 200}
)

// Kernel returns the setting's kernel for some training rows.
func (s Setting) Kernel(x matrix.Matrix) Kernel {
	some := x.Take(slice.Spaced(slice.Indices(x.Rows), 101))
	distances, columns := matrix.New(some.Rows, some.Rows), some.Transposed()
	for i := range some.Rows {
		s.Kind.metric().Distances(distances.Row(i), some.Row(i), columns)
	}
	apart := slices.DeleteFunc(matrix.Convert[float64](distances.Data), func(d float64) bool { return d == 0 })
	if len(apart) == 0 {
		return Kernel{s.Kind, s.Sharpness}
	}
	return Kernel{s.Kind, s.Sharpness / stats.Median(apart)}
}

// Trial is one split of the training samples. Each class in Test is in Train too.
type Trial struct{ Train, Test Samples }

// Outcome is how a setting did on the held-out sides of some trials.
type Outcome struct {
	Setting
	Calibration Calibration
	// Losses has each test sample's log loss once calibrated, which is steadier than its being right.
	Losses []float64
}

// Search returns the best outcome of the whole grid. There must be a trial with a test sample.
func Search(ctx context.Context, trials []Trial, workers int) (Outcome, error) {
	outcomes := make([][]Outcome, len(kernels))
	if err := parallel.Do(ctx, workers, len(kernels), func(i int) {
		outcomes[i], _ = try(ctx, trials, kernels[i], costs, 1) // it fails only when ctx ends, as Do then does
	}); err != nil {
		return Outcome{}, err
	}
	return slices.MinFunc(slices.Concat(outcomes...), func(a, b Outcome) int { return cmp.Compare(stats.Mean(a.Losses), stats.Mean(b.Losses)) }), nil
}

// Try returns the outcome of one setting.
func Try(ctx context.Context, trials []Trial, s Setting, workers int) (Outcome, error) {
	outcomes, err := try(ctx, trials, s, []float64{s.Cost}, workers)
	if err != nil {
		return Outcome{}, err
	}
	return outcomes[0], nil
}

func try(ctx context.Context, trials []Trial, s Setting, costs []float64, workers int) ([]Outcome, error) {
	decisions := make([][]float32, len(costs))
	held := Samples{Count: trials[0].Train.Count}
	for _, trial := range trials {
		machines, err := trainPath(ctx, trial.Train, s.Kernel(trial.Train.X), costs, searchEffort, workers)
		if err != nil {
			return nil, err
		}
		all, err := decide(ctx, machines, trial.Test.X, workers)
		if err != nil {
			return nil, err
		}
		held.Classes = append(held.Classes, trial.Test.Classes...)
		for c := range costs {
			decisions[c] = append(decisions[c], all[c].Data...)
		}
	}
	start := Uncalibrated(held.Classes, held.Count)
	return slice.Map(slice.Indices(len(costs)), func(c int) Outcome {
		o := Outcome{Setting: Setting{s.Kind, s.Sharpness, costs[c]}}
		o.Calibration, o.Losses = start.fit(matrix.Matrix{Rows: len(held.Classes), Width: held.Count, Data: decisions[c]}, held.Classes)
		return o
	}), nil
}

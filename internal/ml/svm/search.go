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
var Default = Setting{Kind: RBF, Sharpness: 1, Cost: 10}

// A search tries each of the gridKernels at each of the gridCosts. Of equal outcomes it takes the first.
var (
	gridKernels = []Setting{
		{Kind: RBF, Sharpness: 1},
		{Kind: RBF, Sharpness: 0.25},
		{Kind: RBF, Sharpness: 4},
		{Kind: RBF, Sharpness: 16},
		{Kind: Laplacian, Sharpness: 0.5},
		{Kind: Laplacian, Sharpness: 2},
		{Kind: Laplacian, Sharpness: 4},
		{Kind: Linear, Sharpness: 1},
	}
	gridCosts = []float64{0.1, 0.5, 3, 20, 200}
)

// medianRows is the most rows whose distances are taken for a median, since the work grows with their square.
const medianRows = 101

// Kernel returns the setting's kernel for some training rows.
func (s Setting) Kernel(x matrix.Matrix) Kernel {
	some := x.Take(slice.Spaced(slice.Indices(x.Rows), medianRows))
	columns := some.Transposed()
	distances := matrix.New(some.Rows, some.Rows)
	for i := range some.Rows {
		s.Kind.metric().Distances(distances.Row(i), some.Row(i), columns)
	}
	apart := slices.DeleteFunc(matrix.Convert[float64](distances.Data), func(d float64) bool { return d == 0 })
	if len(apart) == 0 {
		return Kernel{Kind: s.Kind, Gamma: s.Sharpness}
	}
	return Kernel{Kind: s.Kind, Gamma: s.Sharpness / stats.Median(apart)}
}

// Trial is one split of the training samples. Each class in Test is in Train too.
type Trial struct {
	Train Samples
	Test  Samples
}

// Outcome is how a setting did on the held-out sides of some trials.
type Outcome struct {
	Setting
	Calibration Calibration
	// Losses has each test sample's log loss once calibrated, which is steadier than its being right.
	Losses []float64
}

// Search returns the best outcome of the whole grid. There must be a trial with a test sample.
func Search(ctx context.Context, trials []Trial, workers int) (Outcome, error) {
	outcomes := make([][]Outcome, len(gridKernels))
	err := parallel.Do(ctx, workers, len(gridKernels), func(i int) {
		// This fails only when ctx ends, as Do then does.
		outcomes[i], _ = tryCosts(ctx, trials, gridKernels[i], gridCosts, 1)
	})
	if err != nil {
		return Outcome{}, err
	}
	byLoss := func(a, b Outcome) int { return cmp.Compare(stats.Mean(a.Losses), stats.Mean(b.Losses)) }
	return slices.MinFunc(slices.Concat(outcomes...), byLoss), nil
}

// Try returns the outcome of one setting.
func Try(ctx context.Context, trials []Trial, s Setting, workers int) (Outcome, error) {
	outcomes, err := tryCosts(ctx, trials, s, []float64{s.Cost}, workers)
	if err != nil {
		return Outcome{}, err
	}
	return outcomes[0], nil
}

// tryCosts returns the outcome of a setting's kernel at each of the costs, which must rise.
func tryCosts(ctx context.Context, trials []Trial, s Setting, costs []float64, workers int) ([]Outcome, error) {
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
	outcomes := make([]Outcome, len(costs))
	for c, cost := range costs {
		o := &outcomes[c]
		o.Setting = Setting{Kind: s.Kind, Sharpness: s.Sharpness, Cost: cost}
		pooled := matrix.Matrix{Rows: len(held.Classes), Width: held.Count, Data: decisions[c]}
		o.Calibration, o.Losses = Calibrate(pooled, held.Classes)
	}
	return outcomes, nil
}

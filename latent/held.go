package latent

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// HeldForecast is a held-out sample. Fold counts from 1.
type HeldForecast struct {
	Sample curve.Sample
	Fold   int

	table     *frame.Table
	row       int
	predicted []float32
	bands     []band
}

// Trajectory returns one channel.
func (h HeldForecast) Trajectory(channel int) Trajectory {
	t := trajectory(h.table.Frame, h.bands[channel], h.predicted, channel)
	t.Observed = h.table.Values(h.table.X.Row(h.row), channel)
	return t
}

// bands returns those of a forecaster. Its own checks give them, unless there are samples from other
// folds: where several folds are needed, the checks are too few.
func (f *forecast) bands(ctx context.Context, m *autoenc.Forecaster, others []HeldForecast) ([]band, error) {
	rows, predicted := slice.Map(others, func(h HeldForecast) int { return h.row }), matrix.New(len(others), f.Table.Width())
	for i, h := range others {
		copy(predicted.Row(i), h.predicted)
	}
	if len(others) == 0 {
		var err error
		if predicted, err = m.Forecast(ctx, f.features.Take(m.Checks), f.Workers); err != nil {
			return nil, err
		}
		rows = m.Checks
	}
	const steady = 10
	groups := f.Design.Groups.Among(rows).Count
	if groups < steady {
		f.caveats.Warnf(code.Todo, "The bands rest on under %d conditions, so they may be much too narrow or too wide.", steady)
	}
	return newBands(f.Table.Frame, f.Table.X.Take(rows), predicted, groups), nil
}

// holdOut returns the folds' test samples, fold by fold.
func (f *forecast) holdOut(ctx context.Context, folds []validate.Fold, trained []*autoenc.Forecaster) ([]HeldForecast, error) {
	var held []HeldForecast
	for k, fold := range folds {
		predicted, err := trained[k].Forecast(ctx, f.features.Take(fold.Test), f.Workers)
		if err != nil {
			return nil, err
		}
		for i, row := range fold.Test {
			held = append(held, HeldForecast{Sample: f.Table.Set.Samples[row], Fold: k + 1, table: f.Table, row: row, predicted: predicted.Row(i)})
		}
	}
	first := 0
	for k, fold := range folds {
		end := first + len(fold.Test)
		bands, err := f.bands(ctx, trained[k], slices.Concat(held[:first], held[end:]))
		if err != nil {
			return nil, err
		}
		for ; first < end; first++ {
			held[first].bands = bands
		}
	}
	return held, nil
}

package forecast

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

// minBandGroups is the fewest held-out groups that give bands without a warning. Of fewer, the worst tenth that a
// band leaves out is less than one group.
const minBandGroups = 10

// Held is a held-out sample, and its forecast.
type Held struct {
	Sample curve.Sample
	// Fold counts from 1.
	Fold int

	table     *frame.Table
	row       int
	predicted []float32
	bands     []band
}

// Trajectory returns the readings, the forecast and the band of one of the evaluation's Channels.
func (h Held) Trajectory(channel int) Trajectory {
	t := newTrajectory(h.table.Frame, h.bands[channel], h.predicted, channel)
	t.Observed = h.table.Values(h.table.X.Row(h.row), channel)
	return t
}

// holdOut returns the folds' test samples, fold by fold, given each fold's forecaster.
// No sample's band comes from its own fold.
func (s *study) holdOut(ctx context.Context, folds []validate.Fold, trained []*autoenc.Forecaster) ([]Held, error) {
	var held []Held
	for k, fold := range folds {
		predicted, err := trained[k].Forecast(ctx, s.features.Take(fold.Test), s.Workers)
		if err != nil {
			return nil, err
		}
		for i, row := range fold.Test {
			held = append(held, Held{
				Sample:    s.Table.Set.Samples[row],
				Fold:      k + 1,
				table:     s.Table,
				row:       row,
				predicted: predicted.Row(i),
			})
		}
	}

	first := 0
	for k, fold := range folds {
		end := first + len(fold.Test)
		bands, err := s.bands(ctx, trained[k], slices.Concat(held[:first], held[end:]))
		if err != nil {
			return nil, err
		}
		for i := first; i < end; i++ {
			held[i].bands = bands
		}
		first = end
	}
	return held, nil
}

// bands returns a forecaster's bands. They come from the held-out samples if there are any, since a set that needs
// several folds has too few checking rows. Otherwise they come from the forecaster's own checking rows.
func (s *study) bands(ctx context.Context, network *autoenc.Forecaster, held []Held) ([]band, error) {
	if len(held) == 0 {
		predicted, err := network.Forecast(ctx, s.features.Take(network.Checks), s.Workers)
		if err != nil {
			return nil, err
		}
		return s.bandsFrom(network.Checks, predicted), nil
	}
	predicted := matrix.New(len(held), s.Table.Width())
	for i, h := range held {
		copy(predicted.Row(i), h.predicted)
	}
	return s.bandsFrom(rowsOf(held), predicted), nil
}

// bandsFrom returns the bands that the forecasts of some of the table's rows give.
func (s *study) bandsFrom(rows []int, predicted matrix.Matrix) []band {
	groups := s.Design.Groups.Among(rows).Count
	if groups < minBandGroups {
		s.caveats.Warnf(code.FewConditions,
			"The bands rest on under %d conditions, so they may be much too narrow or too wide.", minBandGroups)
	}
	return newBands(s.Table.Frame, s.Table.X.Take(rows), predicted, groups)
}

// rowsOf returns each sample's row in the table.
func rowsOf(held []Held) []int {
	return slice.Map(held, func(h Held) int { return h.row })
}

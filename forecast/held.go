package forecast

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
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

	study *study
	row   int
	// predicted is the blend as a row of the frame, and byMethod has the row of each method that was trained.
	predicted []float32
	byMethod  ByMethod[[]float32]
	bands     []band
}

// Trajectory returns the readings, the forecast and the band of one of the evaluation's Channels.
func (h Held) Trajectory(channel int) Trajectory {
	t := h.study.trajectory(h.bands[channel], h.study.conditions[h.row], h.predicted, channel)
	t.Observed = h.study.readings(h.row, channel)
	return t
}

// readings returns one channel of a row. For a curve of few readings, it has the one that is near each time, or NaN.
func (s *study) readings(row, channel int) []float64 {
	const nearShare = 0.3 // of the shorter step beside that time
	values := s.Frame.Values(s.Table.X.Row(row), channel)
	own := s.Table.Set.Samples[row].Series[s.Frame.Channels[channel].Name]
	if own.Len() > frame.FewReadings || s.Frame.Transform == curve.Derivative {
		return values
	}
	times := s.Frame.Times(channel)
	steps := curve.Differences(times)
	for point, hours := range times {
		nearest := floats.NearestIdx(own.Time, hours)
		step := min(steps[max(0, point-1)], steps[min(point, len(steps)-1)])
		if math.Abs(own.Time[nearest]-hours) > nearShare*step {
			values[point] = math.NaN()
		} else if s.Frame.Transform == curve.Raw {
			values[point] = own.Value[nearest]
		}
	}
	return values
}

// scoredReadings is readings with NaN also for those that the row's condition gives.
func (s *study) scoredReadings(row, channel int) []float64 {
	values := s.readings(row, channel)
	for point := range s.Roles[channel].given(s.Frame, s.conditions[row]) {
		values[point] = math.NaN()
	}
	return values
}

// forecastRows returns some of the table's rows with an ensemble's forecasts, and no bands.
func (s *study) forecastRows(ctx context.Context, e *ensemble, rows []int) ([]Held, error) {
	drafts, err := e.drafts(ctx, slice.Pick(s.conditions, rows), s.Workers)
	if err != nil {
		return nil, err
	}
	held := make([]Held, len(rows))
	for i, row := range rows {
		held[i] = s.newHeld(e, trial{row: row, drafts: drafts[i]})
	}
	return held, nil
}

func (s *study) newHeld(e *ensemble, t trial) Held {
	rowOf := func(weightsOf func(int) ByMethod[float64]) []float32 {
		blended := make([]float32, s.Frame.Width())
		s.putBlend(blended, t.drafts, s.conditions[t.row], weightsOf)
		return blended
	}
	h := Held{Sample: s.Table.Set.Samples[t.row], study: s, row: t.row, predicted: rowOf(e.weightsWithReserve)}
	for _, method := range Methods() {
		if t.drafts[method] != nil {
			h.byMethod[method] = rowOf(func(int) ByMethod[float64] { return only(method) })
		}
	}
	return h
}

// holdOut returns the folds' test samples, fold by fold, given each fold's ensemble.
// No sample's band comes from its own fold.
func (s *study) holdOut(ctx context.Context, folds []validate.Fold, trained []*ensemble) ([]Held, error) {
	var held []Held
	for k, fold := range folds {
		own, err := s.forecastRows(ctx, trained[k], fold.Test)
		if err != nil {
			return nil, err
		}
		held = append(held, own...)
	}

	first := 0
	for k, fold := range folds {
		end := first + len(fold.Test)
		others, err := s.calibration(ctx, trained[k], fold.Train, slices.Concat(held[:first], held[end:]))
		if err != nil {
			return nil, err
		}
		bands := s.newBands(others)
		for i := first; i < end; i++ {
			held[i].Fold = k + 1
			held[i].bands = bands
		}
		first = end
	}
	return held, nil
}

// calibration returns the forecasts that an ensemble's bands come from. They are the held-out samples if there are
// any, since a set that needs several folds has too few checking rows. Otherwise they are its trials, the rows that
// checked its network or, with neither, those that it was trained on.
func (s *study) calibration(ctx context.Context, e *ensemble, rows []int, held []Held) (_ []Held, err error) {
	if len(held) == 0 {
		if held, err = s.forecastChecks(ctx, e, rows); err != nil {
			return nil, err
		}
	}
	if s.Design.Groups.Among(rowsOf(held)).Count < minBandGroups {
		s.caveats.Warnf(code.FewConditions,
			"The bands rest on under %d conditions, so they may be much too narrow or too wide.", minBandGroups)
	}
	return held, nil
}

// forecastChecks returns the forecasts of calibration where no sample was held out.
func (s *study) forecastChecks(ctx context.Context, e *ensemble, rows []int) ([]Held, error) {
	switch {
	case len(e.trials) > 0:
		return slice.Map(e.trials, func(t trial) Held { return s.newHeld(e, t) }), nil
	case e.Network != nil:
		return s.forecastRows(ctx, e, e.Network.Checks)
	default:
		return s.forecastRows(ctx, e, rows)
	}
}

// rowsOf returns each sample's row in the table.
func rowsOf(held []Held) []int {
	return slice.Map(held, func(h Held) int { return h.row })
}

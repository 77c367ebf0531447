package forecast

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// maxPredictedPoints bounds the memory of the forecasts, which take four bytes a point.
const maxPredictedPoints = 200_000_000

// Predictions is the curves of some new conditions.
type Predictions struct {
	// IDs names each condition, by the table's column of ids or else by its row.
	IDs        []string
	Conditions Conditions
	Channels   []string
	Transform  curve.Transform
	// Beyond says, for each condition, how it lies outside those of training, or is "" if it does not.
	Beyond []string
	// Notes has the model's caveats, and a warning of any extrapolation.
	Notes curve.Notes

	model     *Model
	predicted matrix.Matrix
}

// Trajectory returns the forecast and the band of one condition, in one of the Channels.
func (p *Predictions) Trajectory(condition, channel int) Trajectory {
	saved := p.model.parts
	return newTrajectory(saved.Frame, saved.Bands[channel], p.predicted.Row(condition), channel)
}

// Extrapolates reports whether a condition lies outside those of training, so that its forecast is a guess.
func (p *Predictions) Extrapolates(condition int) bool { return p.Beyond[condition] != "" }

// Predict reads a table with a row for each condition, and a column for each thing that the model forecasts from.
// A first reading's column has its channel's name, alone or followed by _0. The path is only for messages.
// It runs on the given number of goroutines, or zero for one per core.
func (m *Model) Predict(ctx context.Context, path string, r io.Reader, workers int) (*Predictions, error) {
	headers := slices.Concat(slice.Map(m.parts.Predictors, predictor.headers)...)
	records, err := table.ReadRecords(path, r, headers, 0)
	if err != nil {
		return nil, err
	}
	if most := maxPredictedPoints / m.parts.Frame.Width(); records.Len() > most {
		return nil, curve.Errorf(code.PastLimit,
			"%s: this model forecasts up to %d conditions at a time; split the table", path, most)
	}
	ids, err := conditionIDs(records)
	if err != nil {
		return nil, err
	}
	conditions := m.newConditions(records.Len())
	features, beyond, err := m.readFeatures(records, conditions)
	if err != nil {
		return nil, err
	}
	predicted, err := m.parts.Network.Forecast(ctx, features, workers)
	if err != nil {
		return nil, err
	}

	p := &Predictions{
		IDs:        ids,
		Conditions: conditions,
		Channels:   slice.Map(m.parts.Frame.Channels, func(c frame.Channel) string { return c.Name }),
		Transform:  m.parts.Frame.Transform,
		Beyond:     beyond,
		Notes:      caveat.Notes(m.parts.Caveats),
		model:      m,
		predicted:  predicted,
	}
	p.noteExtrapolation()
	return p, nil
}

// conditionIDs returns the table's ids or, if it has none, the numbers of its rows.
func conditionIDs(records *table.Records) ([]string, error) {
	ids, err := records.IDs()
	if err != nil {
		return nil, err
	}
	for len(ids) < records.Len() {
		ids = append(ids, strconv.Itoa(len(ids)+1))
	}
	return ids, nil
}

// readFeatures returns the features of each record, and how it lies beyond the training conditions, if it does.
// It fills the values of the conditions.
func (m *Model) readFeatures(
	records *table.Records, conditions Conditions,
) (features matrix.Matrix, beyond []string, err error) {
	features = matrix.New(records.Len(), m.parts.Network.Features)
	beyond = make([]string, records.Len())
	first := 0
	for _, p := range m.parts.Predictors {
		values, err := p.read(records)
		if err != nil {
			return matrix.Matrix{}, nil, err
		}
		for row, v := range values {
			conditions.Values[row] = append(conditions.Values[row], p.word(v))
			if p.outOfRange(v) {
				beyond[row] = fmt.Sprintf("%s is %g, and was %.4g to %.4g in training", p.Name, v, p.Low, p.High)
			}
			p.put(features.Row(row)[first:], min(curve.MaxValue, max(-curve.MaxValue, v)))
		}
		first += p.width()
	}

	scaled := m.parts.Network.Given().Scaled(features)
	for row := range beyond {
		if beyond[row] == "" && m.known.Gap(scaled.Row(row)) > m.parts.Reach {
			beyond[row] = "no training condition is near this combination"
		}
	}
	return features, beyond, nil
}

// read returns the predictor's number in each record, or the index of its category.
func (p predictor) read(records *table.Records) ([]float64, error) {
	column := -1
	for _, header := range p.headers() {
		column = max(column, text.Find(records.Header, header))
	}
	if column < 0 {
		return nil, records.Errorf(code.NoSuchColumn, -1, 0,
			"the model forecasts from %s, and there is no column %q; add it (the columns are: %s)",
			p.describe(), p.headers()[0], text.List(records.Header))
	}
	values := make([]float64, records.Len())
	for row := range values {
		v, err := p.readCell(records, row, column)
		if err != nil {
			return nil, err
		}
		values[row] = v
	}
	return values, nil
}

func (p predictor) readCell(records *table.Records, row, column int) (float64, error) {
	if !p.categorical() {
		return records.Number(row, column)
	}
	cell := records.Cell(row, column)
	level := text.FindValue(p.Levels, cell)
	if level < 0 {
		return 0, records.Errorf(code.UnseenCategory, row, column,
			"the model knows no %s called %q, and cannot forecast it; choose from %s",
			p.Name, text.Short(cell), text.List(p.Levels))
	}
	return float64(level), nil
}

// noteExtrapolation warns of the conditions that lie outside those of training.
func (p *Predictions) noteExtrapolation() {
	var ids, reasons []string
	for i, id := range p.IDs {
		if p.Extrapolates(i) {
			ids = append(ids, id)
			reasons = append(reasons, id+" ("+p.Beyond[i]+")")
		}
	}
	if len(ids) == 0 {
		return
	}
	p.Notes.Warnf(code.Extrapolation,
		"extrapolation in %s, where neither the forecast nor its band can be relied on: %s.",
		text.Count(len(ids), "condition"), curve.Message{Text: text.List(reasons), Samples: ids})
}

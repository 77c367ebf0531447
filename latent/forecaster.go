package latent

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Forecaster draws the curves of new conditions. It never changes, and is safe for concurrent use.
type Forecaster struct {
	parts forecasterParts
	// known stands for the scaled features of the training conditions.
	known matrix.Landmarks
}

// forecasterParts is the description in a forecaster's file.
type forecasterParts struct {
	Frame      *frame.Frame        `json:"frame"`
	Predictors []predictor         `json:"predictors"`
	Network    *autoenc.Forecaster `json:"forecaster"`
	Bands      []band              `json:"bands"`
	// Reach is the gap from the nearest training condition past which one is far from them all.
	Reach   float64  `json:"reach"`
	Caveats []string `json:"caveats,omitempty"`
}

func (f *forecast) newForecaster(ctx context.Context, network *autoenc.Forecaster, rows []int, held []HeldForecast) (*Forecaster, error) {
	bands, err := f.bands(ctx, network, held)
	distinct := slice.Map(autoenc.Alike(f.features, rows), func(members []int) int { return members[0] })
	known, reach := matrix.Cover(f.features.Take(distinct), network.Given())
	return &Forecaster{forecasterParts{f.Table.Frame, f.predictors, network, bands, reach, slice.Map(f.caveats, func(n curve.Note) string { return n.Word(option.AsFlag) })}, known}, err
}

// Dim returns the length of the code.
func (m *Forecaster) Dim() int { return m.parts.Network.Dim }

// Networks returns how many the forecast is the mean of.
func (m *Forecaster) Networks() int { return m.parts.Network.Networks }

// Caveats returns the warnings of its validation.
func (m *Forecaster) Caveats() []string { return slices.Clone(m.parts.Caveats) }

// Tuned reports whether training the decoder with the perceptron did better than keeping it frozen.
func (m *Forecaster) Tuned() bool { return m.parts.Network.Tuned }

// Forecasts is the curves of some new conditions.
type Forecasts struct {
	IDs, Channels []string
	Transform     curve.Transform
	// Beyond says, for each condition, how it lies outside those of training, or is "" if it does not.
	Beyond []string

	model     *Forecaster
	predicted matrix.Matrix
}

// Trajectory returns one channel of one condition.
func (p *Forecasts) Trajectory(i, channel int) Trajectory {
	return trajectory(p.model.parts.Frame, p.model.parts.Bands[channel], p.predicted.Row(i), channel)
}

const maxForecastPoints = 200_000_000

// Predict reads a table with a row for each condition, and a column for each thing that the model
// forecasts from. A first reading's column has its channel's name, alone or followed by _0. The path is
// only for messages.
func (m *Forecaster) Predict(ctx context.Context, path string, r io.Reader, workers int) (*Forecasts, error) {
	records, err := table.ReadRecords(path, r, slices.Concat(slice.Map(m.parts.Predictors, predictor.headers)...), 0)
	if err != nil {
		return nil, err
	}
	if most := maxForecastPoints / m.parts.Frame.Width(); records.Len() > most {
		return nil, fmt.Errorf("%s: this model forecasts up to %d conditions at a time; split the table", path, most)
	}
	p := &Forecasts{Channels: slice.Map(m.parts.Frame.Channels, func(c frame.Channel) string { return c.Name }), Transform: m.parts.Frame.Transform, Beyond: make([]string, records.Len()), model: m}
	if p.IDs, err = records.IDs(); err != nil {
		return nil, err
	}
	for len(p.IDs) < records.Len() {
		p.IDs = append(p.IDs, strconv.Itoa(len(p.IDs)+1))
	}
	features := matrix.New(records.Len(), m.parts.Network.Features)
	for k, own := range m.parts.Predictors {
		if err := own.read(records, features, widthOf(m.parts.Predictors[:k]), p.Beyond); err != nil {
			return nil, err
		}
	}
	scaled := m.parts.Network.Given().Scaled(features)
	for i, reason := range p.Beyond {
		if reason == "" && m.known.Gap(scaled.Row(i)) > m.parts.Reach {
			p.Beyond[i] = "no training condition is near this combination"
		}
	}
	p.predicted, err = m.parts.Network.Forecast(ctx, features, workers)
	return p, err
}

func (p predictor) headers() []string {
	if p.Initial {
		return []string{p.Name + "_0", p.Name}
	}
	return []string{p.Name}
}

// read fills in the predictor's features, from the given column on, and notes values beyond its range.
func (p predictor) read(records *table.Records, features matrix.Matrix, first int, beyond []string) error {
	column := slices.Max(slice.Map(p.headers(), func(name string) int { return text.Find(records.Header, name) }))
	if column < 0 {
		return records.Errorf(code.Todo, -1, 0, "the model forecasts from %s, and there is no column %q; add it (the columns are: %s)", p.describe(), p.headers()[0], text.List(records.Header))
	}
	for row := range records.Len() {
		cell := records.Cell(row, column)
		v, err := records.Number(row, column)
		if len(p.Levels) > 0 {
			if v, err = float64(text.FindValue(p.Levels, cell)), nil; v < 0 {
				err = records.Errorf(code.Todo, row, column, "the model knows no %s called %q, and cannot forecast it; choose from %s", p.Name, text.Short(cell), text.List(p.Levels))
			}
		} else if margin := 0.01 * (p.High - p.Low); v > p.High+margin || v < p.Low-min(margin, max(p.Offset/2, math.Abs(p.Low)/2)) {
			beyond[row] = fmt.Sprintf("%s is %g, and was %.4g to %.4g in training", p.Name, v, p.Low, p.High)
		}
		if err != nil {
			return err
		}
		p.put(features.Row(row)[first:], min(curve.MaxValue, max(-curve.MaxValue, v)))
	}
	return nil
}

// Save writes the forecaster as a model.auxo file.
func (m *Forecaster) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Forecast, m.parts)
	m.parts.Network.Save(f)
	f.PutMatrix("landmarks", m.known.Rows())
	return f.Write(w)
}

// LoadForecaster reads a forecaster that Save wrote, in this release or an earlier one.
func LoadForecaster(r io.Reader) (*Forecaster, error) {
	f, p, err := modelfile.Open[forecasterParts](r, modelfile.Forecast)
	if err != nil {
		return nil, err
	}
	if p.Frame == nil || !p.Frame.Sound() || len(p.Bands) != len(p.Frame.Channels) ||
		slices.ContainsFunc(p.Bands, func(b band) bool {
			return len(b.Profile) != p.Frame.Points || len(b.Values) == 0 || len(b.Values) != len(b.Factors)
		}) {
		return nil, modelfile.ErrDamaged
	}
	if err := p.Network.Load(f, p.Frame.Points, len(p.Frame.Channels), widthOf(p.Predictors)); err != nil {
		return nil, err
	}
	known := f.Matrix("landmarks", p.Network.Features)
	if f.Err() != nil {
		return nil, f.Err()
	}
	return &Forecaster{p, matrix.NewLandmarks(known)}, nil
}

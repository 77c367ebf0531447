package forecast

import (
	"context"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
)

// Model draws the curves of new conditions. It never changes, and is safe for concurrent use.
type Model struct {
	parts parts
	// known stands for the scaled features of the training conditions.
	known matrix.Landmarks
}

// parts is the description in a model's file.
type parts struct {
	Frame      *frame.Frame        `json:"frame"`
	Predictors []predictor         `json:"predictors"`
	Network    *autoenc.Forecaster `json:"forecaster"`
	Bands      []band              `json:"bands"`
	// Reach is the gap from the nearest training condition past which one is far from them all.
	Reach   float64  `json:"reach"`
	Caveats []string `json:"caveats,omitempty"`
}

// newModel wraps a network that was trained on the given rows. The held-out samples, if any, give its bands.
func (s *study) newModel(ctx context.Context, network *autoenc.Forecaster, rows []int, held []Held) (*Model, error) {
	bands, err := s.bands(ctx, network, held)
	if err != nil {
		return nil, err
	}
	known, reach := matrix.Cover(s.featuresOfEach(s.conditions(rows)), network.Given())
	p := parts{
		Frame:      s.Table.Frame,
		Predictors: s.predictors,
		Network:    network,
		Bands:      bands,
		Reach:      reach,
		Caveats:    caveat.Texts(s.caveats),
	}
	return &Model{parts: p, known: known}, nil
}

// Dim returns the length of the code.
func (m *Model) Dim() int { return m.parts.Network.Dim }

// Networks returns how many networks the forecast is the mean of.
func (m *Model) Networks() int { return m.parts.Network.Networks }

// Tuned reports whether training the decoder with the perceptron did better than keeping it frozen.
func (m *Model) Tuned() bool { return m.parts.Network.Tuned }

// Caveats returns the warnings of the model's validation, as its file holds them. Predict repeats them as notes.
func (m *Model) Caveats() []string { return slices.Clone(m.parts.Caveats) }

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Forecast, m.parts)
	m.parts.Network.Save(f)
	f.PutMatrix("landmarks", m.known.Rows())
	return f.Write(w)
}

// Load reads a model that Save wrote, in this release or an earlier one.
func Load(r io.Reader) (*Model, error) {
	f, p, err := modelfile.Open[parts](r, modelfile.Forecast)
	if err != nil {
		return nil, err
	}
	if !p.sound() {
		return nil, modelfile.ErrDamaged
	}
	if err := p.Network.Load(f, p.Frame.Points, len(p.Frame.Channels), widthOf(p.Predictors)); err != nil {
		return nil, err
	}
	known := f.Matrix("landmarks", p.Network.Features)
	if err := f.Err(); err != nil {
		return nil, err
	}
	return &Model{parts: p, known: matrix.NewLandmarks(known)}, nil
}

// sound reports whether a description that was read from a file has a frame, and bands that go with it.
func (p parts) sound() bool {
	if p.Frame == nil || !p.Frame.Sound() || len(p.Bands) != len(p.Frame.Channels) {
		return false
	}
	return !slices.ContainsFunc(p.Bands, func(b band) bool { return !b.fits(p.Frame.Points) })
}

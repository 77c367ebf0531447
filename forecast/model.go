package forecast

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/sim"
)

// Model draws the curves of new conditions. It never changes, and is safe for concurrent use.
type Model struct {
	parts parts
	// known stands for the features of the training conditions, under their scaling.
	known   matrix.Landmarks
	scaling matrix.Scaling
	// tested has every distinct condition that was measured. A model that was saved without roles has none.
	tested matrix.Matrix
}

// parts is the description in a model's file.
type parts struct {
	ensemble
	Bands []band `json:"bands"`
	// Total is the band of the sum of the species, if there are several.
	Total band `json:"total,omitzero"`
	// Reach is the gap from the nearest training condition past which one is far from them all.
	Reach   float64  `json:"reach"`
	Caveats []string `json:"caveats,omitempty"`
}

// newModel wraps an ensemble that was trained on the given rows. The held-out samples, if any, give its bands.
func (s *study) newModel(ctx context.Context, e *ensemble, rows []int, held []Held) (*Model, error) {
	held, err := s.calibration(ctx, e, rows, held)
	if err != nil {
		return nil, err
	}
	m := &Model{parts: parts{ensemble: *e, Bands: s.newBands(held), Caveats: caveat.Texts(s.caveats)}}
	m.parts.trials, m.parts.communityFit = nil, nil
	if s.hasTotal() {
		m.parts.Total = s.newTotalBand(held)
	}
	m.scaling = matrix.NewScaling(s.features.Moments(rows))
	if e.Network != nil {
		m.scaling = e.Network.Given()
	}
	m.known, m.parts.Reach = matrix.Cover(featuresOf(s.Predictors, s.conditionOfEach(s.alike(rows))), m.scaling)

	tested := s.conditionOfEach(s.alike(slice.Indices(len(s.conditions))))
	m.tested = matrix.New(len(tested), len(s.Predictors))
	for row, condition := range tested {
		copy(m.tested.Row(row), matrix.Convert[float32](condition))
	}
	return m, nil
}

// Dim returns the length of the autoencoder's code, or 0 if there is none.
func (m *Model) Dim() int {
	if m.parts.Network == nil {
		return 0
	}
	return m.parts.Network.Dim
}

// Networks returns how many networks the autoencoder's forecast is the mean of.
func (m *Model) Networks() int {
	if m.parts.Network == nil {
		return 0
	}
	return m.parts.Network.Networks
}

// Tuned reports whether training the decoder with the perceptron did better than keeping it frozen.
func (m *Model) Tuned() bool { return m.parts.Network != nil && m.parts.Network.Tuned }

// Weights returns each method's share in the forecast of a channel.
func (m *Model) Weights(channel int) ByMethod[float64] { return m.parts.weightsOf(channel) }

// IsBlend reports whether the weights of several methods were chosen in training.
func (m *Model) IsBlend() bool { return m.parts.Kernel != nil }

// JointName returns the name of the Joint method's model, or "" if there is none.
func (m *Model) JointName() string {
	switch {
	case m.parts.Mechanism != nil:
		return m.parts.Mechanism.Model
	case m.parts.Community != nil:
		return "Lotka-Volterra"
	default:
		return ""
	}
}

// Describe names a method within a sentence.
func (m *Model) Describe(method Method) string {
	return ByMethod[string]{
		Autoencoder: "the autoencoder",
		Joint:       "the " + m.JointName() + " model",
		Linear:      "ridge regression",
		Kernel:      "a Gaussian process",
	}[method]
}

// File returns the text of the Joint method's model, or nil if that has none.
func (m *Model) File() *sim.File {
	if m.parts.Mechanism == nil {
		return nil
	}
	return m.parts.Mechanism.system.File
}

// Species lists the channels that are the densities of populations.
func (m *Model) Species() []int { return speciesOf(m.parts.Roles) }

// Caveats returns the warnings of the model's validation, as its file holds them. Predict repeats them as notes.
func (m *Model) Caveats() []string { return slices.Clone(m.parts.Caveats) }

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Forecast, m.parts)
	if m.parts.Network != nil {
		m.parts.Network.Save(f)
	} else {
		f.PutScaling("features", m.scaling)
	}
	for name, r := range m.parts.regressions() {
		r.Save(f, name)
	}
	f.PutMatrix("landmarks", m.known.Rows())
	if m.parts.Roles != nil {
		f.PutMatrix("tested", m.tested)
	}
	return f.Write(w)
}

// regressions returns those that the ensemble has, by the names of their tensors.
func (e *ensemble) regressions() map[string]*regression {
	all := map[string]*regression{Linear.String(): e.Linear, Kernel.String(): e.Kernel}
	maps.DeleteFunc(all, func(_ string, r *regression) bool { return r == nil })
	return all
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
	channels, features := len(p.Frame.Channels), widthOf(p.Predictors)
	if p.Network != nil {
		if err := p.Network.Load(f, p.Frame.Points, channels, features); err != nil {
			return nil, err
		}
	}
	if p.Mechanism != nil {
		p.Mechanism.system, err = p.Mechanism.Build()
		f.Check(err == nil && p.Mechanism.sound(p.setting))
	}
	for name, r := range p.regressions() {
		f.Check(len(r.Scales) == channels)
		r.Load(f, name, len(ownersOfEvenFeatures(p.Predictors)), channels, p.Frame.Points)
	}
	m := &Model{parts: p, scaling: f.Scaling("features", features)}
	known := f.Matrix("landmarks", features)
	if p.Roles != nil {
		m.tested = f.Matrix("tested", len(p.Predictors))
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	m.known = matrix.NewLandmarks(known)
	if !m.testedAreSound() {
		return nil, modelfile.ErrDamaged
	}
	return m, nil
}

// sound reports whether a description that was read from a file has a frame, and parts that go with it.
func (p parts) sound() bool {
	if p.Frame == nil || !p.Frame.Sound() || len(p.Predictors) == 0 {
		return false
	}
	channels := len(p.Frame.Channels)
	isMisfit := func(b band) bool { return !b.fits(p.Frame.Points) }
	isUnknown := func(r channelRole) bool {
		return min(r.Start, r.Inoculum) < none || max(r.Start, r.Inoculum) >= len(p.Predictors) ||
			r.IsSpecies && (r.Inoculum == none || p.Community != nil && r.Start == none)
	}
	switch {
	case len(p.Bands) != channels || slices.ContainsFunc(p.Bands, isMisfit) || isMisfit(p.Total):
		return false
	case p.Roles != nil && len(p.Roles) != channels || slices.ContainsFunc(p.Roles, isUnknown):
		return false
	case p.Community != nil && (!p.hasCommunities() || !p.Community.Sound(len(speciesOf(p.Roles)))):
		return false
	case p.Weights == nil:
		return p.Network != nil
	default:
		return len(p.Weights) == channels
	}
}

// testedAreSound reports whether every category of the tested conditions is one of its predictor's.
func (m *Model) testedAreSound() bool {
	for row := range m.tested.Rows {
		for k, p := range m.parts.Predictors {
			if v := m.tested.Row(row)[k]; p.categorical() && (v < 0 || v >= float32(len(p.Levels))) {
				return false
			}
		}
	}
	return true
}

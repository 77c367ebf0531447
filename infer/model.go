package infer

import (
	"context"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// Model estimates a mechanistic model's parameters from curves. It never changes, and is safe for concurrent use.
type Model struct {
	parts  parts
	system *sim.Model
	// free are the parameters that are inferred, and places their indices among the system's.
	free   []sim.Parameter
	places []int
	// inputPlaces has the indices of the values that come from the layout.
	inputPlaces []int
}

// parts is the description in a model's file.
type parts struct {
	Domain *frame.Domain `json:"domain"`
	sim.Recipe
	// Order has the frame's channel for each of the mechanistic model's.
	Order   []int              `json:"order"`
	Network *autoenc.Estimator `json:"estimator"`
	// Unreliable marks the parameters that simulations showed not to come back.
	Unreliable []bool `json:"unreliable"`
	// The bank of simulations is not stored, since these give it again.
	Simulations int    `json:"simulations"`
	Seed        uint64 `json:"seed"`
	// Inputs has the values from the layout that the simulations take in turn.
	Inputs [][]float64 `json:"inputs,omitempty"`
	// Readout is missing from a model that was saved before scales were fitted. Such a model answers as it did.
	Readout *readout `json:"readout,omitempty"`
	// Sharing has that of each parameter whose value some samples share.
	Sharing map[string]sim.Sharing `json:"sharing,omitempty"`
}

func newModel(p parts) (*Model, error) {
	system, err := p.Build()
	if err != nil {
		return nil, err
	}
	m := &Model{parts: p, system: system}
	for i, parameter := range system.Parameters {
		wasUnknownThen := !m.isCurrent() && parameter.Name == "capacity" // the logistic model's was 1
		switch {
		case parameter.FromLayout:
			m.inputPlaces = append(m.inputPlaces, i)
		case system.Varies(parameter) && !wasUnknownThen:
			parameter.Sharing = p.Sharing[parameter.Name]
			m.free = append(m.free, parameter)
			m.places = append(m.places, i)
		}
	}
	return m, nil
}

// isCurrent reports false for a model that was saved without a readout, which keeps the checks of its release.
func (m *Model) isCurrent() bool { return m.parts.Readout != nil }

// File returns the text of the mechanistic model, which is nil for one of the paper's.
func (m *Model) File() *sim.File { return m.system.File }

// Name returns the name of the mechanistic model.
func (m *Model) Name() string { return m.system.Name }

// Quantity says what the mechanistic model takes the readings to measure, with the unit.
func (m *Model) Quantity() string { return m.system.Quantity() }

// Estimate applies the model to new curves, on the given number of goroutines, or zero for one per core.
// It fails if it can use none of them.
func (m *Model) Estimate(ctx context.Context, set *curve.Set, how learn.Selection, workers int) (*Result, error) {
	t, err := m.parts.Domain.Admit(ctx, set, how, workers)
	if err != nil {
		return nil, err
	}
	learnt, err := m.simulate(ctx, m.parts.Simulations, workers, nil)
	if err != nil {
		return nil, err
	}
	fitted, err := m.fitSamples(ctx, m.newBank(learnt), t, workers, nil)
	if err != nil {
		return nil, err
	}
	return fitted.result(), nil
}

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Inference, m.parts)
	m.parts.Domain.Save(f)
	m.parts.Network.Save(f)
	return f.Write(w)
}

// Load reads a model that Save wrote, in this release or an earlier one.
func Load(r io.Reader) (*Model, error) {
	f, p, err := modelfile.Open[parts](r, modelfile.Inference)
	if err != nil {
		return nil, err
	}
	if err := p.Domain.Load(f); err != nil {
		return nil, err
	}
	m, err := newModel(p)
	if err != nil {
		return nil, err
	}
	if !m.sound() {
		return nil, modelfile.ErrDamaged
	}
	if err := p.Network.Load(f, p.Domain.Points, len(p.Domain.Channels), len(m.free)); err != nil {
		return nil, err
	}
	return m, nil
}

// sound reports whether a description that was read from a file goes with its mechanistic model and its frame.
func (m *Model) sound() bool {
	p := m.parts
	if len(p.Unreliable) != len(m.free) || len(p.Order) != len(m.system.Channels) {
		return false
	}
	if p.Simulations < screenedStarts || p.Simulations > MaxSimulations {
		return false
	}
	isMisshapen := func(inputs []float64) bool { return len(inputs) != len(m.inputPlaces) }
	if slices.ContainsFunc(p.Inputs, isMisshapen) || len(p.Inputs) == 0 && isMisshapen(nil) || m.readout().Scale < 0 {
		return false
	}
	return slices.Min(p.Order) >= 0 && slices.Max(p.Order) < len(p.Domain.Channels)
}

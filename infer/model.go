package infer

import (
	"context"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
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
}

// parts is the description in a model's file.
type parts struct {
	Domain  *frame.Domain `json:"domain"`
	Model   string        `json:"model"`
	Setting sim.Setting   `json:"setting"`
	// Order has the frame's channel for each of the mechanistic model's.
	Order   []int              `json:"order"`
	Network *autoenc.Estimator `json:"estimator"`
	// Unreliable marks the parameters that simulations showed not to come back.
	Unreliable []bool `json:"unreliable"`
	// The bank of simulations is not stored, since these give it again.
	Simulations int    `json:"simulations"`
	Seed        uint64 `json:"seed"`
}

// newModel builds the mechanistic model that a description names.
func newModel(p parts) (*Model, error) {
	system, err := sim.New(p.Model, p.Setting)
	if err != nil {
		return nil, err
	}
	m := &Model{parts: p, system: system}
	for i, parameter := range system.Parameters {
		if system.Varies(parameter) {
			m.free = append(m.free, parameter)
			m.places = append(m.places, i)
		}
	}
	return m, nil
}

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
	return m.fitSamples(ctx, newBank(learnt), t, workers, nil)
}

// fitSamples refines the network's estimate for each of a table's rows.
func (m *Model) fitSamples(
	ctx context.Context, b bank, t *frame.Table, workers int, progress learn.Progress,
) (*Result, error) {
	estimates, err := m.parts.Network.Estimate(ctx, t.X, workers)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Model:      m,
		Parameters: slices.Clone(m.free),
		Channels:   slice.Pick(t.Set.Channels, m.parts.Order),
		Columns:    t.Set.Columns,
		Cases:      t.Cases,
		Fits:       make([]*SampleFit, len(t.Cases)),
		Notes:      t.Notes,
	}
	caseOf := t.Used()
	advance := progress.Stage("refining", t.X.Rows)
	err = parallel.Do(ctx, workers, t.X.Rows, func(row int) {
		sample := t.Set.Samples[row]
		curves := slice.Map(result.Channels, func(name string) curve.Series { return sample.Series[name] })
		result.Fits[caseOf[row]] = m.fitSample(ctx, curves, b.starts(estimates.Row(row), t.X.Row(row)))
		advance(1)
	})
	if err != nil {
		return nil, err
	}
	result.notePoorFits()
	return result, nil
}

// fitSample fits one sample's curves from some starts, of which the first is the network's estimate.
func (m *Model) fitSample(ctx context.Context, curves []curve.Series, starts [][]float64) *SampleFit {
	r := m.refine(ctx, curves, starts)
	fit := &SampleFit{
		Values:        stats.Unknowns(len(m.free)),
		Errors:        stats.Unknowns(len(m.free)),
		Statuses:      r.statuses,
		Observed:      curves,
		Fitted:        r.fitted,
		NetworkFitted: r.networkFitted,
	}
	for k, p := range m.free {
		fit.Best = append(fit.Best, valueAt(p, r.shares[k]))
		fit.Network = append(fit.Network, valueAt(p, starts[0][k]))
		if fit.Statuses[k] == Determined && m.parts.Unreliable[k] {
			fit.Statuses[k] = Sloppy
		}
		if fit.Statuses[k] == Determined {
			fit.Values[k] = fit.Best[k]
			fit.Errors[k] = r.standardErrors[k] * (p.High - p.Low)
		}
	}
	return fit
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
	if p.Simulations < maxStarts || p.Simulations > MaxSimulations {
		return false
	}
	return slices.Min(p.Order) >= 0 && slices.Max(p.Order) < len(p.Domain.Channels)
}

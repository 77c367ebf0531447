package latent

import (
	"context"
	"io"
	"math"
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

// Inferrer estimates a model's parameters from curves. It never changes, and is safe for concurrent use.
type Inferrer struct {
	parts inferrerParts
	model *sim.Model
	// free are the parameters that are inferred, and places their indices among the model's.
	free   []sim.Parameter
	places []int
}

// inferrerParts is the description in an inferrer's file.
type inferrerParts struct {
	Domain  *frame.Domain `json:"domain"`
	Model   string        `json:"model"`
	Setting sim.Setting   `json:"setting"`
	// Order has the frame's channel for each of the model's.
	Order   []int              `json:"order"`
	Network *autoenc.Estimator `json:"estimator"`
	// Unreliable marks the parameters that simulations showed not to come back.
	Unreliable []bool `json:"unreliable"`
	// The bank of simulations is not stored, since these give it again.
	Simulations int    `json:"simulations"`
	Seed        uint64 `json:"seed"`
}

func (p inferrerParts) inferrer() (*Inferrer, error) {
	model, err := sim.New(p.Model, p.Setting)
	if err != nil {
		return nil, err
	}
	places := slices.DeleteFunc(slice.Indices(len(model.Parameters)), func(i int) bool { return !model.Varies(model.Parameters[i]) })
	return &Inferrer{p, model, slice.Pick(model.Parameters, places), places}, nil
}

// Inference is a model's parameters for each of some samples.
type Inference struct {
	Model *Inferrer
	// Parameters are those that were inferred, and Channels the set's name for each of the model's.
	Parameters        []sim.Parameter
	Channels, Columns []string
	// Cases has every selected sample that is not a blank, less any background. Fits has each one's, or nil
	// if it was left out.
	Cases []learn.Case
	Fits  []*ModelFit
	// Recovery has each parameter's. It is empty for a saved model.
	Recovery []Recovery
	Notes    curve.Notes
}

// ModelFit is the model's fit to one sample.
type ModelFit struct {
	// Values and their standard Errors are NaN where the status is not Determined.
	Values, Errors []float64
	Statuses       []Status
	// Best is the whole of the best fit, and First the network's estimate. Neither is a measurement.
	Best, First []float64
	// Observed has each channel's readings, and Fitted and FirstFitted the model's values at their times.
	Observed            []curve.Series
	Fitted, FirstFitted [][]float64
}

// R2 returns that of the refined fit, over all the sample's readings.
func (f *ModelFit) R2() float64 {
	return fitOf(readingsOf(f.Observed), slices.Concat(f.Fitted...))
}

// Misfit is how far some fits lie from their readings.
type Misfit struct {
	// R2 is over all the readings. Relative is the mean of |predicted/observed - 1| over those above a
	// hundredth of the highest.
	R2, Relative float64
}

// Misfits returns the network's and the refined fits', in one channel or in AllChannels.
func (in *Inference) Misfits(channel int) (network, refined Misfit) {
	of := func(curves func(*ModelFit) [][]float64) Misfit {
		var observed, predicted, relative []float64
		for _, fit := range in.Fits {
			for c := range in.Channels {
				if fit != nil && (channel == c || channel == AllChannels) {
					observed, predicted = append(observed, fit.Observed[c].Value...), append(predicted, curves(fit)[c]...)
				}
			}
		}
		least := max(0, slices.Max(observed)/100)
		for i, v := range observed {
			if v > least {
				relative = append(relative, math.Abs(predicted[i]/v-1))
			}
		}
		return Misfit{fitOf(observed, predicted), stats.Mean(relative)}
	}
	return of(func(f *ModelFit) [][]float64 { return f.FirstFitted }), of(func(f *ModelFit) [][]float64 { return f.Fitted })
}

// Name returns that of the mechanistic model.
func (m *Inferrer) Name() string { return m.model.Name }

// Infer applies the inferrer to new curves, on the given number of goroutines, or zero for one per core.
func (m *Inferrer) Infer(ctx context.Context, set *curve.Set, how learn.Selection, workers int) (*Inference, error) {
	table, err := m.parts.Domain.Admit(ctx, set, how, workers)
	if err != nil {
		return nil, err
	}
	truths, x, err := m.simulate(ctx, m.parts.Simulations, workers, nil)
	if err != nil {
		return nil, err
	}
	return m.apply(ctx, newBank(truths, x), table, workers, nil)
}

func (m *Inferrer) apply(ctx context.Context, b bank, table *frame.Table, workers int, progress learn.Progress) (*Inference, error) {
	estimates, err := m.parts.Network.Estimate(ctx, table.X, workers)
	if err != nil {
		return nil, err
	}
	in := &Inference{
		Model: m, Parameters: slices.Clone(m.free), Channels: slice.Pick(table.Set.Channels, m.parts.Order), Columns: table.Set.Columns,
		Cases: table.Cases, Fits: make([]*ModelFit, len(table.Cases)), Notes: table.Notes,
	}
	cases, advance := table.Used(), progress.Stage("refining", table.X.Rows)
	return in, parallel.Do(ctx, workers, len(cases), func(row int) {
		curves := slice.Map(in.Channels, func(name string) curve.Series { return table.Set.Samples[row].Series[name] })
		starts := b.starts(estimates.Row(row), table.X.Row(row))
		r := m.refine(ctx, curves, starts)
		fit := &ModelFit{Statuses: r.statuses, Observed: curves, Fitted: r.fitted, FirstFitted: r.first}
		for k, p := range m.free {
			if m.parts.Unreliable[k] && r.statuses[k] == Determined {
				r.statuses[k] = Sloppy
			}
			value, se := valueAt(p, r.shares[k]), r.errors[k]*(p.High-p.Low)
			if fit.Best, fit.First = append(fit.Best, value), append(fit.First, valueAt(p, starts[0][k])); r.statuses[k] != Determined {
				value, se = math.NaN(), math.NaN()
			}
			fit.Values, fit.Errors = append(fit.Values, value), append(fit.Errors, se)
		}
		in.Fits[cases[row]] = fit
		advance(1)
	})
}

// Save writes the inferrer as a model.auxo file.
func (m *Inferrer) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Inference, m.parts)
	m.parts.Domain.Save(f)
	m.parts.Network.Save(f)
	return f.Write(w)
}

// LoadInferrer reads an inferrer that Save wrote, in this release or an earlier one.
func LoadInferrer(r io.Reader) (*Inferrer, error) {
	f, p, err := modelfile.Open[inferrerParts](r, modelfile.Inference)
	if err != nil {
		return nil, err
	}
	if err := p.Domain.Load(f); err != nil {
		return nil, err
	}
	m, err := p.inferrer()
	if err != nil {
		return nil, err
	}
	if len(p.Unreliable) != len(m.free) || p.Simulations < mostStarts || p.Simulations > MaxSimulations || len(p.Order) != len(m.model.Channels) || slices.Min(p.Order) < 0 || slices.Max(p.Order) >= len(p.Domain.Channels) {
		return nil, modelfile.ErrDamaged
	}
	if err := p.Network.Load(f, p.Domain.Points, len(p.Domain.Channels), len(m.free)); err != nil {
		return nil, err
	}
	return m, nil
}

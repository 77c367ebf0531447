package infer

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// fitting is a model's fit to each of a table's rows.
type fitting struct {
	model   *Model
	table   *frame.Table
	workers int
	// inputs and fits go by row.
	inputs [][]float64
	fits   []refinement
	// joint is nil unless some samples share a parameter.
	joint *joint
}

// fitSamples refines the network's estimate for each of a table's rows, and then fits them together if they share
// any parameter.
func (m *Model) fitSamples(
	ctx context.Context, b bank, t *frame.Table, workers int, progress learn.Progress,
) (*fitting, error) {
	inputs, err := m.system.LayoutValues(t.Set)
	if err != nil {
		return nil, err
	}
	startsOf, err := b.startsOf(ctx, t.X, workers)
	if err != nil {
		return nil, err
	}
	f := &fitting{model: m, table: t, workers: workers, inputs: inputs, fits: make([]refinement, t.X.Rows)}
	advance := progress.Stage("refining", t.X.Rows)
	err = parallel.Do(ctx, workers, t.X.Rows, func(row int) {
		f.fits[row] = f.subject(row).refine(ctx, startsOf(row))
		advance(1)
	})
	if err == nil && len(m.parts.Sharing) > 0 {
		err = f.fitTogether(ctx, progress)
	}
	return f, err
}

// channels returns the set's name for each of the mechanistic model's channels.
func (f *fitting) channels() []string { return slice.Pick(f.table.Set.Channels, f.model.parts.Order) }

func (f *fitting) subject(row int) *subject {
	sample := f.table.Set.Samples[row]
	curves := slice.Map(f.channels(), func(name string) curve.Series { return sample.Series[name] })
	return f.model.newSubject(curves, f.inputs[row])
}

func (f *fitting) result() *Result {
	m, t := f.model, f.table
	result := &Result{
		Model:      m,
		Parameters: slices.Clone(m.free),
		Channels:   f.channels(),
		Columns:    t.Set.Columns,
		Cases:      t.Cases,
		Fits:       make([]*SampleFit, len(t.Cases)),
		Notes:      t.Notes,
	}
	for row, i := range t.Used() {
		result.Fits[i] = f.subject(row).report(f.fits[row])
	}
	if f.joint != nil {
		result.Shared = f.joint.sharedValues(slice.Pick(result.Fits, t.Used()))
	}
	result.notePoorFits()
	f.noteNarrowRanges(&result.Notes)
	return result
}

// report turns a sample's unknowns into the parameters' own units, and withholds those that are not determined.
func (s *subject) report(r refinement) *SampleFit {
	m := s.model
	fit := &SampleFit{
		Values:        stats.Unknowns(len(m.free)),
		Errors:        stats.Unknowns(len(m.free)),
		Statuses:      slices.Clone(r.statuses[:len(m.free)]),
		Observed:      s.curves,
		Fitted:        s.predict(r.unknowns),
		NetworkFitted: s.predict(r.network),
	}
	for k, p := range m.free {
		fit.Best = append(fit.Best, p.At(r.unknowns[k]))
		fit.Network = append(fit.Network, p.At(r.network[k]))
		// The simulations were fitted singly, and say nothing of what samples determine together.
		if fit.Statuses[k] == Determined && m.parts.Unreliable[k] && len(m.parts.Sharing) == 0 {
			fit.Statuses[k] = Sloppy
		}
		if fit.Statuses[k] != Determined {
			continue
		}
		fit.Values[k] = fit.Best[k]
		fit.Errors[k] = r.standardErrors[k] * (p.High - p.Low)
		if p.Logarithmic {
			fit.Errors[k] = errorOfFactor(fit.Best[k], r.standardErrors[k]*math.Log(p.High/p.Low))
		}
	}
	for signal := range m.signals() {
		fit.Readouts = append(fit.Readouts, s.reportReadout(r, signal))
	}
	return fit
}

// errorOfFactor returns the standard error of a value, given that of its logarithm. Two of them reach the upper end
// of its interval, which is the further.
func errorOfFactor(value, logError float64) float64 {
	return value * math.Expm1(boundErrors*logError) / boundErrors
}

func (s *subject) reportReadout(r refinement, signal int) Readout {
	m := s.model
	scale, background := s.scaleAndBackground(r.unknowns, signal)
	reported := Readout{
		Scale:      Measurement{Best: scale, Error: math.NaN()},
		Background: Measurement{Best: background, Error: math.NaN()},
	}
	if k := m.scaleIndex(signal); m.FitsScale() && r.statuses[k] == Determined {
		reported.Scale.Error = errorOfFactor(scale, scaleUnit*r.standardErrors[k])
	}
	if k := m.backgroundIndex(signal); m.fitsBackgroundOf(signal) && r.statuses[k] == Determined {
		reported.Background.Error = s.heights[signal] * r.standardErrors[k]
	}
	return reported
}

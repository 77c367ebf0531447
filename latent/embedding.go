package latent

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Embedding is a set as a model sees it. Its methods take an index into Cases, and one into Channels.
type Embedding struct {
	// Cases has every selected sample that is not a blank, less any background.
	Cases []learn.Case
	// Columns lists the layout columns of the cases.
	Channels, Columns []string
	Transform         curve.Transform
	Dim               int
	Notes             curve.Notes

	table       *frame.Table
	scaling     matrix.Scaling
	z, restored matrix.Matrix
}

func (m *Model) embed(ctx context.Context, table *frame.Table, workers int) (*Embedding, error) {
	e := &Embedding{
		Cases: table.Cases, Channels: table.Set.Channels, Columns: table.Set.Columns, Transform: table.Transform, Dim: m.Dim(), Notes: table.Notes,
		table: table, scaling: m.parts.Network.Scaling,
	}
	var err error
	if e.z, err = m.parts.Network.Embed(ctx, table.X, workers); err != nil {
		return nil, err
	}
	e.restored, err = m.parts.Network.Reconstruct(ctx, table.X, workers)
	return e, err
}

// Embedded lists the cases that have a result. The other methods take only those.
func (e *Embedding) Embedded() []int { return e.table.Used() }

// Vector returns a case's embedding. Its components are uncorrelated over the training curves, and in
// falling order of variance.
func (e *Embedding) Vector(i int) []float64 {
	return matrix.Convert[float64](e.z.Row(e.table.RowOf[i]))
}

// Variances returns the variance of each component over the embedded cases.
func (e *Embedding) Variances() []float64 {
	_, variances := e.z.Moments(slice.Indices(e.z.Rows))
	return variances
}

// Residual returns the root mean square error of a case's reconstruction, where 1 is a typical
// training curve's difference from the mean curve.
func (e *Embedding) Residual(i int) float64 {
	row := e.table.RowOf[i]
	return math.Sqrt(e.scaling.MeanSquare(e.table.X.Row(row), e.restored.Row(row)))
}

// Reconstruction returns what went into the model and what came out, on the transform's scale.
func (e *Embedding) Reconstruction(i, channel int) (given, restored curve.Series) {
	t, row := e.table, e.table.RowOf[i]
	times := t.Times(channel)[:t.Points]
	return curve.Series{Time: times, Value: t.Values(t.X.Row(row), channel)}, curve.Series{Time: times, Value: t.Values(e.restored.Row(row), channel)}
}

// Denoised returns the reconstruction in the readings' own units. Summing a derivative lets its errors
// build up, so the sum is then given the readings' level and slow drift.
func (e *Embedding) Denoised(i, channel int) curve.Series {
	s := curve.Series{Time: e.table.Times(channel), Value: e.table.Readings(e.restored.Row(e.table.RowOf[i]), channel)}
	if e.Transform == curve.Derivative {
		drift := slice.Map(s.Time, e.Cases[i].Sample.Series[e.Channels[channel]].At)
		floats.Sub(drift, s.Value)
		floats.Add(s.Value, runningLine(drift, max(2, len(drift)/20)))
	}
	return s
}

// runningLine returns, at each point, the least-squares line through those within reach of it.
func runningLine(y []float64, reach int) []float64 {
	return slice.Map(slice.Indices(len(y)), func(i int) float64 {
		lo, hi := max(0, i-reach), min(len(y), i+reach+1)
		n, middle := float64(hi-lo), float64(lo+hi-1)/2
		var sum, moment float64
		for j, v := range y[lo:hi] {
			sum, moment = sum+v, moment+v*(float64(lo+j)-middle)
		}
		return sum/n + moment*12/(n*n*n-n)*(float64(i)-middle)
	})
}

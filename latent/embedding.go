package latent

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// The drift of a denoised curve is smoothed over a twentieth of its points to each side, and at least two.
const (
	driftReachDivisor = 20
	minDriftReach     = 2
)

// Embedding is a set as a model sees it. Its methods take an index into Cases, and one into Channels.
type Embedding struct {
	// Cases has every selected sample that is not a blank, less any background.
	Cases []learn.Case
	// Columns lists the layout columns of the cases.
	Columns   []string
	Channels  []string
	Transform curve.Transform
	Dim       int
	Notes     curve.Notes

	table   *frame.Table
	scaling matrix.Scaling
	// vectors and restored have the embedding and the reconstruction of each of the table's rows.
	vectors  matrix.Matrix
	restored matrix.Matrix
}

// Embedded lists the cases that have a result. The other methods take only those.
func (e *Embedding) Embedded() []int { return e.table.Used() }

// Vector returns a case's embedding. Its components are uncorrelated over the training curves, and in
// falling order of variance.
func (e *Embedding) Vector(i int) []float64 {
	return matrix.Convert[float64](e.vectors.Row(e.table.RowOf[i]))
}

// Variances returns the variance of each component over the embedded cases.
func (e *Embedding) Variances() []float64 {
	_, variances := e.vectors.Moments(slice.Indices(e.vectors.Rows))
	return variances
}

// Residual returns the root mean square error of a case's reconstruction, where 1 is a typical
// training curve's difference from the mean curve.
func (e *Embedding) Residual(i int) float64 {
	row := e.table.RowOf[i]
	return math.Sqrt(e.scaling.MeanSquare(e.table.X.Row(row), e.restored.Row(row)))
}

// WorstFirst lists the embedded cases in falling order of their Residual.
func (e *Embedding) WorstFirst() []int {
	ranked := e.Embedded()
	residuals := make([]float64, len(e.Cases))
	for _, i := range ranked {
		residuals[i] = e.Residual(i)
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(residuals[b], residuals[a]) })
	return ranked
}

// Reconstruction returns what went into the model and what came out, on the transform's scale.
func (e *Embedding) Reconstruction(i, channel int) (given, restored curve.Series) {
	row := e.table.RowOf[i]
	times := e.table.Times(channel)[:e.table.Points]
	given = curve.Series{Time: times, Value: e.table.Values(e.table.X.Row(row), channel)}
	restored = curve.Series{Time: times, Value: e.table.Values(e.restored.Row(row), channel)}
	return given, restored
}

// Denoised returns the reconstruction in the readings' own units. Summing a derivative lets its errors
// build up, so the sum is then given the readings' level and slow drift.
func (e *Embedding) Denoised(i, channel int) curve.Series {
	restored := e.restored.Row(e.table.RowOf[i])
	s := curve.Series{Time: e.table.Times(channel), Value: e.table.Readings(restored, channel)}
	if e.Transform != curve.Derivative {
		return s
	}
	readings := e.Cases[i].Sample.Series[e.Channels[channel]]
	drift := slice.Map(s.Time, readings.At)
	floats.Sub(drift, s.Value)
	reach := max(minDriftReach, len(drift)/driftReachDivisor)
	floats.Add(s.Value, runningLine(drift, reach))
	return s
}

// runningLine returns, at each point, the value of the least-squares line through those within reach of it.
func runningLine(y []float64, reach int) []float64 {
	smooth := make([]float64, len(y))
	for i := range smooth {
		first := max(0, i-reach)
		end := min(len(y), i+reach+1)
		middle := float64(first+end-1) / 2
		var sum, moment float64
		for j := first; j < end; j++ {
			sum += y[j]
			moment += y[j] * (float64(j) - middle)
		}
		n := float64(end - first)
		slope := moment * 12 / (n*n*n - n) // the squares of n steps about their middle add up to (n³ - n) / 12
		smooth[i] = sum/n + slope*(float64(i)-middle)
	}
	return smooth
}

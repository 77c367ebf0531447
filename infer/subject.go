package infer

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// minPeak keeps the weights finite for a sample that has no positive reading.
	minPeak = 1e-9
	// weightFloor is the share of the peak that is added to a reading for its weight, since even a reading of zero
	// has an error.
	weightFloor = 0.1
	// fewestToSmooth is the readings that a curve needs for their neighbours to stand for them.
	fewestToSmooth = 12
)

// subject is one sample, and the means to fit it. It is not safe for concurrent use.
type subject struct {
	*simulator
	// curves and weights go by the mechanistic model's channels.
	curves  []curve.Series
	weights [][]float64
	// bases and heights have each signal's span.
	bases   []float64
	heights []float64
}

// newSubject takes a sample's curves, and its values from the layout.
func (m *Model) newSubject(curves []curve.Series, inputs []float64) *subject {
	s := &subject{
		simulator: m.newSimulator(slice.Map(curves, func(c curve.Series) []float64 { return c.Time })),
		curves:    curves,
	}
	s.setInputs(inputs)
	for signal := range m.signals() {
		base, height := m.span(slice.Map(curves, valuesOf), signal)
		s.bases = append(s.bases, base)
		s.heights = append(s.heights, height)
	}
	s.weigh(s.heights, weightFloor)
	return s
}

// weigh divides each residual by the root of its reading plus a share of its signal's peak, since the errors of both
// the instrument and the model grow with the density.
func (s *subject) weigh(peaks []float64, floor float64) {
	s.weights = make([][]float64, len(s.curves))
	for c, own := range s.curves {
		signal := s.model.system.SignalOf(c)
		base, peak := s.bases[signal], peaks[signal]
		s.weights[c] = slice.Map(s.levels(own.Value), func(level float64) float64 {
			return 1 / math.Sqrt(peak*(max(0, level-base)+floor*peak))
		})
	}
}

// levels returns the mean of each reading's neighbours. A weight that came from the reading itself would favour those
// that are low by chance.
func (s *subject) levels(readings []float64) []float64 {
	if !s.model.isCurrent() || len(readings) < fewestToSmooth {
		return readings
	}
	last := len(readings) - 1
	levels := make([]float64, len(readings))
	levels[0], levels[last] = readings[1], readings[last-1]
	for i := 1; i < last; i++ {
		levels[i] = (readings[i-1] + readings[i+1]) / 2
	}
	return levels
}

// predict returns the readings for some unknowns, by channel. They are NaN if the model diverges.
func (s *subject) predict(unknowns []float64) [][]float64 {
	isSolved := s.run(unknowns)
	predicted := make([][]float64, len(s.readings))
	for c, readings := range s.readings {
		scale, background := s.scaleAndBackground(unknowns, s.model.system.SignalOf(c))
		predicted[c] = slice.Map(readings, func(v float64) float64 { return scale*v + background })
		if !isSolved {
			predicted[c] = stats.Unknowns(len(readings))
		}
	}
	return predicted
}

// leastSquares returns the problem of fitting the unknowns to the readings.
func (s *subject) leastSquares(ctx context.Context) lsq.Problem {
	residuals := func(dst, unknowns []float64) {
		if ctx.Err() != nil || !s.run(unknowns) {
			dst[0] = math.NaN()
			return
		}
		for c, readings := range s.readings {
			scale, background := s.scaleAndBackground(unknowns, s.model.system.SignalOf(c))
			weights, observed := s.weights[c], s.curves[c].Value
			for i, v := range readings {
				dst[i] = weights[i] * (scale*v + background - observed[i])
			}
			dst = dst[len(readings):]
		}
	}
	lower, upper := s.model.bounds()
	return lsq.Problem{N: len(readingsOf(s.curves)), Lower: lower, Upper: upper, Rough: true, Residuals: residuals}
}

package matrix

import (
	"math"
	"slices"
)

// Scaling takes each column to (x - Centre) / Spread.
type Scaling struct{ Centre, Spread []float32 }

// NewScaling returns the scaling for the moments. A column that does not vary is only centred.
func NewScaling(mean, variance []float64) Scaling {
	s := Scaling{Convert[float32](mean), make([]float32, len(mean))}
	for c, v := range variance {
		if s.Spread[c] = float32(math.Sqrt(v)); s.Spread[c] < 1e-30 {
			s.Spread[c] = 1
		}
	}
	return s
}

// Apply scales a row, or several laid end to end, in place. It bounds the result, so that a wild
// reading cannot overflow in a model.
func (s Scaling) Apply(rows []float32) {
	const bound = 1e6
	for row := range slices.Chunk(rows, len(s.Centre)) {
		for c, v := range row {
			if row[c] = (v - s.Centre[c]) / s.Spread[c]; row[c]*row[c] > bound*bound {
				row[c] = min(bound, max(-bound, row[c]))
			}
		}
	}
}

// Undo is the inverse of Apply.
func (s Scaling) Undo(rows []float32) {
	for row := range slices.Chunk(rows, len(s.Centre)) {
		for c, v := range row {
			row[c] = v*s.Spread[c] + s.Centre[c]
		}
	}
}

// Scaled returns a scaled copy of a matrix.
func (s Scaling) Scaled(m Matrix) Matrix {
	m.Data = slices.Clone(m.Data)
	s.Apply(m.Data)
	return m
}

// MeanSquare returns the mean squared difference of two rows, as if they were scaled.
func (s Scaling) MeanSquare(x, y []float32) float64 {
	sum := 0.0
	for i, spread := range s.Spread {
		gap := (float64(x[i]) - float64(y[i])) / float64(spread)
		sum += gap * gap
	}
	return sum / float64(len(x))
}

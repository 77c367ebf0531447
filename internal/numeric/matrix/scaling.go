package matrix

import (
	"math"
	"slices"
)

const (
	// leastSpread is near the smallest float32. Dividing by less could overflow.
	leastSpread = 1e-30
	// maxScaled bounds a scaled value, so that a wild reading cannot overflow in a model.
	maxScaled = 1e6
)

// Scaling takes each column to (x - Centre) / Spread.
type Scaling struct {
	Centre []float32
	Spread []float32
}

// NewScaling returns the scaling for the moments. A column that does not vary is only centred.
func NewScaling(mean, variance []float64) Scaling {
	s := Scaling{Centre: Convert[float32](mean), Spread: make([]float32, len(mean))}
	for c, v := range variance {
		s.Spread[c] = float32(math.Sqrt(v))
		if s.Spread[c] < leastSpread {
			s.Spread[c] = 1
		}
	}
	return s
}

// Apply scales a row, or several laid end to end, in place. It bounds the result, so that a wild
// reading cannot overflow in a model.
func (s Scaling) Apply(rows []float32) {
	for row := range slices.Chunk(rows, len(s.Centre)) {
		for c, v := range row {
			row[c] = (v - s.Centre[c]) / s.Spread[c]
			if row[c]*row[c] > maxScaled*maxScaled {
				row[c] = min(maxScaled, max(-maxScaled, row[c]))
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

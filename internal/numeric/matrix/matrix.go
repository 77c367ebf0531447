// Package matrix holds the dense tables of float32 that the learners share, and their linear algebra.
package matrix

import (
	"encoding/binary"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Matrix is stored row by row.
type Matrix struct {
	Rows  int
	Width int
	Data  []float32
}

// New returns a matrix of zeros.
func New(rows, width int) Matrix {
	return Matrix{Rows: rows, Width: width, Data: kernel.Aligned(rows * width)}
}

// Row returns a row, which shares the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Width:][:m.Width:m.Width] }

// Slice returns the rows from lo up to hi, which share the matrix's memory.
func (m Matrix) Slice(lo, hi int) Matrix {
	return Matrix{Rows: hi - lo, Width: m.Width, Data: m.Data[lo*m.Width : hi*m.Width]}
}

// Take returns a copy of the given rows.
func (m Matrix) Take(rows []int) Matrix {
	taken := New(len(rows), m.Width)
	for i, row := range rows {
		copy(taken.Row(i), m.Row(row))
	}
	return taken
}

// Put copies each row of another matrix to one of the given rows. It is the reverse of Take.
func (m Matrix) Put(rows []int, from Matrix) {
	for i, row := range rows {
		copy(m.Row(row), from.Row(i))
	}
}

// Transposed returns a transposed copy.
func (m Matrix) Transposed() Matrix {
	t := New(m.Width, m.Rows)
	kernel.Transpose(t.Data, m.Data, m.Width)
	return t
}

// Times returns m·other.
func (m Matrix) Times(other Matrix) Matrix {
	product := New(m.Rows, other.Width)
	left := kernel.Rows(m.Data, m.Width)
	kernel.Best().Gemm(product.Data, product.Data, left, other.Data, m.Rows, other.Width, m.Width)
	return product
}

// Cross returns mᵀ·other.
func (m Matrix) Cross(other Matrix) Matrix {
	product := New(m.Width, other.Width)
	left := kernel.Columns(m.Data, m.Width)
	kernel.Best().Gemm(product.Data, product.Data, left, other.Data, m.Width, other.Width, m.Rows)
	return product
}

// Moments returns each column's mean and variance over the given rows, by Welford's method. The variance
// divides by the number of rows.
func (m Matrix) Moments(rows []int) (mean, variance []float64) {
	mean = make([]float64, m.Width)
	variance = make([]float64, m.Width)
	for n, row := range rows {
		for c, v := range m.Row(row) {
			step := float64(v) - mean[c]
			mean[c] += step / float64(n+1)
			variance[c] += step * (float64(v) - mean[c]) / float64(len(rows))
		}
	}
	return mean, variance
}

// Convert returns the numbers in another precision.
func Convert[To, From float32 | float64](values []From) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = To(v)
	}
	return converted
}

// Means returns the mean of each group of rows.
func (m Matrix) Means(groups [][]int) Matrix {
	means := New(len(groups), m.Width)
	for i, rows := range groups {
		mean, _ := m.Moments(rows)
		copy(means.Row(i), Convert[float32](mean))
	}
	return means
}

// Key returns text that is equal for equal rows.
func (m Matrix) Key(row int) string {
	key, _ := binary.Append(nil, binary.LittleEndian, m.Row(row)) // float32s have a fixed size
	return string(key)
}

// Package cholesky factors and inverts large positive definite matrices in double precision, several times as fast as
// gonum does. All its work is dot products of rows.
package cholesky

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// panelRows are worked on together, so that they stay in the cache while the other rows pass.
const panelRows = 32

// Rows is a matrix that is padded with zeros to what the kernel takes.
type Rows struct {
	count  int
	width  int
	stride int
	data   []float64
}

// NewRows returns so many rows of zeros.
func NewRows(count, width int) Rows {
	stride := padded(width)
	return Rows{count: count, width: width, stride: stride, data: kernel.AlignedDoubles(padded(count) * stride)}
}

func padded(n int) int { return (n + kernel.DotStep - 1) / kernel.DotStep * kernel.DotStep }

// Row returns a row, which shares the matrix's memory.
func (m Rows) Row(i int) []float64 { return m.data[i*m.stride:][:m.width] }

// from returns all that follows a place in the matrix.
func (m Rows) from(row, column int) []float64 { return m.data[row*m.stride+column:] }

// Entries gives the numbers of a matrix.
type Entries func(row, column int) float64

// Factor is the lower triangular L for which L·Lᵀ is a given matrix. It can be set anew, but not concurrently.
type Factor struct{ lower Rows }

// New returns a factor with room for a matrix of n rows.
func New(n int) *Factor { return &Factor{lower: NewRows(n, n)} }

// Set factors a symmetric matrix, of which it reads the lower half. It reports whether that is positive definite.
func (f *Factor) Set(matrix Entries) bool {
	l := f.lower
	clear(l.data)
	for top := 0; top < l.count; top += panelRows {
		f.substitute(l, top, matrix, 0, top)
		for i := top; i < min(top+panelRows, l.count); i++ {
			row := l.Row(i)
			for j := top; j < i; j++ {
				row[j] = (matrix(i, j) - floats.Dot(row[:j], l.Row(j)[:j])) / l.Row(j)[j]
			}
			square := matrix(i, i) - floats.Dot(row[:i], row[:i])
			if isPositive := square > 0; !isPositive {
				return false
			}
			row[i] = math.Sqrt(square)
		}
	}
	return true
}

// substitute solves L·x = b for each row x of one panel, whose b is that row of the given entries. It fills the columns
// from first up to end, and all the others must be zero.
func (f *Factor) substitute(x Rows, top int, given Entries, first, end int) {
	isa, l := kernel.Best(), f.lower
	bottom := min(top+panelRows, x.count)
	var known kernel.DotTile
	for j := first; j < end; j += kernel.DotColumns {
		pivots := l.from(j, j)
		for i := top; i < bottom; i += kernel.DotRows {
			isa.Dots(&known, x.from(i, first), l.from(j, first), l.stride, padded(j-first))
			for r := range min(kernel.DotRows, bottom-i) {
				solved := x.from(i+r, j)
				solved[0] = (given(i+r, j) - known[r][0]) / pivots[0]
				if j+1 < end {
					below := pivots[l.stride:]
					solved[1] = (given(i+r, j+1) - known[r][1] - solved[0]*below[0]) / below[1]
				}
			}
		}
	}
}

// LogDeterminant returns that of the matrix.
func (f *Factor) LogDeterminant() float64 {
	sum := 0.0
	for i := range f.lower.count {
		sum += 2 * math.Log(f.lower.Row(i)[i])
	}
	return sum
}

// Solve returns the x for which the matrix times x is b.
func (f *Factor) Solve(b []float64) []float64 {
	x := make([]float64, len(b))
	for i := range x {
		row := f.lower.Row(i)
		x[i] = (b[i] - floats.Dot(row[:i], x[:i])) / row[i]
	}
	for i := len(x) - 1; i >= 0; i-- {
		row := f.lower.Row(i)
		x[i] /= row[i]
		floats.AddScaled(x[:i], -x[i], row[:i])
	}
	return x
}

// Whitened returns L⁻¹·v for each of some vectors. Where v has the matrix as its covariance, that has the identity.
func (f *Factor) Whitened(vectors [][]float64) [][]float64 {
	x := NewRows(len(vectors), f.lower.width)
	for top := 0; top < x.count; top += panelRows {
		f.substitute(x, top, func(row, column int) float64 { return vectors[row][column] }, 0, x.width)
	}
	whitened := make([][]float64, x.count)
	for i := range whitened {
		whitened[i] = x.Row(i)
	}
	return whitened
}

// InverseRoot returns the upper triangular L⁻ᵀ. The products of its rows are the entries of the matrix's inverse.
func (f *Factor) InverseRoot() Rows {
	identity := func(row, column int) float64 {
		if row == column {
			return 1
		}
		return 0
	}
	root := NewRows(f.lower.count, f.lower.count)
	for top := 0; top < root.count; top += panelRows {
		f.substitute(root, top, identity, top, root.width)
	}
	return root
}

// Products visits the product of each row with itself, and with each row before it.
func (m Rows) Products(visit func(row, earlier int, product float64)) {
	isa := kernel.Best()
	var tile kernel.DotTile
	for top := 0; top < m.count; top += panelRows {
		bottom := min(top+panelRows, m.count)
		first := m.leadingZeros(top, bottom)
		for j := 0; j < bottom; j += kernel.DotColumns {
			for i := top; i < bottom; i += kernel.DotRows {
				isa.Dots(&tile, m.from(i, first), m.from(j, first), m.stride, m.stride-first)
				for r := range min(kernel.DotRows, bottom-i) {
					for c := range min(kernel.DotColumns, i+r-j+1) {
						visit(i+r, j+c, tile[r][c])
					}
				}
			}
		}
	}
}

// leadingZeros returns how many columns can be skipped in some rows, in whole steps of the kernel.
func (m Rows) leadingZeros(top, bottom int) int {
	zeros := m.width
	for i := top; i < bottom; i++ {
		for column, value := range m.Row(i)[:zeros] {
			if value != 0 {
				zeros = column
				break
			}
		}
	}
	return zeros / kernel.DotStep * kernel.DotStep
}

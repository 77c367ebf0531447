// Package bitmat holds tables of presence and absence, one bit to a cell.
package bitmat

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Row is a set of small numbers. The bits past its matrix's width are zero.
type Row []uint64

// NewRow returns an empty row of the given width.
func NewRow(width int) Row { return make(Row, (width+63)/64) }

// Of returns the row that holds the members.
func Of(width int, members []int) Row {
	r := NewRow(width)
	for _, i := range members {
		r.Set(i)
	}
	return r
}

// Has reports whether i is a member.
func (r Row) Has(i int) bool { return r[i>>6]>>(i&63)&1 != 0 }

// Set makes i a member.
func (r Row) Set(i int) { r[i>>6] |= 1 << (i & 63) }

// Add makes the members of another row, which is no wider, members of this one.
func (r Row) Add(other Row) {
	for w, word := range other {
		r[w] |= word
	}
}

// And returns the members of both rows.
func (r Row) And(other Row) Row {
	both := slices.Clone(r)
	for i, word := range other {
		both[i] &= word
	}
	return both
}

// Count returns the number of members.
func (r Row) Count() int { return r.Shared(r) }

// Shared returns the number of members of both rows.
func (r Row) Shared(other Row) int {
	var a, b int
	other = other[:len(r)]
	for w := 1; w < len(r); w += 2 {
		a += bits.OnesCount64(r[w-1] & other[w-1])
		b += bits.OnesCount64(r[w] & other[w])
	}
	if last := len(r) - 1; last%2 == 0 {
		a += bits.OnesCount64(r[last] & other[last])
	}
	return a + b
}

// Complement returns the numbers below the width that are not members.
func (r Row) Complement(width int) Row {
	c := slice.Map(r, func(word uint64) uint64 { return ^word })
	if width%64 != 0 {
		c[len(c)-1] &= 1<<(width%64) - 1
	}
	return c
}

// Members yields the members, rising.
func (r Row) Members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range r {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Matrix is rows of one width. Matrices share rows, so none is changed once it is filled.
type Matrix struct {
	Rows  []Row
	Width int
}

// New returns a matrix of zeros.
func New(rows, width int) Matrix {
	words := (width + 63) / 64
	m, all := Matrix{make([]Row, rows), width}, make(Row, rows*words)
	for i := range m.Rows {
		m.Rows[i] = all[i*words:][:words:words]
	}
	return m
}

// Take returns the given rows.
func (m Matrix) Take(rows []int) Matrix { return Matrix{slice.Pick(m.Rows, rows), m.Width} }

// TakeColumns returns the given columns, of which -1 is zeros. It transposes a few rows at a time, to need
// little more memory than the result.
func (m Matrix) TakeColumns(columns []int) Matrix {
	if slices.Equal(columns, slice.Indices(m.Width)) {
		return m
	}
	taken := Matrix{Width: len(columns)}
	for rows := range slices.Chunk(m.Rows, 4096) {
		turned := append([]Row{nil}, Matrix{rows, m.Width}.Transposed().Rows...)
		chosen := Matrix{slice.Map(columns, func(c int) Row { return turned[c+1] }), len(rows)}
		taken.Rows = append(taken.Rows, chosen.Transposed().Rows...)
	}
	return taken
}

// Transposed returns a transposed copy. A row that is short, or nil, ends in zeros.
func (m Matrix) Transposed() Matrix {
	t := New(m.Width, len(m.Rows))
	var square [64]uint64
	for top := 0; top < len(m.Rows); top += 64 {
		for w := range (m.Width + 63) / 64 {
			clear(square[:])
			for i, row := range m.Rows[top:min(top+64, len(m.Rows))] {
				if w < len(row) {
					square[i] = row[w]
				}
			}
			transpose(&square)
			for i, row := range t.Rows[w*64 : min(w*64+64, m.Width)] {
				row[top/64] = square[i]
			}
		}
	}
	return t
}

// transpose swaps the off-diagonal quarters of a square, and then of each quarter.
func transpose(square *[64]uint64) {
	for size, mask := 32, uint64(1<<32-1); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			swap := (square[i]>>size ^ square[(i+size)&63]) & mask
			square[i] ^= swap << size
			square[(i+size)&63] ^= swap
		}
	}
}

// Distinct returns the rows that differ, in order of first appearance, and each row's place among them.
func (m Matrix) Distinct() (distinct Matrix, places []int) {
	distinct.Width = m.Width
	seed, seen := maphash.MakeSeed(), make(map[uint64]int32, len(m.Rows))
	places = slice.Map(m.Rows, func(row Row) int {
		var hash uint64
		for _, word := range row {
			hash = maphash.Comparable(seed, [2]uint64{hash, word})
		}
		for ; ; hash++ {
			place, taken := seen[hash]
			if !taken {
				seen[hash], distinct.Rows = int32(len(distinct.Rows)), append(distinct.Rows, row)
				return len(distinct.Rows) - 1
			}
			if slices.Equal(distinct.Rows[place], row) {
				return int(place)
			}
		}
	})
	return distinct, places
}

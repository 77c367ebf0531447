// Package bitmat holds tables of presence and absence, one bit to a cell.
package bitmat

import (
	"hash/maphash"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// rowsPerBatch is the number of rows that TakeColumns transposes at a time, so that it needs little more memory
// than its result.
const rowsPerBatch = 4096

// Matrix is rows of one width. Matrices share rows, so none is changed once it is filled.
type Matrix struct {
	Rows  []Row
	Width int
}

// New returns a matrix of zeros.
func New(rows, width int) Matrix {
	words := wordsFor(width)
	m := Matrix{Rows: make([]Row, rows), Width: width}
	all := make(Row, rows*words)
	for i := range m.Rows {
		m.Rows[i] = all[i*words:][:words:words]
	}
	return m
}

// Take returns the given rows.
func (m Matrix) Take(rows []int) Matrix {
	return Matrix{Rows: slice.Pick(m.Rows, rows), Width: m.Width}
}

// TakeColumns returns the given columns. A column of -1 is all zeros.
func (m Matrix) TakeColumns(columns []int) Matrix {
	if slices.Equal(columns, slice.Indices(m.Width)) {
		return m
	}
	taken := Matrix{Width: len(columns)}
	for rows := range slices.Chunk(m.Rows, rowsPerBatch) {
		byColumn := Matrix{Rows: rows, Width: m.Width}.Transposed()
		chosen := Matrix{Rows: make([]Row, len(columns)), Width: len(rows)}
		for k, column := range columns {
			if column >= 0 {
				chosen.Rows[k] = byColumn.Rows[column]
			}
		}
		taken.Rows = append(taken.Rows, chosen.Transposed().Rows...)
	}
	return taken
}

// Transposed returns a transposed copy. A row that is short, or nil, ends in zeros.
func (m Matrix) Transposed() Matrix {
	t := New(m.Width, len(m.Rows))
	var square [wordBits]uint64
	for top := 0; top < len(m.Rows); top += wordBits {
		bottom := min(top+wordBits, len(m.Rows))
		for w := range wordsFor(m.Width) {
			clear(square[:])
			for i, row := range m.Rows[top:bottom] {
				if w < len(row) {
					square[i] = row[w]
				}
			}
			transpose(&square)
			left := w * wordBits
			right := min(left+wordBits, m.Width)
			for i, row := range t.Rows[left:right] {
				row[top/wordBits] = square[i]
			}
		}
	}
	return t
}

// transpose swaps the off-diagonal quarters of a square, and then of each quarter.
func transpose(square *[wordBits]uint64) {
	const last = wordBits - 1 // masking an index with it spares a bounds check
	// leftHalves has the columns in the left half of each square of side 2·size.
	leftHalves := uint64(1<<(wordBits/2) - 1)
	for size := wordBits / 2; size > 0; size /= 2 {
		// i visits the rows in the upper half of each such square.
		for i := 0; i < wordBits; i = (i + size + 1) &^ size {
			swap := (square[i]>>size ^ square[(i+size)&last]) & leftHalves
			square[i] ^= swap << size
			square[(i+size)&last] ^= swap
		}
		leftHalves ^= leftHalves << (size / 2)
	}
}

// Distinct returns the rows that differ, in order of first appearance, and each row's place among them.
func (m Matrix) Distinct() (distinct Matrix, places []int) {
	set := rowSet{seed: maphash.MakeSeed(), places: make(map[uint64]int32, len(m.Rows))}
	places = make([]int, len(m.Rows))
	for i, row := range m.Rows {
		places[i] = set.add(row)
	}
	return Matrix{Rows: set.rows, Width: m.Width}, places
}

// rowSet keeps one of each row. It knows them by their hashes, since keys of their bytes would copy the matrix.
type rowSet struct {
	rows   []Row
	seed   maphash.Seed
	places map[uint64]int32
}

// add returns a row's place in the set, and first adds it if it is new.
func (s *rowSet) add(row Row) int {
	var hash uint64
	for _, word := range row {
		hash = maphash.Comparable(s.seed, [2]uint64{hash, word})
	}
	for {
		place, taken := s.places[hash]
		if !taken {
			s.places[hash] = int32(len(s.rows))
			s.rows = append(s.rows, row)
			return len(s.rows) - 1
		}
		if slices.Equal(s.rows[place], row) {
			return int(place)
		}
		hash++ // another row has this hash, so the next is tried
	}
}

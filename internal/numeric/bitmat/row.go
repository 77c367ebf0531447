package bitmat

import (
	"iter"
	"math/bits"
	"slices"
)

// wordBits is the number of cells in a word. The hot paths shift by 6 and mask with 63, which spares the
// correction that dividing a signed number needs.
const wordBits = 64

// wordsFor returns the number of words that hold so many cells.
func wordsFor(width int) int { return (width + wordBits - 1) / wordBits }

// Row is a set of small numbers. The bits past its matrix's width are zero.
type Row []uint64

// NewRow returns an empty row of the given width.
func NewRow(width int) Row { return make(Row, wordsFor(width)) }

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
	var even, odd int // two sums, so that neither waits for the other
	other = other[:len(r)]
	for w := 1; w < len(r); w += 2 {
		even += bits.OnesCount64(r[w-1] & other[w-1])
		odd += bits.OnesCount64(r[w] & other[w])
	}
	if last := len(r) - 1; last%2 == 0 {
		even += bits.OnesCount64(r[last] & other[last])
	}
	return even + odd
}

// Complement returns the numbers below the width that are not members.
func (r Row) Complement(width int) Row {
	others := make(Row, len(r))
	for w, word := range r {
		others[w] = ^word
	}
	if inLastWord := width % wordBits; inLastWord != 0 {
		others[len(others)-1] &= 1<<inLastWord - 1
	}
	return others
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

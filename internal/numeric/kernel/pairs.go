package kernel

import "math/bits"

// These routines sum a square of whole numbers over the rows and columns that two words of bits select. A table holds
// the sum of every subset of each eight rows, so a word's 64 rows take eight additions. The sums are exact, and so the
// same for every instruction set.

const (
	// SquareSide is the number of a square's rows, and of its columns.
	SquareSide = 64

	rowsPerGroup = 8
	groups       = SquareSide / rowsPerGroup
	subsets      = 1 << rowsPerGroup
)

// Square is a square of whole numbers, ready to be summed over many selections of its rows and columns.
type Square struct {
	isa ISA
	// subsetSums goes by group of rows, then by subset of those, and then by column.
	subsetSums []int32
}

// NewSquare returns a square of zeros, for one of the Available instruction sets.
func NewSquare(isa ISA) *Square {
	return &Square{isa: isa, subsetSums: aligned[int32](groups * subsets * SquareSide)}
}

// Load replaces the numbers, which are given row by row. Their absolute values must add up to less than 2³¹.
func (q *Square) Load(numbers []int32) {
	for group := range groups {
		for subset := 1; subset < subsets; subset++ {
			lowestRow := group*rowsPerGroup + bits.TrailingZeros(uint(subset))
			otherRows := q.sumOf(group, subset&(subset-1))
			q.isa.AddMultiple(q.sumOf(group, subset), otherRows, numbers[lowestRow*SquareSide:], 1)
		}
	}
}

func (q *Square) sumOf(group, subset int) []int32 {
	return q.subsetSums[(group*subsets+subset)*SquareSide:][:SquareSide]
}

// AddSelected adds to each of the sums the numbers that lie in both its rows and its columns.
func (q *Square) AddSelected(sums []int64, rows, columns []uint64) {
	rows, columns = rows[:len(sums)], columns[:len(sums)]
	if len(sums) == 0 || q.addSelected(sums, rows, columns) {
		return
	}
	for i, selected := range columns {
		if rows[i] == 0 || selected == 0 {
			continue
		}
		var lines [groups]*[SquareSide]int32
		for group := range lines {
			lines[group] = (*[SquareSide]int32)(q.sumOf(group, int(rows[i]>>(group*rowsPerGroup)%subsets)))
		}
		var sum int32
		for ; selected != 0; selected &= selected - 1 {
			c := bits.TrailingZeros64(selected) % SquareSide // the remainder spares a bounds check
			sum += lines[0][c] + lines[1][c] + lines[2][c] + lines[3][c]
			sum += lines[4][c] + lines[5][c] + lines[6][c] + lines[7][c]
		}
		sums[i] += int64(sum)
	}
}

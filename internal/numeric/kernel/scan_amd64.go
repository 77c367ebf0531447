//go:build !noasm

package kernel

// toSignBit has the shift that brings each of 32 bits to the top of its lane.
var toSignBit = func() (shifts [32]int32) {
	for bit := range shifts {
		shifts[bit] = int32(len(shifts) - 1 - bit)
	}
	return shifts
}()

// addSelected reports whether it did the work.
func (q *Square) addSelected(sums []int64, rows, columns []uint64) bool {
	f, n := whole(q.isa, SquareSide, addSelectedAVX2, addSelectedAVX512)
	if n > 0 {
		f(&sums[0], &q.subsetSums[0], &toSignBit[0], &rows[0], &columns[0], len(sums))
	}
	return n > 0
}

// dots reports whether it did the work.
func (s ISA) dots(tile *DotTile, a, b []float64, stride, length int) bool {
	if s == Go {
		return false
	}
	f, _ := whole(s, length, dotsAVX2, dotsAVX512)
	f(&tile[0][0], &a[0], &b[0], stride, length)
	return true
}

//go:build !noasm

package kernel

import "slices"

// tally reports whether it did the work.
func (s ISA) tally(sums, counts []int32, panel []uint32, terms []Term) bool {
	const cached = 256 // lines that stay in the first-level cache between passes
	f, words := whole(s, PanelWords, tallyAVX2, tallyAVX512)
	for some := range slices.Chunk(terms, cached) {
		for w := 0; w < words; w += s.lanes() {
			f(&sums[w], &counts[w], &panel[w], &some[0].Sample, len(some))
		}
	}
	return words > 0
}

func (s ISA) addMultiple(dst, x, y []int32, times int32) int {
	f, n := whole(s, len(dst), addMultipleAVX2, addMultipleAVX512)
	if n > 0 {
		f(&dst[0], &x[0], &y[0], n, times)
	}
	return n
}

func (s ISA) gains(dst []float32, sums, counts []int32, p Parent) int {
	f, n := whole(s, len(dst), gainsAVX2, gainsAVX512)
	if n > 0 {
		f(&dst[0], &sums[0], &counts[0], n, p.Sum, p.Count, p.Penalty, float32(p.Least))
	}
	return n
}

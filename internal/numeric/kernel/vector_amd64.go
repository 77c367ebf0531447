//go:build !noasm

package kernel

func (s ISA) lanes() int { return 4 << s }

// whole returns the routine for the instruction set, and how many of n elements it is to take.
func whole[F any](s ISA, n int, avx2, avx512 F) (F, int) {
	switch s {
	case AVX2:
		return avx2, n &^ (s.lanes() - 1)
	case AVX512:
		return avx512, n &^ (s.lanes() - 1)
	default:
		return avx2, 0
	}
}

// Each of these returns the number of leading elements that it has dealt with.

func (s ISA) add(dst, x, y []float32) int {
	f, n := whole(s, len(dst), addAVX2, addAVX512)
	if n > 0 {
		f(&dst[0], &x[0], &y[0], n)
	}
	return n
}

func (s ISA) max(dst, x, y []float32) int {
	f, n := whole(s, len(dst), maxAVX2, maxAVX512)
	if n > 0 {
		f(&dst[0], &x[0], &y[0], n)
	}
	return n
}

func (s ISA) leaky(dst, x []float32, slope float32) int {
	f, n := whole(s, len(dst), leakyAVX2, leakyAVX512)
	if n > 0 {
		f(&dst[0], &x[0], n, slope)
	}
	return n
}

func (s ISA) leakyGradient(dst, g, y []float32, drop float32) int {
	f, n := whole(s, len(dst), leakyGradientAVX2, leakyGradientAVX512)
	if n > 0 {
		f(&dst[0], &g[0], &y[0], n, drop)
	}
	return n
}

func (s ISA) adam(w, g, m, v []float32, k AdamStep) int {
	f, n := whole(s, len(w), adamAVX2, adamAVX512)
	if n > 0 {
		f(&w[0], &g[0], &m[0], &v[0], n, k.Gain1, k.Gain2, k.Rate, k.Epsilon, k.Keep)
	}
	return n
}

func (s ISA) addGap(dst, x []float32, from float32) int {
	f, n := whole(s, len(dst), addGapAVX2, addGapAVX512)
	if n > 0 {
		f(&dst[0], &x[0], n, from)
	}
	return n
}

func (s ISA) addSquaredGap(dst, x []float32, from float32) int {
	f, n := whole(s, len(dst), addSquaredGapAVX2, addSquaredGapAVX512)
	if n > 0 {
		f(&dst[0], &x[0], n, from)
	}
	return n
}

func (s ISA) addDifference(dst, x, y []float32, scale float32) int {
	f, n := whole(s, len(dst), addDifferenceAVX2, addDifferenceAVX512)
	if n > 0 {
		f(&dst[0], &x[0], &y[0], n, scale)
	}
	return n
}

func (s ISA) shortfall(dst, x, offset, curvature []float32, top, least float32) int {
	f, n := whole(s, len(dst), shortfallAVX2, shortfallAVX512)
	if n > 0 {
		f(&dst[0], &x[0], &offset[0], &curvature[0], n, top, least)
	}
	return n
}

func (s ISA) argMax(x []float32) (best, n int) {
	f, n := whole(min(s, AVX2), len(x), argMaxAVX2, nil)
	if n > 0 {
		best = f(&x[0], n)
	}
	return best, n
}

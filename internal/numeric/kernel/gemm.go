package kernel

// Strided is a matrix whose element (r, c) is Data[r*Row+c*Column], so that a transpose costs nothing.
type Strided struct {
	Data        []float32
	Row, Column int
}

// Rows returns a dense matrix of the given width, as it is stored.
func Rows(data []float32, width int) Strided { return Strided{data, width, 1} }

// Columns returns the transpose of a dense matrix of the given width.
func Columns(data []float32, width int) Strided { return Strided{data, 1, width} }

// product is C = Start + Σ A·B over the taps. B, C and Start have rows of n, and startRow is n or 0.
type product struct {
	c, start, b                   []float32
	a                             Strided
	startRow, m, n, k, taps, step int
}

// gemmDepth is the most terms in one pass, which keeps a panel of B in the first-level cache.
const gemmDepth = 256

// Gemm sets c to start + a·b, where a is m by k, and b is dense, k by n. The start is a dense m by n
// matrix, which may be c itself, or one row for all. k must be positive.
func (s ISA) Gemm(c, start []float32, a Strided, b []float32, m, n, k int) {
	for from := 0; from < k; from += gemmDepth {
		s.Convolve(c, start, Strided{a.Data[from*a.Column:], a.Row, a.Column}, b[from*n:], m, n, min(gemmDepth, k-from), 1, 0)
		start = c[:m*n]
	}
}

// Convolve is Gemm summed over taps. Each tap's a lies step elements on, and its b follows the last.
// The sums stay in registers throughout, which matters when k is small.
func (s ISA) Convolve(c, start []float32, a Strided, b []float32, m, n, k, taps, step int) {
	if m <= 0 {
		return
	}
	_ = a.Data[(m-1)*a.Row+(k-1)*a.Column+(taps-1)*step] // the assembly checks no bounds
	p := product{c[:m*n], start, b[:taps*k*n], a, 0, m, n, k, taps, step}
	if len(start) != n {
		p.start, p.startRow = start[:m*n], n
	}
	if done := s.gemm(&p); done < n {
		gemmTwin(&p, done)
	}
}

// gemmTwin computes the columns from one on.
func gemmTwin(p *product, from int) {
	for r := range p.m {
		row := p.c[r*p.n:][from:p.n]
		copy(row, p.start[r*p.startRow+from:])
		for tap := range p.taps {
			addTerms(row, p.a.Data[r*p.a.Row+tap*p.step:], p.a.Column, p.b[tap*p.k*p.n:][:p.k*p.n], p.n)
		}
	}
}

// addTerms adds the end of each row of b, which is n wide, to a row, times every stride-th element of a.
func addTerms(row, a []float32, stride int, b []float32, n int) {
	from, at := n-len(row), 0
	for ; len(b) >= 4*n; at, b = at+4*stride, b[4*n:] { // four terms for each load and store
		a0, a1, a2, a3 := a[at], a[at+stride], a[at+2*stride], a[at+3*stride]
		b0, b1, b2, b3 := b[from:][:len(row)], b[n+from:][:len(row)], b[2*n+from:][:len(row)], b[3*n+from:][:len(row)]
		for j := range row {
			row[j] += a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
		}
	}
	for ; len(b) > 0; at, b = at+stride, b[n:] {
		for j, v := range b[from:n] {
			row[j] += a[at] * v
		}
	}
}

// Transpose writes the transpose of src, which is dense and has the given width, to dst.
func Transpose(dst, src []float32, width int) {
	const block = 16 // rows at a time, so that each line of dst is filled at once
	height := len(src) / width
	for top := 0; top < height; top += block {
		for c := range width {
			column := dst[c*height+top:][:min(block, height-top)]
			for r := range column {
				column[r] = src[(top+r)*width+c]
			}
		}
	}
}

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

// product is C = Start + A·B. B, C and Start have rows of n, and startRow is n or 0.
type product struct {
	c, start, b       []float32
	a                 Strided
	startRow, m, n, k int
}

// gemmDepth is the most terms in one pass, which keeps a panel of B in the first-level cache.
const gemmDepth = 256

// Gemm sets c to start + a·b, where a is m by k, and b is dense, k by n. The start is a dense m by n
// matrix, which may be c itself, or one row for all, or nil for zeros. k must be positive.
func (s ISA) Gemm(c, start []float32, a Strided, b []float32, m, n, k int) {
	if m <= 0 {
		return
	}
	c, b = c[:m*n], b[:k*n] // the assembly checks no bounds
	_ = a.Data[(m-1)*a.Row+(k-1)*a.Column]
	if start == nil {
		clear(c)
		start = c
	}
	p := product{c: c, start: start, a: a, m: m, n: n}
	if len(start) != n {
		p.start, p.startRow = start[:m*n], n
	}
	for from := 0; from < k; from += gemmDepth {
		p.a.Data, p.b, p.k = a.Data[from*a.Column:], b[from*n:], min(gemmDepth, k-from)
		if !s.gemm(&p) {
			gemmTwin(&p)
		}
		p.start, p.startRow = c, n
	}
}

func gemmTwin(p *product) {
	for r := range p.m {
		row := p.c[r*p.n:][:p.n]
		copy(row, p.start[r*p.startRow:])
		a, k := p.a.Data[r*p.a.Row:], 0
		for ; k+4 <= p.k; k += 4 { // four terms for each load and store of C
			a0, a1, a2, a3 := a[k*p.a.Column], a[(k+1)*p.a.Column], a[(k+2)*p.a.Column], a[(k+3)*p.a.Column]
			b := p.b[k*p.n:]
			b0, b1, b2, b3 := b[:len(row)], b[p.n:][:len(row)], b[2*p.n:][:len(row)], b[3*p.n:][:len(row)]
			for j := range row {
				row[j] += a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
			}
		}
		for ; k < p.k; k++ {
			factor := a[k*p.a.Column]
			for j, v := range p.b[k*p.n:][:len(row)] {
				row[j] += factor * v
			}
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

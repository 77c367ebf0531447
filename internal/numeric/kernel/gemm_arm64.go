//go:build !noasm

package kernel

// Available lists the instruction sets that this CPU runs, slowest first.
func Available() []ISA { return []ISA{Go, NEON} }

// neonTile is four rows of C. A shorter one repeats its last row. Steps count bytes, and aJump is from the end of
// one tap to the start of the next.
type neonTile struct {
	c, start, a                   [4]*float32
	b                             *float32
	aColumn, bRow, aJump, k, taps int
}

// gemmWideNEON computes 16 columns, and gemmNarrowNEON 4.
//
//go:noescape
func gemmWideNEON(t *neonTile)

//go:noescape
func gemmNarrowNEON(t *neonTile)

// gemm returns the number of leading columns that it has computed.
func (s ISA) gemm(p *product) (column int) {
	const (
		floatBytes    = 4
		narrowColumns = 4
		wideColumns   = 16
	)
	t := neonTile{
		aColumn: floatBytes * p.a.Column,
		bRow:    floatBytes * p.n,
		aJump:   floatBytes * (p.step - p.k*p.a.Column),
		k:       p.k,
		taps:    p.taps,
	}
	for s == NEON && column+narrowColumns <= p.n {
		wide := column+wideColumns <= p.n
		t.b = &p.b[column]
		for top := 0; top < p.m; top += len(t.c) {
			for i := range t.c {
				row := min(top+i, p.m-1)
				t.c[i] = &p.c[row*p.n+column]
				t.start[i] = &p.start[row*p.startRow+column]
				t.a[i] = &p.a.Data[row*p.a.Row]
			}
			if wide {
				gemmWideNEON(&t)
			} else {
				gemmNarrowNEON(&t)
			}
		}
		if wide {
			column += wideColumns
		} else {
			column += narrowColumns
		}
	}
	return column
}

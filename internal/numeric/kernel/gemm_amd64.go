//go:build !noasm

package kernel

// tileRows is the height of the tallest tile.
const tileRows = 6

// tileFunc computes a column of tiles of C. Strides count elements, and aJump is from the end of one
// tap to the start of the next.
type tileFunc func(c, start, a, b *float32, stride, startRow, aRow, aColumn, aJump, k, taps, tiles, lanes int)

// tileFuncs holds the routines by height: those that are two vectors wide, and those for part of one.
var tileFuncs = [...]struct{ wide, narrow [tileRows]tileFunc }{
	AVX2: {
		wide: [...]tileFunc{
			gemmWide1AVX2, gemmWide2AVX2, gemmWide3AVX2,
			gemmWide4AVX2, gemmWide5AVX2, gemmWide6AVX2,
		},
		narrow: [...]tileFunc{
			gemmNarrow1AVX2, gemmNarrow2AVX2, gemmNarrow3AVX2,
			gemmNarrow4AVX2, gemmNarrow5AVX2, gemmNarrow6AVX2,
		},
	},
	AVX512: {
		wide: [...]tileFunc{
			gemmWide1AVX512, gemmWide2AVX512, gemmWide3AVX512,
			gemmWide4AVX512, gemmWide5AVX512, gemmWide6AVX512,
		},
		narrow: [...]tileFunc{
			gemmNarrow1AVX512, gemmNarrow2AVX512, gemmNarrow3AVX512,
			gemmNarrow4AVX512, gemmNarrow5AVX512, gemmNarrow6AVX512,
		},
	},
}

// gemm returns the number of leading columns that it has computed.
func (s ISA) gemm(p *product) int {
	if s == Go {
		return 0
	}
	// A short tile has too few sums to keep the multipliers busy, so the rows are shared out evenly.
	tiles := (p.m + tileRows - 1) / tileRows
	height := p.m / tiles
	// The first tiles are one row taller than the rest, which start at row.
	taller := p.m % tiles
	row := taller * (height + 1)
	jump := p.step - p.k*p.a.Column
	for column := 0; column < p.n; {
		funcs := &tileFuncs[s].wide
		width := 2 * s.lanes()
		if p.n-column < width {
			funcs = &tileFuncs[s].narrow
			width = min(s.lanes(), p.n-column)
		}
		if taller > 0 {
			funcs[height](&p.c[column], &p.start[column], &p.a.Data[0], &p.b[column],
				p.n, p.startRow, p.a.Row, p.a.Column, jump, p.k, p.taps, taller, width)
		}
		funcs[height-1](&p.c[row*p.n+column], &p.start[row*p.startRow+column], &p.a.Data[row*p.a.Row], &p.b[column],
			p.n, p.startRow, p.a.Row, p.a.Column, jump, p.k, p.taps, tiles-taller, width)
		column += width
	}
	return p.n
}

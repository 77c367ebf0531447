package table

import (
	"hash/maphash"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// builder collects a sheet row by row.
type builder struct {
	sheet Sheet
	text  strings.Builder
	count uint32 // of the cells
	// recent finds, by its hash, where a cell's text may have been stored already.
	recent [1 << 12]uint32
	seed   maphash.Seed
}

func newBuilder(file, name string) *builder {
	b := &builder{sheet: Sheet{File: file, Name: name}, seed: maphash.MakeSeed()}
	b.text.WriteByte(0)
	return b
}

// add appends a row, overwriting cells as it cleans them.
func (b *builder) add(line int, cells []string) {
	filled := 0
	for c := range cells {
		if cells[c] = clean(cells[c]); cells[c] != "" {
			filled = c + 1
		}
	}
	if filled == 0 {
		return
	}
	s := &b.sheet
	if own := (block{uint32(s.end), b.count, uint32(line), uint32(filled)}); s.end == 0 || s.locate(s.end) != own {
		s.blocks = append(s.blocks, own)
	}
	for _, cell := range cells[:filled] {
		if b.count%pageCells == 0 {
			s.cells = append(s.cells, make([]uint32, 0, min(b.count, pageCells)))
		}
		page := &s.cells[len(s.cells)-1]
		*page, b.count = append(*page, b.store(cell)), b.count+1
	}
	s.end, s.width = s.end+1, max(s.width, filled)
}

// store returns where a clean cell's text starts.
func (b *builder) store(cell string) uint32 {
	start := &b.recent[maphash.String(b.seed, cell)%uint64(len(b.recent))]
	if rest, same := strings.CutPrefix(b.text.String()[*start:], cell); !same || rest[0] != 0 {
		*start = uint32(b.text.Len())
		b.text.WriteString(cell)
		b.text.WriteByte(0)
	}
	return *start
}

// size returns the bytes that the sheet takes so far.
func (b *builder) size() int { return b.text.Len() + 4*int(b.count) + 16*len(b.sheet.blocks) }

func (b *builder) done() *Sheet {
	sheet := b.sheet
	sheet.text = b.text.String()
	return &sheet
}

// clean gives one spelling to text that looks the same, and undoes Writer's guard against formulas.
func clean(cell string) string {
	if strings.ContainsFunc(cell, func(r rune) bool { return r <= ' ' || r > '~' }) {
		cell = strings.Map(func(r rune) rune {
			switch {
			case r == '−':
				return '-'
			case unicode.IsControl(r):
				return ' '
			case r == '\ufeff' || r == '\u200b' || r == '\u00ad': // invisible
				return -1
			}
			return r
		}, norm.NFC.String(width.Fold.String(cell)))
		cell = strings.Join(strings.Fields(cell), " ")
	}
	if rest, guarded := strings.CutPrefix(cell, "'"); guarded && looksLikeFormula(rest) {
		return rest
	}
	return cell
}

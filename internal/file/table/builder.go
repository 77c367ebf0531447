package table

import (
	"hash/maphash"
	"strings"
)

const (
	// recentCells is the number of texts that a builder can remember, so as to store a repeated one only once.
	recentCells = 1 << 12
	// bytesPerCell and bytesPerBlock are the sizes of a uint32 and of a block.
	bytesPerCell  = 4
	bytesPerBlock = 16
)

// builder collects a sheet row by row.
type builder struct {
	sheet     Sheet
	text      strings.Builder
	cellCount uint32
	// recent finds, by its hash, where a cell's text may have been stored already.
	recent [recentCells]uint32
	seed   maphash.Seed
}

func newBuilder(file, name string) *builder {
	b := &builder{sheet: Sheet{File: file, Name: name}, seed: maphash.MakeSeed()}
	b.text.WriteByte(endOfCell) // the unused entries of recent then point to an empty cell
	return b
}

// add appends a row unless it is empty. It overwrites the cells as it cleans them.
func (b *builder) add(line int, cells []string) {
	width := 0
	for c := range cells {
		cells[c] = clean(cells[c])
		if cells[c] != "" {
			width = c + 1
		}
	}
	if width == 0 {
		return
	}

	s := &b.sheet
	row := block{row: uint32(s.end), cell: b.cellCount, line: uint32(line), width: uint32(width)}
	continuesBlock := s.end > 0 && s.locate(s.end) == row
	if !continuesBlock {
		s.blocks = append(s.blocks, row)
	}
	for _, cell := range cells[:width] {
		if b.cellCount%cellsPerPage == 0 {
			// The first page grows as needed, so that a small sheet stays small.
			s.pages = append(s.pages, make([]uint32, 0, min(b.cellCount, cellsPerPage)))
		}
		page := &s.pages[len(s.pages)-1]
		*page = append(*page, b.store(cell))
		b.cellCount++
	}
	s.end++
	s.width = max(s.width, width)
}

// store returns where a clean cell's text starts, having added it unless it was stored lately.
func (b *builder) store(cell string) uint32 {
	start := &b.recent[maphash.String(b.seed, cell)%recentCells]
	rest, startsAlike := strings.CutPrefix(b.text.String()[*start:], cell)
	if !startsAlike || rest[0] != endOfCell {
		*start = uint32(b.text.Len())
		b.text.WriteString(cell)
		b.text.WriteByte(endOfCell)
	}
	return *start
}

// size returns the bytes that the sheet takes so far.
func (b *builder) size() int {
	return b.text.Len() + bytesPerCell*int(b.cellCount) + bytesPerBlock*len(b.sheet.blocks)
}

// done returns the finished sheet.
func (b *builder) done() *Sheet {
	sheet := b.sheet
	sheet.text = b.text.String()
	return &sheet
}

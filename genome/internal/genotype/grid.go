package genotype

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/text"
)

// grid is a table whose rows start with some labels, and go on with calls.
type grid struct {
	header []string
	// labels is the number of columns before the calls. The first has the row's name.
	labels int
	// annotationColumn is one of those, or 0.
	annotationColumn int
	callOf           func(cell string) call
	// ignored, if set, tells the columns that hold no calls.
	ignored func(header string) bool

	// The rest is what has been read.
	names       []string
	annotations []string
	bits        bitmat.Matrix
	counts      [unreadable]int
}

// fill reads some lines that were taken from the stream already, and then the rest.
func (g *grid) fill(s *table.Stream, taken ...[]byte) error {
	g.bits.Width = len(g.header) - g.labels
	for _, line := range taken {
		if err := g.addRow(s, line); err != nil {
			return err
		}
	}
	for line := s.Next(); line != nil; line = s.Next() {
		if err := g.addRow(s, line); err != nil {
			return err
		}
	}
	if len(g.names) == 0 || g.bits.Width == 0 {
		return curve.Errorf(code.BadGenotypes, "%s: the table has no calls under its header; write it again", s.Name)
	}
	return nil
}

// addRow reads a line, unless it is empty or repeats the header.
func (g *grid) addRow(s *table.Stream, line []byte) error {
	row := bitmat.NewRow(g.bits.Width)
	cells := g.readDigits(s, line, row)
	if cells == nil {
		cells = s.Cells(line)
		if filled := trimmed(cells); len(filled) == 0 || slices.Equal(filled, g.header) {
			return nil
		}
		if err := g.readCells(s, cells, row); err != nil {
			return err
		}
	}
	if cells[0] == "" {
		return s.Errorf(code.BadGenotypes, "this row has no name; give it one, or remove it")
	}
	g.bits.Rows = append(g.bits.Rows, row)
	// Without copies, the labels would keep the whole line in memory.
	g.names = append(g.names, strings.Clone(cells[0]))
	g.annotations = append(g.annotations, strings.Clone(cells[g.annotationColumn]))
	return checkSize(s, len(g.names), g.bits.Width)
}

// readDigits is the fast way to read a line whose calls are all a bare 0 or 1, as those of a large table are.
// It fills the row and returns the labels. For any other line it leaves the row empty and returns nil.
func (g *grid) readDigits(s *table.Stream, line []byte, row bitmat.Row) []string {
	// Each call takes two bytes: a separator and a digit.
	start := len(line) - 2*g.bits.Width
	if start < 1 {
		return nil
	}
	separator := byte(s.Separator())
	// stray stays zero as long as every separator is right, and no digit is above 1.
	var stray byte
	for i := range g.bits.Width {
		digit := line[start+2*i+1] - '0'
		stray |= (line[start+2*i] ^ separator) | digit>>1
		if stray != 0 {
			break
		}
		row[i>>6] |= uint64(digit) << (i & 63) // as row.Set does, without a branch
	}
	labels := s.Cells(line[:start])
	if stray != 0 || len(labels) != g.labels {
		clear(row)
		return nil
	}
	g.counts[present] += row.Count()
	return labels
}

// readCells fills a row from all of a line's cells.
func (g *grid) readCells(s *table.Stream, cells []string, row bitmat.Row) error {
	if len(cells) < len(g.header) || len(trimmed(cells)) > len(g.header) {
		return s.Errorf(code.BadGenotypes, "this row has %d cells, and the header has %d; "+
			"the file may be cut short, or have a remark that is to be removed", len(cells), len(g.header))
	}
	for i, cell := range cells[g.labels:len(g.header)] {
		column := g.labels + i
		if g.ignored != nil && g.ignored(g.header[column]) {
			continue
		}
		c := g.callOf(cell)
		if c == unreadable {
			return s.Errorf(code.BadGenotypes,
				"column %d (%s) has %q; write 1 for present and 0 for absent, or remove the column",
				column+1, text.Short(g.header[column]), text.Short(cell))
		}
		g.counts[c]++
		if c != absent && c != uncalled {
			row.Set(i)
		}
	}
	return nil
}

// takeGrid makes a grid's rows the features, and its columns the strains.
func (f *File) takeGrid(g *grid) {
	f.Strains = g.header[g.labels:]
	f.Features = featuresNamed(g.names)
	f.Bits = g.bits
	f.Entries = len(g.names)
	f.Calls = g.counts[present] + g.counts[several]
	f.Counts = g.counts[several] > 0

	warn := func(c call, rule string) {
		if g.counts[c] > 0 {
			f.Notes.Warnf(code.UnclearCalls, "%s: %d of its cells are %s.", f.Name, g.counts[c], rule)
		}
	}
	warn(uncalled, "empty or missing, and read as absent")
	warn(several, "above 1, and read as present")
	warn(partly, "mixed or not unique, and read as present")
}

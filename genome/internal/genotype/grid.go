package genotype

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// grid is a table whose rows start with some labels, and go on with calls.
type grid struct {
	header []string
	// labels is the number of columns before the calls.
	labels int
	// describe, if set, names and annotates a row by its labels. Otherwise the first label is the name.
	describe func(labels []string) Feature
	callOf   func(cell string) call
	// ignored, if set, tells the columns that hold no calls.
	ignored func(header string) bool
	// keepsCells asks for the cells themselves.
	keepsCells bool

	// The rest is what has been read.
	rows []Feature
	bits bitmat.Matrix
	// fragments has the cells that bits leaves out for being a fragment. A row without any is nil.
	fragments bitmat.Matrix
	counts    [unreadable]int
	// cells has those of each row, with the cellEnd between them.
	cells []string
}

// fill reads some lines that were taken from the stream already, and then the rest.
func (g *grid) fill(s *table.Stream, taken ...[]byte) error {
	g.bits.Width = len(g.header) - g.labels
	g.fragments.Width = g.bits.Width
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
	if len(g.rows) == 0 || g.bits.Width == 0 {
		return curve.Errorf(code.BadGenotypes, "%s: the table has no calls under its header; write it again", s.Name)
	}
	return nil
}

// addRow reads a line, unless it is empty or repeats the header.
func (g *grid) addRow(s *table.Stream, line []byte) error {
	row := bitmat.NewRow(g.bits.Width)
	var fragments bitmat.Row
	cells := g.readDigits(s, line, row)
	if cells == nil {
		cells = s.Cells(line)
		if filled := trimmed(cells); len(filled) == 0 || slices.Equal(filled, g.header) {
			return nil
		}
		var err error
		fragments, err = g.readCells(s, cells, row)
		if err != nil {
			return err
		}
	}
	described := Feature{Name: cells[0]}
	if g.describe != nil {
		described = g.describe(cells)
	}
	if described.Name == "" {
		return s.Errorf(code.BadGenotypes, "this row has no name; give it one, or remove it")
	}
	g.bits.Rows = append(g.bits.Rows, row)
	g.fragments.Rows = append(g.fragments.Rows, fragments)
	// Without copies, the labels would keep the whole line in memory.
	described.Name = strings.Clone(described.Name)
	described.Annotation = strings.Clone(described.Annotation)
	g.rows = append(g.rows, described)
	if g.keepsCells {
		g.cells = append(g.cells, strings.Join(cells[g.labels:], cellEnd))
	}
	return checkSize(s, len(g.rows), g.bits.Width)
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

// readCells fills a row from all of a line's cells. It returns those that are fragments, or nil if none is.
func (g *grid) readCells(s *table.Stream, cells []string, row bitmat.Row) (fragments bitmat.Row, err error) {
	if len(cells) < len(g.header) || len(trimmed(cells)) > len(g.header) {
		return nil, s.Errorf(code.BadGenotypes, "this row has %d cells, and the header has %d; "+
			"the file may be cut short, or have a remark that is to be removed", len(cells), len(g.header))
	}
	for i, cell := range cells[g.labels:len(g.header)] {
		column := g.labels + i
		if g.ignored != nil && g.ignored(g.header[column]) {
			continue
		}
		c := g.callOf(cell)
		if c == unreadable {
			return nil, s.Errorf(code.BadGenotypes,
				"column %d (%s) has %q; write 1 for present and 0 for absent, or remove the column",
				column+1, text.Short(g.header[column]), text.Short(cell))
		}
		g.counts[c]++
		switch c {
		case absent, uncalled:
		case fragment:
			if fragments == nil {
				fragments = bitmat.NewRow(g.bits.Width)
			}
			fragments.Set(i)
		default:
			row.Set(i)
		}
	}
	return fragments, nil
}

// takeGrid makes a grid's rows the features, and its columns the strains.
func (f *File) takeGrid(g *grid) {
	f.Strains = g.header[g.labels:]
	f.Features = g.rows
	f.Bits = g.bits
	f.Entries = len(g.rows)
	f.Calls = g.counts[present] + g.counts[several] + g.counts[fragment]
	f.Counts = g.counts[several] > 0
	if g.keepsCells {
		f.Loci = &Loci{strains: f.Strains, cells: g.cells}
	}

	warn := func(c call, rule string) {
		if g.counts[c] > 0 {
			f.Notes.Warnf(code.UnclearCalls, "%s: %d of its cells are %s.", f.Name, g.counts[c], rule)
		}
	}
	warn(uncalled, "empty or missing, and read as absent")
	warn(several, "above 1, and read as present")
	warn(partly, "mixed or not unique, and read as present")
}

// readSummary reads a grid that has a row for each genome's file, and a column for each gene.
func (f *File) readSummary(s *table.Stream, g *grid) error {
	if err := g.fill(s); err != nil {
		return err
	}
	f.takeGrid(g)
	f.transpose()
	f.Strains = slice.Map(f.Strains, strainname.OfPath)
	return nil
}

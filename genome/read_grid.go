package genome

import (
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/text"
)

// call is what a cell says.
type call int

const (
	absent call = iota
	present
	// uncalled is read as absent, and several and partly as present.
	uncalled
	several
	partly
	unreadable
)

func callOf(cell string) call {
	switch strings.ToLower(cell) {
	case "0", "0.0", "0,0", "no", "false", "absent", "-":
		return absent
	case "1", "1.0", "1,0", "yes", "true", "present", "+":
		return present
	}
	switch {
	case table.Missing(cell):
		return uncalled
	case len(cell) < 4 && cell[0] != '0' && strings.Trim(cell, "0123456789") == "":
		return several
	}
	return unreadable
}

// listed reads a cell that names or scores what was found.
func listed(cell string) call {
	if c := callOf(cell); c == absent || c == uncalled {
		return absent
	}
	return present
}

func aribaCall(cell string) call {
	switch cell {
	case "yes_nonunique", "yes_multi_het", "het":
		return partly
	case "NA", "interrupted", "partial", "fragmented":
		return absent
	}
	return callOf(cell)
}

// grid is a table whose rows start with some labels, and go on with calls.
type grid struct {
	header []string
	labels int
	read   func(cell string) call
	// ignored, if set, tells the columns that hold no calls.
	ignored func(column string) bool

	names, annotations []string
	// annotation is the column of those, or 0.
	annotation int
	bits       bitmat.Matrix
	counts     [unreadable]int
}

// fill reads some lines that have been seen, and then the rest.
func (t *grid) fill(s *table.Stream, seen ...[]byte) error {
	t.bits.Width = len(t.header) - t.labels
	next := func() (line []byte) {
		if len(seen) == 0 {
			return s.Next()
		}
		line, seen = seen[0], seen[1:]
		return line
	}
	for line := next(); line != nil; line = next() {
		row := bitmat.NewRow(t.bits.Width)
		cells := t.digits(s, line, row)
		if cells == nil {
			if cells = s.Cells(line); len(trimmed(cells)) == 0 || slices.Equal(trimmed(cells), t.header) {
				continue
			}
			if err := t.words(s, cells, row); err != nil {
				return err
			}
		}
		if cells[0] == "" {
			return s.Errorf(code.Todo, "this row has no name; give it one, or remove it")
		}
		t.bits.Rows, t.names = append(t.bits.Rows, row), append(t.names, strings.Clone(cells[0]))
		t.annotations = append(t.annotations, strings.Clone(cells[t.annotation]))
		if err := checkSize(s, len(t.names), t.bits.Width); err != nil {
			return err
		}
	}
	if len(t.names) == 0 || t.bits.Width == 0 {
		return fmt.Errorf("%s: the table has no calls under its header; write it again", s.Name)
	}
	return nil
}

// digits reads a line whose calls are all a bare 0 or 1, as those of a large table are, and returns its
// labels. It returns nil for any other line.
func (t *grid) digits(s *table.Stream, line []byte, row bitmat.Row) []string {
	start, sep := len(line)-2*t.bits.Width, byte(s.Separator())
	if start < 1 {
		return nil
	}
	var stray byte
	for i := range t.bits.Width {
		digit := line[start+2*i+1] - '0'
		if stray |= line[start+2*i] ^ sep | digit>>1; stray != 0 {
			break
		}
		row[i>>6] |= uint64(digit) << (i & 63)
	}
	if labels := s.Cells(line[:start]); stray == 0 && len(labels) == t.labels {
		t.counts[present] += row.Count()
		return labels
	}
	clear(row)
	return nil
}

func (t *grid) words(s *table.Stream, cells []string, row bitmat.Row) error {
	if len(cells) < len(t.header) || len(trimmed(cells)) > len(t.header) {
		return s.Errorf(code.Todo, "this row has %d cells, and the header has %d; the file may be cut short, or have a remark that is to be removed", len(cells), len(t.header))
	}
	for i, cell := range cells[t.labels:len(t.header)] {
		if t.ignored != nil && t.ignored(t.header[t.labels+i]) {
			continue
		}
		c := t.read(cell)
		if c == unreadable {
			return s.Errorf(code.Todo, "column %d (%s) has %q; write 1 for present and 0 for absent, or remove the column", t.labels+i+1, text.Short(t.header[t.labels+i]), text.Short(cell))
		}
		if t.counts[c]++; c != absent && c != uncalled {
			row.Set(i)
		}
	}
	return nil
}

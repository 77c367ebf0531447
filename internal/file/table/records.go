package table

import (
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

// Records is a plain table of named columns.
type Records struct {
	Header  []string
	sheet   *Sheet
	first   int
	numbers Numbers
}

// ReadRecords reads the table whose header has the most of the wanted names. That may be a row under a
// title, or the first column of two. The decimal mark is as for NewNumbers.
func ReadRecords(name string, r io.Reader, wanted []string, mark byte) (*Records, error) {
	const searched = 200
	sheets, err := Read(name, r)
	if err != nil {
		return nil, err
	}
	keys := map[string]bool{}
	for _, name := range wanted {
		keys[text.Key(name)] = true
	}
	var best *Records
	most := 0
	consider := func(s *Sheet, row int) {
		header := s.Row(row)
		if count := len(slices.DeleteFunc(slices.Clone(header), func(cell string) bool { return !keys[text.Key(cell)] })); count > most && row+1 < s.Rows() {
			best, most = &Records{Header: header, sheet: s, first: row + 1}, count
		}
	}
	for _, s := range sheets {
		pair := func(row int) bool { return !Numeric(s.Cell(row, 0)) && Numeric(s.Cell(row, 1)) }
		for row := range min(s.Rows(), searched) {
			if pair(row) && !pair(row-1) && s.Rows() <= row+2*len(wanted) {
				consider(s.Transposed(row), 0)
			}
			consider(s, row)
		}
	}
	if best == nil {
		return nil, curve.Errorf(code.NoHeader, "%s: no header with rows under it names any of %s (the first row is: %s); correct or add one", name, text.List(wanted), text.List(sheets[0].Filled(0)))
	}
	if err := best.checkRows(); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for column, cell := range best.Header {
		if key := text.Key(cell); seen[key] && keys[key] {
			return nil, best.Errorf(code.NameNotUnique, -1, column, "%q is named twice; remove one", cell)
		}
		seen[text.Key(cell)] = true
	}
	best.numbers = NewNumbers(best.sheet, best.first, mark)
	return best, nil
}

// checkRows refuses a row of totals, and a cell that nothing names, which may be half of a number with a
// decimal comma.
func (r *Records) checkRows() error {
	if r.Len() > 2 && r.sheet.IsSummary(r.sheet.Rows()-1) {
		return r.Errorf(code.RowOfTotals, r.Len()-1, 0, "this row seems to sum up the others; remove it, or give it another name")
	}
	for row := range r.Len() {
		width := r.sheet.Width(r.first + row)
		if width > len(r.Header) || r.sheet.transposed != nil && row > 0 {
			return r.Errorf(code.BrokenRow, row, width-1, "nothing says what this cell is; remove it, or check that decimal commas are not splitting the cells")
		}
	}
	return nil
}

// Len returns the number of rows.
func (r *Records) Len() int { return r.sheet.Rows() - r.first }

// Cell returns a cell's text.
func (r *Records) Cell(row, column int) string { return r.sheet.Cell(r.first+row, column) }

// Number returns a cell's number, or an error that names the cell.
func (r *Records) Number(row, column int) (float64, error) {
	if Missing(r.Cell(row, column)) {
		return 0, r.Errorf(code.EmptyCell, row, column, "%s has no value here; fill it in", r.Header[column])
	}
	v, err := r.numbers.Parse(r.Cell(row, column))
	if err != nil {
		return 0, r.Errorf(code.NotANumber, row, column, "%s is %q here; write a plain number, such as 0.5", r.Header[column], text.Short(r.Cell(row, column)))
	}
	return v, nil
}

// HoldsNumbers reports whether a column has a number in any row.
func (r *Records) HoldsNumbers(column int) bool {
	for row := range r.Len() {
		if Numeric(r.Cell(row, column)) {
			return true
		}
	}
	return false
}

// Errorf returns an error that starts with a cell's position. The header is row -1.
func (r *Records) Errorf(c code.Code, row, column int, format string, args ...any) error {
	return r.sheet.Errorf(c, r.first+row, column, format, args...)
}

// IDs returns the values of the column called id or run, or nil if there is none.
func (r *Records) IDs() ([]string, error) {
	column := slices.IndexFunc(r.Header, IsID)
	if column < 0 {
		return nil, nil
	}
	ids, seen := make([]string, r.Len()), map[string]bool{"": true}
	for row := range ids {
		if ids[row] = r.Cell(row, column); seen[ids[row]] {
			return nil, r.Errorf(code.NameNotUnique, row, column, "this %s is empty or repeats another; give each row its own", r.Header[column])
		}
		seen[ids[row]] = true
	}
	return ids, nil
}

// IsID reports whether a header is that of the rows' names.
func IsID(header string) bool { return text.Key(header) == "id" || text.Key(header) == "run" }

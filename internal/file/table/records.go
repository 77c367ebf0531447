package table

import (
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// headerSearchRows is how far down a sheet its header is sought, which is past any title or notes.
const headerSearchRows = 200

// Records is a plain table of named columns.
type Records struct {
	Header []string

	sheet *Sheet
	// first is the sheet's row under the header.
	first   int
	numbers Numbers
}

// ReadRecords reads the table whose header has the most of the wanted names. That may be a row under a
// title, or the first column of two. The decimal mark is as for NewNumbers.
func ReadRecords(name string, r io.Reader, wanted []string, mark byte) (*Records, error) {
	keys := slice.SetOf(slice.Map(wanted, text.Key))
	return ReadRecordsNamed(name, r, func(key string) bool { return keys[key] }, wanted, mark)
}

// ReadRecordsNamed is ReadRecords for names whose text.Key passes a test. The wanted names are examples of them.
func ReadRecordsNamed(name string, r io.Reader, isWanted func(key string) bool, wanted []string,
	mark byte) (*Records, error) {
	sheets, err := Read(name, r)
	if err != nil {
		return nil, err
	}
	search := headerSearch{isWanted: isWanted}
	for _, s := range Visible(sheets) {
		for row := range min(s.Rows(), headerSearchRows) {
			if startsListOfValues(s, row, len(wanted)) {
				search.consider(s.Transposed(row), 0)
			}
			search.consider(s, row)
		}
	}

	records := search.best
	if records == nil {
		return nil, curve.Errorf(code.NoHeader,
			"%s: no header with rows under it names any of %s (the first row is: %s); correct or add one",
			name, text.List(wanted), text.List(sheets[0].Filled(0)))
	}
	if err := records.checkRows(); err != nil {
		return nil, err
	}
	if err := records.checkHeader(isWanted); err != nil {
		return nil, err
	}
	records.numbers = NewNumbers(records.sheet, records.first, mark)
	return records, nil
}

// headerSearch keeps the first of the rows that have the most wanted names.
type headerSearch struct {
	// isWanted takes the text.Key of a name.
	isWanted    func(key string) bool
	best        *Records
	bestMatches int
}

func (h *headerSearch) consider(s *Sheet, row int) {
	header := s.Row(row)
	matches := 0
	for _, cell := range header {
		if h.isWanted(text.Key(cell)) {
			matches++
		}
	}
	if matches > h.bestMatches && row+1 < s.Rows() {
		h.best = &Records{Header: header, sheet: s, first: row + 1}
		h.bestMatches = matches
	}
}

// startsListOfValues reports whether the sheet could be, from a row on, a list of names with a number beside each.
// Such a list has at most twice as many rows as there are names to find.
func startsListOfValues(s *Sheet, row, names int) bool {
	isNamedValue := func(row int) bool { return !Numeric(s.Cell(row, 0)) && Numeric(s.Cell(row, 1)) }
	return isNamedValue(row) && !isNamedValue(row-1) && s.Rows()-row <= 2*names
}

// checkRows refuses a row of totals, and a cell that nothing names, which may be half of a number with a
// decimal comma.
func (r *Records) checkRows() error {
	const fewestSummed = 2 // nobody adds up a single row
	last := r.Len() - 1
	if last >= fewestSummed && r.sheet.IsSummary(r.first+last) {
		return r.Errorf(code.RowOfTotals, last, 0,
			"this row seems to sum up the others; remove it, or give it another name")
	}
	isListOfValues := r.sheet.transposed != nil
	for row := range r.Len() {
		width := r.sheet.Width(r.first + row)
		if width > len(r.Header) || isListOfValues && row > 0 {
			return r.Errorf(code.BrokenRow, row, width-1,
				"nothing says what this cell is; remove it, or check that decimal commas are not splitting the cells")
		}
	}
	return nil
}

// checkHeader refuses a header that repeats one of the wanted keys.
func (r *Records) checkHeader(isWanted func(key string) bool) error {
	seen := map[string]bool{}
	for column, name := range r.Header {
		key := text.Key(name)
		if seen[key] && isWanted(key) {
			return r.Errorf(code.NameNotUnique, -1, column, "%q is named twice; remove one", name)
		}
		seen[key] = true
	}
	return nil
}

// Len returns the number of rows.
func (r *Records) Len() int { return r.sheet.Rows() - r.first }

// Cell returns a cell's text.
func (r *Records) Cell(row, column int) string { return r.sheet.Cell(r.first+row, column) }

// Number returns a cell's number, or an error that names the cell.
func (r *Records) Number(row, column int) (float64, error) {
	cell := r.Cell(row, column)
	if Missing(cell) {
		return 0, r.Errorf(code.EmptyCell, row, column, "%s has no value here; fill it in", r.Header[column])
	}
	if cell == Uncalculated {
		return 0, r.sheet.Wrap(r.first+row, column, ErrUncalculated)
	}
	v, err := r.numbers.Parse(cell)
	if err != nil {
		return 0, r.Errorf(code.NotANumber, row, column,
			"%s is %q here; write a plain number, such as 0.5", r.Header[column], text.Short(cell))
	}
	return v, nil
}

// Parse returns the number in a part of a cell, by the table's decimal mark.
func (r *Records) Parse(part string) (float64, error) { return r.numbers.Parse(part) }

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
	ids := make([]string, r.Len())
	seen := map[string]bool{}
	for row := range ids {
		id := r.Cell(row, column)
		if id == "" || seen[id] {
			return nil, r.Errorf(code.NameNotUnique, row, column,
				"this %s is empty or repeats another; give each row its own", r.Header[column])
		}
		ids[row] = id
		seen[id] = true
	}
	return ids, nil
}

// IsID reports whether a header is that of the rows' names.
func IsID(header string) bool {
	key := text.Key(header)
	return key == "id" || key == "run"
}

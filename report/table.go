package report

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// pageTable has text in its first Names columns, and numbers in the rest.
type pageTable struct {
	Header []string
	Names  int
	Rows   [][]string
	// Note stands under the table.
	Note string
}

// tableOf builds a table, a column at a time. A column that is empty in every row is left out.
type tableOf[Row any] struct {
	pageTable
	rows []Row
}

func newTable[Row any](rows []Row, note string) *tableOf[Row] {
	return &tableOf[Row]{
		pageTable: pageTable{Note: note, Rows: make([][]string, len(rows))},
		rows:      rows,
	}
}

// names adds a column of text. All of those must be added before any of numbers.
func (t *tableOf[Row]) names(heading string, cell func(Row) string) {
	t.numbers(heading, cell)
	t.Names = len(t.Header)
}

// numbers adds a column that is aligned as numbers are.
func (t *tableOf[Row]) numbers(heading string, cell func(Row) string) {
	cells := slice.Map(t.rows, cell)
	if !slices.ContainsFunc(cells, func(c string) bool { return c != "" }) {
		return
	}
	t.Header = append(t.Header, heading)
	for i, c := range cells {
		t.Rows[i] = append(t.Rows[i], c)
	}
}

// when returns the text if the condition holds, and otherwise nothing.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

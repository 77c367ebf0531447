package report

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// mostRows keeps the page quick to open. The CSV files have any further rows.
	mostRows = 20_000
	// rowsAtFirst is how many a browser lays out before the page's script takes over.
	rowsAtFirst = 50
)

// pageTable is a table that the page's script lets a reader filter, sort and save.
type pageTable struct {
	Title   string
	Columns []pageColumn
	Rows    []pageRow
	// Note stands under the table, and then its Terms.
	Note string
	// groups has the ids of each group of samples that a row can put on the chart.
	groups [][]string
	// explained has the terms that are not in the glossary.
	explained []term
}

type pageColumn struct {
	Name      string
	IsNumeric bool
}

type pageRow struct {
	Cells []string
	// Groups lists those of the table's groups that the row stands for.
	Groups []int
}

// FirstRows and LaterRows together are the Rows.
func (t *pageTable) FirstRows() []pageRow { return slice.First(t.Rows, rowsAtFirst) }

// LaterRows are held back from the layout.
func (t *pageTable) LaterRows() []pageRow { return t.Rows[len(t.FirstRows()):] }

// Terms explains the words of the headings and the note.
func (t *pageTable) Terms() []term {
	headings := slice.Map(t.Columns, func(c pageColumn) string { return c.Name })
	return slices.Concat(t.explained, termsIn(append(headings, t.Note)...))
}

// tableOf builds a table, a column at a time. A column that is empty in every row is left out.
type tableOf[Row any] struct {
	pageTable
	rows []Row
}

func newTable[Row any](title string, rows []Row, note string) *tableOf[Row] {
	if len(rows) > mostRows {
		note += fmt.Sprintf(" These are the first %d of the %d rows. The CSV files have them all.", mostRows, len(rows))
		rows = rows[:mostRows]
	}
	return &tableOf[Row]{pageTable: pageTable{Title: title, Note: note, Rows: make([]pageRow, len(rows))}, rows: rows}
}

// names adds a column of text.
func (t *tableOf[Row]) names(heading string, cell func(Row) string) {
	t.add(pageColumn{Name: heading}, cell)
}

// numbers adds a column whose cells start with a number.
func (t *tableOf[Row]) numbers(heading string, cell func(Row) string) {
	t.add(pageColumn{Name: heading, IsNumeric: true}, cell)
}

func (t *tableOf[Row]) add(column pageColumn, cell func(Row) string) {
	cells := slice.Map(t.rows, cell)
	if !slices.ContainsFunc(cells, func(c string) bool { return c != "" }) {
		return
	}
	t.Columns = append(t.Columns, column)
	for i, c := range cells {
		t.Rows[i].Cells = append(t.Rows[i].Cells, c)
	}
}

// explain says what a word of the table means.
func (t *tableOf[Row]) explain(word, meaning string) {
	t.explained = append(t.explained, term{Word: word, Meaning: meaning})
}

// chooses lets the reader tick a row, to put some groups of the samples on the chart. A group that many rows share,
// such as a screen's controls, is stored once if each gives the very same slice.
func (t *tableOf[Row]) chooses(samples []curve.Sample, groupsOf func(Row) [][]int) {
	placeOf := map[*int]int{}
	for i, row := range t.rows {
		for _, group := range slice.Keep(groupsOf(row), func(group []int) bool { return len(group) > 0 }) {
			if _, isStored := placeOf[&group[0]]; !isStored {
				placeOf[&group[0]] = len(t.groups)
				t.groups = append(t.groups, curve.IDsOf(slice.Pick(samples, group)))
			}
			t.Rows[i].Groups = append(t.Rows[i].Groups, placeOf[&group[0]])
		}
	}
}

// Groups returns the ids in each group of samples.
func (t *pageTable) Groups() [][]string { return t.groups }

// oneSample is the groups of a row that is the index of a sample.
func oneSample(sample int) [][]int { return [][]int{{sample}} }

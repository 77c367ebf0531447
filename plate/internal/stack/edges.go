package stack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// edge is a line of cells along a grid, with one for each of its rows or each of its columns. A lab writes its strains
// and doses there.
type edge struct {
	area     table.Area
	runsDown bool
	// name is the cell that heads the line.
	name  string
	texts []string
}

// maxEdges is how many lines of labels may stand along one side of a grid.
const maxEdges = 4

// takeEdges gives a block the layout along its grid's sides, and marks those cells as used.
func (f *finder) takeEdges(b *block) {
	if len(b.layers) != 1 || !b.layers[0].holdsNumbers() || b.Bottom-b.Top <= minListed {
		return
	}
	s := f.sheet
	for column := b.Left - 1; column >= max(0, b.Left-maxEdges) && f.takeEdge(b, f.edgeDown(*b, column)); column-- {
		b.edgesToLeft++
	}
	for row := b.Top - 1; row >= max(0, b.Top-maxEdges); row-- {
		if !touchesNext(s, row) && !f.edgeAcross(*b, row).holdsDoses() {
			break
		}
		// Two rows of doses are each for some of the plate's rows, and nothing says which.
		isOneOfTwo := row > 0 && f.edgeAcross(*b, row).holdsDoses() && f.edgeAcross(*b, row-1).holdsDoses()
		isTitles := row < b.Top-1 && f.edgeAcross(*b, row+1).isOneSeries()
		if isOneOfTwo || isTitles || !f.takeEdge(b, f.edgeAcross(*b, row)) {
			break
		}
	}
	// A line that touches the next grid too is that one's.
	if _, isBeforeGrid := curve.ParseRow(s.Cell(b.Top+1, b.Right+1)); !isBeforeGrid {
		f.takeEdge(b, f.edgeDown(*b, b.Right))
	}
	_, isWithinGrid := curve.ParseRow(s.Cell(b.Bottom+1, b.Left))
	isAboveGrid := touchesNext(s, b.Bottom) && scan.StartsGrid(s, b.Bottom+1)
	// Below a grid, what is not doses is more often a score or a sum.
	below := f.edgeAcross(*b, b.Bottom)
	if touchesNext(s, b.Bottom-1) && !isAboveGrid && !isWithinGrid && below.holdsDoses() {
		f.takeEdge(b, below)
	}
}

// touchesNext reports whether another row follows this one, with no empty line between them.
func touchesNext(s *table.Sheet, row int) bool {
	return row+1 < s.Rows() && s.Line(row+1) == s.Line(row)+1
}

// takeEdge adds an edge to a block's layout, and reports whether it describes the wells.
func (f *finder) takeEdge(b *block, e edge) bool {
	values := e.values()
	if values == nil || !f.isFree(e.area.Top, e.area.Left) {
		return false
	}
	grid := layoutGrid{name: e.columnName(b.edges), values: map[curve.Well]string{}}
	for _, cell := range b.layers[0].cells {
		i := cell.Column - b.Left - 1
		if e.runsDown {
			i = cell.Row - b.Top - 1
		}
		grid.values[cell.Well] = strings.Clone(scan.RespellLabel(values[i]))
	}
	b.edges = append(b.edges, grid)
	f.collector.Used.AddArea(f.sheet, e.area)
	return true
}

func (f *finder) edgeDown(b block, column int) edge {
	e := edge{area: table.Area{Top: b.Top + 1, Bottom: b.Bottom, Left: column, Right: column + 1}, runsDown: true}
	e.name = f.sheet.Cell(b.Top, column)
	for row := e.area.Top; row < e.area.Bottom; row++ {
		e.texts = append(e.texts, f.sheet.Cell(row, column))
	}
	return e
}

func (f *finder) edgeAcross(b block, row int) edge {
	e := edge{area: table.Area{Top: row, Bottom: row + 1, Left: b.Left, Right: b.Right}, name: f.sheet.Cell(row, b.Left)}
	for column := b.Left + 1; column < b.Right; column++ {
		e.texts = append(e.texts, f.sheet.Cell(row, column))
	}
	return e
}

// values returns what the edge says of each row or column, or nil unless it plainly describes them. It must be full, or
// have a name for each of some equal groups, and hold names or chosen numbers.
func (e edge) values() []string {
	values := slices.Clone(e.texts)
	if size := scan.GroupSize(values); size > 1 && len(values)%size == 0 {
		for i := range values {
			values[i] = values[i-i%size]
		}
	}
	isPosition := func(value string) bool {
		_, isRow := curve.ParseRow(value)
		return isRow && len(value) == 1
	}
	isDetail := func(value string) bool {
		return value == "" || strings.HasSuffix(value, ":") || scan.NamesTime(value) || scan.NamesDerived(value)
	}
	numbers := slice.Keep(values, table.Numeric)
	mayBeNumbers := e.holdsDoses() || scan.NamesLayout(e.name) || role.Of(e.name) == role.Unit
	switch {
	case len(curve.Levels(values)) <= 1 || slices.ContainsFunc(values, isDetail) || isDetail(cmp.Or(e.name, values[0])):
		return nil
	case slice.Count(values, isPosition) == len(values) || scan.Counts(scan.RoughNumbers(values)):
		return nil
	case scan.NamesVerdict(e.name) || (len(numbers) > 0 && !mayBeNumbers):
		return nil
	}
	return values
}

// columnName returns the name of the edge's column in the layout, which none of some others has.
func (e edge) columnName(others []layoutGrid) string {
	usual := "sample"
	if e.holdsDoses() {
		usual = scan.DoseColumn
	}
	name := cmp.Or(e.name, usual)
	for slices.ContainsFunc(others, func(other layoutGrid) bool { return other.name == name }) {
		name += "_2"
	}
	return name
}

func (e edge) holdsDoses() bool {
	return scan.AreDoses(curve.Levels(e.texts), e.name)
}

// isOneSeries reports whether the edge holds doses that do not start again. No other label can divide them.
func (e edge) isOneSeries() bool {
	return e.holdsDoses() && scan.FirstRepeated(e.texts) == ""
}

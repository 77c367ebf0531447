package plain

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// The names of the layout columns that a table's labels give, where the table does not name them.
const (
	sampleLabel    = "sample"
	replicateLabel = "replicate"
	repeatLabel    = "repeat"
)

// minFilledPercent is how many of a table's curves must have a cell in a row above its header, for that row to label
// them. A line of details has fewer.
const minFilledPercent = 80

// label is what one row of a wide table's head says of each of its curves.
type label struct {
	// name is "" if the table does not say what the row holds.
	name string
	row  int
	// isHeader is set for the row that would name the curves if it were alone.
	isHeader bool
	values   []string
}

// labelsOf returns the labels of some columns: one for each row of the table's head that tells any apart.
func (t *Table) labelsOf(columns []int) []label {
	if t.HeaderRow < 0 {
		return nil
	}
	isMerged := t.Sheet.MergedCells()
	labelAt := func(row int) label {
		l := label{name: t.labelName(row), row: row, isHeader: row == t.HeaderRow}
		for _, column := range columns {
			l.add(t.Sheet.Cell(row, column), isMerged(row, column))
		}
		return l
	}
	if t.isTurned {
		labels := slice.Map(slice.Indices(t.HeaderRow+1), labelAt)
		return slice.Keep(labels, func(l label) bool { return l.filled() > 0 && !scan.NamesDerived(l.name) })
	}
	labels := []label{labelAt(t.HeaderRow)}
	isUnclear := !areUnique(labels)
	for _, row := range t.labelRows {
		if l := labelAt(row); l.varies() || (l.name != "" && l.filled() > 0) {
			labels = append(labels, l)
		}
	}
	for row := t.HeaderRow - 1; row >= 0 && t.Sheet.Line(row) >= t.Sheet.Line(row+1)-2; row-- {
		l := labelAt(row)
		isFull := 100*l.filled() >= minFilledPercent*len(columns) && (isUnclear || len(columns) >= minTimesAcross)
		headsGroups := l.headsEvenGroups() || (isUnclear && l.isSparse())
		if l.filled() <= 1 || (!isFull && !headsGroups) {
			break
		}
		if l.varies() && !l.numbersColumns() {
			labels = slices.Insert(labels, 0, l)
		}
	}
	return labels
}

// add gives the label the next curve's value. A merged cell has that of the curve before.
func (l *label) add(value string, isMerged bool) {
	if isMerged && value == "" && len(l.values) > 0 {
		value = l.values[len(l.values)-1]
	}
	l.values = append(l.values, value)
}

// numbersColumns reports whether the label only counts the curves.
func (l label) numbersColumns() bool {
	return l.name == "" && scan.Counts(scan.RoughNumbers(l.values))
}

// labelName returns what a row of the head is called, which is written in the column of times or before it.
func (t *Table) labelName(row int) string {
	for column := t.Column; column >= 0; column-- {
		name := t.Sheet.Cell(row, column)
		if rank, _ := scan.RankTimeHeader(name); name != "" && rank == scan.NotTime && !isUnit(name) && !isCounter(name) {
			return strings.TrimSuffix(name, ":")
		}
		if !t.isTurned && row == t.HeaderRow {
			break
		}
	}
	return ""
}

func (l label) filled() int {
	return slice.Count(l.values, isFilled)
}

// varies reports whether the label tells any curves apart, as a row of units does not.
func (l label) varies() bool {
	return len(curve.Levels(l.values)) > 1 || (l.filled() > 0 && l.filled() < len(l.values))
}

// namesChannels reports whether each value is only what was measured, such as OD600 or GFP.
func (l label) namesChannels() bool {
	return !slices.ContainsFunc(curve.Levels(l.values), func(value string) bool {
		channel, rest := scan.SplitTitle(value)
		return channel == "" || rest != ""
	})
}

// isNote reports whether the label is a remark on some curves, which says nothing of the others.
func (l label) isNote() bool {
	return scan.KeyMatches(noteKey, l.name)
}

// numbersReplicates reports whether the values are 1, 2, 3 or the like of rep1 and R2.
func (l label) numbersReplicates() bool {
	values := slice.Keep(l.values, isFilled)
	numbers := slice.SortedDistinct(scan.RoughNumbers(values))
	isOther := func(value string) bool { return !scan.KeyMatches(replicateKey, value) }
	return (scan.Counts(numbers) && numbers[0] == 1) || !slices.ContainsFunc(values, isOther)
}

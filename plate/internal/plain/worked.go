package plain

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

const (
	// maxWorkedColumns is the width up to which a lab puts its own sums among its curves. Wider tables are whole plates.
	maxWorkedColumns = 90
	// minWorkedRows is the fewest rows in which a column would not agree with a sum by chance.
	minWorkedRows = 5
	// maxAveraged is the most replicates of which a mean is sought.
	maxAveraged = 12
	// clearSteps is by how many steps of their rounding readings must differ, before their mean says anything.
	clearSteps = 5
	// coarsestSum is a little over the rounding of three decimals. With two, a replicate is often the others' mean.
	coarsestSum = 0.002
)

// numbers is a sample of a column's rows. What is no number is NaN.
type numbers struct {
	values   []float64
	rounding float64
	isBlank  bool
}

// workedColumns returns those of some columns whose numbers were worked out from the ones before: their mean, their
// scatter, a logarithm, or readings less a blank. Unlike a header, that shows in any language.
func (t *Table) workedColumns(columns []int) []int {
	if len(columns) > maxWorkedColumns || len(t.Rows) < minWorkedRows {
		return nil
	}
	all := slice.Map(columns, t.numbersOf)
	blanks := slice.Keep(all, func(n numbers) bool { return n.isBlank })
	var raw []numbers
	var worked []int
	for i, n := range all {
		isWorkedFrom := func(source numbers) bool { return n.isLogOf(source) || n.isBlanked(source, blanks) }
		isFlat := len(slice.SortedDistinct(n.values)) < minWorkedRows
		mayBeWorked := !isFlat && !scan.IsWell(t.Sheet.Cell(t.HeaderRow, columns[i]))
		if mayBeWorked && (n.sumsUp(raw) || slices.ContainsFunc(raw, isWorkedFrom)) {
			worked = append(worked, columns[i])
		} else {
			raw = append(raw, n)
		}
	}
	return worked
}

func (t *Table) numbersOf(column int) numbers {
	n := numbers{isBlank: slices.ContainsFunc(t.namesOf(column), scan.NamesBlank)}
	for _, row := range slice.First(t.Rows, sampledRows) {
		value, isNumber := scan.RoughNumber(t.Sheet.Cell(row, column))
		if !isNumber {
			value = math.NaN()
		}
		n.values = append(n.values, value)
	}
	n.rounding = scan.Rounding(n.values)
	return n
}

// follows reports whether a formula gives the numbers, to their rounding, in enough rows and with no exception.
func (n numbers) follows(formula func(row int) float64) bool {
	agreeing := 0
	for row, value := range n.values {
		difference := math.Abs(value - formula(row))
		if difference > n.rounding {
			return false
		}
		if !math.IsNaN(difference) {
			agreeing++
		}
	}
	return agreeing >= minWorkedRows
}

func (n numbers) isLogOf(source numbers) bool {
	for _, log := range []func(float64) float64{math.Log, math.Log2, math.Log10} {
		if n.follows(func(row int) float64 { return log(source.values[row]) }) {
			return true
		}
	}
	return false
}

func (n numbers) isBlanked(source numbers, blanks []numbers) bool {
	return slices.ContainsFunc(blanks, func(blank numbers) bool {
		isSlight := stats.Mean(blank.values) > clearSteps*n.rounding && stats.Mean(blank.values) < stats.Mean(n.values)
		return isSlight && n.follows(func(row int) float64 { return source.values[row] - blank.values[row] })
	})
}

// sumsUp reports whether the numbers are the mean or the scatter of any neighbouring columns.
func (n numbers) sumsUp(columns []numbers) bool {
	if n.rounding > coarsestSum {
		return false
	}
	for first := range columns {
		for end := first + 2; end <= min(len(columns), first+maxAveraged); end++ {
			if n.sumsUpAll(columns[first:end]) {
				return true
			}
		}
	}
	return false
}

func (n numbers) sumsUpAll(replicates []numbers) bool {
	inRow := func(row int) []float64 {
		return slice.Map(replicates, func(r numbers) float64 { return r.values[row] })
	}
	mean := func(row int) float64 { return stats.Mean(inRow(row)) }
	deviation := func(row int) float64 { return stat.StdDev(inRow(row), nil) }
	meanError := func(row int) float64 { return deviation(row) / math.Sqrt(float64(len(replicates))) }
	if !n.follows(mean) && !n.follows(deviation) && !n.follows(meanError) {
		return false
	}
	isClear := func(row int) bool { return deviation(row) > clearSteps*n.rounding }
	return slice.Count(slice.Indices(len(n.values)), isClear) >= minWorkedRows
}

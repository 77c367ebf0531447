package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// boardWell is a well of a checkerboard, with what its series made of it.
type boardWell struct {
	index int
	grew  bool
	// share is its growth, as a share of the untreated culture's.
	share float64
}

// cell is the wells that got one pair of doses.
type cell []boardWell

// grew goes by most of the wells, and between two by the one that grew, as the median of MICs does.
func (c cell) grew() bool {
	return len(c) > 0 && 2*slice.Count(c, func(w boardWell) bool { return w.grew }) >= len(c)
}

func (c cell) isClear() bool { return len(c) > 0 && !c.grew() }

func (c cell) share() float64 {
	return stats.Median(slice.Map(c, func(w boardWell) float64 { return w.share }))
}

func (c cell) wells() []int { return slice.Map(c, func(w boardWell) int { return w.index }) }

// board is a checkerboard. Both lists of doses rise from 0, and cells[a][b] got dosesA[a] and dosesB[b].
type board struct {
	dosesA []float64
	dosesB []float64
	cells  [][]cell
}

// newBoard takes some wells, and each of the design's wells' doses of the two drugs.
func newBoard(wells []boardWell, doseA, doseB []float64) board {
	fromZero := func(doses []float64) []float64 {
		return slice.SortedDistinct(append(slice.Pick(doses, cell(wells).wells()), 0))
	}
	b := board{dosesA: fromZero(doseA), dosesB: fromZero(doseB)}
	b.cells = slice.Map(b.dosesA, func(float64) []cell { return make([]cell, len(b.dosesB)) })
	for _, w := range wells {
		a, _ := slices.BinarySearch(b.dosesA, doseA[w.index])
		k, _ := slices.BinarySearch(b.dosesB, doseB[w.index])
		b.cells[a][k] = append(b.cells[a][k], w)
	}
	return b
}

// swapped returns the board with its drugs in each other's places.
func (b board) swapped() board {
	cells := slice.Map(slice.Indices(len(b.dosesB)), b.row)
	return board{dosesA: b.dosesB, dosesB: b.dosesA, cells: cells}
}

// row returns the cells that got one dose of B, by its index, from the lowest dose of A.
func (b board) row(k int) []cell {
	return slice.Map(b.cells, func(column []cell) cell { return column[k] })
}

// keeping returns the board with only those of each cell's wells that a function picks.
func (b board) keeping(pick func(cell) cell) board {
	b.cells = slice.Map(b.cells, func(column []cell) []cell { return slice.Map(column, pick) })
	return b
}

// micAlone returns the MIC of A without B. It is unknown if A was not tested alone, or the untreated culture failed.
func (b board) micAlone() MIC {
	row := b.row(0)
	tested := slice.Keep(slice.Indices(len(row)), func(a int) bool { return a > 0 && len(row[a]) > 0 })
	if len(tested) == 0 || row[0].isClear() {
		return MIC{}
	}
	for k, a := range slices.Backward(tested) {
		switch {
		case row[a].grew() && k == len(tested)-1:
			return MIC{Dose: b.dosesA[a], Bound: Above}
		case row[a].grew():
			return MIC{Dose: b.dosesA[tested[k+1]]}
		}
	}
	return MIC{Dose: b.dosesA[tested[0]], Bound: AtMost}
}

// grewForReal reports whether a combination grew, unless it did so alone among clear cells, as a contaminant does.
func (b board) grewForReal(a, k int) bool {
	isAlone := a > 0 && k > 0 && b.cells[a-1][k].isClear() && b.cells[a][k-1].isClear()
	return b.cells[a][k].grew() && !isAlone
}

// inhibits reports whether a pair of doses stopped growth, as did every higher dose of either drug beside the other.
func (b board) inhibits(a, k int) bool {
	for higher := a; higher < len(b.dosesA); higher++ {
		if b.grewForReal(higher, k) {
			return false
		}
	}
	for higher := k; higher < len(b.dosesB); higher++ {
		if b.grewForReal(a, higher) {
			return false
		}
	}
	return b.cells[a][k].isClear()
}

// dilution is the step between doses for which the limits of the FIC index were set.
const dilution = 2

// doseRounding is the factor by which a step may miss twofold because doses are written rounded, as 0.016 and 0.03 are.
const doseRounding = 1.1

func isTwofold(ratio float64) bool {
	return dilution/doseRounding <= ratio && ratio <= dilution*doseRounding
}

// fractionOf returns a dose as a share of an MIC. It takes the tested doses, from 0. If those rise twofold, the share
// is a power of two, however they were rounded.
func fractionOf(dose, mic float64, tested []float64) float64 {
	for k := 2; k < len(tested); k++ {
		if !isTwofold(tested[k] / tested[k-1]) {
			return dose / mic
		}
	}
	return math.Exp2(math.Round(math.Log2(dose / mic)))
}

// nextDose returns the dose that would follow some, which rise from 0: by their last step, and at most twofold.
func nextDose(tested []float64) float64 {
	last := len(tested) - 1
	if step := tested[last] / tested[last-1]; step < dilution/doseRounding {
		return step * tested[last]
	}
	return dilution * tested[last]
}

// onTwofoldScale returns the least that an MIC could be if the doses rose twofold. It takes those that were tested.
// Over a larger step, the MIC may lie far below the dose that showed it.
func onTwofoldScale(mic float64, tested []float64) float64 {
	if k := slices.Index(tested, mic); k > 1 && mic > doseRounding*dilution*tested[k-1] {
		return dilution * tested[k-1]
	}
	return mic
}

// micLimits returns the least and the most that the MIC of A alone can be, on a scale of twofold doses.
func (b board) micLimits() (least, most float64) {
	switch mic := b.micAlone(); {
	case mic.Dose == 0:
		return 0, math.Inf(1)
	case mic.Bound == Above:
		return nextDose(b.dosesA[:slices.Index(b.dosesA, mic.Dose)+1]), math.Inf(1)
	case mic.Bound == AtMost:
		return 0, mic.Dose
	default:
		alone := slice.Keep(slice.Indices(len(b.dosesA)), func(a int) bool { return a == 0 || len(b.cells[a][0]) > 0 })
		return onTwofoldScale(mic.Dose, slice.Pick(b.dosesA, alone)), mic.Dose
	}
}

// lastShareAlone returns the growth at the highest dose of A alone that allowed any, as a share of the untreated.
func (b board) lastShareAlone() float64 {
	for _, c := range slices.Backward(b.row(0)) {
		if c.grew() {
			return c.share()
		}
	}
	return 1
}

package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// plateSides is the number of a plate's edges.
const plateSides = 4

// flagEdgeEffect flags the outermost wells if a trait of theirs differs from their inner replicates'.
func (r plateReview) flagEdgeEffect() {
	differsAtEdge := func(trait Trait) bool {
		return trait.showsEdgeEffect && r.compareEdge(trait).isEffect(r.hasLayout)
	}
	if !slices.ContainsFunc(TraitTable(DefaultYieldAt), differsAtEdge) {
		return
	}
	for _, i := range slices.Concat(r.replicates...) {
		r.traits[i].flagIf(r.isOutermost(i), EdgeEffect)
	}
}

// sidesOf reports whether a culture lies on the plate's top, bottom, left and right edge.
func (r plateReview) sidesOf(culture int) [plateSides]bool {
	return sidesAt(r.cultures[culture].Sample.Well, r.rows, r.columns)
}

// sidesAt does the same for a position on a plate of the given size.
func sidesAt(w curve.Well, rows, columns int) [plateSides]bool {
	return [...]bool{w.Row == 1, w.Row == rows, w.Column == 1, w.Column == columns}
}

func (r plateReview) isOutermost(culture int) bool { return r.sidesOf(culture) != [plateSides]bool{} }

// edgeComparison sets a plate's outermost wells against their inner replicates, in the logarithm of one trait.
type edgeComparison struct {
	// shifts holds how far each outermost well lies from the median of its inner replicates.
	shifts []float64
	// shiftsBySide holds the same for each edge. A corner is on two.
	shiftsBySide [plateSides][]float64
	// innerDifferences holds the differences between inner replicates, which show what chance does.
	innerDifferences []float64
}

func (r plateReview) compareEdge(trait Trait) edgeComparison {
	logValue := func(i int) float64 { return math.Log(trait.Of(r.traits[i])) }
	var e edgeComparison
	for _, wells := range r.replicates {
		var outer []int
		var innerLogs []float64
		for _, i := range wells {
			usable := trait.Of(r.traits[i]) > 0 && !r.traits[i].Flags.has(NoGrowth)
			if !usable {
				continue
			}
			if r.isOutermost(i) {
				outer = append(outer, i)
			} else {
				innerLogs = append(innerLogs, logValue(i))
			}
		}
		if len(innerLogs) == 0 {
			continue
		}
		centre := stats.Median(innerLogs)
		for _, i := range outer {
			e.addShift(logValue(i)-centre, r.sidesOf(i))
		}
		e.innerDifferences = append(e.innerDifferences, curve.Differences(innerLogs)...)
	}
	return e
}

func (e *edgeComparison) addShift(shift float64, sides [plateSides]bool) {
	e.shifts = append(e.shifts, shift)
	for side, isOnSide := range sides {
		if isOnSide {
			e.shiftsBySide[side] = append(e.shiftsBySide[side], shift)
		}
	}
}

// isEffect reports whether the outermost wells differ enough to matter, beyond chance, and on every side that has two
// of them. Without a layout all wells are taken for replicates, so all four sides must show it.
func (e edgeComparison) isEffect(hasLayout bool) bool {
	const (
		// Fewer outermost wells than this do not show their own scatter.
		leastWells = 6
		// leastShift is about 5%. A smaller effect matters little.
		leastShift = 0.05
		// The shift must span this many standard errors. That is many, since the wells share their inner replicates.
		leastErrors = 6
		// A side that shows under this share of the shift points to a gradient, or to the layout, and not to the edge.
		leastShareOnSide = 0.4
	)
	if len(e.shifts) < leastWells {
		return false
	}
	shift := stats.Median(e.shifts)
	sidesShowing := 0
	for _, side := range e.shiftsBySide {
		if len(side) < 2 {
			continue
		}
		if stats.Median(side)/shift < leastShareOnSide {
			return false
		}
		sidesShowing++
	}
	enoughSides := sidesShowing == plateSides || hasLayout && sidesShowing > 1
	byChance := leastErrors * e.scatter() / math.Sqrt(float64(len(e.shifts)))
	return enoughSides && math.Abs(shift) > max(leastShift, byChance)
}

// scatter returns the standard deviation between replicates: that of the outermost or the inner, whichever is larger.
func (e edgeComparison) scatter() float64 {
	// Fewer differences than this say too little to count.
	const leastDifferences = 5
	scatter := stats.Spread(e.shifts)
	if len(e.innerDifferences) < leastDifferences {
		return scatter
	}
	return max(scatter, smoothing.RobustSD(e.innerDifferences)/math.Sqrt2)
}

package figure

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Screen is a screen's conditions, as its figures show them.
type Screen struct {
	// Entries are in order of rank. At least one must have a difference.
	Entries []assay.ScreenEntry
	// Axis names the differences.
	Axis string
	// Word names a call.
	Word func(assay.Call) string
}

func callColour(call assay.Call) color.NRGBA {
	switch call {
	case assay.Higher:
		return groupColour(orange, 1)
	case assay.Lower:
		return groupColour(blue, 1)
	default:
		return grey
	}
}

// measured returns the entries that have a difference.
func (s Screen) measured() []assay.ScreenEntry {
	return slice.Keep(s.Entries, func(e assay.ScreenEntry) bool { return !math.IsNaN(e.Difference.Value) })
}

func byDifference(a, b assay.ScreenEntry) int {
	return cmp.Compare(b.Difference.Value, a.Difference.Value)
}

func (s Screen) legend(entries []assay.ScreenEntry) *legend {
	l := &legend{}
	calls := slice.Map(entries, func(e assay.ScreenEntry) assay.Call { return e.Call })
	for _, call := range slices.Backward(slice.SortedDistinct(calls)) {
		l.add(s.Word(call), dotMark(callColour(call)))
	}
	return l
}

// Hits draws the first entries by name, each with its interval.
func (s Screen) Hits() Figure {
	const (
		mostRows   = 30 // These fit on a screen.
		axisHeight = 50
		rowHeight  = 12
	)
	all := s.measured()
	shown := slices.SortedStableFunc(slices.Values(slice.First(all, mostRows)), byDifference)
	p := newPlot("", s.Axis, "")
	bottom, top := rowSpan(len(shown))
	addGuide(p, plotter.XY{Y: bottom}, plotter.XY{Y: top}, 1)
	for i, e := range shown {
		y, d := -float64(i), e.Difference
		nameSeries(p, s.Word(e.Call))
		addInterval(p, plotter.XY{X: d.Low, Y: y}, plotter.XY{X: d.High, Y: y}, ink, 0.8)
		addDots(p, plotter.XYs{{X: d.Value, Y: y}}, callColour(e.Call), 3)
	}
	nameRows(&p.Y, slice.Map(shown, func(e assay.ScreenEntry) string { return e.Label }))
	height := vg.Length(axisHeight + rowHeight*len(shown))
	return newFigure("hits", "How far the first-ranked conditions lie from the control.",
		1, max(height, boardHeight/2), p).
		noLowerThan(height).
		withKeys(s.legend(shown).add("95% interval", lineMark(ink))).
		withNote(onlySome(len(shown), len(all), "conditions: the hits first, and the largest differences first"))
}

// Ranking draws every entry, from the highest to the lowest.
func (s Screen) Ranking() Figure {
	entries := slices.SortedStableFunc(slices.Values(s.measured()), byDifference)
	p := newPlot("", "Rank among all conditions", s.Axis)
	p.X.Tick.Marker = wholeTicks
	addGuide(p, plotter.XY{X: 1}, plotter.XY{X: float64(len(entries))}, 1)
	for _, ranks := range slice.Group(slice.Indices(len(entries)), func(i int) assay.Call { return entries[i].Call }) {
		call := entries[ranks[0]].Call
		nameSeries(p, s.Word(call))
		place := func(i int) plotter.XY { return plotter.XY{X: float64(i + 1), Y: entries[i].Difference.Value} }
		addDots(p, slice.Map(ranks, place), callColour(call), crowdRadius(len(entries)))
	}
	return newFigure("ranking", "How far every condition lies from the control.", 1, boardHeight, p).
		withKeys(s.legend(entries))
}

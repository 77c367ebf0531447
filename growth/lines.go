package growth

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The wells of a row or a column may share an offset, as when a pipette's channels fill them unequally. The blanks then
// read high and low together with the cultures beside them.

// removeLineOffsets takes away the offsets that rows or columns share, and reports whether there were any.
func (p *plateRun) removeLineOffsets() bool {
	if !p.isDensity || p.rows == 0 {
		return false
	}
	rowOf := func(w *well) int { return w.Sample.Well.Row }
	columnOf := func(w *well) int { return w.Sample.Well.Column }
	return p.removeOffsetsBy(rowOf) || p.removeOffsetsBy(columnOf)
}

// removeOffsetsBy does so for one kind of line.
func (p *plateRun) removeOffsetsBy(lineOf func(*well) int) bool {
	byLine := map[int][]*well{}
	for _, w := range p.wells {
		byLine[lineOf(w)] = append(byLine[lineOf(w)], w)
	}
	lines := slice.Map(slices.Sorted(maps.Keys(byLine)), func(line int) []*well { return byLine[line] })
	lines = slice.Keep(lines, func(line []*well) bool { return len(culturesAmong(line)) > 0 })
	usualStart, spread, found := sharedByLines(lines)
	if !found {
		return false
	}
	for _, line := range lines {
		// A line without a blank that starts far from the rest has another inoculum.
		offset := medianStart(culturesAmong(line)) - usualStart
		if len(cleanBlanks(line)) == 0 && math.Abs(offset) > strayInSpreads*spread {
			continue
		}
		for _, w := range line {
			w.take(func(float64) float64 { return offset })
		}
	}
	return true
}

// sharedByLines reports whether the lines' cultures start high and low as their blanks do. It returns the cultures'
// mean start, and the blanks' standard deviation, among the lines that have both.
func sharedByLines(lines [][]*well) (usualStart, spread float64, found bool) {
	const (
		// Fewer lines than this could agree by chance.
		leastLines = 3
		// The blanks must scatter this many times as much as their distances from the cultures do.
		leastRatio = 4
	)
	var ofBlanks, ofCultures, distances []float64
	for _, line := range lines {
		if blanks := cleanBlanks(line); len(blanks) > 0 {
			blank, culture := medianStart(blanks), medianStart(culturesAmong(line))
			ofBlanks = append(ofBlanks, blank)
			ofCultures = append(ofCultures, culture)
			distances = append(distances, culture-blank)
		}
	}
	if len(distances) < leastLines {
		return 0, 0, false
	}
	spread = stat.StdDev(ofBlanks, nil)
	return stats.Mean(ofCultures), spread, spread > max(usualError, leastRatio*stat.StdDev(distances, nil))
}

package growth

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// columnOfBlanks returns the layout column, such as the medium, by which the blanks differ, or nothing. A well's
// position, strain or remark is no reason for another background.
func (p *plateRun) columnOfBlanks(blanks []*well) string {
	// A column explains the blanks if they scatter this many times as much overall as within its values.
	const leastScatterRatio = 2
	// Up to this many media keep their own blanks even where those read alike. That costs little precision, and a
	// tint that is too faint to show could still make a finding.
	const fewMedia = 3
	explaining := ""
	leastWithin := math.Inf(1)
	for _, column := range p.columns {
		blanksOf := groupByValue(blanks, column)
		if !mayTellMedia(column) || len(blanksOf) < 2 || len(p.blankedCultures(column, blanksOf)) == 0 {
			continue
		}
		within := scatterWithinValues(blanks, column)
		blanksDiffer := stat.StdDev(starts(blanks), nil) > leastScatterRatio*within
		areFewMedia := role.IsMedium(column) && len(blanksOf) <= fewMedia && len(blanksOf[""]) == 0
		// Blanks that scatter widely within its values differ by something else.
		mayDiffer := p.isDensity && within < tolerableBlankSpread && (areFewMedia || p.culturesBearOut(column, blanksOf))
		if (blanksDiffer || mayDiffer) && within < leastWithin {
			explaining = column
			leastWithin = within
		}
	}
	return explaining
}

// culturesBearOut reports whether the cultures start apart by a column, the same way as their blanks. Being many, they
// show a tint that is too faint for a few blanks, and would yet move every rate in that medium alike.
func (p *plateRun) culturesBearOut(column string, blanksOf map[string][]*well) bool {
	const (
		// The values' starts must scatter by this many standard errors. That is few, since a needless split costs only
		// precision.
		leastErrors = 1.5
		// Their own blanks must leave no more than this share of that scatter.
		mostLeft = 0.9
	)
	cultures := p.blankedCultures(column, blanksOf)
	var groups [][]float64
	var levels, aboveBlanks []float64
	for _, group := range groupByValues(cultures, []string{column}) {
		level := stats.Mean(starts(group.wells))
		groups = append(groups, starts(group.wells))
		levels = append(levels, level)
		aboveBlanks = append(aboveBlanks, level-medianStart(blanksOf[group.name]))
	}
	if len(groups) < 2 {
		return false
	}
	se := pooledScatter(groups).sd() * math.Sqrt(float64(len(groups))/float64(len(cultures)))
	scatter := stat.StdDev(levels, nil)
	return scatter > max(leastErrors*se, usualError/2) && stat.StdDev(aboveBlanks, nil) < mostLeft*scatter
}

func mayTellMedia(column string) bool {
	kind := role.Of(column)
	return (kind == role.Treatment || kind == role.Batch) && !role.IsIdentifier(column) && !role.IsInoculum(column)
}

// groupByValue groups wells by their value in a layout column.
func groupByValue(wells []*well, column string) map[string][]*well {
	groups := map[string][]*well{}
	for _, w := range wells {
		value := w.Sample.Meta[column]
		groups[value] = append(groups[value], w)
	}
	return groups
}

// blankedCultures returns the cultures whose value in a column has blanks.
func (p *plateRun) blankedCultures(column string, blanksOf map[string][]*well) []*well {
	return slice.Keep(p.wells, func(w *well) bool {
		value := w.Sample.Meta[column]
		return w.isCulture() && value != "" && len(blanksOf[value]) > 0
	})
}

// scatterWithinValues returns the pooled standard deviation of the starts of blanks that share a value in a column.
func scatterWithinValues(blanks []*well, column string) float64 {
	// With one blank to a value, nothing measures their scatter; a few percent is usual.
	const usualShare = 0.03
	means := map[string]float64{}
	for value, group := range groupByValue(blanks, column) {
		means[value] = stats.Mean(starts(group))
	}
	freedom := len(blanks) - len(means)
	if freedom == 0 {
		return usualShare * math.Abs(medianStart(blanks))
	}
	sumSquares := 0.0
	for _, w := range blanks {
		deviation := w.start() - means[w.Sample.Meta[column]]
		sumSquares += deviation * deviation
	}
	return max(math.Sqrt(sumSquares/float64(freedom)), blanks[0].startError())
}

// mediaByColumn gives each well the blanks that share its value in a column. A value that has none borrows them all.
func (p *plateRun) mediaByColumn(column string, blanks []*well) []*medium {
	var media []*medium
	var unblanked [][]*well
	var inocula []float64
	for _, group := range groupByValues(p.wells, []string{column}) {
		own := cleanBlanks(group.wells)
		if len(own) == 0 {
			unblanked = append(unblanked, group.wells)
			continue
		}
		part := p.of(group.wells)
		part.notePrefix += fmt.Sprintf("%s %s: ", column, group.name)
		level := subtractReference(part.wells, own)
		part.assumef(code.BlanksSubtracted, "Subtracted the median of its own blanks, about %.3g (%s).",
			level, wellIDs(own))
		blankStart := medianStart(own)
		for _, w := range culturesAmong(part.wells) {
			inocula = append(inocula, w.start()-blankStart)
		}
		media = append(media, part.separateTinted(own)...)
	}
	if len(unblanked) == 0 {
		return media
	}
	untinted := medianStart(blanks) + stats.Median(inocula)
	leastTint := min(0, clearMedium-medianStart(blanks)) // no medium reads lower than a clear one
	for _, wells := range unblanked {
		start := medianStart(wells)
		for _, w := range wells {
			w.tint = max(start-untinted, leastTint)
		}
	}
	rest := p.of(slices.Concat(unblanked...))
	subtractReference(rest.wells, blanks)
	return append(media, rest.tinted(blanks))
}

package growth

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// tolerableBlankSpread is the optical density by which blanks may scatter before they blur the low readings, from
// which rates come.
const tolerableBlankSpread = 0.01

// flagBlanks marks the blanks that grew or drifted. A rise is drift if it is slow, or if all the blanks share it and it
// is smaller than a culture's.
func (p *plateRun) flagBlanks() {
	// An optical density that rises by this many times the least growth is past what a medium does by itself.
	const cultureRiseFactor = 5
	blanks := blanksAmong(p.wells)
	if len(blanks) == 0 {
		return
	}
	shared := sharedRise(blanks)
	for _, w := range blanks {
		aboveOthers := w.clean.lastingRise() > shared+w.minRise
		likeCulture := p.isDensity && w.clean.rise > cultureRiseFactor*w.minRise
		mayBeDrift := p.isDensity && (!aboveOthers || !likeCulture)
		switch {
		case w.clean.drifted || w.grew() && mayBeDrift && w.clean.creeps():
			w.flags |= Drift
		case w.grew() && (aboveOthers || likeCulture):
			w.flags |= BlankGrew
			p.found.grownBlanks = append(p.found.grownBlanks, w)
		}
	}
}

// sharedRise returns the rise that the blanks have in common. There must be at least one.
func sharedRise(blanks []*well) float64 {
	// With this many blanks the lower quartile no longer rests on the lowest, which may be a stray.
	const enoughForQuartile = 5
	rises := slice.Map(blanks, func(w *well) float64 { return w.clean.lastingRise() })
	if len(blanks) >= enoughForQuartile {
		return stats.Quantile(rises, 0.25)
	}
	return slices.Min(rises)
}

// mediaOfBlanks gives each well the blanks of its own medium: by the layout, or else by level.
func (p *plateRun) mediaOfBlanks(blanks []*well) []*medium {
	if column := p.columnOfBlanks(blanks); column != "" {
		return p.mediaByColumn(column, blanks)
	}
	if upper, lower, found := p.splitByBlankLevel(blanks); found {
		p.found.layeredBlanks = append(p.found.layeredBlanks, cleanBlanks(upper.wells)...)
		return append(upper.mediaOfBlanks(cleanBlanks(upper.wells)), lower.mediaOfBlanks(cleanBlanks(lower.wells))...)
	}
	level := subtractReference(p.wells, blanks)
	p.assumef(code.BlanksSubtracted, "Subtracted the median of %s at each time, about %.3g (%s).",
		text.Count(len(blanks), "blank"), level, wellIDs(blanks))
	isExplained := p.removeLineOffsets()
	if p.isDensity && !isExplained && blanks[0].Uncertainty > tolerableBlankSpread {
		p.found.scatteredBlanks = append(p.found.scatteredBlanks, blanks...)
	}
	return p.separateTinted(blanks)
}

// splitByBlankLevel parts the wells below the highest level of blanks, if the next level is clearly lower.
// A level takes two blanks.
func (p *plateRun) splitByBlankLevel(blanks []*well) (upper, lower *plateRun, found bool) {
	levels := slice.Keep(groupByStart(blanks, mediumGap), func(group []*well) bool { return len(group) >= 2 })
	apart := p.isDensity && len(levels) > 1 && medianStart(levels[0])-medianStart(levels[1]) > densityDrift
	if !apart {
		return nil, nil, false
	}
	upper, lower = p.splitBelow(levels[0])
	return upper, lower, slices.ContainsFunc(lower.wells, (*well).isCleanBlank)
}

// subtractReference takes the course of the reference wells from each well's Series, and returns its mean level.
func subtractReference(wells, reference []*well) float64 {
	course := medianCourse(slice.Map(reference, func(w *well) profile { return w.raw }))
	course.Value = runningMean(course)
	spread := referenceSpread(reference)
	for _, w := range wells {
		w.planMedium(course)
		w.Uncertainty = spread
	}
	return stats.Mean(course.Value)
}

// medianCourse returns some curves' median at each time, on the clock of the one that has the most readings.
func medianCourse(curves []profile) curve.Series {
	clock := slices.MaxFunc(curves, func(a, b profile) int { return a.Len() - b.Len() }).Time
	medians := make([]float64, len(clock))
	readings := make([]float64, len(curves))
	for i, t := range clock {
		for k := range curves {
			readings[k] = curves[k].At(t)
		}
		medians[i] = stats.Median(readings)
	}
	return curve.Series{Time: clock, Value: medians}
}

// runningMean smooths a background that was read often. That keeps its drift, and adds little of its noise to every
// well.
func runningMean(s curve.Series) []float64 {
	const readingsEachSide = 3
	if !isDenselyRead(s) {
		return smoothed(s.Value, 0, stats.Mean)
	}
	return smoothed(s.Value, readingsEachSide, stats.Mean)
}

// referenceSpread returns the standard deviation of the background between wells.
func referenceSpread(reference []*well) float64 {
	levels := slice.Map(reference, func(w *well) float64 { return stats.Median(w.raw.Value) })
	switch n := len(reference); {
	case n == 1 && reference[0].isDensity:
		return usualError
	case n == 3 || n == 4: // a median of so few deviations is often near zero
		return max(stats.Spread(levels), stat.StdDev(levels, nil))
	default:
		return stats.Spread(levels)
	}
}

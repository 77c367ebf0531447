package growth

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// flagBlanks marks the blanks that grew or drifted. A rise that all the blanks share is drift, unless it is as large
// as a culture's.
func (p *plateRun) flagBlanks() {
	// An optical density that rises by this many times the least growth is past what drift can do.
	const cultureRiseFactor = 5
	blanks := slice.Keep(p.wells, func(w *well) bool { return w.Sample.Blank })
	if len(blanks) == 0 {
		return
	}
	drift := sharedRise(blanks)
	var grown []*well
	for _, w := range blanks {
		aboveOthers := w.raw.lastingRise() > drift+w.minRise
		likeCulture := p.isDensity && w.raw.rise > cultureRiseFactor*w.minRise
		if w.grew() && (aboveOthers || likeCulture) {
			w.flags |= BlankGrew
			grown = append(grown, w)
		}
		if w.raw.drifted {
			w.flags |= Drift
		}
	}
	if len(grown) > 0 {
		p.warnf(code.BlankGrew, "%s grew, and played no part in the background: %s.",
			text.Count(len(grown), "blank"), wellIDs(grown))
	}
}

// sharedRise returns the rise that the blanks have in common. There must be at least one.
func sharedRise(blanks []*well) float64 {
	// With this many blanks the lower quartile no longer rests on the lowest, which may be a stray.
	const enoughForQuartile = 5
	rises := slice.Map(blanks, func(w *well) float64 { return w.raw.lastingRise() })
	if len(blanks) >= enoughForQuartile {
		return stats.Quantile(rises, 0.25)
	}
	return slices.Min(rises)
}

// subtractBlanks gives each well the blanks of its own medium: by the layout, or else by level.
func (p *plateRun) subtractBlanks(ctx context.Context, blanks []*well) error {
	// Blanks that scatter by more than this optical density blur the low readings, from which rates come.
	const tolerableSpread = 0.01

	if column := p.mediumColumn(blanks); column != "" {
		return p.subtractBlanksByColumn(ctx, column, blanks)
	}
	if upper, lower, found := p.splitByBlankLevel(blanks); found {
		p.warnf(code.BlanksDiffer, "The blanks lie at several levels, as different media do. "+
			"Each well got the highest that is not above its own start. "+
			"To be sure, name each well's medium in a layout column.")
		if err := upper.subtractBlanks(ctx, cleanBlanks(upper.wells)); err != nil {
			return err
		}
		return lower.subtractBlanks(ctx, cleanBlanks(lower.wells))
	}
	level := subtractReference(p.wells, blanks)
	p.assumef(code.BlanksSubtracted, "Subtracted the median of %s at each time, about %.3g (%s).",
		text.Count(len(blanks), "blank"), level, wellIDs(blanks))
	if spread := blanks[0].Uncertainty; p.isDensity && spread > tolerableSpread {
		p.warnf(code.BlanksDiffer, "The blanks differ by about %.2g, which blurs every rate. "+
			"If they hold different media, name each well's medium in a layout column.", spread)
	}
	return nil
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

// subtractReference takes the course of the reference wells from each of the wells, and returns its mean level.
func subtractReference(wells, reference []*well) float64 {
	course := medianCourse(reference)
	course.Value = runningMean(course)
	spread, margin := referenceSpread(reference)
	for _, w := range wells {
		w.subtract(course)
		w.Uncertainty = spread
		w.uncertaintyMargin = margin
	}
	return stats.Mean(course.Value)
}

// medianCourse returns the wells' median at each time, on the clock of the one that has the most readings.
func medianCourse(wells []*well) curve.Series {
	longest := slices.MaxFunc(wells, func(a, b *well) int { return a.raw.Len() - b.raw.Len() })
	clock := longest.raw.Time
	medians := make([]float64, len(clock))
	readings := make([]float64, len(wells))
	for i, t := range clock {
		for k, w := range wells {
			readings[k] = w.raw.At(t)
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

// referenceSpread returns the standard deviation of the background between wells, and the share by which that may be
// too low.
func referenceSpread(reference []*well) (spread, margin float64) {
	levels := slice.Map(reference, func(w *well) float64 { return stats.Median(w.raw.Value) })
	spread = stats.Spread(levels)
	n := len(reference)
	if n == 1 && reference[0].isDensity {
		spread = usualError
	}
	if n == 3 || n == 4 { // a median of so few deviations is often near zero
		spread = max(spread, stat.StdDev(levels, nil))
	}
	if n > 1 {
		margin = 2 / float64(n-1)
	}
	return spread, margin
}

package growth

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// soundBlanks returns the plate's blanks, less those that grew. A rise that all the blanks share is
// drift, unless it is as large as a culture's.
func (p *plateRun) soundBlanks() []*well {
	blanks := where(p.wells, func(w *well) bool { return w.Sample.Blank })
	if len(blanks) == 0 {
		return nil
	}
	lasting := func(w *well) float64 { return w.raw.smooth[w.raw.Len()-1] - slices.Min(w.raw.smooth) } // fog clears
	drift := slices.Min(slice.Map(blanks, lasting))
	if len(blanks) >= 5 {
		drift = stats.Quantile(slice.Map(blanks, lasting), 0.25)
	}
	grown := where(blanks, func(w *well) bool {
		return w.raw.grew && (lasting(w) > drift+w.minRise || p.density && w.raw.rise > 5*w.minRise)
	})
	for _, w := range grown {
		w.flags |= BlankGrew
	}
	for _, w := range where(blanks, func(w *well) bool { return w.raw.drifted }) {
		w.flags |= Drift
	}
	if len(grown) > 0 {
		p.notef(curve.Warning, "%s grew, and played no part in the background: %s.", text.Count(len(grown), "blank"), ids(grown))
	}
	return where(blanks, isSoundBlank)
}

// subtractBlanks gives each well the blanks of its own medium: by the layout, or else by level.
func (p *plateRun) subtractBlanks(ctx context.Context, blanks []*well) error {
	if column := p.blankColumn(blanks); column != "" {
		return p.subtractBlanksBy(ctx, column, blanks)
	}
	groups := slices.DeleteFunc(byLevel(blanks, mediumGap), func(group []*well) bool { return len(group) < 2 })
	if p.density && len(groups) > 1 && stats.Median(starts(groups[0]))-stats.Median(starts(groups[1])) > densityDrift {
		upper, lower := p.splitAt(groups[0])
		if high, low := where(upper.wells, isSoundBlank), where(lower.wells, isSoundBlank); len(low) > 0 {
			p.notef(curve.Warning, "The blanks lie at several levels, as different media do. Each well got the highest that is not above its own start. To be sure, name each well's medium in a layout column.")
			return cmp.Or(upper.subtractBlanks(ctx, high), lower.subtractBlanks(ctx, low))
		}
	}
	level := subtractReference(p.wells, blanks)
	p.notes.Assumef(code.BlanksSubtracted, "%sSubtracted the median of %s at each time, about %.3g (%s).", p.label, text.Count(len(blanks), "blank"), level, ids(blanks))
	if spread := blanks[0].Uncertainty; p.density && spread > 0.01 {
		p.notef(curve.Warning, "The blanks differ by about %.2g, which blurs every rate. If they hold different media, name each well's medium in a layout column.", spread)
	}
	return nil
}

func isSoundBlank(w *well) bool { return w.Sample.Blank && w.flags&BlankGrew == 0 }

func (p *plateRun) subtractBlanksBy(ctx context.Context, column string, blanks []*well) error {
	usual := p.blankedStart(column, blanks)
	for _, value := range curve.Levels(slice.Map(p.wells, func(w *well) string { return w.Sample.Meta[column] })) {
		part := p.part(func(w *well) bool { return w.Sample.Meta[column] == value })
		part.label += fmt.Sprintf("%s %s: ", column, value)
		if own := where(part.wells, isSoundBlank); len(own) > 0 {
			level := subtractReference(part.wells, own)
			part.notes.Assumef(code.BlanksSubtracted, "%sSubtracted the median of its own blanks, about %.3g (%s).", part.label, level, ids(own))
			continue
		}
		if p.Background != Auto || !p.startsApart(part.wells, usual) {
			continue
		}
		part.notef(curve.Warning, "It has no blank of its own, and starts unlike the wells that have, so its background was estimated.")
		if err := part.estimate(ctx); err != nil {
			return err
		}
	}
	if rest := where(p.wells, func(w *well) bool { return math.IsNaN(w.Background) }); len(rest) > 0 {
		level := subtractReference(rest, blanks)
		p.notef(curve.Warning, "No blank has the %s of %s. They got the median of all the blanks, about %.3g.", column, ids(rest), level)
	}
	return nil
}

// blankedStart returns the median start of the cultures whose value in a column some blank shares,
// or NaN if there are none.
func (p *plateRun) blankedStart(column string, blanks []*well) float64 {
	shared := map[string]bool{}
	for _, w := range blanks {
		shared[w.Sample.Meta[column]] = true
	}
	return stats.Median(starts(where(p.wells, func(w *well) bool {
		return !w.Sample.Blank && w.Sample.Meta[column] != "" && shared[w.Sample.Meta[column]]
	})))
}

// startsApart reports whether the wells start too far from the usual level to be in the same medium.
func (p *plateRun) startsApart(wells []*well, usual float64) bool {
	return p.density && math.Abs(stats.Median(starts(wells))-usual) > max(densityDrift, mediumGap*usual)
}

// blankColumn returns the layout column, such as the medium, by which the background differs, or
// nothing. Either the blanks differ by it, or some of its values have no blank and start apart.
func (p *plateRun) blankColumn(blanks []*well) string {
	best, leastSpread, lacking := "", math.Inf(1), ""
	for _, column := range p.columns {
		usual := p.blankedStart(column, blanks)
		if math.IsNaN(usual) {
			continue
		}
		groups, others := map[string][]float64{}, map[string][]*well{}
		for _, w := range blanks {
			groups[w.Sample.Meta[column]] = append(groups[w.Sample.Meta[column]], w.raw.start.value)
		}
		for _, w := range p.wells {
			if value := w.Sample.Meta[column]; value != "" && groups[value] == nil {
				others[value] = append(others[value], w)
			}
		}
		for _, wells := range others {
			if lacking == "" && len(wells) >= 2 && p.startsApart(wells, usual) {
				lacking = column
			}
		}
		means, squares := map[string]float64{}, 0.0
		for value, levels := range groups {
			means[value] = stats.Mean(levels)
		}
		for _, w := range blanks {
			off := w.raw.start.value - means[w.Sample.Meta[column]]
			squares += off * off
		}
		// With one blank to a group, nothing measures their scatter; a few percent is usual.
		within := 0.03 * math.Abs(stats.Median(starts(blanks)))
		if spare := len(blanks) - len(groups); spare > 0 {
			within = max(math.Sqrt(squares/float64(spare)), blanks[0].raw.start.se)
		}
		if len(groups) > 1 && stat.StdDev(starts(blanks), nil) > 2*within && within < leastSpread {
			best, leastSpread = column, within
		}
	}
	return cmp.Or(best, lacking)
}

// subtractReference takes the course of the reference wells from each of the wells, and returns
// its mean level.
func subtractReference(wells, reference []*well) float64 {
	clock := slices.MaxFunc(reference, func(a, b *well) int { return a.raw.Len() - b.raw.Len() }).raw.Time
	course := curve.Series{Time: clock, Value: slice.Map(clock, func(t float64) float64 {
		return stats.Median(slice.Map(reference, func(w *well) float64 { return w.raw.At(t) }))
	})}
	// A running mean keeps the drift, and adds little of the reference's noise to every well.
	smooth, most := make([]float64, len(clock)), 3*(reach(course)-1)
	for i := range smooth {
		r := min(most, i, len(clock)-1-i)
		smooth[i] = stats.Mean(course.Value[i-r : i+r+1])
	}
	course.Value = smooth
	levels := slice.Map(reference, func(w *well) float64 { return stats.Median(w.raw.Value) })
	spread, doubt := stats.Spread(levels), 0.0
	if n := len(reference); n > 1 {
		doubt = 2 / float64(n-1)
	} else if reference[0].density {
		spread = usualError
	}
	if len(reference) == 3 || len(reference) == 4 { // a median of so few deviations is often near zero
		spread = max(spread, stat.StdDev(levels, nil))
	}
	for _, w := range wells {
		w.subtract(course)
		w.Uncertainty, w.doubtOfSpread = spread, doubt
	}
	return stats.Mean(smooth)
}

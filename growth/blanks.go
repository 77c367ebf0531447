package growth

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

// soundBlanks returns the plate's blanks, less those that grew. A rise that all the blanks share is
// drift, unless it is as large as a culture's.
func (p *plateRun) soundBlanks() []*well {
	blanks := where(p.wells, func(w *well) bool { return w.Sample.Blank })
	if len(blanks) == 0 {
		return nil
	}
	drift := stats.Quantile(stats.Map(blanks, func(w *well) float64 { return w.raw.rise }), 0.25)
	if len(blanks) < 5 {
		drift = slices.Min(stats.Map(blanks, func(w *well) float64 { return w.raw.rise }))
	}
	grown := where(blanks, func(w *well) bool { return w.raw.rise > drift+w.minRise || p.density && w.raw.rise > 5*w.minRise })
	for _, w := range grown {
		w.flags |= BlankGrew
	}
	if len(grown) > 0 {
		p.notef(curve.Warning, "%s grew, and played no part in the background: %s.", text.Count(len(grown), "blank"), ids(grown))
	}
	return where(blanks, func(w *well) bool { return w.flags&BlankGrew == 0 })
}

func (p *plateRun) subtractBlanks(blanks []*well) {
	column := p.blankColumn(blanks)
	if column == "" {
		level := subtractReference(p.wells, blanks)
		p.notef(curve.Assumed, "Subtracted the median of %s at each time, about %.3g (%s).", text.Count(len(blanks), "blank"), level, ids(blanks))
		if spread := blanks[0].Uncertainty; p.density && spread > 0.01 {
			p.notef(curve.Warning, "The blanks differ by about %.2g, which blurs every rate. If they hold different media, name each well's medium in a layout column.", spread)
		}
		return
	}
	for _, value := range curve.Levels(stats.Map(p.wells, func(w *well) string { return w.Sample.Meta[column] })) {
		same := func(w *well) bool { return w.Sample.Meta[column] == value }
		if own := where(blanks, same); len(own) > 0 {
			level := subtractReference(where(p.wells, same), own)
			p.notef(curve.Assumed, "Where %s is %s, subtracted the median of its own %s, about %.3g (%s).", column, value, text.Count(len(own), "blank"), level, ids(own))
		}
	}
	if rest := where(p.wells, func(w *well) bool { return math.IsNaN(w.Background) }); len(rest) > 0 {
		level := subtractReference(rest, blanks)
		p.notef(curve.Warning, "The blanks differ by %s, but none matches %s, which got the median of all, about %.3g.", column, ids(rest), level)
	}
}

// blankColumn returns the layout column, such as the medium, that explains why the blanks differ,
// or nothing when they are alike.
func (p *plateRun) blankColumn(blanks []*well) string {
	cultures := where(p.wells, func(w *well) bool { return !w.Sample.Blank && len(w.Sample.Meta) > 0 })
	best, leastSpread := "", math.Inf(1)
	for _, column := range p.columns {
		groups := map[string][]float64{}
		for _, w := range blanks {
			groups[w.Sample.Meta[column]] = append(groups[w.Sample.Meta[column]], w.raw.start.value)
		}
		matched := where(cultures, func(w *well) bool { return w.Sample.Meta[column] != "" && groups[w.Sample.Meta[column]] != nil })
		if len(groups) < 2 || 2*len(matched) <= len(cultures) {
			continue
		}
		squares := 0.0
		for _, w := range blanks {
			squares += math.Pow(w.raw.start.value-stats.Mean(groups[w.Sample.Meta[column]]), 2)
		}
		// With one blank to a group, nothing measures their scatter; a few percent is usual.
		within := 0.03 * math.Abs(stats.Median(starts(blanks)))
		if spare := len(blanks) - len(groups); spare > 0 {
			within = max(math.Sqrt(squares/float64(spare)), blanks[0].raw.start.se)
		}
		if stat.StdDev(starts(blanks), nil) > 2*within && within < leastSpread {
			best, leastSpread = column, within
		}
	}
	return best
}

// subtractReference takes the course of the reference wells from each of the wells, and returns
// its mean level.
func subtractReference(wells, reference []*well) float64 {
	clock := slices.MaxFunc(reference, func(a, b *well) int { return a.raw.Len() - b.raw.Len() }).raw.Time
	course := curve.Series{Time: clock, Value: stats.Map(clock, func(t float64) float64 {
		return stats.Median(stats.Map(reference, func(w *well) float64 { return w.raw.At(t) }))
	})}
	// A running mean keeps the drift, and adds little of the reference's noise to every well.
	smooth, most := make([]float64, len(clock)), 3*(reach(course)-1)
	for i := range smooth {
		r := min(most, i, len(clock)-1-i)
		smooth[i] = stats.Mean(course.Value[i-r : i+r+1])
	}
	course.Value = smooth
	spread := stats.Spread(stats.Map(reference, func(w *well) float64 { return stats.Median(w.raw.Value) }))
	for _, w := range wells {
		w.subtract(course)
		w.Uncertainty = spread
	}
	return stats.Mean(smooth)
}

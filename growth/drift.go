package growth

import (
	"context"
	"math"
	"sync"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Drift is the course that the sterile wells share, plus a slope of its own for the plate's outermost wells and for the
// inner ones. Evaporation makes the first steeper.

// zone is the outermost wells of a medium, or the inner ones.
type zone struct {
	wells []*well
	// slope is how fast a well drifts, per hour, and how far a single well may be from that.
	slope estimate
	// seen is set if wells without growth showed the slope.
	seen bool
}

// removeDrift takes the drift from the wells of each medium, unless the user gave the background.
func (p *plateRun) removeDrift(ctx context.Context, media []*medium) error {
	if media[0].witness <= byMinimum {
		return nil
	}
	// Media share wells as witnesses, so every drift is found before any is taken.
	drifts := map[*well]func(hours float64) float64{}
	gap := sync.OnceValue(p.findDriftGap)
	var edge, inner zone
	for _, m := range media {
		course := sharedCourse(m.blanks())
		if !p.isDensity {
			for _, w := range m.wells {
				drifts[w] = course.At
			}
			continue
		}
		edge, inner = m.findZones(gap)
		for _, z := range []zone{edge, inner} {
			z.planDrift(course, drifts)
		}
	}
	p.noteDrift(edge.slope.value, inner.slope.value)
	return p.forEachWell(ctx, func(w *well) { w.take(drifts[w]) })
}

// planDrift gives each of the zone's wells the bends of a shared course, on the zone's own slope.
func (z zone) planDrift(course curve.Series, drifts map[*well]func(hours float64) float64) {
	steeper := z.slope.value
	if course.Len() > 1 {
		steeper -= slopeOf(course)
	}
	for _, w := range z.wells {
		first, start := w.raw.Time[0], w.clean.startTime
		drifts[w] = func(hours float64) float64 { return course.At(hours) + steeper*(hours-first) }
		w.doubts = append(w.doubts, func(hours float64) float64 { return z.slope.se * (hours - start) })
	}
}

// sharedCourse returns how some sterile wells change from their first reading on. It is straight if they show no more.
func sharedCourse(sterile []*well) curve.Series {
	// A course has bends if it strays from a line by this many times what noise leaves in it.
	const leastBend = 1.5
	if len(sterile) == 0 {
		return curve.Series{Time: []float64{0}, Value: []float64{0}}
	}
	course := medianCourse(slice.Map(sterile, func(w *well) profile { return w.clean.lowered(w.start()) }))
	noise := robustSD(residuals(course.Time, course.Value))
	line := lineThrough(course.Time, course.Value)
	_, residual := line.sumsOfSquares()
	if math.Sqrt(residual/line.count) < leastBend*noise {
		course.Value = slice.Map(course.Time, line.at)
	} else {
		course.Value = runningMean(course)
	}
	addTo(course.Value, -course.Value[0])
	return course
}

func slopeOf(s curve.Series) float64 {
	line := lineThrough(s.Time, s.Value)
	return line.slope()
}

// findZones returns the medium's outermost and inner wells, with their drift. Wells without a position are all inner.
// A zone that does not show its own drift takes the other's, and the gap between them.
func (m *medium) findZones(findGap func() driftGap) (edge, inner zone) {
	edge = m.observeZone(m.isOutermost)
	inner = m.observeZone(func(w *well) bool { return !m.isOutermost(w) })
	if edge.seen && inner.seen {
		return edge, inner
	}
	gap := findGap()
	if edge.seen {
		atEdge := max(0, edge.slope.value)
		inner.slope.value = edge.slope.value - min(gap.value, atEdge)
		inner.slope.se = math.Hypot(driftScatter*inner.slope.value, min(gap.se, atEdge/2))
		return edge, inner
	}
	edge.slope = inner.slope
	if gap.isSure {
		edge.slope.value += gap.value
		edge.slope.se = math.Hypot(driftScatter*edge.slope.value, gap.se)
	}
	return edge, inner
}

// driftScatter is the share by which wells differ in their drift, at least.
const driftScatter = 0.15

// observeZone returns the wells that pass a test, and the drift of the blanks there or, failing those, of the
// wells that stayed flat.
func (m *medium) observeZone(isIn func(*well) bool) zone {
	// Cells that do not grow may swell or die, so it takes this many flat cultures to show drift.
	const leastFlat = 3
	z := zone{wells: slice.Keep(m.wells, isIn)}
	witnesses := slice.Keep(m.blanks(), isIn)
	areSterile := len(witnesses) > 0
	if !areSterile {
		witnesses = slice.Keep(m.plate, func(w *well) bool { return isIn(w) && w.isFlat() })
		if len(witnesses) < leastFlat || m.rows == 0 && len(m.plate) > mostWellsOfAPlate {
			return z
		}
	}
	slopes := slice.Map(witnesses, func(w *well) float64 { return slopeOf(w.clean.Series) })
	slope := stats.Median(slopes)
	if isSlight := slope*witnesses[0].clean.duration() < densityDrift/2; isSlight && !areSterile {
		slope = 0 // it may be a trace of growth
	}
	z.slope = estimate{value: slope, se: driftScatter * math.Abs(slope)}
	if areSterile || slope > 0 {
		z.slope.se = max(z.slope.se, stats.Spread(slopes))
	}
	z.seen = true
	return z
}

// mostWellsOfAPlate is more curves than a table without positions can have, if it is of one plate.
const mostWellsOfAPlate = 384

// driftGap is how much faster the outermost cultures drift than the inner ones, which is 0 unless it is beyond chance.
type driftGap struct {
	estimate
	// isSure is set if it is plain enough to subtract from wells beside which nothing was seen to drift.
	isSure bool
}

// findDriftGap compares the zones' cultures. Their plateaus show drift most exactly, but dense cultures have changes
// of their own, so the first hours must agree.
func (p *plateRun) findDriftGap() driftGap {
	const (
		firstHours = 2
		// lastShare is the share of the run in which most cultures have stopped.
		lastShare = 0.2
		// Plateaus that differ by this many standard errors are too alike within each zone for that to be the cultures'.
		unmistakable = 10
	)
	early := p.compareZones(func(w *well) float64 {
		if w.flags.has(Hump | Condensation | Precipitate) {
			return math.NaN()
		}
		return w.clean.slopeBetween(w.clean.Time[0], w.clean.Time[0]+firstHours)
	})
	late := p.compareZones(func(w *well) float64 {
		return w.clean.slopeBetween(w.clean.End()-lastShare*w.clean.duration(), w.clean.End())
	})
	gap := driftGap{estimate: early}
	if agree := math.Abs(late.value-early.value) < significantErrors*math.Hypot(early.se, late.se); agree {
		showsEarly := early.value > early.se && early.se < usualError/2
		gap.isSure = showsEarly || late.value > unmistakable*late.se || math.IsInf(early.se, 0)
		if late.se < early.se {
			gap.estimate = late
		}
	}
	if !(gap.value > significantErrors*gap.se) {
		return driftGap{estimate: estimate{se: gap.se}}
	}
	gap.value = min(gap.value, maxDriftPerHour)
	return gap
}

// compareZones returns the median of something in the plate's outermost cultures, less that in the inner ones.
// Its error is infinite if either has too few.
func (p *plateRun) compareZones(of func(*well) float64) estimate {
	const (
		leastWells = 6
		// medianError is the standard error of a median, over that of a mean.
		medianError = 1.25
	)
	var outer, inner []float64
	for _, w := range culturesAmong(p.plate) {
		switch value := of(w); {
		case math.IsNaN(value):
		case p.isOutermost(w):
			outer = append(outer, value)
		default:
			inner = append(inner, value)
		}
	}
	if min(len(outer), len(inner)) < leastWells {
		return estimate{se: math.Inf(1)}
	}
	errorOf := func(values []float64) float64 {
		return medianError * stats.Spread(values) / math.Sqrt(float64(len(values)))
	}
	return estimate{value: stats.Median(outer) - stats.Median(inner), se: math.Hypot(errorOf(outer), errorOf(inner))}
}

// slopeBetween returns the slope of the readings between two times, or NaN if there are fewer than three.
func (p profile) slopeBetween(from, until float64) float64 {
	first, last := p.indexAt(from), p.indexAt(until)
	if last-first < 2 {
		return math.NaN()
	}
	return slopeOf(curve.Series{Time: p.Time[first : last+1], Value: p.Value[first : last+1]})
}

// noteDrift says how fast the outermost and the inner wells drifted, if that came to as much as counts as growth.
func (p *plateRun) noteDrift(edge, inner float64) {
	switch {
	case max(edge, inner)*p.wells[0].raw.duration() < densityDrift:
	case p.rows == 0:
		p.assumef(code.DriftRemoved, "The wells drifted by about %.4f OD an hour. That was subtracted.", inner)
	default:
		p.assumef(code.DriftRemoved, "The wells drifted by about %.4f OD an hour at the plate's edge, "+
			"and by %.4f inside it. That was subtracted.", edge, inner)
	}
}

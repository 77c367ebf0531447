package growth

import (
	"context"
	"math"
	"sync"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/smoothing"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Drift is the course that the sterile wells share, plus a slope of its own for the plate's outermost wells and for the
// inner ones. Evaporation makes the first steeper.

// zone is the drift of a plate's outermost wells, or of the inner ones.
type zone struct {
	// slope is how fast a well drifts, per hour, and how far a single well may be from that.
	slope estimate
	// seen is set if wells without growth showed the slope.
	seen bool
}

// removeDrift takes the drift from the wells of each medium, unless the user gave the background.
func (p *plateRun) removeDrift(ctx context.Context, media []*medium) error {
	if media[0].witness.isGiven() {
		return nil
	}
	// Media share wells as witnesses, so every drift is found before any is taken.
	drifts := map[*well]func(hours float64) float64{}
	ofCultures := cultureDrift{
		gap:   sync.OnceValue(p.findDriftGap),
		edge:  sync.OnceValue(func() zone { return p.observeFlatWells(p.isOutermost) }),
		inner: sync.OnceValue(func() zone { return p.observeFlatWells(p.isInner) }),
	}
	var edge, inner zone
	for _, m := range media {
		course := sharedCourse(m.blanks())
		// Blanking has already taken the drift away.
		if !p.isDensity || m.witness == byBlanking {
			for _, w := range m.wells {
				drifts[w] = course.At
			}
			continue
		}
		edge, inner = m.findZones(ofCultures)
		edge.planDrift(slice.Keep(m.wells, p.isOutermost), course, drifts)
		inner.planDrift(slice.Keep(m.wells, p.isInner), course, drifts)
	}
	p.noteDrift(edge.slope.value, inner.slope.value)
	return p.forEachWell(ctx, func(w *well) { w.take(drifts[w]) })
}

// cultureDrift is what a plate's cultures show of its drift. Each part is found when it is first needed.
type cultureDrift struct {
	gap   func() driftGap
	edge  func() zone
	inner func() zone
}

// planDrift gives each of some wells the bends of a shared course, on the zone's own slope.
func (z zone) planDrift(wells []*well, course curve.Series, drifts map[*well]func(hours float64) float64) {
	steeper := z.slope.value
	if course.Len() > 1 {
		steeper -= slopeOf(course)
	}
	for _, w := range wells {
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
	noise := smoothing.RobustSD(smoothing.Residuals(course.Time, course.Value))
	line := lineThrough(course.Time, course.Value)
	if line.misfit() < leastBend*noise {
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

// findZones returns the drift of the medium's outermost and inner wells. Wells without a position are all inner.
// Blanks show it best, and flat cultures next. A zone that has neither takes the other's, and the gap between them.
func (m *medium) findZones(ofCultures cultureDrift) (edge, inner zone) {
	edge = observeSlopes(slice.Keep(m.blanks(), m.isOutermost))
	inner = observeSlopes(slice.Keep(m.blanks(), m.isInner))
	if !inner.seen {
		inner = ofCultures.inner()
		if edge.seen { // the inner wells dry no faster
			inner.slope.value = min(inner.slope.value, max(0, edge.slope.value))
		}
	}
	if !edge.seen {
		edge = ofCultures.edge()
	}
	if edge.seen && inner.seen {
		return edge, inner
	}
	gap := ofCultures.gap()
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

// observeSlopes returns the drift of some wells without growth, if there are any.
func observeSlopes(wells []*well) zone {
	if len(wells) == 0 {
		return zone{}
	}
	slopes := slice.Map(wells, func(w *well) float64 { return slopeOf(w.clean.Series) })
	slope := stats.Median(slopes)
	return zone{slope: estimate{value: slope, se: max(stats.Spread(slopes), driftScatter*math.Abs(slope))}, seen: true}
}

// observeFlatWells returns the drift of the flat wells that pass a test. They may be growing slowly, so it counts only
// if it is marked, and the plateaus of the cultures beside them show it too.
func (p *plateRun) observeFlatWells(isIn func(*well) bool) zone {
	// Cells that do not grow may swell or die, so it takes this many flat cultures to show drift.
	const leastFlat = 3
	flat := slice.Keep(p.plate, func(w *well) bool { return isIn(w) && w.isFlat() })
	if len(flat) < leastFlat || p.rows == 0 && len(p.plate) > mostWellsOfAPlate {
		return zone{}
	}
	z := observeSlopes(flat)
	grown := slice.Keep(p.plate, func(w *well) bool { return isIn(w) && w.grew() })
	isSlight := z.slope.value*flat[0].clean.duration() < densityDrift/2
	if isSlight || stats.Median(slice.Map(grown, (*well).lastSlope)) < z.slope.value/2 {
		return zone{seen: true}
	}
	return z
}

// lastSlope returns the slope at the end of the run, where most cultures have stopped, or NaN with too few readings.
func (w *well) lastSlope() float64 {
	const lastShare = 0.2
	return w.clean.slopeBetween(w.clean.End()-lastShare*w.clean.duration(), w.clean.End())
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
		// Plateaus that differ by this many standard errors are too alike within each zone for that to be the cultures'.
		unmistakable = 10
	)
	early := p.compareZones(func(w *well) float64 {
		if w.flags.has(Hump | Condensation | Precipitate) {
			return math.NaN()
		}
		return w.clean.slopeBetween(w.clean.Time[0], w.clean.Time[0]+firstHours)
	})
	late := p.compareZones((*well).lastSlope)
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
	const leastWells = 6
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

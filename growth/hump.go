package growth

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// hump is a rise and fall that a whole plate shares, as when it warms up. Cultures that grow and lyse look the same,
// but sterile wells and untreated cultures do not share that.
type hump struct {
	// shape is the course that the wells without growth show, with a height of 1. It is empty if there are none.
	shape curve.Series
	// height is a typical well's.
	height float64
	// peak and end are in hours.
	peak float64
	end  float64
	// usualStart is that of the plate's wells.
	usualStart float64
	// noise is that of the wells that gave the shape, or 0.
	noise float64
}

// bump is a curve's first rise and fall.
type bump struct {
	// peak is the index of its top, and trough that of the lowest reading after it, before anything higher.
	peak   int
	trough int
	rise   float64
	fall   float64
}

// firstBump returns the first rise of a curve that is followed by a fall, if both are beyond the noise.
func (p profile) firstBump(noise float64) (b bump, found bool) {
	least := max(leastArtefact, floorInNoises*noise)
	lowest := p.smooth[0]
	for i, level := range p.smooth {
		if !found {
			lowest = min(lowest, level)
			if level-lowest > b.rise {
				b = bump{peak: i, trough: i, rise: level - lowest}
			}
		}
		top := p.smooth[b.peak]
		if found && level > top {
			break
		}
		if top-level > b.fall {
			b.trough = i
			b.fall = top - level
		}
		found = b.rise > least && b.fall > least/2
	}
	return b, found
}

// findHump returns the plate's hump, or nil if it has none.
func (p *plateRun) findHump(ctx context.Context) (*hump, error) {
	blanks := slice.Keep(p.wells, func(w *well) bool { return w.Sample.Blank })
	if len(blanks) == 0 {
		return p.findHumpWithoutBlanks(ctx)
	}
	// One blank alone may have a bubble, so it counts only if the cultures bear it out.
	h := p.humpOf(blanks)
	if h == nil || len(blanks) > 2 {
		return h, nil
	}
	if isShared, err := p.shares(ctx, h); err != nil || !isShared {
		return nil, err
	}
	return h, nil
}

// humpOf returns the hump that most of some wells without growth have, or nil.
func (p *plateRun) humpOf(wells []*well) *hump {
	const (
		// A hump is gone again, bar this share of its height at most.
		mostLeft = 0.5
		// It is over once it is under this share of its height.
		overShare = 0.01
	)
	course := medianCourse(leastFogged(wells))
	median := profile{Series: course, smooth: runningMedian(course)}
	// The hump's bends have raised the estimate from the first readings.
	noise := min(wells[0].noise, stats.Median(slice.Map(wells, func(w *well) float64 { return w.evidence.overall })))
	noise = max(noise, wells[0].lastDigit/2)
	b, found := median.firstBump(noise)
	if !found || b.fall < (1-mostLeft)*b.rise || median.Time[b.peak] > median.Time[0]+median.duration()/2 {
		return nil
	}
	end := b.peak
	for end < b.trough && median.smooth[end] > median.smooth[b.trough]+max(significantErrors*noise, overShare*b.fall) {
		end++
	}
	end = min(end+max(2, (end-b.peak)/3), median.Len()-2) // its last traces are within the noise
	h := &hump{peak: median.Time[b.peak], end: median.Time[end], usualStart: p.usualStart, noise: noise}

	// The baseline is the line through a stretch after the hump. It holds any drift.
	after := median.within(Span{From: h.end, Until: 3*h.end - 2*median.Time[0]})
	baseline := lineThrough(after.Time, after.smooth)
	heights := less(course.Until(h.end), baseline.at)
	heights.Value[end] = 0
	h.height = slices.Max(heights.Value)
	if !(h.height > leastArtefact) {
		return nil
	}
	h.shape = curve.Series{Time: heights.Time, Value: slice.Map(heights.Value, func(v float64) float64 { return v / h.height })}
	return h
}

// leastFogged returns the readings of those wells that start no higher than most, each less its first.
// The top of a brief hump can pass for a spike, so they are all there.
func leastFogged(wells []*well) []profile {
	first := func(w *well) float64 { return w.readings.Value[0] }
	clear := stats.Quantile(slice.Map(wells, first), 0.25) + densityDrift/2
	wells = slice.Keep(wells, func(w *well) bool { return first(w) <= clear })
	return slice.Map(wells, func(w *well) profile { return profile{Series: w.readings}.lowered(first(w)) })
}

// findHumpWithoutBlanks looks for a bump that is small beside the plate's growth, and in nearly every well at once.
func (p *plateRun) findHumpWithoutBlanks(ctx context.Context) (*hump, error) {
	const (
		// Fewer wells may all have had the same treatment.
		leastWells = 6
		// The plate's best growth is this many times the hump's height, at least.
		leastGrowth = 3
		// Without wells that show its shape, this share of all must have a bump of their own.
		leastShare = 0.75
		// The bumps' times differ by this share of them at most, and their heights by this.
		timing     = 0.1
		mostUnlike = 0.6
	)
	var bumped, spent []*well
	var peaks, ends, rises []float64
	bestGrowth := 0.0
	for _, w := range p.wells {
		bestGrowth = max(bestGrowth, w.clean.lastingRise())
		b, found := w.clean.firstBump(w.noise)
		if !found || w.clean.Time[b.peak] > w.clean.Time[0]+w.clean.duration()/4 {
			continue
		}
		bumped = append(bumped, w)
		peaks = append(peaks, w.clean.Time[b.peak])
		ends = append(ends, w.clean.Time[b.trough])
		rises = append(rises, b.rise)
		if w.clean.lastingRise() < max(b.rise/2, maxDriftPerHour*w.clean.duration()) {
			spent = append(spent, w)
		}
	}
	if len(p.wells) < leastWells || len(bumped) < 2 || bestGrowth < leastGrowth*stats.Median(rises) {
		return nil, nil
	}
	// Cultures that grow until a drug lyses them peak later and higher at each lower dose.
	isAtOnce := stats.Spread(peaks) < timing*stats.Median(peaks)+bumped[0].clean.Interval()
	if !isAtOnce || stats.Spread(rises) > mostUnlike*stats.Median(rises) {
		return nil, nil
	}
	h := &hump{height: stats.Median(rises), peak: stats.Median(peaks), end: stats.Median(ends), usualStart: p.usualStart}
	if len(spent) >= 2 {
		h = p.humpOf(spent)
	} else if float64(len(bumped)) < leastShare*float64(len(p.wells)) {
		h = nil
	}
	if h == nil {
		return nil, nil
	}
	if isShared, err := p.shares(ctx, h); err != nil || !isShared {
		return nil, err
	}
	return h, nil
}

// shares reports whether nearly all of the plate's wells have the hump, and have it at the same time.
func (p *plateRun) shares(ctx context.Context, h *hump) (bool, error) {
	const (
		leastShare = 0.85
		// A well's hump is one of this many parts of the typical one, at least.
		heightParts = 3
	)
	lacking := make([]bool, len(p.wells))
	err := parallel.Do(ctx, p.Workers, len(p.wells), func(i int) {
		w := p.wells[i]
		b, found := w.clean.firstBump(w.noise)
		isUp := w.clean.At(h.peak)-w.clean.smooth[0] > max(h.height/heightParts, b.rise/2)
		if found && isUp && w.clean.Time[b.peak] < h.end {
			return
		}
		_, fit := h.fitTo(w)
		least := h.height + fit.hump.value - RangeInErrors*fit.hump.se
		lacking[i] = !fit.describes() || least < h.height/heightParts
	})
	lackers := len(slice.Keep(lacking, func(lacks bool) bool { return lacks }))
	return float64(lackers) <= (1-leastShare)*float64(len(p.wells)), err
}

// fitTo returns a well less the typical hump and its own steps, and the fit of how much higher its own hump is.
// That has condensation or a precipitate too, if it needs them.
func (h *hump) fitTo(w *well) (rest *well, fit onsetFit) {
	if h.shape.Len() == 0 || w.readings.Len() < manyReadings {
		return nil, onsetFit{}
	}
	rest = w.trial(w.outline(less(w.readings, func(hours float64) float64 { return h.height * h.shape.At(hours) })))
	rest.removeSteps(h.usualStart, h.end)
	p := rest.clean
	// A few readings after the hump show the growth under it.
	const readingsAfter = 3
	problem := onsetProblem{
		profile:    p,
		noise:      w.noise,
		end:        min(p.Len(), p.indexAt(h.end)+readingsAfter),
		hump:       h.shape.At,
		humpHeight: h.height,
	}
	alone := problem.solve()
	alone.settling = estimate{}
	problem.settles = true
	both := problem.solve()
	settles := math.Abs(both.settling.value) > max(leastArtefact, stepInNoises*both.settling.se)
	// The three further parameters must explain more than chance would in one well of 20.
	const byChance = 8
	gain := (alone.misfit*alone.misfit - both.misfit*both.misfit) * float64(problem.end)
	if settles && gain > byChance && both.settlingHours < mostSettlingHours {
		return rest, both
	}
	return rest, alone
}

// removeFrom subtracts the hump from a well, with its other artefacts. Where the well's own hump is of another shape,
// it leaves the readings out.
func (h *hump) removeFrom(w *well) {
	const (
		// shapeError is the share of the hump by which a well's own may differ from the shape, unseen.
		shapeError = 0.01
		// This share of the growth under the hump may pass for part of it, or the reverse.
		growthError = 0.12
	)
	if h.noise > 0 {
		w.noise = min(w.noise, max(h.noise, w.noise/2))
	}
	rest, fit := h.fitTo(w)
	if !fit.describes() {
		h.leaveOut(w)
		w.removeSteps(h.usualStart, h.end)
		return
	}
	w.flags = w.flags&^Spike | rest.flags
	if rest.clean.spiked {
		w.flags |= Spike
	}
	w.clean = rest.clean
	w.Artefacts = rest.Artefacts
	w.doubts = rest.doubts
	w.breaks = rest.breaks
	w.startDoubt = rest.startDoubt

	w.take(func(hours float64) float64 { return fit.hump.value * h.shape.At(hours) })
	height := h.height + fit.hump.value
	grown := w.clean.At(h.peak) - w.clean.Value[0]
	doubt := math.Hypot(math.Hypot(fit.hump.se, shapeError*height), growthError*min(grown, height))
	w.blur = func(hours float64) float64 { return doubt * h.shape.At(hours) }
	w.doubts = append(w.doubts, w.blur)
	w.startDoubt = math.Hypot(w.startDoubt, shapeError*height)
	w.record(Artefact{Kind: Hump, Span: Span{From: w.clean.Time[0], Until: h.end}, Size: height})
	// If the shape starts high it holds condensation, and a well that starts lower had less of that.
	if fog := height * h.shape.Value[0]; fit.settling.value < 0 && -fit.settling.value < 2*fog {
		w.take(func(hours float64) float64 { return fit.settling.value * fit.fade(hours) })
		return
	}
	w.takeSettling(fit)
}

// leaveOut drops a well's readings until its hump is over.
func (h *hump) leaveOut(w *well) {
	// A hump is over when this share of it is left.
	const leftShare = 0.05
	p := w.clean
	from, end := p.indexAt(h.peak), p.Len()
	top := from + slices.Index(p.smooth[from:], slices.Max(p.smooth[from:]))
	if lasts := p.final()-p.smooth[0] > (p.smooth[top]-p.smooth[0])/3; lasts && top > from {
		end = top + 1 // the top is growth, and the hump lies before it
	} else {
		from = top
	}
	lowest := slices.Min(p.smooth[from:end])
	over := from + slices.IndexFunc(p.smooth[from:end], func(v float64) bool {
		return v <= lowest+max(w.noise, leftShare*h.height)
	})
	if hidden := over == from; hidden {
		over = max(over, p.indexAt(h.end))
	}
	// What is left of a hump wanders, so growth must stand out from it.
	if w.mayDrift {
		w.minRise = max(w.minRise, h.height/2)
	}
	w.leaveOutBefore(over, Hump, h.height)
	// If growth is under way by then, only the first reading shows where it started.
	soonAfter := p.smooth[min(over+MinReadings, p.Len()-1)]
	if soonAfter > p.smooth[over]+significantErrors*w.noise && w.start() > p.Value[0] {
		w.grownUnseen = w.start() - p.Value[0]
		w.startDoubt = math.Hypot(w.noise, leftShare*h.height)
		w.setClean(w.clean.Series)
	}
}

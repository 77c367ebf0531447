package growth

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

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
	blanks := blanksAmong(p.wells)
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
	course := medianCourse(leastClouded(wells))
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
	h := &hump{peak: median.Time[b.peak], end: median.Time[end], usual: p.usual, noise: noise}

	// The baseline is the line through a stretch after the hump. It holds any drift.
	after := median.between(h.end, h.end+2*(h.end-median.Time[0]))
	baseline := lineThrough(after.Time, after.smooth)
	heights := less(course.Until(h.end), baseline.at)
	heights.Value[end] = 0
	h.height = slices.Max(heights.Value)
	if !(h.height > leastArtefact) {
		return nil
	}
	floats.Scale(1/h.height, heights.Value)
	h.shape = heights
	return h
}

// leastClouded returns the readings of those wells that start no higher than most, each less its first.
// The top of a brief hump can pass for a spike, so they are all there.
func leastClouded(wells []*well) []profile {
	first := func(w *well) float64 { return w.readings.Value[0] }
	highest := stats.Quantile(slice.Map(wells, first), 0.25) + densityDrift/2
	wells = slice.Keep(wells, func(w *well) bool { return first(w) <= highest })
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
	h := &hump{height: stats.Median(rises), peak: stats.Median(peaks), end: stats.Median(ends), usual: p.usual}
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
		leastShare          = 0.85
		leastShareOfGrowing = 0.6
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
	shareAmong := func(wells []int) float64 {
		return 1 - float64(slice.Count(wells, func(i int) bool { return lacking[i] }))/float64(len(wells))
	}
	// Where infected cultures lyse, the few that go on growing are the controls, which have no hump.
	all := slice.Indices(len(p.wells))
	growing := slice.Keep(all, func(i int) bool { return p.wells[i].clean.lastingRise() > heightParts*h.height })
	return shareAmong(all) >= leastShare && !(shareAmong(growing) < leastShareOfGrowing), err
}

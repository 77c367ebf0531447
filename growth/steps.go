package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

// removeSteps takes the steps that bubbles and restarts make out of a well. It takes the plate's usual start, and the
// time until which a hump may make brisk changes that are no steps.
func (w *well) removeSteps(usualStart, humpEnd float64) {
	p := w.clean
	steps := slice.Keep(findSteps(p, w.noise), func(s step) bool {
		return s.after == s.before+1 || p.Time[s.before] >= humpEnd
	})
	if len(steps) == 0 {
		return
	}
	values := slices.Clone(p.Value)
	// raised is what the steps so far have added.
	raised := 0.0
	for _, s := range steps {
		size := s.size.value
		span := Span{From: p.Time[s.before], Until: p.Time[s.after]}
		// A bubble that was there from the first reading shows only when it bursts.
		isSudden := s.after == s.before+1
		bursts := isSudden && raised+size/2 < 0 && math.Abs(values[0]+size-usualStart) < math.Abs(size)/2
		if !bursts && w.isOfTheCells(s, raised) {
			for i := s.before; i < s.after; i++ {
				w.breaks = append(w.breaks, (p.Time[i]+p.Time[i+1])/2)
			}
			continue
		}
		for i := s.before + 1; i < s.after; i++ {
			values[i] = math.NaN()
		}
		if size == 0 {
			w.flags |= Spike
			continue
		}
		if bursts {
			addTo(values[:s.after], size)
			w.startDoubt = math.Hypot(w.startDoubt, s.size.se)
		} else {
			addTo(values[s.after:], -size)
			raised += size
		}
		w.doubts = append(w.doubts, func(hours float64) float64 {
			if isAfter := hours >= span.Until; isAfter == bursts {
				return 0
			}
			return s.size.se
		})
		w.record(Artefact{Kind: Jump, Span: span, Size: size})
	}
	if left := withoutGaps(p.Series, values); left.Len() >= MinReadings {
		w.setClean(left)
	}
}

// isOfTheCells reports whether a step is a change in the culture itself, which belongs in its yield though it is not
// growth. It takes what earlier steps have added.
func (w *well) isOfTheCells(s step, raised float64) bool {
	const (
		// Cells that starve change their shape as growth stops, and then keep under this share of their pace.
		stoppedShare = 0.25
		// reach is how many readings show the pace before the step. Twice as many show that it has stopped.
		reach = 6
	)
	p := w.clean
	cells := p.smooth[s.before] - raised - p.start.value
	hasGrown := cells >= w.minRise/2
	isGradual := s.after > s.before+1
	if size := s.size.value; size < 0 { // cells can sink, lyse or be diluted
		endsBubble := -size < 2*raised
		return !endsBubble && (hasGrown || isGradual)
	}
	if !hasGrown {
		return false
	}
	if isSurge := isGradual && s.size.value > 0 && cells > w.minRise; isSurge {
		return true
	}
	from, to := max(0, s.before+1-reach), min(p.Len(), s.after+2*reach)
	earlier := lineThrough(p.Time[from:s.before+1], p.Value[from:s.before+1])
	later := (p.smooth[to-1] - p.smooth[s.after]) / (p.Time[to-1] - p.Time[s.after])
	// Growth that slows by itself has little pace for its density by the time that it stops.
	const leastRate = 0.2
	wasGrowing := earlier.slope() > max(leastRate*cells, significantErrors*w.noise/math.Sqrt(earlier.spreadX()))
	// A culture that is still gaining pace is faster just before the step than over all those readings.
	from = max(0, s.before-paceIntervals)
	latest := lineThrough(p.Time[from:s.before+1], p.Value[from:s.before+1])
	return s.size.value > 0 && wasGrowing && later < stoppedShare*max(earlier.slope(), latest.slope())
}

func addTo(values []float64, shift float64) {
	for i := range values {
		values[i] += shift
	}
}

// withoutGaps returns a series with other values, less the readings whose value is NaN.
func withoutGaps(s curve.Series, values []float64) curve.Series {
	kept := curve.Series{Overflow: s.Overflow}
	for i, v := range values {
		if !math.IsNaN(v) {
			kept.Time = append(kept.Time, s.Time[i])
			kept.Value = append(kept.Value, v)
		}
	}
	return kept
}

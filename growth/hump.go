package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
)

// hump is a rise and fall that a whole plate shares, as when it warms up. Cultures that grow and lyse look the same,
// but sterile wells and untreated cultures do not share that.
type hump struct {
	// shape is the course that the wells without growth show, with a height of 1. It is empty if there are none.
	shape curve.Series
	// height is a typical well's.
	height float64
	// peak and end are in hours.
	peak  float64
	end   float64
	usual firstReadings
	// noise is that of the wells that gave the shape, or 0.
	noise float64
}

// fitTo returns a well less the typical hump and its own steps, and the fit of how much higher its own hump is.
// That has condensation or a precipitate too, if it needs them.
func (h *hump) fitTo(w *well) (rest *well, fit onsetFit) {
	if h.shape.Len() == 0 || w.readings.Len() < manyReadings {
		return nil, onsetFit{}
	}
	rest = w.trial(w.outline(less(w.readings, func(hours float64) float64 { return h.height * h.shape.At(hours) })))
	rest.removeSteps(h.usual.start, h.end)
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
	// The three further parameters must explain more than chance would in one well of 20.
	const byChance = 8
	gain := (alone.misfit*alone.misfit - both.misfit*both.misfit) * float64(problem.end)
	if both.isSettling() && gain > byChance {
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
		w.removeSteps(h.usual.start, h.end)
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
	if shared := height * h.shape.Value[0]; fit.settling.value < 0 && -fit.settling.value < 2*shared {
		w.take(func(hours float64) float64 { return fit.settling.value * fit.fade(hours) })
		return
	}
	w.takeSettling(fit)
}

// leaveOut drops a well's readings until its hump is over.
func (h *hump) leaveOut(w *well) {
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
	w.leaveOutBump(over, Hump, h.height)
}

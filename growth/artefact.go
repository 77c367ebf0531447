package growth

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/curve"
)

// leastArtefact is the optical density from which an artefact is removed. Real curves wobble by nearly as much.
const leastArtefact = 0.008

// Artefact is something in a well's readings that is not cells.
type Artefact struct {
	// Kind is Jump, Hump, Condensation or Precipitate.
	Kind Flags
	// Span is when it came or went.
	Span Span
	// Size is the most that it added to a reading. It is below 0 for a step down.
	Size float64
	// LeftOut is set if the readings of the Span were dropped, since the artefact could not be subtracted from them.
	LeftOut bool
}

// removeArtefacts outlines each well's readings, as they are and without their artefacts. Other signals than optical
// density may well jump or fade, so only their spikes are removed.
func (p *plateRun) removeArtefacts(ctx context.Context) error {
	err := p.forEachWell(ctx, func(w *well) {
		w.raw = w.outline(w.readings)
		w.clean = w.raw
		w.raw.smooth = nil // only clean's is used, and a whole screen's takes much memory
		if w.raw.spiked {
			w.flags |= Spike
		}
	})
	if err != nil || p.KeepArtefacts || !p.isDensity {
		return err
	}
	p.usual = p.observeFirstReadings()
	shared, err := p.findHump(ctx)
	if err != nil {
		return err
	}
	err = p.forEachWell(ctx, func(w *well) {
		if shared != nil {
			shared.removeFrom(w)
			return
		}
		hasPassed := w.leaveOutPassingCondensation(p.usual)
		w.removeSteps(p.usual.start, math.Inf(-1))
		if !hasPassed {
			w.removeSettling(p.usual)
		}
	})
	p.allowForUnseenSettling()
	return err
}

func (w *well) record(a Artefact) {
	w.Artefacts = append(w.Artefacts, a)
	w.flags |= a.Kind
}

// trial returns a copy of the well that holds other readings, on which a correction can be tried.
func (w *well) trial(clean profile) *well {
	return &well{Culture: &Culture{detection: w.detection}, readings: w.readings, raw: w.raw, clean: clean}
}

// leaveOutBefore drops the readings before an index, for an artefact. It keeps enough for a profile.
func (w *well) leaveOutBefore(first int, kind Flags, size float64) {
	p := w.clean
	first = min(first, p.Len()-MinReadings)
	if first <= 0 {
		return
	}
	w.record(Artefact{Kind: kind, Span: Span{From: p.Time[0], Until: p.Time[first]}, Size: size, LeftOut: true})
	w.setClean(curve.Series{Time: p.Time[first:], Value: p.Value[first:], Overflow: p.Overflow})
}

// leftShare is the share of a bump that is left when it counts as over.
const leftShare = 0.05

// leaveOutBump is leaveOutBefore for an artefact that came after the first reading. If growth is under way by its end,
// only that reading shows where the culture started.
func (w *well) leaveOutBump(over int, kind Flags, height float64) {
	p := w.clean
	w.leaveOutBefore(over, kind, height)
	soonAfter := p.smooth[min(over+MinReadings, p.Len()-1)]
	if soonAfter > p.smooth[over]+significantErrors*w.noise && w.start() > p.Value[0] {
		w.grownUnseen = w.start() - p.Value[0]
		w.startDoubt = math.Hypot(w.noise, leftShare*height)
		w.setClean(w.clean.Series)
	}
}

// lostStart reports whether the well's first readings were left out for an artefact of the given kind.
func (c *Culture) lostStart(kind Flags) bool {
	for _, a := range c.Artefacts {
		if a.LeftOut && a.Kind == kind {
			return true
		}
	}
	return false
}

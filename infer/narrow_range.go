package infer

import (
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/text"
)

// pressingErrors is how many standard errors past the end of its range a fit must want a parameter, for the range to
// be called too narrow. A shared one needs fewer, since its misfit in many samples has itself swollen its error.
const (
	pressingErrors       = 2.0
	sharedPressingErrors = 1.0
)

// isHeld reports whether one of a sample's unknowns lies at an end of its range, and would go past it. It takes how far
// it would move if nothing held it. The ranges of the paper's models, and an end at zero, are taken as true.
func (m *Model) isHeld(k int, share, move float64) bool {
	if m.system.File == nil || k >= len(m.free) || m.free[k].At(share) == 0 {
		return false
	}
	return share == 0 && move < 0 || share == 1 && move > 0
}

// allowForPressure marks the unknowns of a fit that would go far past their ranges. If any is held at all, the others
// have made up for it, so it adds to each one's standard error how far that would move. kindOf says which of a sample's
// unknowns each is.
func (m *Model) allowForPressure(kindOf []int, values, moves, standard []float64) (pressed []bool) {
	pressed = make([]bool, len(values))
	isAnyHeld := false
	for i, k := range kindOf {
		if m.isHeld(k, values[i], moves[i]) {
			isAnyHeld = true
			errors := pressingErrors
			if m.free[k].Sharing.IsShared() {
				errors = sharedPressingErrors
			}
			pressed[i] = math.Abs(moves[i]) > errors*standard[i]
		}
	}
	if isAnyHeld {
		for i, move := range moves {
			standard[i] = math.Hypot(standard[i], move)
		}
	}
	return pressed
}

// noteNarrowRanges warns of each parameter that some fit presses against an end of its range.
func (f *fitting) noteNarrowRanges(notes *curve.Notes) {
	for k, p := range f.model.free {
		var ids curve.IDs
		for row, fit := range f.fits {
			if fit.pressed[k] {
				ids = append(ids, f.table.Set.Samples[row].ID)
			}
		}
		if len(ids) > 0 {
			notes.Warnf(code.BeyondRange, "%s would fit better outside its range of %g to %g, in %s (%s). "+
				"Widen the range in the model's file, since the other values have had to make up for it.",
				p.Name, p.Low, p.High, text.Count(len(ids), "sample"), ids)
		}
	}
}

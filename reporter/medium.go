package reporter

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// subtractUnblankedMedia deals with the plates that have no blanks. There the dimmest cultures at the start stand in
// for them, and the inoculum's own signal is in doubt. Unlabelled cells later take away any error that this leaves.
func subtractUnblankedMedia(wells []*pairedWell, result *Signal) {
	// dimShare is the share of a plate's cultures that count as its dimmest.
	const dimShare = 0.2
	for _, plate := range onPlates(wells) {
		plate = slice.Keep(plate, func(w *pairedWell) bool { return !w.isBlanked })
		if len(plate) == 0 {
			continue
		}
		dimmest := slices.SortedFunc(slices.Values(plate), func(a, b *pairedWell) int {
			return cmp.Compare(a.startingSignal(), b.startingSignal())
		})[:1+int(dimShare*float64(len(plate)-1))]
		medium := stats.Median(slice.Map(dimmest, (*pairedWell).startingSignal))
		ofInoculum := stats.Median(slice.Map(dimmest, (*pairedWell).signalOfInoculum))
		medium -= ofInoculum
		for _, w := range plate {
			w.signal.Value = slice.Map(w.signal.Value, func(reading float64) float64 { return reading - medium })
			w.mediumError = ofInoculum / growth.RangeInErrors
		}
		if !result.HasNegatives {
			result.Notes.Warnf(code.BlankMissing, "No blank shows the medium's own %s, so it was taken from the "+
				"first readings of the dimmest wells (%s). Name wells of sterile medium with %v.",
				result.Name, idsOf(dimmest), option.Blank)
		}
	}
}

// firstReadings is how many show where a curve starts.
const firstReadings = 3

func (w *pairedWell) startingSignal() float64 { return stats.Median(w.signal.Value[:firstReadings]) }

// signalOfInoculum returns the part of the starting signal that the cells would give, if they were as bright as those
// that grew later.
func (w *pairedWell) signalOfInoculum() float64 {
	inoculum := max(0, stats.Median(w.densities[:firstReadings]))
	densest := slices.Index(w.densities, slices.Max(w.densities))
	if w.densities[densest] <= 2*inoculum {
		return 0
	}
	perDensity := (w.signal.Value[densest] - w.startingSignal()) / (w.densities[densest] - inoculum)
	return max(0, min(perDensity*inoculum, w.startingSignal()))
}

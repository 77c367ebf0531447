package analysis

import (
	"fmt"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// describeBackground adds to the Methods what was subtracted from a channel. It goes by the channel's notes, which
// record what was done to each plate.
func (r *run) describeBackground(corrected *growth.Channel, how growth.Correction) {
	if len(corrected.Notes) == 0 { // another stage has described it
		return
	}
	where := r.curves.inChannel(corrected.Name)
	subtracted := r.subtractions(corrected.Notes, how)
	leftAlone := corrected.Notes.Has(code.NothingSubtracted) ||
		corrected.IsEndpoint && corrected.Notes.Has(code.BlankMissing)
	switch {
	case len(subtracted) == 0:
		r.describe("No background was subtracted from the readings%s.", where)
	case leftAlone:
		r.describe("From some of the readings%s, Auxo subtracted %s. From the others, it subtracted nothing.",
			where, strings.Join(subtracted, ", or "))
	default:
		r.describe("From the readings%s, Auxo subtracted %s.", where, strings.Join(subtracted, ", or "))
	}
	if corrected.Notes.Has(code.DriftRemoved) {
		r.describe("A steady drift was subtracted%s.", where)
	}
}

// subtractions names each thing that some notes say was subtracted.
func (r *run) subtractions(notes curve.Notes, how growth.Correction) []string {
	ofBlanks := "the median of the blanks"
	if notes.Has(code.FirstReadingsSubtracted) {
		ofBlanks = "each well's first reading and the median change in the blanks"
	}
	blanks := slice.SetOf(curve.IDsOf(slice.Keep(r.curves.all.Samples, func(s curve.Sample) bool { return s.Blank })))
	var subtracted []string
	for _, note := range notes {
		switch {
		case note.Code == code.BlanksSubtracted && len(note.Samples) > 0 && !blanks[note.Samples[0]]:
			subtracted = append(subtracted, "the median of the wells that stayed flat")
		case note.Code == code.BlanksSubtracted:
			subtracted = append(subtracted, ofBlanks)
		case note.Code == code.FirstReadingsSubtracted && !notes.Has(code.BlanksSubtracted):
			subtracted = append(subtracted, "each well's first reading")
		case note.Code == code.FlatWellsAsBlanks:
			subtracted = append(subtracted, "the median of the wells that stayed flat")
		case note.Kind != curve.Assumed:
		case note.Code == code.BackgroundEstimated, note.Code == code.BlankMissing:
			subtracted = append(subtracted, "a background that was estimated from the curves, where there was no blank")
		case note.Code == code.BackgroundGiven && how.Background == growth.Minimum:
			subtracted = append(subtracted, "each well's lowest reading")
		case note.Code == code.BackgroundGiven && how.Level != 0:
			subtracted = append(subtracted, fmt.Sprintf("a background of %g", how.Level))
		}
	}
	return curve.Levels(subtracted)
}

package growth

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
)

// findings holds the wells of all the plates that need the user's attention, so that each cause gets one warning.
type findings struct {
	grownBlanks     []*well
	layeredBlanks   []*well
	scatteredBlanks []*well
	flatWells       []*well
	// unlikeInoculum holds the wells in which the blanks contradict the given inoculum.
	unlikeInoculum []*well
}

// GrownBlanksNote returns the warning that something grew in some blanks.
func GrownBlanksNote(blanks curve.IDs) curve.Note {
	message := curve.Messagef("%s grew, as by contamination, and played no part in the background: %s.",
		text.Count(len(blanks), "blank"), blanks)
	return curve.Note{Kind: curve.Warning, Code: code.BlankGrew, Message: message}
}

func (f *findings) warn(notes *curve.Notes) {
	if wells := f.grownBlanks; len(wells) > 0 {
		notes.Add(GrownBlanksNote(wellIDs(wells)))
	}
	if wells := f.layeredBlanks; len(wells) > 0 {
		notes.Warnf(code.BlanksDiffer, "The blanks lie at several levels, as different media do (%s). "+
			"Each well got the highest that is not above its own start. "+
			"To be sure, name each well's medium in a layout column.", wellIDs(wells))
	}
	if wells := f.scatteredBlanks; len(wells) > 0 {
		notes.Warnf(code.BlanksDiffer, "The blanks differ by over %g OD, which widens the range of every rate (%s). "+
			"If they hold different media, name each well's medium in a layout column.",
			tolerableBlankSpread, wellIDs(wells))
	}
	if wells := f.flatWells; len(wells) > 0 {
		notes.Warnf(code.FlatWellsAsBlanks, "No well is named as a blank, so %s that stayed flat stood in (%s). "+
			"If they hold medium without cells, name them with %v. Otherwise give %v.",
			text.Count(len(wells), "well"), wellIDs(wells), option.Blank, option.Inoculum)
	}
	if wells := f.unlikeInoculum; len(wells) > 0 {
		notes.Warnf(code.InoculumContradicted, "The blanks show another starting density than %v in %s (%s). "+
			"Their rates follow the blanks, and their lags the given inoculum. "+
			"Check that it is on this reader's scale, which is not a cuvette's.",
			option.Inoculum, text.Count(len(wells), "well"), wellIDs(wells))
	}
}

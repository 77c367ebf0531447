package analysis

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// doubtfulFlags are those that get a warning: a culture's numbers are missing, or its readings were changed.
const doubtfulFlags = growth.TooFewReadings | growth.NoWindow | growth.Imprecise | backgroundFlags |
	growth.Overflow | growth.FitFailed | growth.FitUncertain | growth.EdgeEffect |
	growth.OddReplicate | growth.Jump | growth.Hump | growth.Condensation | growth.Precipitate | growth.Drift

// backgroundFlags are those of a rate that the background leaves open: the flag itself, and its causes.
const backgroundFlags = growth.BackgroundSensitive | growth.UnsureBackground

// PlateFlags returns the flags that most of each plate's cultures have, by the plate's name.
func (m Measured) PlateFlags() map[string]growth.Flags {
	flags := map[string]growth.Flags{}
	for _, members := range m.Plates() {
		flags[m.Cultures[members[0]].Sample.Plate] = growth.OfPlate(slice.View(m.Traits, members))
	}
	return flags
}

// causesOf returns the flags of a culture that call for a warning. An uncertain background does so under its cause, and
// only if that costs the culture its rate.
func causesOf(t growth.Traits) growth.Flags {
	if t.Flags&growth.Empty != 0 {
		return 0
	}
	flags := t.Flags & doubtfulFlags
	if t.Flags&growth.NoGrowth == 0 { // drift is worth a warning where it may be growth that was refused a rate
		flags &^= growth.Drift
	}
	switch {
	case flags&growth.BackgroundSensitive == 0:
		return flags &^ growth.UnsureBackground
	case flags&growth.UnsureBackground != 0:
		return flags &^ growth.BackgroundSensitive
	default:
		return flags
	}
}

// warnOfFlags gives one warning for each cause, however many channels and plates show it.
func (r *run) warnOfFlags(g *Growth, hasInoculum bool) {
	channels := slice.Keep(g.Channels, func(m Measured) bool { return m.hasRates })
	for _, flag := range doubtfulFlags.Each() {
		var names, ids []string
		for _, m := range channels {
			for i, t := range m.Traits {
				if causesOf(t)&flag != 0 {
					names = append(names, m.Name)
					ids = append(ids, m.Cultures[i].Sample.ID)
				}
			}
		}
		if len(ids) == 0 {
			continue
		}
		ids, names = curve.Levels(ids), curve.Levels(names)
		where := describeWells(ids, withoutSamples(r.curves.selected, g.emptyWells()))
		if len(names) < len(channels) {
			where += " in channel " + text.List(names)
		}
		r.warnAbout(ids, code.OfFlag(flag), "%s %s %s (Flag: %s.)",
			where, describeFlagged(flag, len(ids)), adviceFor(flag, hasInoculum), flag)
	}
}

// withoutSamples returns a set less the samples whose ids are marked.
func withoutSamples(set *curve.Set, isLeftOut map[string]bool) *curve.Set {
	return set.Filter(func(i int) bool { return !isLeftOut[set.Samples[i].ID] })
}

// describeWells names some of a set's wells, or says that they are most of its cultures, or of some plates'.
func describeWells(ids []string, set *curve.Set) string {
	isListed := slice.SetOf(ids)
	countIn := func(samples []curve.Sample) (listed, cultures int) {
		counted := slice.Keep(samples, func(s curve.Sample) bool { return !s.Blank || isListed[s.ID] })
		return slice.Count(counted, func(s curve.Sample) bool { return isListed[s.ID] }), len(counted)
	}
	if listed, cultures := countIn(set.Samples); growth.IsMostOfPlate(listed, cultures) {
		if listed == cultures {
			return fmt.Sprintf("All %d wells", listed)
		}
		return fmt.Sprintf("Most wells (%d of %d)", listed, cultures)
	}
	var plates []string
	for _, members := range set.Plates() {
		if growth.IsMostOfPlate(countIn(slice.Pick(set.Samples, members))) {
			plates = append(plates, set.Samples[members[0]].Plate)
		}
	}
	if len(plates) > 0 {
		return fmt.Sprintf("%d wells, among them most of plate %s,", len(ids), text.List(plates))
	}
	return fmt.Sprintf("%s (%s)", text.Count(len(ids), "well"), curve.IDs(ids))
}

// describeFlagged ends a sentence that starts with so many wells.
func describeFlagged(flag growth.Flags, wells int) string {
	if flag&backgroundFlags != 0 {
		return "got only a range for the growth rate."
	}
	return text.Agree(wells, "needs", "need") + " a look."
}

// adviceFor returns a flag's meaning, with what would settle it.
func adviceFor(flag growth.Flags, hasInoculum bool) curve.Message {
	const meanwhile = "Meanwhile, rank the wells by their steepest slope, max_slope."
	switch {
	case flag&backgroundFlags == 0:
		return flag.Meaning()
	case hasInoculum:
		return curve.Messagef("The inoculum does not settle their background. Give %v, or name blanks with %v. %s",
			option.Background, option.Blank, meanwhile)
	case flag == growth.BackgroundSensitive:
		return curve.Messagef("They grow fastest while the cells add little to the medium's own reading. "+
			"Give %v, or use more blanks and replicates. %s", option.Inoculum, meanwhile)
	default:
		return curve.Messagef("%s %s", flag.Meaning(), meanwhile)
	}
}

// dropWarningsOfRates is for an analysis whose findings do not rest on growth rates. traits.csv keeps the flags.
func (r *run) dropWarningsOfRates() {
	ofRates := slice.Map((growth.NoWindow | growth.Imprecise | backgroundFlags).Each(), func(flag growth.Flags) code.Code {
		return code.OfFlag(flag)
	})
	r.Notes = slices.DeleteFunc(r.Notes, func(note curve.Note) bool {
		return note.Kind == curve.Warning && slices.Contains(ofRates, note.Code) || note.Code == code.RateMethod
	})
}

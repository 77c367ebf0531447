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
const doubtfulFlags = growth.TooFewReadings | growth.NoWindow | growth.Imprecise | growth.BackgroundSensitive |
	backgroundCauses | growth.Overflow | growth.FitFailed | growth.FitUncertain | growth.EdgeEffect |
	growth.OddReplicate | growth.Jump | growth.Hump | growth.Condensation | growth.Precipitate

// backgroundCauses are the flags that say why a background is uncertain.
const backgroundCauses = growth.BackgroundEstimated | growth.BelowBlank | growth.NoOwnBlank

// PlateFlags returns the flags that most of each plate's cultures have, by the plate's name.
func (m Measured) PlateFlags() map[string]growth.Flags {
	flags := map[string]growth.Flags{}
	for _, members := range m.Set(nil).Plates() {
		flags[m.Cultures[members[0]].Sample.Plate] = growth.OfPlate(slice.Pick(m.Traits, members))
	}
	return flags
}

// causesOf returns the flags of a culture that call for a warning. An uncertain background does so under its cause, and
// only if that costs the culture its rate.
func causesOf(t growth.Traits) growth.Flags {
	flags := t.Flags & doubtfulFlags
	switch {
	case flags&growth.BackgroundSensitive == 0:
		return flags &^ backgroundCauses
	case flags&backgroundCauses != 0:
		return flags &^ growth.BackgroundSensitive
	default:
		return flags
	}
}

// warnOfFlags gives one warning for each cause, however many channels and plates show it.
func (r *run) warnOfFlags(g *Growth) {
	channels := slice.Keep(g.Channels, func(m Measured) bool { return m.hasRates })
	for _, flag := range doubtfulFlags.Each() {
		var names, ids []string
		cultures := 0
		for _, m := range channels {
			cultures = max(cultures, len(m.Traits)-len(m.Flagged(growth.Blank)))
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
		where := describeWells(ids, cultures, platesSharing(channels, flag))
		if len(names) < len(channels) {
			where += " in channel " + text.List(names)
		}
		r.warnAbout(ids, code.OfFlag(flag), "%s %s: %s", where, describeFlagged(flag), adviceFor(flag))
	}
}

// platesSharing returns the plates on which most cultures have a flag, in any of some channels.
func platesSharing(channels []Measured, flag growth.Flags) []string {
	var plates []string
	for _, m := range channels {
		for plate, flags := range m.PlateFlags() {
			if flags&flag != 0 {
				plates = append(plates, plate)
			}
		}
	}
	return slice.SortedDistinct(plates)
}

// describeWells names some of so many wells, or says that they are most of those on the given plates.
func describeWells(ids []string, all int, plates []string) string {
	switch {
	case len(plates) == 0:
		return fmt.Sprintf("%s (%s)", text.Count(len(ids), "well"), curve.IDs(ids))
	case 2*len(ids) > all || slices.Contains(plates, ""):
		return fmt.Sprintf("Most wells (%d of %d)", len(ids), all)
	default:
		return fmt.Sprintf("%d wells, and most of plate %s", len(ids), text.List(plates))
	}
}

func describeFlagged(flag growth.Flags) string {
	if flag&(backgroundCauses|growth.BackgroundSensitive) != 0 {
		return fmt.Sprintf("got only a range for the rate, flagged %s", flag)
	}
	return fmt.Sprintf("got the flag %s", flag)
}

// adviceFor returns a flag's meaning, with what would settle it.
func adviceFor(flag growth.Flags) curve.Message {
	switch {
	case flag == growth.BackgroundSensitive:
		return curve.Messagef("The wells' backgrounds differ by too much for so little growth. Give %v. "+
			"Meanwhile, max_slope ranks the wells.", option.Inoculum)
	case flag&backgroundCauses != 0:
		return curve.Messagef("%s Meanwhile, max_slope ranks the wells.", flag.Meaning())
	default:
		return flag.Meaning()
	}
}

package stack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// placeUntimed settles what a plate's reads are, if a channel has several and nothing gives their times.
func placeUntimed(c *collect.Collector, reads []*Read) error {
	if !collide(reads) {
		return nil
	}
	if c.Options.Interval > 0 && !c.Options.NeverStitch {
		splitByRecurringTitles(reads)
		return spaceEvenly(c, reads)
	}
	isNamed := splitByTitles(reads)
	isDated := len(slice.Group(reads, func(r *Read) string { return fmt.Sprint(r.Date) })) > 1
	if !isNamed && !isDated && !c.Options.NeverStitch {
		return reads[0].wrap(curve.Errorf(code.ReadsOrPlates,
			"%d grids or lists of the same wells start here, with no times and no titles that tell them apart; "+
				"if they are reads of one plate give the time between them, such as %v, and if they are separate plates give %v",
			len(reads), collect.IntervalOption(), option.Stitch.Set("no").Among("no")))
	}
	if !isNamed {
		numberPlates(reads)
	}
	if !c.Options.NeverStitch {
		join := collect.IntervalOption()
		if isDated || slices.ContainsFunc(reads, func(r *Read) bool { return r.titleHasTime }) {
			join = option.Stitch.Among("yes")
		}
		c.Notes.Warnf(code.PlatesNumbered,
			"%s: read as separate plates, each read once: %s. If they are one plate at several times, give %v.",
			c.Path, text.List(plateNames(reads)), join)
	}
	return nil
}

func plateNames(reads []*Read) []string {
	return curve.Levels(slice.Map(reads, func(r *Read) string { return r.Plate }))
}

// spaceEvenly puts the reads of each series one interval apart.
func spaceEvenly(c *collect.Collector, reads []*Read) error {
	for _, series := range bySeries(reads) {
		first := series[0]
		interval, err := c.Interval(first.Sheet, first.Cells[0].Row, first.Cells[0].Column, len(series))
		if err != nil {
			return err
		}
		for i, r := range series {
			r.Pace = Pace{Kind: Timed, Value: float64(i) * interval}
		}
	}
	return nil
}

// collide reports whether two reads are of one plate, channel and pace.
func collide(reads []*Read) bool {
	return collideUnder(reads, func(*Read) string { return "" })
}

// collideUnder is collide for plates that are further told apart by a name.
func collideUnder(reads []*Read, name func(*Read) string) bool {
	place := func(r *Read) string { return fmt.Sprintln(r.Plate, "|", name(r), "|", r.Channel, "|", r.Pace.Value) }
	return len(slice.Group(reads, place)) < len(reads)
}

// splitByTitles makes plates of the reads' titles or sheets, and reports whether those tell them all apart.
func splitByTitles(reads []*Read) bool {
	namings := []func(*Read) string{
		func(r *Read) string { return r.title },
		func(r *Read) string { return r.sheetTitle },
		func(r *Read) string { return strings.TrimSpace(r.sheetTitle + " " + r.title) },
	}
	for _, name := range namings {
		isUnnamed := func(r *Read) bool { return name(r) == "" }
		if !collideUnder(reads, name) && !slices.ContainsFunc(reads, isUnnamed) {
			rename(reads, name)
			return true
		}
	}
	return false
}

// splitByRecurringTitles makes plates of the reads' titles, if there are several and each is written more than once.
// A remark above one read is not.
func splitByRecurringTitles(reads []*Read) {
	titles := slice.Group(reads, func(r *Read) string { return r.title })
	isRare := func(group []*Read) bool { return slice.Count(group, func(r *Read) bool { return r.ownTitle }) <= 1 }
	if len(titles) > 1 && !slices.ContainsFunc(titles, isRare) {
		rename(reads, func(r *Read) string { return r.title })
	}
}

// rename adds a name to that of each read's plate. One that may be a drug's or a medium's goes into the layout too.
func rename(reads []*Read, name func(*Read) string) {
	conditionOf := func(r *Read) string { return scan.ConditionIn(name(r)) }
	haveConditions := len(slice.Group(reads, conditionOf)) > 1
	for _, r := range reads {
		if !strings.Contains(name(r), r.Plate) {
			r.Plate += " " + name(r)
		} else {
			r.Plate = name(r)
		}
		if r.isLabs && haveConditions {
			r.layouts = append(slices.Clip(r.layouts), r.titleAsLayout(conditionOf(r)))
		}
	}
}

// numberPlates makes the first read of each channel one plate, the second another, and so on.
func numberPlates(reads []*Read) {
	for _, series := range byChannel(reads) {
		for i, r := range series {
			r.Plate = numbered(r.Plate, i)
		}
	}
}

// numbered returns the name of one of several plates that the file does not tell apart, by its index.
func numbered(plate string, i int) string {
	if plate == "" {
		return fmt.Sprint("plate ", i+1)
	}
	return fmt.Sprintf("%s [%d]", plate, i+1)
}

// untimeDifferentPlates drops the times from titles such as "Ampicillin 18 h" and "Kanamycin 20 h". Where each read of
// a channel has another title, those say how long each plate was incubated or treated.
func untimeDifferentPlates(reads []*Read) {
	for _, series := range bySeries(reads) {
		isTitled := func(r *Read) bool { return r.ownTitle }
		hasTime := func(r *Read) bool { return r.titleHasTime }
		titles := slice.Group(series, func(r *Read) string { return r.title })
		areAllTitled := slice.Count(series, isTitled) == len(series) && len(titles) > 1
		if !areAllTitled || !slices.ContainsFunc(series, hasTime) || !slices.ContainsFunc(titles, isSingle) {
			continue
		}
		for _, r := range series {
			if r.titleHasTime && r.Pace.Kind == Timed {
				_, r.title = scan.SplitTitle(r.wholeTitle)
			}
			r.Pace = Pace{}
		}
	}
}

func isSingle(reads []*Read) bool { return len(reads) == 1 }

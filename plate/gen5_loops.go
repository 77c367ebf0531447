package plate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// gen5Read splits a title into the read's name, its number within that, and its wavelengths.
var gen5Read = regexp.MustCompile(`^(?:((.*?)(?:[ _-]\d+)?):)?([^:]*?)(?: ?\[\d+\])?$`)

// gen5Procedure returns the number of kinetic loops, and the loop of each read by its name and by its number. Each
// plate repeats the procedure.
func gen5Procedure(s *table.Sheet) (loops int, loopOf map[string]int) {
	loopOf = map[string]int{}
	for row, inside, reads := 0, false, 0; row < min(s.Rows(), 10*headerSearchRows); row++ {
		switch text.Key(s.First(row)) {
		case "softwareversion", "platenumber", "proceduredetails":
			if loops > 0 {
				return loops, loopOf
			}
		case "startkinetic":
			loops, inside = loops+1, true
		case "endkinetic":
			inside = false
		case "read":
			if reads++; inside && len(s.Filled(row)) > 1 {
				loopOf[s.Filled(row)[1]], loopOf[fmt.Sprint("Read ", reads)] = loops-1, loops-1
			}
		}
	}
	return loops, loopOf
}

// loopNamed returns the loop of a read, or of one from which it derives, as "Blank OD" does from OD.
func loopNamed(loopOf map[string]int, name string) (loop int, known bool) {
	for more := true; more && !known; {
		loop, known = loopOf[name]
		_, name, more = strings.Cut(name, " ")
	}
	return loop, known
}

// joinGen5Loops makes one channel of a read that successive kinetic loops repeat, each with a clock that starts
// again. Without the procedure, the readings must show that one block carries on from the last.
func joinGen5Loops(c *collector, s *table.Sheet) error {
	count, named := gen5Procedure(s)
	if count == 1 || len(c.Set.Channels) < 2 || c.options.Stitch == StitchNever {
		return nil
	}
	loopOf, stems, seen, guessed := map[string]int{}, map[string]string{}, map[string]int{}, []string{}
	for _, channel := range c.Set.Channels {
		m := gen5Read.FindStringSubmatch(channel)
		if m == nil {
			return nil
		}
		stem := strings.TrimPrefix(m[2]+":"+m[3], ":")
		loop, known := loopNamed(named, m[1])
		if !known {
			loop, guessed = seen[stem], append(guessed, stem)
		}
		loopOf[channel], stems[channel] = loop, stem
		seen[stem]++
	}
	apart := func() error {
		if count > 1 {
			c.Notes.Warnf(code.Todo, "%s: the kinetic loops were not joined, since it is unclear which block is of which. Each channel's clock starts with its loop. Give each read a name of its own in Gen5.", s.Source())
		}
		return nil
	}
	if count > 1 && slices.ContainsFunc(guessed, func(stem string) bool { return seen[stem] != count }) {
		return apart()
	}
	name := func(channel string) string {
		if seen[stems[channel]] > 1 {
			return stems[channel]
		}
		return channel
	}
	var loops []*part
	for loop := range 1 + slices.Max(slice.Map(c.Set.Channels, func(channel string) int { return loopOf[channel] })) {
		own := slice.Keep(c.Set.Channels, func(channel string) bool { return loopOf[channel] == loop })
		if repeated(slice.Map(own, func(channel string) string { return stems[channel] })) != "" {
			return apart()
		}
		if len(own) > 0 {
			loops = append(loops, &part{renamed(c.Set, own, name), fmt.Sprint("loop ", loop+1), moment{}})
		}
	}
	loops[0].name = s.Source()
	var notes curve.Notes
	for _, next := range loops[1:] {
		seams := loops[0].seams(next)
		if slices.ContainsFunc(guessed, func(stem string) bool { return !carriesOn(seams[stem]) }) || count == 0 && !plainlyCarriesOn(loops[0].firstSeams(next)) {
			return apart()
		}
		if err := loops[0].follow(next, c.options, &notes); err != nil {
			return err
		}
	}
	if len(loops) > 1 {
		*c.Set = *loops[0].Set
		c.Notes.Assumef(code.Todo, "%s: joined %s as one run. To keep each as a channel, give --stitch=no.", s.Source(), text.Count(len(loops), "kinetic loop"))
		c.Notes.Add(notes...)
	}
	return nil
}

// renamed returns a copy of a set with some of its channels, under other names.
func renamed(set *curve.Set, channels []string, name func(string) string) *curve.Set {
	return &curve.Set{Channels: slice.Map(channels, name), Samples: slice.Map(set.Samples, func(s curve.Sample) curve.Sample {
		all := s.Series
		s.Series = map[string]curve.Series{}
		for _, channel := range channels {
			if series, has := all[channel]; has {
				s.Series[name(channel)] = series
			}
		}
		return s
	})}
}

package instrument

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
	"github.com/auxo-bio/auxo/plate/internal/stitch"
)

// gen5ReadTitle splits a title such as "OD_1:600". It captures the read's name, that name without its number, and
// the wavelengths.
var gen5ReadTitle = regexp.MustCompile(`^(?:((.*?)(?:[ _-]\d+)?):)?([^:]*?)(?: ?\[\d+\])?$`)

// gen5Procedure is what an export's header says of its kinetic loops.
type gen5Procedure struct {
	// loops is 0 if the export has no procedure.
	loops int
	// loopOfRead counts from 0. It has each read by its name, and by its number as in "Read 2".
	loopOfRead map[string]int
}

// readGen5Procedure reads the first procedure in a sheet. Each further plate repeats it.
func readGen5Procedure(s *table.Sheet) gen5Procedure {
	p := gen5Procedure{loopOfRead: map[string]int{}}
	inLoop := false
	reads := 0
	for row := range min(s.Rows(), preambleRows) {
		switch text.Key(s.First(row)) {
		case "softwareversion", "platenumber", "proceduredetails":
			if p.loops > 0 {
				return p
			}
		case "startkinetic":
			p.loops++
			inLoop = true
		case "endkinetic":
			inLoop = false
		case "read":
			reads++
			if cells := s.Filled(row); inLoop && len(cells) > 1 {
				p.loopOfRead[cells[1]] = p.loops - 1
				p.loopOfRead[fmt.Sprint("Read ", reads)] = p.loops - 1
			}
		}
	}
	return p
}

// loopOf returns the loop of a read, or of one from which it derives, as "Blank OD" does from OD.
func (p gen5Procedure) loopOf(read string) (loop int, known bool) {
	for {
		if loop, known := p.loopOfRead[read]; known {
			return loop, true
		}
		_, rest, hasMoreWords := strings.Cut(read, " ")
		if !hasMoreWords {
			return 0, false
		}
		read = rest
	}
}

// gen5Loops says which kinetic loop each of an export's channels belongs to.
type gen5Loops struct {
	// stated is the number of loops in the procedure, or 0 without one.
	stated int
	// loopOf counts from 0.
	loopOf map[string]int
	// stemOf has each channel's name without the number of its read: OD:600 for OD_1:600.
	stemOf map[string]string
	// repeats counts the channels of each stem.
	repeats map[string]int
	// guessed lists the stems of the channels that the procedure does not place. Those are taken to come in order.
	guessed []string
}

// joinGen5Loops makes one channel of a read that successive kinetic loops repeat, each with a clock that starts again.
func joinGen5Loops(c *collect.Collector, s *table.Sheet) error {
	set := c.Current().Set
	procedure := readGen5Procedure(s)
	if procedure.loops == 1 || len(set.Channels) <= 1 || c.Options.NeverStitch {
		return nil
	}
	loops, ok := assignGen5Loops(set.Channels, procedure)
	if !ok {
		return nil
	}
	parts, ok := loops.split(set)
	if !ok {
		loops.noteUnclear(c, s)
		return nil
	}
	if len(parts) == 1 {
		return nil
	}
	run := parts[0]
	run.Name = s.Source()
	var notes curve.Notes
	for _, next := range parts[1:] {
		if !loops.readingsAgree(run, next) {
			loops.noteUnclear(c, s)
			return nil
		}
		if err := run.Append(next, c.Options.Pause, &notes); err != nil {
			return err
		}
	}
	c.Current().Set = run.Set
	c.Notes.Assumef(code.Stitched, "%s: joined %s as one run. To keep each as a channel, give %v.",
		s.Source(), text.Count(len(parts), "kinetic loop"), option.Stitch.Set("no"))
	c.Notes.Add(notes...)
	return nil
}

// assignGen5Loops places each channel in a loop. It fails if a channel's name is not the title of a read.
func assignGen5Loops(channels []string, procedure gen5Procedure) (gen5Loops, bool) {
	loops := gen5Loops{
		stated:  procedure.loops,
		loopOf:  map[string]int{},
		stemOf:  map[string]string{},
		repeats: map[string]int{},
	}
	for _, channel := range channels {
		m := gen5ReadTitle.FindStringSubmatch(channel)
		if m == nil {
			return loops, false
		}
		stem := strings.TrimPrefix(m[2]+":"+m[3], ":")
		loop, known := procedure.loopOf(m[1])
		if !known {
			loop = loops.repeats[stem]
			loops.guessed = append(loops.guessed, stem)
		}
		loops.loopOf[channel] = loop
		loops.stemOf[channel] = stem
		loops.repeats[stem]++
	}
	return loops, true
}

// split returns a part for each loop that has channels. It fails if a stem that was placed by its order is not in
// every loop, or if one loop has a stem twice.
func (l gen5Loops) split(set *curve.Set) ([]*stitch.Part, bool) {
	for _, stem := range l.guessed {
		if l.stated > 1 && l.repeats[stem] != l.stated {
			return nil, false
		}
	}
	var parts []*stitch.Part
	lastLoop := slices.Max(slices.Collect(maps.Values(l.loopOf)))
	for loop := range lastLoop + 1 {
		channels := slice.Keep(set.Channels, func(channel string) bool { return l.loopOf[channel] == loop })
		stems := slice.Map(channels, func(channel string) string { return l.stemOf[channel] })
		if scan.FirstRepeated(stems) != "" {
			return nil, false
		}
		if len(channels) > 0 {
			parts = append(parts, &stitch.Part{Set: l.subset(set, channels), Name: fmt.Sprint("loop ", loop+1)})
		}
	}
	return parts, true
}

// subset returns a copy of a set with only some of its channels, under the names that they have once joined.
func (l gen5Loops) subset(set *curve.Set, channels []string) *curve.Set {
	subset := &curve.Set{Channels: slice.Map(channels, l.joinedName)}
	for _, sample := range set.Samples {
		renamed := map[string]curve.Series{}
		for _, channel := range channels {
			if series, has := sample.Series[channel]; has {
				renamed[l.joinedName(channel)] = series
			}
		}
		sample.Series = renamed
		subset.Samples = append(subset.Samples, sample)
	}
	return subset
}

// joinedName returns a channel's stem if several loops repeat it, and otherwise its own name.
func (l gen5Loops) joinedName(channel string) string {
	if stem := l.stemOf[channel]; l.repeats[stem] > 1 {
		return stem
	}
	return channel
}

// readingsAgree reports whether the next loop carries on from the run, wherever the procedure does not vouch for it.
func (l gen5Loops) readingsAgree(run, next *stitch.Part) bool {
	seams := run.SeamsByChannel(next)
	for _, stem := range l.guessed {
		if !seams[stem].CarryOn() {
			return false
		}
	}
	return l.stated > 0 || run.FirstSeams(next).PlainlyCarryOn()
}

// noteUnclear warns that the loops stay apart, if the procedure shows that there are several.
func (l gen5Loops) noteUnclear(c *collect.Collector, s *table.Sheet) {
	if l.stated > 1 {
		c.Notes.Warnf(code.LoopsNotJoined,
			"%s: the kinetic loops were not joined, since it is unclear which block is of which. "+
				"Each channel's clock starts with its loop. Give each read a name of its own in Gen5.", s.Source())
	}
}

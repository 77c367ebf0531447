package plate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

// part is a stretch of readings with a clock of its own: a file, a sheet or a kinetic loop.
type part struct {
	*curve.Set
	name    string
	started moment
}

// inOrder sorts parts by their starts, and reports whether all are known. It reads their dates whichever way
// round puts them closest, and leaves that as both readings.
func inOrder(parts []*part) bool {
	best, least := -1, math.Inf(1)
	for way := range len(moment{}) {
		starts := slice.Map(parts, func(p *part) float64 { return p.started[way] })
		if span := slices.Max(starts) - slices.Min(starts); slices.Min(starts) > 0 && span < least {
			best, least = way, span
		}
	}
	for _, p := range parts {
		if best < 0 {
			p.started = moment{}
		} else if len(parts) > 1 {
			p.started = moment{p.started[best], p.started[best]}
		}
	}
	slices.SortStableFunc(parts, func(a, b *part) int {
		return cmp.Or(cmp.Compare(a.started[0], b.started[0]), cmp.Compare(a.lateStart(), b.lateStart()))
	})
	return best >= 0
}

func placeOf(s curve.Sample) sampleKey {
	named, _ := curve.ParseWell(s.Name)
	return keyOf(s.Plate, s.Name, named == s.Well)
}

func (p *part) places() map[sampleKey]int {
	places := map[sampleKey]int{}
	for i, s := range p.Samples {
		places[placeOf(s)] = i
	}
	return places
}

// seam is one curve on both sides of a restart.
type seam struct{ before, after curve.Series }

// seams returns, by channel, the curves that have readings in both parts.
func (p *part) seams(next *part) map[string][]seam {
	seams, places := map[string][]seam{}, p.places()
	for _, s := range next.Samples {
		i, shared := places[placeOf(s)]
		for channel, after := range s.Series {
			if shared && after.Len() > 0 && p.Samples[i].Series[channel].Len() > 0 {
				seams[channel] = append(seams[channel], seam{p.Samples[i].Series[channel], after})
			}
		}
	}
	return seams
}

// firstSeams returns those of the first channel that has any.
func (p *part) firstSeams(next *part) []seam {
	seams := p.seams(next)
	if i := slices.IndexFunc(p.Channels, func(channel string) bool { return seams[channel] != nil }); i >= 0 {
		return seams[p.Channels[i]]
	}
	return nil
}

// leaps returns how far curves restart from where they ended and from where they began, and how far they might move in a pause.
func leaps(seams []seam) (fromEnd, fromStart, leeway float64) {
	for _, s := range seams {
		last, next := s.before.Value[s.before.Len()-1], s.after.Value[0]
		fromEnd, fromStart, leeway = fromEnd+math.Abs(next-last), fromStart+math.Abs(next-s.before.Value[0]), leeway+0.15*math.Abs(last)
	}
	return fromEnd, fromStart, leeway
}

func carriesOn(seams []seam) bool {
	fromEnd, fromStart, leeway := leaps(seams)
	return fromEnd <= max(leeway, 0.5*fromStart)
}

// jumps reports whether curves restart further off than their own last steps explain.
func jumps(seams []seam) bool {
	fromEnd, _, _ := leaps(seams)
	for _, s := range seams {
		fromEnd -= 3 * math.Abs(s.before.Value[s.before.Len()-1]-s.before.Value[max(0, s.before.Len()-2)])
	}
	return fromEnd > 0 && !carriesOn(seams)
}

// plainlyCarriesOn is false of curves that have not left their start, since a new plate would look the same.
func plainlyCarriesOn(seams []seam) bool {
	fromEnd, fromStart, _ := leaps(seams)
	return fromEnd < 0.3*fromStart
}

// overlaps reports whether the later curves begin with readings that the earlier ones have, past their first.
func overlaps(seams []seam) bool {
	return seams != nil && !slices.ContainsFunc(seams, func(s seam) bool {
		i, shared := slices.BinarySearch(s.before.Time, s.after.Time[0])
		return !shared || i == 0 || s.before.Value[i] != s.after.Value[0]
	})
}

// continues reports whether the next part is more of the same run: by their starts if both are known, or by one clock.
func (p *part) continues(next *part, seams []seam) bool {
	if seams == nil || 10*len(seams) < 9*len(next.Samples) {
		return false
	}
	pause := seams[0].after.Time[0] - seams[0].before.End()
	if pause <= 0 {
		pause += since(p.started[0], next.started[0])
	}
	return overlaps(seams) || pause > 0 && pause <= max(longestPause, 3*usualStep(seams)) && carriesOn(seams)
}

// usualStep returns the time between reads, or 0 if each side has but one.
func usualStep(seams []seam) float64 {
	for _, s := range []curve.Series{seams[0].before, seams[0].after} {
		if s.Len() > 1 {
			return s.Interval()
		}
	}
	return 0
}

// span returns the times of a part's first and last readings.
func (p *part) span() (first, last float64) {
	first, last = math.Inf(1), math.Inf(-1)
	for _, sample := range p.Samples {
		for _, s := range sample.Series {
			if s.Len() > 0 {
				first, last = min(first, s.Time[0]), max(last, s.End())
			}
		}
	}
	return first, last
}

// lateStart returns the time of the first reading if a clock ran before it, and otherwise 0.
func (p *part) lateStart() float64 {
	if first, last := p.span(); first > 0.5 && first > (last-first)/20 {
		return first
	}
	return 0
}

// follow appends the next part of a run: by the starts if they are known, and otherwise one read later.
func (p *part) follow(next *part, o Options, notes *curve.Notes) error {
	_, end := p.span()
	first, _ := next.span()
	offset, seams := since(p.started[0], next.started[0]), p.firstSeams(next)
	switch {
	case overlaps(seams):
		next.Set, offset = next.Map(func(s curve.Series) curve.Series {
			shared := s.Until(end)
			return curve.Series{Time: s.Time[shared.Len():], Value: s.Value[shared.Len():], Overflow: s.Overflow[len(shared.Overflow):]}
		}), 0
	case first > end:
		offset = 0
	case p.started[0] > 0 && offset+first > end:
	default:
		if offset = end + o.Pause.Hours(); seams != nil {
			offset = max(seams[0].before.End()+usualStep(seams)-seams[0].after.Time[0], end-first) + o.Pause.Hours()
		}
		notes.Warnf(code.Todo, "The clock of %s starts again, and nothing says for how long it stopped. Each part was put one interval and %.4g min after the last; set that with --pause.", p.name, o.Pause.Minutes())
	}
	all := p.seams(next)
	for _, channel := range p.Channels {
		if jumps(all[channel]) {
			notes.Warnf(code.Todo, "Channel %s jumps where the run restarts. If the gain or the cultures were changed there, analyse the parts apart.", channel)
		}
	}
	return p.absorb(next, offset)
}

// absorb adds another part's readings, so many hours later.
func (p *part) absorb(next *part, offset float64) error {
	places := p.places()
	later := func(times []float64) []float64 {
		if offset == 0 {
			return times
		}
		return slice.Map(times, func(t float64) float64 { return since(-offset, t) })
	}
	for _, sample := range next.Samples {
		i, shared := places[placeOf(sample)]
		if !shared {
			i, p.Samples = len(p.Samples), append(p.Samples, sample)
			p.Samples[i].Series = map[string]curve.Series{}
		}
		for _, channel := range slices.Sorted(maps.Keys(sample.Series)) {
			before, after := p.Samples[i].Series[channel], sample.Series[channel]
			joined := curve.Series{Time: slices.Concat(before.Time, later(after.Time)), Value: slices.Concat(before.Value, after.Value), Overflow: slices.Concat(before.Overflow, later(after.Overflow))}
			if slices.ContainsFunc(curve.Differences(joined.Time), func(step float64) bool { return step <= 0 }) {
				return fmt.Errorf("%s and %s overlap in time for curve %s; give --pause, or analyse them apart", p.name, next.name, sample.Name)
			}
			p.Samples[i].Series[channel] = joined
		}
	}
	p.Channels, p.Columns = union(p.Channels, next.Channels), union(p.Columns, next.Columns)
	return nil
}

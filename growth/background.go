package growth

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Background is a way to find what the medium and the plate add to every reading.
type Background int

// The backgrounds.
const (
	// Auto subtracts each plate's blanks. Without blanks it estimates the background, and subtracts
	// nothing from data that is already blanked.
	Auto Background = iota
	// BlanksOnly subtracts each plate's blanks, and nothing where there are none.
	BlanksOnly
	// Minimum subtracts each well's lowest reading, as growthcurver does.
	Minimum
	// Fixed subtracts Correction.Level.
	Fixed
)

// Correction holds the options of Correct.
type Correction struct {
	Background Background
	Level      float64
	// Inoculum is the starting density above the background, if it is known.
	Inoculum float64
	// MinRise is the least rise that counts as growth. By default it is eight times the noise, and for
	// an optical density at least 0.02, which evaporation and settling can reach.
	MinRise float64
	// Workers is the number of goroutines; zero means one per core.
	Workers int
}

// Correct removes the background from one of the set's channels, plate by plate.
func Correct(ctx context.Context, set *curve.Set, channel string, o Correction) (*Channel, error) {
	if o.Inoculum < 0 || o.MinRise < 0 || math.IsNaN(o.Level+o.Inoculum+o.MinRise) || math.IsInf(o.Level+o.Inoculum+o.MinRise, 0) {
		return nil, errors.New("the background, inoculum and least rise must be finite, and the last two not negative")
	}
	channel, err := set.Channel(channel)
	if err != nil {
		return nil, err
	}
	set = set.Filter(func(i int) bool { _, has := set.Samples[i].Series[channel]; return has })
	ch := &Channel{Name: channel, Cultures: slice.Map(set.Samples, func(s curve.Sample) Culture {
		return Culture{Sample: s, Series: s.Series[channel], Background: math.NaN(), Noise: math.NaN(), inoculum: estimate{value: o.Inoculum}}
	})}
	density := inDensityUnits(set.Samples, channel)
	plates := set.Plates()
	ch.Blanked = o.Background <= BlanksOnly
	for _, members := range plates {
		p := plateRun{Correction: o, columns: set.Columns, density: density, notes: &ch.Notes}
		if len(set.Channels) > 1 {
			p.label = "Channel " + channel + ": "
		}
		if len(plates) > 1 {
			p.label = "Plate " + set.Samples[members[0]].Plate + ": " + p.label
		}
		for _, i := range members {
			if c := &ch.Cultures[i]; c.Series.Len() >= MinReadings {
				p.wells = append(p.wells, &well{Culture: c, index: i})
			}
		}
		if len(p.wells) == 0 {
			continue
		}
		if err := p.correct(ctx); err != nil {
			return nil, err
		}
		ch.Blanked = ch.Blanked && slices.ContainsFunc(p.wells, isSoundBlank)
	}
	return ch, nil
}

// plateRun is one plate's wells in one channel.
type plateRun struct {
	Correction
	wells   []*well
	columns []string
	density bool
	peak    float64 // the range of a curve that grew well
	label   string  // opens each note
	notes   *curve.Notes
}

// well is a culture, with the outline of its readings before any subtraction.
type well struct {
	*Culture
	index    int
	raw      profile
	evidence noiseEvidence
}

func (p *plateRun) notef(kind curve.NoteKind, format string, args ...any) {
	p.notes.Add(curve.Note{Kind: kind, Code: code.Todo, Message: curve.Messagef("%s%v", p.label, curve.Messagef(format, args...))})
}

func (p *plateRun) each(ctx context.Context, f func(*well)) error {
	return parallel.Do(ctx, p.Workers, len(p.wells), func(i int) { f(p.wells[i]) })
}

func (p *plateRun) correct(ctx context.Context) error {
	if err := p.measureNoise(ctx); err != nil {
		return err
	}
	if err := p.each(ctx, func(w *well) { w.raw = w.outline() }); err != nil {
		return err
	}
	switch p.Background {
	case Minimum:
		for _, w := range p.wells {
			w.subtractLevel(slices.Min(w.Series.Value))
		}
		p.notef(curve.Assumed, "Subtracted each well's lowest reading. That removes the inoculum too, which raises rates measured at low density.")
	case Fixed:
		p.subtractFixed(p.Level)
		p.notef(curve.Assumed, "Subtracted the given background, %g.", p.Level)
	case Auto, BlanksOnly:
		if blanks := p.soundBlanks(); len(blanks) > 0 {
			return p.subtractBlanks(ctx, blanks)
		}
		if p.Background == Auto {
			return p.estimate(ctx)
		}
		p.subtractFixed(0)
		p.notef(curve.Assumed, "There are no blanks, and nothing was subtracted.")
	}
	return nil
}

// subtractFixed takes one level from every well. Wells that then start below zero show how far
// their true backgrounds scatter.
func (p *plateRun) subtractFixed(level float64) {
	below := slice.Map(p.wells, func(w *well) float64 {
		gap := min(0, w.raw.start.value-level)
		return max(0, gap*gap-4*w.raw.start.se*w.raw.start.se)
	})
	scatter := math.Sqrt(2 * stats.Mean(below))
	for _, w := range p.wells {
		w.subtractLevel(level)
		w.Uncertainty = scatter
	}
}

func (c *Culture) subtractLevel(level float64) {
	c.subtract(curve.Series{Time: []float64{0}, Value: []float64{level}})
}

func (c *Culture) subtract(background curve.Series) {
	levels := slice.Map(c.Series.Time, background.At)
	c.Background = stats.Mean(levels)
	for i, v := range c.Series.Value {
		levels[i] = v - levels[i]
	}
	c.Series.Value = levels
}

// ids lists wells in the order of the plate.
func ids(wells []*well) string {
	wells = slices.SortedFunc(slices.Values(wells), func(a, b *well) int { return a.index - b.index })
	return text.List(slice.Map(wells, func(w *well) string { return w.Sample.ID }))
}

func starts(wells []*well) []float64 {
	return slice.Map(wells, func(w *well) float64 { return w.raw.start.value })
}

func where(wells []*well, keep func(*well) bool) []*well {
	return slices.DeleteFunc(slices.Clone(wells), func(w *well) bool { return !keep(w) })
}

// part returns the run of some of the plate's wells.
func (p *plateRun) part(keep func(*well) bool) *plateRun {
	part := *p
	part.wells = where(p.wells, keep)
	return &part
}

// byLevel groups wells by where they start, highest first. A group ends at a gap wider than the
// given share of the level.
func byLevel(wells []*well, share float64) [][]*well {
	wells = slices.Clone(wells)
	slices.SortStableFunc(wells, func(a, b *well) int { return cmp.Compare(b.raw.start.value, a.raw.start.value) })
	var groups [][]*well
	for i, w := range wells {
		if start := w.raw.start; i == 0 || wells[i-1].raw.start.value-start.value >= max(4*start.se, share*start.value) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], w)
	}
	return groups
}

// mediumGap is the share by which two levels differ before they are taken for different media.
const mediumGap = 0.25

// splitAt parts the wells that start about as high as a group, or higher, from the rest.
func (p *plateRun) splitAt(group []*well) (upper, lower *plateRun) {
	level := slices.Min(starts(group))
	level -= mediumGap / 3 * math.Abs(level)
	return p.part(func(w *well) bool { return w.raw.start.value >= level }), p.part(func(w *well) bool { return w.raw.start.value < level })
}

package growth

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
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
	// Level is what Fixed subtracts. With any other Background it must be zero.
	Level float64
	// Inoculum is the starting density above the background, if it is known.
	Inoculum float64
	// MinRise is the least rise that counts as growth. By default it is eight times the noise, and for
	// an optical density at least 0.02, which evaporation and settling can reach.
	MinRise float64
	// KeepArtefacts leaves steps, humps, condensation and precipitates in the curves.
	KeepArtefacts bool
	// Workers is the number of goroutines; zero means one per core.
	Workers int
}

// Check reports an option that is out of its range, or a Level that would be ignored.
func (o Correction) Check() error {
	if o.Background < Auto || o.Background > Fixed {
		return allowed.Unknown(option.Background, "auto", "min", "none")
	}
	if o.Level != 0 && o.Background != Fixed {
		return curve.Errorf(code.BadOption,
			"a level of %g would not be subtracted; make %v a fixed one, or leave the level out", o.Level, option.Background)
	}
	return cmp.Or(
		allowed.Between(option.Background, o.Level, -curve.MaxValue, curve.MaxValue),
		allowed.Positive(option.Inoculum, o.Inoculum),
		allowed.Positive(option.MinRise, o.MinRise),
	)
}

// Correct removes the background and the artefacts from one of the set's channels, plate by plate.
func Correct(ctx context.Context, set *curve.Set, channel string, o Correction) (*Channel, error) {
	ch, err := correctPlates(ctx, set, channel, o, func(ctx context.Context, p *plateRun) error { return p.correct(ctx) })
	if err != nil {
		return nil, err
	}
	for i, c := range ch.Cultures {
		if c.Series.Len() < MinReadings { // too few to tell anything from
			ch.Cultures[i].Cells = c.Series
		}
	}
	return ch, nil
}

// SubtractMedium is the part of Correct that gives each culture's Series, which is all that clusters and learners need.
// It leaves Cells empty.
func SubtractMedium(ctx context.Context, set *curve.Set, channel string, o Correction) (*Channel, error) {
	o.KeepArtefacts = true
	return correctPlates(ctx, set, channel, o, func(ctx context.Context, p *plateRun) error {
		_, err := p.subtractMedia(ctx)
		return err
	})
}

// correctPlates runs a correction on each plate of a channel.
func correctPlates(
	ctx context.Context, set *curve.Set, channel string, o Correction, correct func(context.Context, *plateRun) error,
) (*Channel, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	channel, err := set.Channel(channel)
	if err != nil {
		return nil, err
	}
	set = samplesHaving(set, channel)
	ch := &Channel{
		Name:     channel,
		Cultures: uncorrectedCultures(set, channel),
		Blanked:  o.Background <= BlanksOnly,
	}
	isDensity := InDensityUnits(set.Samples, channel)
	plates := set.Plates()
	var found findings
	for _, members := range plates {
		p := plateRun{
			Correction: o,
			wells:      measurableWells(ch.Cultures, members),
			columns:    set.Columns,
			isDensity:  isDensity,
			plateNotes: plateNotes{notePrefix: notePrefix(set, channel, members[0], len(plates)), notes: &ch.Notes},
			found:      &found,
		}
		if len(p.wells) == 0 {
			continue
		}
		if err := correct(ctx, &p); err != nil {
			return nil, err
		}
		if err := p.forEachWell(ctx, (*well).subtractPlanned); err != nil {
			return nil, err
		}
		ch.Blanked = ch.Blanked && slices.ContainsFunc(p.wells, (*well).isCleanBlank)
	}
	found.warn(&ch.Notes)
	return ch, nil
}

// samplesHaving returns the set of the samples that were read in a channel.
func samplesHaving(set *curve.Set, channel string) *curve.Set {
	return set.Filter(func(i int) bool {
		_, has := set.Samples[i].Series[channel]
		return has
	})
}

// uncorrectedCultures returns the samples as cultures whose background and noise are not known yet.
func uncorrectedCultures(set *curve.Set, channel string) []Culture {
	cultures := make([]Culture, len(set.Samples))
	undescribed := undescribedWells(set)
	for i, sample := range set.Samples {
		cultures[i] = Culture{
			Sample:     sample,
			Series:     sample.Series[channel],
			Background: math.NaN(),
			Noise:      math.NaN(),

			isUndescribed: undescribed[i],
		}
	}
	return cultures
}

// correct takes each term of the model from the plate's readings, in the order in which they can be told.
func (p *plateRun) correct(ctx context.Context) error {
	media, err := p.subtractMedia(ctx)
	if err != nil {
		return err
	}
	if err := p.removeDrift(ctx, media); err != nil {
		return err
	}
	for _, m := range media {
		if err := m.findZeros(ctx); err != nil {
			return err
		}
	}
	return p.forEachWell(ctx, (*well).finish)
}

// subtractMedia finds the noise, the artefacts and the plate's media, and plans each well's Series.
func (p *plateRun) subtractMedia(ctx context.Context) ([]*medium, error) {
	p.measureSize()
	if err := p.measureNoise(ctx); err != nil {
		return nil, err
	}
	if err := p.removeArtefacts(ctx); err != nil {
		return nil, err
	}
	return p.findMedia(ctx)
}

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
	"github.com/auxo-bio/auxo/internal/numeric/stats"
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

// Correct removes the background from one of the set's channels, plate by plate.
func Correct(ctx context.Context, set *curve.Set, channel string, o Correction) (*Channel, error) {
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
		Cultures: uncorrectedCultures(set.Samples, channel, o.Inoculum),
		Blanked:  o.Background <= BlanksOnly,
	}
	isDensity := inDensityUnits(set.Samples, channel)
	plates := set.Plates()
	for _, members := range plates {
		p := plateRun{
			Correction: o,
			wells:      measurableWells(ch.Cultures, members),
			columns:    set.Columns,
			isDensity:  isDensity,
			notes:      &ch.Notes,
		}
		if len(p.wells) == 0 {
			continue
		}
		if len(plates) > 1 {
			p.notePrefix = "Plate " + set.Samples[members[0]].Plate + ": "
		}
		if len(set.Channels) > 1 {
			p.notePrefix += "Channel " + channel + ": "
		}
		if err := p.correct(ctx); err != nil {
			return nil, err
		}
		ch.Blanked = ch.Blanked && slices.ContainsFunc(p.wells, (*well).isCleanBlank)
	}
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
func uncorrectedCultures(samples []curve.Sample, channel string, inoculum float64) []Culture {
	cultures := make([]Culture, len(samples))
	for i, sample := range samples {
		cultures[i] = Culture{
			Sample:     sample,
			Series:     sample.Series[channel],
			Background: math.NaN(),
			Noise:      math.NaN(),
			inoculum:   estimate{value: inoculum},
		}
	}
	return cultures
}

// correct measures the noise of the plate's wells, and subtracts their background.
func (p *plateRun) correct(ctx context.Context) error {
	if err := p.measureNoise(ctx); err != nil {
		return err
	}
	err := p.forEachWell(ctx, func(w *well) { w.raw = w.profile() })
	if err != nil {
		return err
	}
	switch p.Background {
	case Minimum:
		for _, w := range p.wells {
			w.subtractLevel(slices.Min(w.Series.Value))
		}
		p.assumef(code.BackgroundGiven, "Subtracted each well's lowest reading. "+
			"That removes the inoculum too, which raises rates measured at low density.")
	case Fixed:
		p.subtractFixed(p.Level)
		p.assumef(code.BackgroundGiven, "Subtracted the given background, %g.", p.Level)
	case Auto, BlanksOnly:
		p.flagBlanks()
		if blanks := cleanBlanks(p.wells); len(blanks) > 0 {
			return p.subtractBlanks(ctx, blanks)
		}
		if p.Background == Auto {
			return p.estimateBackground(ctx)
		}
		p.subtractFixed(0)
		p.assumef(code.NothingSubtracted, "There are no blanks, and nothing was subtracted.")
	}
	return nil
}

// subtractFixed takes one level from every well. Wells that then start below zero show how far
// their true backgrounds scatter.
func (p *plateRun) subtractFixed(level float64) {
	// Noise alone can put a start two standard errors below the level, so only the excess counts.
	const squaredErrorsByChance = 2 * 2
	excess := make([]float64, len(p.wells))
	for i, w := range p.wells {
		start := w.raw.start
		shortfall := min(0, start.value-level)
		excess[i] = max(0, shortfall*shortfall-squaredErrorsByChance*start.se*start.se)
	}
	// The half of the scatter that lies above the level is hidden by the cells, so the half below counts twice.
	scatter := math.Sqrt(2 * stats.Mean(excess))
	for _, w := range p.wells {
		w.subtractLevel(level)
		w.Uncertainty = scatter
	}
}

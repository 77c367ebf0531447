package analysis

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate"
)

// Reading says how to read an experiment's files, and which of their readings to use.
type Reading struct {
	// Format settles what a file leaves open, such as the unit of its times.
	Format plate.Options
	// Channels names the channels to use, each in whole or in part. The default is all.
	Channels []string
	// Where keeps the samples that meet every condition. The blanks among the rest still set the background.
	Where []curve.Condition
	// Blank marks the samples that meet any of its conditions as blanks, besides those that the layout marks.
	Blank []curve.Condition
	// Since drops the readings before this many hours. The rest keep their times.
	Since float64
	// Until drops the readings after this many hours. Zero keeps them all.
	Until float64
	// Interval is the hours between the points that an analysis takes. Clusters and learners resample the curves to
	// it, and the other analyses thin them. It is also the default of Format.Interval.
	Interval float64
}

func (reading Reading) check() error {
	if reading.Until > 0 && reading.Since >= reading.Until {
		return curve.Errorf(code.ConflictingOptions, "%v must come before %v", option.Since, option.Until)
	}
	return cmp.Or(
		allowed.Positive(option.Since, reading.Since),
		allowed.Positive(option.Until, reading.Until),
		allowed.Positive(option.Interval, reading.Interval),
	)
}

func (reading Reading) format() plate.Options {
	format := reading.Format
	if format.Interval == 0 {
		format.Interval = time.Duration(reading.Interval * float64(time.Hour)).Round(time.Millisecond)
	}
	return format
}

// narrow applies the options that choose channels, times, blanks and samples.
func (r *run) narrow(reading Reading) error {
	if err := r.curves.keepChannels(reading.Channels); err != nil {
		return curve.Blame(option.Channel, err)
	}
	if reading.Since > 0 {
		if err := r.dropReadingsBefore(reading.Since); err != nil {
			return err
		}
	}
	if reading.Until > 0 {
		r.dropReadingsAfter(reading.Until)
	}
	if err := r.curves.markBlanks(reading.Blank); err != nil {
		return curve.Blame(option.Blank, err)
	}
	return r.selectSamples(reading.Where)
}

func (c *loadedCurves) keepChannels(names []string) error {
	if len(names) == 0 {
		return nil
	}
	channels, err := channelsNamed(c.all, names)
	if err != nil {
		return err
	}
	c.all.Channels = channels
	c.channelsNamed = true
	return nil
}

// channelsNamed returns a set's spelling of some channels that a user typed, once each.
func channelsNamed(set *curve.Set, names []string) ([]string, error) {
	var channels []string
	for _, name := range names {
		channel, err := set.Channel(name)
		if err != nil {
			return nil, err
		}
		channels = append(channels, channel)
	}
	return curve.Levels(channels), nil
}

func (r *run) dropReadingsBefore(hours float64) error {
	end := math.Inf(-1)
	for _, sample := range r.curves.all.Samples {
		for _, s := range sample.Series {
			if s.Len() > 0 {
				end = max(end, s.End())
			}
		}
	}
	if hours > end {
		return curve.Errorf(code.BadOption,
			"%v is %g h, and the last reading is at %.3g h; give an earlier time", option.Since, hours, end)
	}
	r.curves.all = r.curves.all.Map(func(s curve.Series) curve.Series { return s.Since(hours) })
	r.curves.leaveOut("Readings before %g h were dropped.", hours)
	r.Notes.Skipf(code.EarlyReadingsDropped, "Readings before %g h.", hours)
	return nil
}

func (r *run) dropReadingsAfter(hours float64) {
	r.curves.all = r.curves.all.Map(func(s curve.Series) curve.Series { return s.Until(hours) })
	r.curves.leaveOut("Readings after %g h were dropped.", hours)
	r.Notes.Skipf(code.LateReadingsDropped, "Readings after %g h.", hours)
}

func (c *loadedCurves) markBlanks(conditions []curve.Condition) error {
	for _, condition := range conditions {
		matches, err := c.all.Match([]curve.Condition{condition})
		if err != nil {
			return err
		}
		for i, matched := range matches {
			if matched {
				c.all.Samples[i].Blank = true
			}
		}
	}
	return nil
}

func (r *run) selectSamples(where []curve.Condition) error {
	all := r.curves.all
	kept, err := all.Match(where)
	if err != nil {
		return curve.Blame(option.Where, err)
	}
	selected := all.Filter(func(i int) bool { return kept[i] })
	selected.Channels = slice.Keep(all.Channels, func(channel string) bool { return hasChannel(selected, channel) })
	if len(selected.Channels) == 0 {
		return curve.Errorf(code.NothingSelected,
			"no sample meets every %v and has the channel; loosen one", option.Where)
	}
	r.curves.selected = selected

	if dropped := len(all.Samples) - len(selected.Samples); dropped > 0 {
		columns := slice.Map(where, func(c curve.Condition) string { return c.Column })
		r.curves.leaveOut("They were chosen from %d by %s.", len(all.Samples), text.List(curve.Levels(columns)))
		r.Notes.Skipf(code.SamplesNotSelected, "%s that %v does not keep. Blanks among them still set the background.",
			text.Count(dropped, "sample"), option.Where)
	}
	return nil
}

func hasChannel(set *curve.Set, channel string) bool {
	return slices.ContainsFunc(set.Samples, func(s curve.Sample) bool {
		_, has := s.Series[channel]
		return has
	})
}

// thin keeps one reading in each interval of the given hours. An interval of zero keeps them all.
func (r *run) thin(interval float64) {
	if interval == 0 {
		return
	}
	thinned := func(s curve.Series) curve.Series { return s.Thin(interval) }
	r.curves.all = r.curves.all.Map(thinned)
	r.curves.selected = r.curves.selected.Map(thinned)
	r.Notes.Assumef(code.CurvesThinned,
		"Curves that were read more often were thinned to one point every %.4g min.", 60*interval)
}

// optionUse says whether an option has been given.
type optionUse struct {
	option option.Option
	used   bool
}

// curveOptionUses lists the options that mean something only for curves, for an analysis that may take other input.
func curveOptionUses(in Experiment, reading Reading, background growth.Correction) []optionUse {
	format := reading.format()
	return []optionUse{
		{option.Background, background.Background != growth.Auto},
		{option.Blank, len(reading.Blank) > 0},
		{option.Channel, len(reading.Channels) > 0},
		{option.Decimal, format.Decimal != 0},
		{option.ID, len(format.ID) > 0},
		{option.Inoculum, background.Inoculum != 0},
		{option.Interval, format.Interval != 0},
		{option.Layout, in.Layout.given()},
		{option.Pause, format.Pause != 0},
		{option.Sheet, format.Sheet != ""},
		{option.Since, reading.Since != 0},
		{option.Stitch, format.Stitch != plate.StitchAuto},
		{option.TimeColumn, format.TimeColumn != ""},
		{option.TimeUnit, format.TimeUnit != 0},
		{option.Until, reading.Until != 0},
		{option.Wells, len(format.Wells) > 0},
		{option.Where, len(reading.Where) > 0},
	}
}

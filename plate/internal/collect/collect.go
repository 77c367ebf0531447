// Package collect is what every reader of curves works with: a Format that recognises a sheet, a Clock that reads
// its times, and a Collector that gathers its series into samples.
package collect

import (
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/plate/internal/scan"
	"github.com/auxo-bio/auxo/plate/internal/stitch"
)

// UnnamedChannel is the channel of a table that names none.
const UnnamedChannel = curve.UnnamedChannel

// maxChannels is far above any protocol's, and stops a misread column from making millions.
const maxChannels = 1000

// Format is a kind of sheet that holds curves.
type Format struct {
	Name string
	// Find returns the function that reads the sheet, or nil if the sheet is of another kind.
	Find func(*table.Sheet) Reader
	// Signed reports whether a sheet bears the vendor's marks, whatever it holds. It names the format of an endpoint
	// export, for which Find has no reader. It may be nil.
	Signed func(*table.Sheet) bool
	// OwnSheets matches the names of the vendor's other sheets, if they could pass for layouts.
	OwnSheets *regexp.Regexp
}

// Reader gives the curves of one sheet to a collector.
type Reader func(*Collector) error

// Options are the user's answers to what a sheet leaves open. They mean what those of package plate do.
type Options struct {
	TimeUnit   time.Duration
	TimeColumn string
	ID         []string
	// Decimal is '.' or ',', or 0 to go by the sheet's own numbers.
	Decimal   byte
	Interval  time.Duration
	Wells     []curve.Well
	Pause     time.Duration
	HasLayout bool
	// NeverStitch keeps kinetic loops and reads apart, and AlwaysStitch joins reads whatever they show.
	NeverStitch  bool
	AlwaysStitch bool
}

// Collector gathers the series that a Reader finds in one file. Begin must come before Add.
type Collector struct {
	Path    string
	Options Options
	// Format is the format's name, which a Reader may make more exact.
	Format string
	Notes  curve.Notes
	// Parts are the stretches of readings so far, each with a clock of its own.
	Parts []*stitch.Part
	// Used has the cells of the present sheet that were read, or that a Reader has passed over for a reason of its own.
	// Audit accounts for the rest.
	Used table.Marks

	// index has the place of each sample in the current part.
	index map[scan.SampleKey]int
}

// Begin starts a stretch of readings, in the given sheet, that has a clock of its own.
func (c *Collector) Begin(s *table.Sheet, name string, started scan.Moment) {
	c.Parts = append(c.Parts, &stitch.Part{Set: &curve.Set{}, Name: name, Sheet: s.Name, Started: started})
	c.index = map[scan.SampleKey]int{}
}

// Current returns the part to which series are being added.
func (c *Collector) Current() *stitch.Part {
	return c.Parts[len(c.Parts)-1]
}

// Numbers returns the reader of a sheet's numbers, whose convention shows in the rows from firstRow on.
func (c *Collector) Numbers(s *table.Sheet, firstRow int) table.Numbers {
	return table.NewNumbers(s, firstRow, c.Options.Decimal)
}

// ChannelsOf returns, in no order, the channels that a sample of this plate and name has so far.
func (c *Collector) ChannelsOf(sample curve.Sample) []string {
	i, known := c.index[scan.KeyOf(sample)]
	if !known {
		return nil
	}
	return slices.Collect(maps.Keys(c.Current().Samples[i].Series))
}

// Add stores a series under the sample of this plate and name, which it creates if it is new.
// It refuses a second series in one channel.
func (c *Collector) Add(sample curve.Sample, channel string, series curve.Series) error {
	set := c.Current().Set
	key := scan.KeyOf(sample)
	i, known := c.index[key]
	if !known {
		i = len(set.Samples)
		c.index[key] = i
		sample.Series = map[string]curve.Series{}
		sample.File = c.Path
		sample.Blank = isBlank(sample)
		set.Samples = append(set.Samples, sample)
	}
	if _, taken := set.Samples[i].Series[channel]; taken {
		return curve.Errorf(code.NameUsedTwice,
			"curve %q appears twice in channel %q; give each curve a name of its own", sample.Name, channel)
	}
	set.Samples[i].Series[channel] = series
	return listChannel(set, channel)
}

// AddColumns lists more of the layout columns that the samples have.
func (c *Collector) AddColumns(names ...string) {
	set := c.Current().Set
	set.Columns = scan.Union(set.Columns, names)
}

// isBlank reports whether a sample is marked as a blank, or its name or any of its values says that it is one.
func isBlank(sample curve.Sample) bool {
	if sample.Blank || scan.NamesBlank(sample.Name) {
		return true
	}
	for column, value := range sample.Meta {
		if scan.MarksBlank(column, value) {
			return true
		}
	}
	return false
}

// listChannel adds a channel to the set's list, unless it is there.
func listChannel(set *curve.Set, channel string) error {
	if slices.Contains(set.Channels, channel) {
		return nil
	}
	if len(set.Channels) == maxChannels {
		return curve.Errorf(code.PastLimit,
			"channel %q is past the limit of %d channels; check what the channel names hold", channel, maxChannels)
	}
	set.Channels = append(set.Channels, channel)
	return nil
}

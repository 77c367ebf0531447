// Package curve is Auxo's data model: samples with metadata, each holding one series of readings
// per channel, on a clock of its own. Times are in hours throughout.
package curve

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Sample is one culture.
type Sample struct {
	// ID is unique in a Set: Name, prefixed with the plate when there are several.
	ID string
	// Name is the source's own name for the curve.
	Name string
	// Plate names the plate. Samples of one plate share their blanks.
	Plate string
	// File is the path that it was read from.
	File string
	// Well is the zero Well when the position is not known.
	Well Well
	// Blank marks a well of medium without cells.
	Blank bool
	// Meta holds the layout's values by column. A missing value has no entry.
	Meta map[string]string
	// Series holds the readings by channel.
	Series map[string]Series
}

// UnnamedChannel is the name of the channel of a file that gives it none.
const UnnamedChannel = "value"

// ChannelJoiner stands between the signal and the condition in a channel's name, as in "OD600 in LB".
const ChannelJoiner = " in "

// NameChannels names some channels within a sentence.
func NameChannels(channels ...string) string {
	if len(channels) == 1 && channels[0] == UnnamedChannel {
		return "the readings"
	}
	return text.Agree(len(channels), "channel ", "channels ") + text.List(channels)
}

// Set is one experiment.
type Set struct {
	Samples []Sample
	// Channels lists the keys of the samples' Series, in the source's order.
	Channels []string
	// Columns lists the keys of the samples' Meta, in the source's order.
	Columns []string
}

// Channel returns the set's spelling of a channel name typed by a user, who may give any part of
// the name that no other channel has.
func (s *Set) Channel(name string) (string, error) {
	if i := text.Find(s.Channels, name); i >= 0 {
		return s.Channels[i], nil
	}
	partial := slice.Keep(s.Channels, func(channel string) bool {
		return strings.Contains(text.Key(channel), text.Key(name))
	})
	if len(partial) != 1 {
		err := Errorf(code.NoSuchChannel, "%q does not name one channel; the channels are: %s",
			name, strings.Join(s.Channels, "; "))
		return "", withChoices(err, s.Channels)
	}
	return partial[0], nil
}

// The columns that every set has, besides the layout's.
const (
	idColumn    = "id"
	plateColumn = "plate"
	wellColumn  = "well"
)

// Column returns the set's spelling of a layout column typed by a user, and each sample's value in
// it. The id, the plate and the well count as columns.
func (s *Set) Column(name string) (column string, values []string, err error) {
	names := append(slices.Clone(s.Columns), idColumn, plateColumn, wellColumn)
	i := text.Find(names, name)
	if i < 0 { // where a layout column and a built-in one both fit, the layout's wins
		i = text.Find(s.Columns, name)
	}
	if i < 0 {
		return "", nil, s.noColumnError(name, names)
	}
	column = names[i]
	inLayout := i < len(s.Columns)
	values = make([]string, len(s.Samples))
	for k, sample := range s.Samples {
		switch {
		case inLayout:
			values[k] = sample.Meta[column]
		case column == idColumn:
			values[k] = sample.ID
		case column == plateColumn:
			values[k] = sample.Plate
		default:
			values[k] = sample.Well.String()
		}
	}
	return column, values, nil
}

func (s *Set) noColumnError(name string, choices []string) error {
	err := Errorf(code.NoSuchColumn, "there is no column %q; the columns are: %s", name, text.List(choices))
	if len(s.Columns) == 0 {
		err = Wrapf("%w. Give a layout with %v", err, option.Layout)
	}
	return withChoices(err, choices)
}

// Plates returns the indices of each plate's samples, plates in order of first appearance.
func (s *Set) Plates() [][]int {
	var plates [][]int
	numberOf := map[string]int{}
	for i, sample := range s.Samples {
		number, seen := numberOf[sample.Plate]
		if !seen {
			number = len(plates)
			numberOf[sample.Plate] = number
			plates = append(plates, nil)
		}
		plates[number] = append(plates[number], i)
	}
	return plates
}

// Filter returns a set of the samples for whose index keep is true. It shares their data.
func (s *Set) Filter(keep func(i int) bool) *Set {
	kept := &Set{Channels: s.Channels, Columns: s.Columns}
	if indices := slice.Keep(slice.Indices(len(s.Samples)), keep); len(indices) > 0 {
		kept.Samples = slice.Pick(s.Samples, indices)
	}
	return kept
}

// Map returns a copy of the set with f applied to every series.
func (s *Set) Map(f func(Series) Series) *Set {
	mapped := s.Filter(func(int) bool { return true })
	for i, sample := range mapped.Samples {
		mapped.Samples[i].Series = make(map[string]Series, len(sample.Series))
		for channel, series := range sample.Series {
			mapped.Samples[i].Series[channel] = f(series)
		}
	}
	return mapped
}

// IDsOf returns the ID of each of some samples.
func IDsOf(samples []Sample) []string {
	return slice.Map(samples, func(s Sample) string { return s.ID })
}

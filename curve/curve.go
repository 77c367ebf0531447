// Package curve is Auxo's data model: samples with metadata, each holding one series of readings
// per channel, on a clock of its own. Times are in hours throughout.
package curve

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
)

// Sample is one culture.
type Sample struct {
	// ID is unique in a Set: Name, prefixed with the plate when there are several.
	ID string
	// Name is the source's own name for the curve.
	Name  string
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

// Set is one experiment.
type Set struct {
	Samples []Sample
	// Channels and Columns list the keys of the samples' Series and Meta, in the source's order.
	Channels, Columns []string
}

// Channel returns the set's spelling of a channel name typed by a user, who may give any part of
// the name that no other channel has.
func (s *Set) Channel(name string) (string, error) {
	if i := text.Find(s.Channels, name); i >= 0 {
		return s.Channels[i], nil
	}
	having := slices.DeleteFunc(slices.Clone(s.Channels), func(c string) bool { return !strings.Contains(text.Key(c), text.Key(name)) })
	if len(having) != 1 {
		err := Errorf(code.NoSuchChannel, "%q does not name one channel; the channels are: %s", name, strings.Join(s.Channels, "; "))
		return "", withChoices(err, s.Channels)
	}
	return having[0], nil
}

// Column returns the set's spelling of a layout column typed by a user, and each sample's value in
// it. The id, the plate and the well count as columns.
func (s *Set) Column(name string) (column string, values []string, err error) {
	names := append(slices.Clone(s.Columns), "id", "plate", "well")
	c := text.Find(names, name)
	if c < 0 {
		c = text.Find(s.Columns, name)
	}
	if c < 0 {
		err := Errorf(code.NoSuchColumn, "there is no column %q; the columns are: %s", name, text.List(names))
		if len(s.Columns) == 0 {
			err = Wrapf("%w. Give a layout with %v", err, option.Layout)
		}
		return "", nil, withChoices(err, names)
	}
	values = make([]string, len(s.Samples))
	for i, sample := range s.Samples {
		if c < len(s.Columns) {
			values[i] = sample.Meta[names[c]]
		} else {
			values[i] = [...]string{sample.ID, sample.Plate, sample.Well.String()}[c-len(s.Columns)]
		}
	}
	return names[c], values, nil
}

// Plates returns the indices of each plate's samples, plates in order of first appearance.
func (s *Set) Plates() [][]int {
	var plates [][]int
	index := map[string]int{}
	for i, sample := range s.Samples {
		p, seen := index[sample.Plate]
		if !seen {
			p = len(plates)
			index[sample.Plate] = p
			plates = append(plates, nil)
		}
		plates[p] = append(plates[p], i)
	}
	return plates
}

// Filter returns a set of the samples for whose index keep is true. It shares their data.
func (s *Set) Filter(keep func(i int) bool) *Set {
	kept := &Set{Channels: s.Channels, Columns: s.Columns}
	for i, sample := range s.Samples {
		if keep(i) {
			kept.Samples = append(kept.Samples, sample)
		}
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

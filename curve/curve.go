// Package curve is Auxo's data model: samples with metadata, each holding one series of readings
// per channel, on a clock of its own. Times are in hours throughout.
package curve

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/internal/text"
)

// Sample is one culture.
type Sample struct {
	// ID is unique in a Set: Name, prefixed with the plate when there are several.
	ID string
	// Name is the source's own name for the curve.
	Name  string
	Plate string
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

// Channel returns the set's spelling of a channel name typed by a user.
func (s *Set) Channel(name string) (string, error) {
	i := text.Find(s.Channels, name)
	if i < 0 {
		return "", fmt.Errorf("there is no channel %q; the channels are: %s", name, text.List(s.Channels))
	}
	return s.Channels[i], nil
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
		hint := ""
		if len(s.Columns) == 0 {
			hint = ". Give a layout with --layout"
		}
		return "", nil, fmt.Errorf("there is no column %q; the columns are: %s%s", name, text.List(names), hint)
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

// Until returns a copy of the set without the readings after the given time.
func (s *Set) Until(hours float64) *Set {
	cut := s.Filter(func(int) bool { return true })
	for i, sample := range cut.Samples {
		cut.Samples[i].Series = make(map[string]Series, len(sample.Series))
		for channel, series := range sample.Series {
			cut.Samples[i].Series[channel] = series.Until(hours)
		}
	}
	return cut
}

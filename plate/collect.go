package plate

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// unnamedChannel is the channel of a table that names none.
const unnamedChannel = "value"

// maxChannels is far above any protocol's, and stops a misread column from making millions.
const maxChannels = 1000

// collector builds a File from the series that a format finds.
type collector struct {
	File
	options Options
	index   map[sampleKey]int
	// parts are the stretches, each with a clock of its own. The last has the collector's Set.
	parts []*part
}

type sampleKey struct{ plate, name string }

// keyOf makes one key of a well's spellings, such as B3 and b03.
func keyOf(plate, name string, isWell bool) sampleKey {
	if well, ok := curve.ParseWell(name); ok && isWell {
		name = well.String()
	}
	return sampleKey{plate, name}
}

// begin starts a stretch with a clock of its own.
func (c *collector) begin(name string, started moment) {
	c.Set, c.index = &curve.Set{}, map[sampleKey]int{}
	c.parts = append(c.parts, &part{c.Set, name, started})
}

func (c *collector) numbers(s *table.Sheet, firstRow int) table.Numbers {
	return table.NewNumbers(s, firstRow, byte(c.options.Decimal))
}

// add stores a series under the sample with like's plate and name, which it creates from like if it
// is new. It refuses a second series in one channel.
func (c *collector) add(like curve.Sample, channel string, series curve.Series) error {
	key := placeOf(like)
	i, known := c.index[key]
	if !known {
		i = len(c.Set.Samples)
		c.index[key] = i
		like.Series = map[string]curve.Series{}
		like.File, like.Blank = c.Path, like.Blank || namesBlank(like.Name)
		for column, value := range like.Meta {
			like.Blank = like.Blank || marksBlank(column, value)
		}
		c.Set.Samples = append(c.Set.Samples, like)
	}
	if _, taken := c.Set.Samples[i].Series[channel]; taken {
		return fmt.Errorf("curve %q appears twice in channel %q; give each curve a name of its own", like.Name, channel)
	}
	c.Set.Samples[i].Series[channel] = series
	if !slices.Contains(c.Set.Channels, channel) {
		if len(c.Set.Channels) == maxChannels {
			return fmt.Errorf("channel %q is past the limit of %d channels; check what the channel names hold", channel, maxChannels)
		}
		c.Set.Channels = append(c.Set.Channels, channel)
	}
	return nil
}

// blankName is the word, perhaps numbered, or joined to one other word as in "LB blank".
var (
	blankName = regexp.MustCompile(`(?i)^(?:([\pL\d]+)[ _-])?(?:blanks?|blk)[ _.#-]*\d*$|^(?:blanks?|blk)[ _-]([\pL\d]+)[ _.#-]*\d*$`)
	notABlank = regexp.MustCompile(`(?i)^(no|non|not|minus|less|without|corrected|subtracted|corr|sub)$`)
)

func namesBlank(value string) bool {
	m := blankName.FindStringSubmatch(value)
	return m != nil && !notABlank.MatchString(m[1]+m[2])
}

// marksBlank reports whether a layout's value makes its sample a blank.
func marksBlank(column, value string) bool {
	return namesBlank(value) || text.Key(column) == "blank" && slices.Contains([]string{"1", "true", "yes", "y", "x"}, strings.ToLower(value))
}

func (c *collector) finish() (*File, error) {
	if err := c.assemble(); err != nil {
		return nil, err
	}
	assignIDs(c.Set)
	c.markCeilings()
	var empty, single []string
	past, readings := 0, 0
	for _, sample := range c.Set.Samples {
		for _, channel := range c.Set.Channels {
			series, present := sample.Series[channel]
			name := sample.ID
			if len(c.Set.Channels) > 1 {
				name += " (" + channel + ")"
			}
			switch {
			case present && series.Len() == 0:
				empty = append(empty, name)
			case series.Len() == 1:
				single = append(single, name)
			}
			past += len(series.Overflow)
			readings += series.Len()
		}
	}
	if readings == 0 {
		return nil, fmt.Errorf("%s: every reading is missing (curves: %s); export the file again", c.Path, text.List(empty))
	}
	if len(empty) > 0 {
		c.Notes.Warnf(code.Todo, "%s: no readings, and so no results, for %s: %s.", c.Path, text.Count(len(empty), "curve"), text.List(empty))
	}
	if len(single) > 0 {
		c.Notes.Warnf(code.OneReading, "%s: only one reading, too few for results, for %s: %s.", c.Path, text.Count(len(single), "curve"), curve.IDs(single))
	}
	if past > 0 {
		c.Notes.Skipf(code.Todo, "%s: %s past the detector's range, treated as missing.", c.Path, text.Count(past, "reading"))
	}
	return &c.File, nil
}

// wellsOf returns the wells that names stand for, or nil when they are more likely names such as
// S1 and c2 that only look like wells. A few other names, such as Blank, may stand among wells.
func wellsOf(names []string) []curve.Well {
	wells := make([]curve.Well, len(names))
	count, inRowA, typical := 0, false, true
	for i, name := range names {
		if well, ok := curve.ParseWell(name); ok {
			wells[i] = well
			count++
			inRowA = inRowA || well.Row == 1
			typical = typical && well.Row <= 16 && name[0] <= 'Z'
		}
	}
	if 2*count <= len(names) || !inRowA && !typical && count < 24 {
		return nil
	}
	return wells
}

// reading is the content of a cell that should hold a measurement.
type reading struct {
	value float64
	state readingState
}

type readingState uint8

const (
	measured readingState = iota
	missing
	overflowed
)

func parseReading(cell string, numbers table.Numbers) (reading, error) {
	if table.Missing(cell) {
		return reading{state: missing}, nil
	}
	v, err := numbers.Parse(cell)
	if math.Abs(v) > curve.MaxValue {
		return reading{}, fmt.Errorf("%s is past the limit of %g for a reading; correct the cell", cell, curve.MaxValue)
	}
	if err == nil {
		return reading{value: v}, nil
	}
	switch {
	case overflows(cell):
		return reading{state: overflowed}, nil
	case slices.Contains([]string{"MISSED", "INVALID", "MASKED", "PATH?"}, strings.ToUpper(cell)), len(cell) > 2 && cell[0] == '*' && cell[len(cell)-1] == '*':
		return reading{state: missing}, nil
	}
	return reading{}, err
}

func overflows(cell string) bool {
	return slices.Contains([]string{"OVRFLW", "OVER", "OVERFLOW", "#SAT", "RANGE?"}, strings.ToUpper(cell))
}

// appendTo adds the reading, taken at time t, to a series.
func (r reading) appendTo(s *curve.Series, t float64) {
	switch r.state {
	case measured:
		s.Time, s.Value = append(s.Time, t), append(s.Value, r.value)
	case overflowed:
		s.Overflow = append(s.Overflow, t)
	case missing:
	}
}

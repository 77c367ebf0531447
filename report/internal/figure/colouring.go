package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Colouring gives each value of a layout column its colour.
type Colouring struct {
	Column string
	// Levels are the distinct values, in the order of a legend, and Colours has one for each.
	Levels  []string
	Colours []color.NRGBA

	levelOf map[string]int
}

// Colouring returns the colours of a column. The first call for a column must have all of its values, and settles them.
func (t *Theme) Colouring(column string, values []string) *Colouring {
	if settled, found := t.colourings[column]; found {
		return settled
	}
	// The palette opens with this many colours that everyone can tell apart.
	const mostGroups = 6
	levels := curve.Levels(values)
	areNumbers := sortIfNumbers(levels)
	slices.SortStableFunc(levels, func(a, b string) int { return t.rank(a) - t.rank(b) })
	c := Groups(column, levels)
	if areNumbers && len(levels) > mostGroups && role.Of(column) != role.Unit {
		for rank := range levels {
			c.Colours[rank] = Viridis.at(LightestLine * float64(rank) / float64(len(levels)-1))
		}
	}
	for i, level := range levels {
		if chosen, found := t.Colours[level]; found {
			c.Colours[i] = chosen
			t.applied.Store(level, true)
		}
	}
	t.colourings[column] = c
	return c
}

// ColouringOf is Colouring for the values that some samples have. Blanks have none.
func (t *Theme) ColouringOf(column string, samples []curve.Sample) *Colouring {
	cultures := slice.Keep(samples, func(s curve.Sample) bool { return !s.Blank })
	return t.Colouring(column, slice.Map(cultures, func(s curve.Sample) string { return s.Meta[column] }))
}

// Groups gives some distinct names the colours of groups, in their order.
func Groups(heading string, names []string) *Colouring {
	c := &Colouring{Column: heading, Levels: names, levelOf: map[string]int{}}
	for i, name := range names {
		c.Colours = append(c.Colours, groupColour(i, 1))
		c.levelOf[name] = i
	}
	return c
}

// ClusterColouring returns the colours of so many clusters, whose levels are their numbers.
func ClusterColouring(clusters int) *Colouring {
	return Groups("Cluster", slice.Map(slice.Indices(clusters), func(i int) string { return strconv.Itoa(i + 1) }))
}

// sortIfNumbers puts values in order if they are all numbers or doses of one unit, and reports whether they are.
func sortIfNumbers(levels []string) bool {
	numbers := map[string]float64{}
	units := map[string]bool{"": true}
	for _, level := range levels {
		number, unit, isDose := assay.ParseDose(level)
		if signed, err := strconv.ParseFloat(level, 64); err == nil {
			number, isDose = signed, true
		}
		if units[unit] = true; !isDose || len(units) > 2 {
			return false
		}
		numbers[level] = number
	}
	slices.SortStableFunc(levels, func(a, b string) int { return cmp.Compare(numbers[a], numbers[b]) })
	return true
}

// Level returns a value's index among the Levels, or -1.
func (c *Colouring) Level(value string) int {
	if level, found := c.levelOf[value]; found {
		return level
	}
	return -1
}

// of returns a value's colour, which is grey for one that is no level. With no Colouring, everything is blue.
func (c *Colouring) of(value string, opacity float64) color.NRGBA {
	switch {
	case c == nil:
		return groupColour(blue, opacity)
	case c.Level(value) < 0:
		return faded(grey, opacity)
	default:
		return faded(c.Colours[c.Level(value)], opacity)
	}
}

// ofSample is of for a sample's value. A blank is grey.
func (c *Colouring) ofSample(s curve.Sample, opacity float64) color.NRGBA {
	switch {
	case s.Blank:
		return faded(grey, opacity)
	case c == nil:
		return c.of("", opacity)
	default:
		return c.of(s.Meta[c.Column], opacity)
	}
}

// legend lists the levels, each beside a mark of its colour. It is empty with no Colouring.
func (c *Colouring) legend(mark func(color.Color) plot.Thumbnailer) *legend {
	const mostListed = 60 // More would leave no room for the panels.
	if c == nil {
		return &legend{}
	}
	l := &legend{heading: c.Column}
	for _, level := range slice.Spaced(c.Levels, mostListed) {
		l.add(level, mark(c.of(level, 1)))
	}
	if unlisted := len(c.Levels) - len(l.entries); unlisted > 0 {
		l.add(fmt.Sprintf("and %d more", unlisted))
	}
	return l
}

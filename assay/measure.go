package assay

import (
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Measure is one trait's value for each of a design's wells.
type Measure struct {
	Trait growth.Trait
	// Logarithmic is set if the values are log2 ratios to the nearest controls, as Normalise gives them.
	Logarithmic bool
	// Within names the conditions, such as "medium=LB", of a measure that holds only their values.
	Within []string
	// Values is NaN for a well that has only a range.
	Values []float64

	// rangeOf returns what is known of a well. It is nil if that is just the Values.
	rangeOf func(well int) growth.Range
}

// likeliest returns each well's likeliest value, even where its range is too wide to report one. Leaving those wells
// out of a mean would keep just the ones that happen to read high, or low.
func (m Measure) likeliest() []float64 {
	if m.rangeOf == nil {
		return m.Values
	}
	return slice.Map(slice.Indices(len(m.Values)), func(well int) float64 { return m.rangeOf(well).Best })
}

// rough returns the Values, with the likeliest one for a well whose range is only somewhat too wide.
func (m Measure) rough() []float64 {
	values := slices.Clone(m.Values)
	for well, value := range values {
		if math.IsNaN(value) && m.rangeOf != nil {
			values[well] = m.rangeOf(well).Rough()
		}
	}
	return values
}

// Name returns the measure's name in tables, such as yield, or "log2_yield medium=LB".
func (m Measure) Name() string {
	name := m.Trait.Name
	if m.Logarithmic {
		name = "log2_" + name
	}
	return strings.Join(append([]string{name}, m.Within...), " ")
}

// HeadingIn returns the label and the unit, as an axis or a table shows them for readings of the given unit.
func (m Measure) HeadingIn(readingUnit string) string {
	if m.Logarithmic {
		return m.Trait.Label + " (log₂ ratio to nearby controls)"
	}
	return m.Trait.HeadingIn(readingUnit)
}

// Measures returns the traits that any well has. It takes the time of the set-time yield, in hours.
func (d *Design) Measures(yieldAt float64) []Measure {
	traits := growth.TraitTable(yieldAt)
	if d.IsEndpoint() {
		traits = d.endpointTraits()
	}
	return slice.Keep(slice.Map(traits, d.MeasureOf), Measure.IsKnown)
}

// IsKnown reports whether any well has a value or a range.
func (m Measure) IsKnown() bool { return len(stats.Known(m.likeliest())) > 0 }

// MeasureOf returns a trait of growth for each well.
func (d *Design) MeasureOf(trait growth.Trait) Measure {
	// A copy of every trait's ranges would take as much memory as the traits themselves.
	rangeOf := func(well int) growth.Range { return trait.Range(d.Traits[well]) }
	return d.measure(trait, slice.Map(d.Traits, trait.Of), rangeOf)
}

// MeasureFrom returns a trait that was measured elsewhere, such as a reporter's, from each well's range.
func (d *Design) MeasureFrom(trait growth.Trait, ranges []growth.Range) Measure {
	ranges = slices.Clone(ranges)
	return d.measure(trait, slice.Map(ranges, growth.Range.Settled), func(well int) growth.Range { return ranges[well] })
}

// measure gives a well that was read for more or less time than the rest no value of a trait that spans the whole run.
func (d *Design) measure(trait growth.Trait, values []float64, rangeOf func(well int) growth.Range) Measure {
	isLeftOut := func(well int) bool { return trait.WholeRun && d.oddLength[well] }
	for _, well := range d.wellsWhere(isLeftOut) {
		values[well] = math.NaN()
	}
	comparableRange := func(well int) growth.Range {
		if isLeftOut(well) {
			return growth.UnknownRange()
		}
		return rangeOf(well)
	}
	return Measure{Trait: trait, Values: values, rangeOf: comparableRange}
}

// measuredWells returns those of some wells whose value is not NaN.
func measuredWells(wells []int, values []float64) []int {
	return slice.Keep(wells, func(i int) bool { return !math.IsNaN(values[i]) })
}

// meanOf returns the mean of some wells' values.
func meanOf(wells []int, values []float64) float64 { return stats.Mean(slice.Pick(values, wells)) }

// Package assay compares cultures by their traits: replicates, controls, positions on an array, and doses.
//
// A value that cannot be determined is NaN.
package assay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Options say what the layout's columns mean.
type Options struct {
	// By lists the columns that make up a condition. The default is all but those that are named as a replicate, a
	// plate, a date, a position, an id or a remark.
	By []string
	// Group is the column whose values are independent repeats. The default is plates, dates and biological replicates.
	Group string
}

// Design sorts one channel's cultures into conditions and independent repeats.
type Design struct {
	// Set has the cultures that are not blanks, and Traits theirs.
	Set    *curve.Set
	Traits []growth.Traits
	// Columns make up the Conditions.
	Columns    []string
	Conditions []Condition
	// Repeats says what counts as independent, such as plate. It is empty if all the wells are one repeat.
	Repeats string

	// Hours is how long a typical well was read.
	Hours float64
	Notes curve.Notes

	// unequal marks the wells whose readings end over 5% before or after that.
	unequal []bool
	columns []validate.Column
	repeat  validate.Partition
	// replicating are the columns that tell a condition's replicates apart.
	replicating []validate.Column
}

// Condition is the wells that are equal in each of a design's columns.
type Condition struct {
	Values []string
	// Wells are indices into the design's set.
	Wells []int
	// Label says the values in a few words.
	Label string
}

// NewDesign takes a channel as a set, and the traits of each of its samples.
func NewDesign(set *curve.Set, traits []growth.Traits, o Options) (*Design, error) {
	if len(set.Channels) != 1 || len(traits) != len(set.Samples) {
		return nil, errors.New("a design takes one channel, and the traits of each of its samples")
	}
	cultures := slice.Keep(slice.Indices(len(traits)), func(i int) bool { return !set.Samples[i].Blank })
	d := &Design{Set: set.Filter(func(i int) bool { return !set.Samples[i].Blank }), Traits: slice.Pick(traits, cultures)}
	all := append(validate.Columns(d.Set), validate.Plates(d.Set))
	named := func(flag, name string) (validate.Column, error) {
		name, _, err := d.Set.Column(name)
		if i := slices.Index(validate.Names(all), name); err == nil && i >= 0 {
			return all[i], nil
		}
		return validate.Column{}, fmt.Errorf("%s: %w", flag, cmp.Or(err, fmt.Errorf("%q is no layout column; choose from: %s", name, text.List(validate.Names(all)))))
	}
	repeats := slice.Keep(validate.Having(all, validate.Batch, validate.Replicate), func(c validate.Column) bool {
		return c.Role == validate.Batch || strings.HasPrefix(text.Key(c.Name), "bio")
	})
	if d.columns = validate.Conditions(all); o.Group != "" {
		group, err := named("--group", o.Group)
		if err != nil {
			return nil, err
		}
		repeats, d.columns = []validate.Column{group}, slice.Keep(d.columns, func(c validate.Column) bool { return c.Name != group.Name })
	}
	if len(o.By) > 0 {
		d.columns = nil
	}
	for _, name := range o.By {
		c, err := named("--by", name)
		if err != nil {
			return nil, err
		}
		d.columns = append(d.columns, c)
	}
	d.repeat, d.Repeats = validate.Crossed(len(cultures), repeats), strings.Join(curve.Levels(validate.Names(repeats)), " and ")
	d.Columns, d.replicating = validate.Names(d.columns), validate.Having(all, validate.Batch, validate.Replicate)
	if o.Group != "" && !slices.Contains(validate.Names(d.replicating), repeats[0].Name) {
		d.replicating = append(d.replicating, repeats[0])
	}
	d.Conditions = slice.Keep(d.crossed(d.columns, slice.Indices(len(cultures))), func(c Condition) bool { return strings.Join(c.Values, "") != "" })
	d.compareLengths()
	return d, nil
}

func (d *Design) compareLengths() {
	ends := slice.Map(d.Set.Samples, func(sample curve.Sample) float64 {
		s := sample.Series[d.Set.Channels[0]]
		return slices.Max(slices.Concat([]float64{0}, s.Time[max(0, s.Len()-1):], s.Overflow))
	})
	if read := slices.Sorted(slices.Values(slice.Keep(ends, func(end float64) bool { return end > 0 }))); len(read) > 0 {
		d.Hours = read[len(read)/2]
	}
	d.unequal = slice.Map(ends, func(end float64) bool { return math.Abs(end-d.Hours) > 0.05*d.Hours })
	if odd := slice.Keep(slice.Indices(len(ends)), func(i int) bool { return d.unequal[i] && ends[i] > 0 }); len(odd) > 0 {
		d.Notes.Warnf(code.Todo, "Most wells were read for %.3g h, and %d for more or less (%s). Those are in no MIC or IC50, and no mean of a trait that depends on the run's length, such as area or yield. To use them all, give --until %.3gh.",
			d.Hours, len(odd), text.List(slice.Map(odd, func(i int) string { return d.Set.Samples[i].ID })), min(d.Hours, slices.Min(slice.Pick(ends, odd))))
	}
}

// ConditionOf returns the number of each well's condition, by its id.
func (d *Design) ConditionOf() map[string]int {
	numbers := map[string]int{}
	for k, c := range d.Conditions {
		for _, i := range c.Wells {
			numbers[d.Set.Samples[i].ID] = k
		}
	}
	return numbers
}

// crossed sorts some wells into the conditions that some columns make: numbers rising, and names as they come.
func (d *Design) crossed(columns []validate.Column, wells []int) []Condition {
	all := slice.Map(split(wells, validate.Crossed(len(d.Traits), columns)), func(own []int) Condition {
		return Condition{slice.Map(columns, func(c validate.Column) string { return c.Value(own[0]) }), own, label(columns, own[0])}
	})
	for _, c := range slices.Backward(columns) {
		numbers := map[int]float64{}
		for _, condition := range all {
			if dose, _, ok := ParseDose(c.Value(condition.Wells[0])); ok {
				numbers[c.Of[condition.Wells[0]]] = dose + 1
			}
		}
		slices.SortStableFunc(all, func(a, b Condition) int {
			x, y := c.Of[a.Wells[0]], c.Of[b.Wells[0]]
			return cmp.Or(cmp.Compare(numbers[x], numbers[y]), x-y)
		})
	}
	return all
}

// label gives a well's values, and the column too of one that is a number. It leaves out what all wells share.
func label(columns []validate.Column, well int) string {
	if varied := slice.Keep(columns, func(c validate.Column) bool { return c.Count > 1 }); len(varied) > 0 {
		columns = varied
	}
	return cmp.Or(strings.Join(slice.Map(slice.Keep(columns, func(c validate.Column) bool { return c.Value(well) != "" }), func(c validate.Column) string {
		if table.Numeric(c.Value(well)) && c.Role != validate.Unit {
			return c.Name + " " + c.Value(well)
		}
		return c.Value(well)
	}), ", "), "all")
}

// split sorts some wells by their groups.
func split(wells []int, p validate.Partition) [][]int {
	return slice.Map(p.Among(wells).Members(), func(members []int) []int { return slice.Pick(wells, members) })
}

// without returns the design's columns, less some.
func (d *Design) without(names ...string) []validate.Column {
	return slice.Keep(d.columns, func(c validate.Column) bool { return !slices.Contains(names, c.Name) })
}

// Measure is one trait's value for each of a design's wells.
type Measure struct {
	Trait growth.Trait
	// Logarithmic is set if the values are log2 ratios to the nearest controls, as Normalise gives them.
	Logarithmic bool
	// Within names the conditions, such as "medium=LB", of a measure that holds only their values.
	Within []string
	Values []float64
}

// Name returns the measure's name in tables, such as yield, or "log2_yield medium=LB".
func (m Measure) Name() string {
	name := m.Trait.Name
	if m.Logarithmic {
		name = "log2_" + name
	}
	return strings.Join(append([]string{name}, m.Within...), " ")
}

// Heading returns the measure's label and unit, as an axis or a report's table shows them.
func (m Measure) Heading() string {
	if m.Logarithmic {
		return "log₂ " + m.Trait.Heading()
	}
	return m.Trait.Heading()
}

// Measures returns the traits that any well has. It takes the time of the set-time yield, in hours.
// A well that was read for more or less time than the rest has no value of a trait that spans the whole run.
func (d *Design) Measures(yieldAt float64) []Measure {
	var measures []Measure
	for _, trait := range growth.TraitTable(yieldAt) {
		values := slice.Map(d.Traits, trait.Of)
		for i, unequal := range d.unequal {
			if unequal && trait.WholeRun {
				values[i] = math.NaN()
			}
		}
		if len(stats.Known(values)) > 0 {
			measures = append(measures, Measure{Trait: trait, Values: values})
		}
	}
	return measures
}

// known returns those of some wells that have a value.
func (m Measure) known(wells []int) []int {
	return slice.Keep(wells, func(i int) bool { return !math.IsNaN(m.Values[i]) })
}

// controls is the wells that others are compared with.
type controls struct {
	is []bool
	// columns are those that mark them. kind groups the wells by all the others.
	columns []string
	kind    validate.Partition
}

func (d *Design) controls(marks []curve.Condition) (c controls, err error) {
	if c.is, err = d.Set.Match(marks); err != nil {
		return c, fmt.Errorf("--control: %w", err)
	} else if len(marks) == 0 || !slices.Contains(c.is, true) {
		return c, errors.New("no well is a control; mark them with --control COL=VALUE, such as strain=wt")
	}
	c.columns = curve.Levels(slice.Map(marks, func(mark curve.Condition) string {
		name, _, _ := d.Set.Column(mark.Column) // Match has found it
		return name
	}))
	// A column that only describes the marked ones, such as a strain's genotype, would leave the rest without controls.
	own := slice.Keep(slice.Indices(len(c.is)), func(i int) bool { return c.is[i] })
	marked := validate.Crossed(len(c.is), slice.Keep(d.columns, func(other validate.Column) bool { return slices.Contains(c.columns, other.Name) }))
	c.kind = validate.Crossed(len(c.is), slice.Keep(d.without(c.columns...), func(column validate.Column) bool {
		used := curve.Levels(slice.Map(own, column.Value))
		shared := slices.ContainsFunc(slice.Indices(len(c.is)), func(i int) bool { return !c.is[i] && slices.Contains(used, column.Value(i)) })
		return shared && (len(used) > 1 || !marked.Within(column.Partition))
	}))
	return c, nil
}

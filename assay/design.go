// Package assay compares cultures by their traits: replicates, controls, positions on an array, and doses.
//
// A value that cannot be determined is NaN.
package assay

import (
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/role"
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
	// Set has the cultures that are not blanks. A well is an index into its samples.
	Set *curve.Set
	// Traits has each well's traits.
	Traits []growth.Traits
	// Columns make up the Conditions.
	Columns    []string
	Conditions []Condition
	// Repeats says what counts as independent, such as plate. It is empty if all the wells are one repeat.
	Repeats string

	// Hours is how long a typical well was read. It is 0 for an endpoint plate that gives no time.
	Hours float64
	Notes curve.Notes

	// grownBlanks holds the blanks in which something grew.
	grownBlanks []curve.Sample
	// oddLength marks the wells that were read for clearly more or less time than Hours.
	oddLength []bool
	// conditionColumns are those that Columns names.
	conditionColumns []validate.Column
	// isShared is set for the name of one that is the same in every described well.
	isShared map[string]bool
	// replicateColumns tell a condition's replicates apart.
	replicateColumns []validate.Column
	// repeat gives each well its independent repeat.
	repeat validate.Partition
}

// NewDesign takes a channel as a set, and the traits of each of its samples.
func NewDesign(set *curve.Set, traits []growth.Traits, o Options) (*Design, error) {
	if len(set.Channels) != 1 || len(traits) != len(set.Samples) {
		return nil, curve.Errorf(code.BadOption, "a design takes one channel, and the traits of each of its samples")
	}
	isCulture := func(i int) bool { return !set.Samples[i].Blank }
	cultures := slice.Keep(slice.Indices(len(traits)), isCulture)
	d := &Design{Set: set.Filter(isCulture), Traits: slice.Pick(traits, cultures)}
	for i, sample := range set.Samples {
		if traits[i].Flags&growth.BlankGrew != 0 {
			d.grownBlanks = append(d.grownBlanks, sample)
		}
	}

	layout := append(validate.Columns(d.Set), validate.Plates(d.Set))
	d.conditionColumns = validate.Conditions(layout)
	d.replicateColumns = validate.Having(layout, role.Batch, role.Replicate)
	if err := d.chooseRepeats(layout, o.Group); err != nil {
		return nil, err
	}
	if err := d.chooseConditions(layout, o.By); err != nil {
		return nil, err
	}
	d.compareRunLengths()
	return d, nil
}

// chooseRepeats settles what counts as independent: the values of the group column, or else plates, dates and
// biological replicates.
func (d *Design) chooseRepeats(layout []validate.Column, group string) error {
	repeats := slice.Keep(d.replicateColumns, func(c validate.Column) bool {
		isBiological := strings.HasPrefix(text.Key(c.Name), "bio")
		return c.Role == role.Batch || isBiological
	})
	if group != "" {
		column, err := d.findColumn(layout, group, option.Group)
		if err != nil {
			return err
		}
		repeats = []validate.Column{column}
		d.conditionColumns = d.columnsWithout(column.Name)
		if !slices.Contains(validate.Names(d.replicateColumns), column.Name) {
			d.replicateColumns = append(d.replicateColumns, column)
		}
	}
	d.repeat = validate.Crossed(len(d.Traits), repeats)
	d.Repeats = strings.Join(curve.Levels(validate.Names(repeats)), " and ")
	return nil
}

// chooseConditions sorts the wells by the named columns, or by the usual ones if there are no names.
// A well that is empty, or has no value in any of them, is in no condition.
func (d *Design) chooseConditions(layout []validate.Column, names []string) error {
	if len(names) > 0 {
		d.conditionColumns = nil
	}
	for _, name := range names {
		column, err := d.findColumn(layout, name, option.By)
		if err != nil {
			return err
		}
		d.conditionColumns = append(d.conditionColumns, column)
	}
	d.Columns = validate.Names(d.conditionColumns)
	d.findSharedColumns()
	all := d.conditionsOf(d.wellsWhere(d.holdsCulture), d.conditionColumns)
	d.Conditions = slice.Keep(all, func(c Condition) bool { return strings.Join(c.Values, "") != "" })
	return nil
}

// findColumn returns the layout column that a user named as the value of an option.
func (d *Design) findColumn(layout []validate.Column, typed string, o option.Option) (validate.Column, error) {
	name, _, err := d.Set.Column(typed)
	if err != nil {
		return validate.Column{}, curve.Blame(o, err)
	}
	names := validate.Names(layout)
	i := slices.Index(names, name)
	if i < 0 {
		return validate.Column{}, curve.Errorf(code.NoSuchColumn, "%v: %q is no layout column; choose from: %s",
			o.Among(names...), name, text.List(names))
	}
	return layout[i], nil
}

// compareRunLengths sets Hours, and marks the wells that were read for more or less time.
func (d *Design) compareRunLengths() {
	// Runs that differ by less than this share, as plates read by different clocks do, count as equal.
	const tolerance = 0.05
	ends := slice.Map(d.Set.Samples, func(s curve.Sample) float64 { return runEnd(s.Series[d.Set.Channels[0]]) })
	if read := slice.Keep(ends, func(end float64) bool { return end > 0 }); len(read) > 0 {
		slices.Sort(read)
		d.Hours = read[len(read)/2]
	}
	d.oddLength = slice.Map(ends, func(end float64) bool {
		hasNoTime := end == 0 && d.IsEndpoint()
		return !hasNoTime && math.Abs(end-d.Hours) > tolerance*d.Hours
	})

	odd := d.wellsWhere(func(i int) bool { return d.oddLength[i] && ends[i] > 0 })
	if len(odd) == 0 {
		return
	}
	shortest := min(d.Hours, slices.Min(slice.Pick(ends, odd)))
	d.Notes.Warnf(code.UnequalRuns, "The runs last from %.3g to %.3g h, and %d of the %d wells "+
		"were not read for the median %.3g h (%s). "+
		"Those are in no MIC or IC50, and no mean of a trait that depends on the run's length, "+
		"such as area or yield. To use them all, give %v.",
		shortest, slices.Max(ends), len(odd), len(ends), d.Hours, d.ids(odd...), option.Until.SetTime(shortest, 3, "h"))
}

// runEnd returns the last time at which a well was read, even if that was past the detector's range, or else 0.
func runEnd(s curve.Series) float64 {
	end := 0.0
	if s.Len() > 0 {
		end = max(end, s.End())
	}
	if len(s.Overflow) > 0 {
		end = max(end, slices.Max(s.Overflow))
	}
	return end
}

// wells returns the index of every well.
func (d *Design) wells() []int { return slice.Indices(len(d.Traits)) }

// holdsCulture reports whether a well is not flagged as empty.
func (d *Design) holdsCulture(well int) bool { return d.Traits[well].Flags&growth.Empty == 0 }

// wellsWhere returns the wells that pass a test.
func (d *Design) wellsWhere(pass func(well int) bool) []int { return slice.Keep(d.wells(), pass) }

// ids names some wells for a message.
func (d *Design) ids(wells ...int) curve.IDs {
	return slice.Map(wells, func(i int) string { return d.Set.Samples[i].ID })
}

// columnsWithout returns the columns that make up a condition, less the named ones.
func (d *Design) columnsWithout(names ...string) []validate.Column {
	return slice.Keep(d.conditionColumns, func(c validate.Column) bool { return !slices.Contains(names, c.Name) })
}

// split sorts some wells into a partition's groups, in order of first appearance.
func split(wells []int, p validate.Partition) [][]int {
	return slice.Map(p.Among(wells).Members(), func(members []int) []int { return slice.Pick(wells, members) })
}

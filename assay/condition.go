package assay

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Condition is the wells that are equal in each of a design's columns.
type Condition struct {
	// Values has their value in each of those columns.
	Values []string
	// Wells are indices into the design's set.
	Wells []int
	// Label says the values in a few words.
	Label string
}

// ConditionOf returns the number of each well's condition, by its id.
func (d *Design) ConditionOf() map[string]int {
	numbers := map[string]int{}
	for number, c := range d.Conditions {
		for _, i := range c.Wells {
			numbers[d.Set.Samples[i].ID] = number
		}
	}
	return numbers
}

// conditionsOf sorts some wells into the conditions that some columns make, in order of the first column, then of the
// second, and so on.
func (d *Design) conditionsOf(wells []int, columns []validate.Column) []Condition {
	if len(wells) == 0 {
		return nil
	}
	// The columns are cut down to these wells, so that many small series take no longer than one large one.
	cut := slice.Map(columns, func(c validate.Column) validate.Column {
		return validate.Column{Partition: c.Among(wells)}
	})
	var conditions []Condition
	for _, members := range validate.Crossed(len(wells), cut).Members() {
		group := slice.Pick(wells, members)
		first := group[0]
		conditions = append(conditions, Condition{
			Values: slice.Map(columns, func(c validate.Column) string { return c.Value(first) }),
			Wells:  group,
			Label:  d.conditionLabel(columns, first),
		})
	}
	for _, column := range slices.Backward(columns) {
		sortByColumn(conditions, column)
	}
	return conditions
}

// sortByColumn orders conditions by their value in one column: names as they first appear, and then numbers rising.
// Conditions with the same value keep their order.
func sortByColumn(conditions []Condition, column validate.Column) {
	groupOf := func(c Condition) int { return column.Of[c.Wells[0]] }
	rank := map[int]float64{} // 0 for a name
	doses := parseDoses(slice.Map(conditions, func(c Condition) string { return column.Value(c.Wells[0]) }))
	for k, c := range conditions {
		// A value such as 1:10 may as well be the ratio of a mixture, which has no order among the likes of 10:1.
		if doses[k].ok && doses[k].unit != DilutionUnit {
			rank[groupOf(c)] = doses[k].inBaseUnit() + 1
		}
	}
	slices.SortStableFunc(conditions, func(a, b Condition) int {
		byNumber := cmp.Compare(rank[groupOf(a)], rank[groupOf(b)])
		return cmp.Or(byNumber, groupOf(a)-groupOf(b))
	})
}

// wholeSetLabel is the label of wells that no column describes.
const wholeSetLabel = "all"

// undescribedLabel is the label of wells that have no value in the columns that describe the others.
const undescribedLabel = "not described"

// conditionLabel gives a well's values. It leaves out what all described wells share.
func (d *Design) conditionLabel(columns []validate.Column, well int) string {
	withoutValues := wholeSetLabel
	varies := func(c validate.Column) bool { return c.Count > 1 && !d.isShared[c.Name] }
	if varied := slice.Keep(columns, varies); len(varied) > 0 {
		columns, withoutValues = varied, undescribedLabel
	}
	values := slice.Map(columns, func(c validate.Column) string { return c.Value(well) })
	return cmp.Or(Describe(validate.Names(columns), values), withoutValues)
}

// Describe joins some values of the layout into a label, given their columns. It leaves out those that are empty.
func Describe(columns, values []string) string {
	var words []string
	for k, value := range values {
		if value != "" {
			words = append(words, NameValue(columns[k], value))
		}
	}
	return strings.Join(words, ", ")
}

// saysLittleAlone matches a value that only its column's name explains.
var saysLittleAlone = regexp.MustCompile(`(?i)^(yes|no|true|false|none|with|without|high|low|[-+−])$`)

// NameValue returns a layout's value as a label has it. A number, or a word such as yes, follows its column's name,
// unless it names a strain.
func NameValue(column, value string) string {
	if (table.Numeric(value) || saysLittleAlone.MatchString(value)) && role.Of(column) != role.Unit {
		return column + " " + value
	}
	return value
}

// IsReplicated reports whether any condition has more than one well.
func (d *Design) IsReplicated() bool {
	return slices.ContainsFunc(d.Conditions, func(c Condition) bool { return len(c.Wells) > 1 })
}

// findSharedColumns marks the columns in which only the wells without any value differ from the rest.
func (d *Design) findSharedColumns() {
	described := d.wellsWhere(func(i int) bool {
		return slices.ContainsFunc(d.conditionColumns, func(c validate.Column) bool { return c.Value(i) != "" })
	})
	d.isShared = map[string]bool{}
	for _, column := range d.conditionColumns {
		d.isShared[column.Name] = column.Among(described).Count == 1
	}
}

// Package validate holds samples out, and scores predictions for them. Every learner uses it.
package validate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Column is a layout column as a partition of the samples.
type Column struct {
	Name string
	// Role is also Aside for a column that differs in every row, or a measurement that nearly does.
	Role role.Role
	// Unnamed is set when the Role is Aside only because nearly every value differs.
	Unnamed bool
	Partition
	values []string
}

// Columns describes each of the set's layout columns.
func Columns(set *curve.Set) []Column {
	return slice.Map(set.Columns, func(name string) Column {
		values := slice.Map(set.Samples, func(s curve.Sample) string { return s.Meta[name] })
		return newColumn(name, values)
	})
}

func newColumn(name string, values []string) Column {
	c := Column{Name: name, Role: role.Of(name), values: values}
	if c.Role != role.Treatment {
		// Letter case is ignored, since to join two groups is safe, and to part one is not.
		c.Partition = partitionValues(slice.Map(values, strings.ToLower))
		return c
	}
	c.Partition = partitionValues(values)
	allDiffer := c.Count == len(values)
	mostDiffer := 2*c.Count > len(values)
	if allDiffer || mostDiffer && areMeasurements(values) {
		c.Role = role.Aside
		c.Unnamed = true
	}
	return c
}

// areMeasurements reports whether most of the values are numbers with decimals.
func areMeasurements(values []string) bool {
	withDecimals := 0
	for _, v := range values {
		if _, err := strconv.ParseFloat(v, 64); err == nil && strings.Contains(v, ".") {
			withDecimals++
		}
	}
	return 2*withDecimals > len(values)
}

var zeroDecimals = regexp.MustCompile(`^(-?\d+)\.0+$`)

// partitionValues groups a column's values, of which 1 and 1.0 are one.
func partitionValues(values []string) Partition {
	spellingOf, spellings := slice.Codes(values)
	for i, spelling := range spellings {
		spellings[i] = zeroDecimals.ReplaceAllString(spelling, "$1")
	}
	merged := PartitionOf(spellings)
	return Partition{Of: slice.Pick(merged.Of, spellingOf), Count: merged.Count}
}

// Plates returns the samples' plates as a column.
func Plates(set *curve.Set) Column {
	values := slice.Map(set.Samples, func(s curve.Sample) string { return s.Plate })
	return Column{Name: "plate", Role: role.Batch, Partition: PartitionOf(values), values: values}
}

// Value returns what the layout says of a sample in this column, given the sample's index in the set.
func (c Column) Value(sample int) string { return c.values[sample] }

// Numeric reports whether the column holds quantities, judged by its role and its first value.
func (c Column) Numeric() bool {
	_, err := strconv.ParseFloat(c.values[0], 64)
	return err == nil && c.Role != role.Unit
}

var replicateSuffix = regexp.MustCompile(`(?i)([-_ .#/]+((r|rep|replicate)[-_ .#]?)?\d+|rep\d+|[-_ ][a-h])$`)

// stems returns the values without an ending such as _r2 or -b.
func (c Column) stems() []string {
	return slice.Map(c.values, func(v string) string { return replicateSuffix.ReplaceAllString(v, "") })
}

// byStems returns the groups of values that are equal but for such an ending.
func (c Column) byStems() Partition { return PartitionOf(slice.Map(c.stems(), strings.ToLower)) }

// Having returns the columns that play one of the roles, and tell some samples apart.
func Having(columns []Column, roles ...role.Role) []Column {
	return slice.Keep(columns, func(c Column) bool { return c.Count > 1 && slices.Contains(roles, c.Role) })
}

// Conditions returns the columns that say what was grown and how. One whose values all differ stays among them,
// unless it is named as an id, since to drop it would make replicates of wells that are not.
func Conditions(columns []Column) []Column {
	return slice.Keep(columns, func(c Column) bool {
		hasValues := slices.ContainsFunc(c.values, func(v string) bool { return v != "" })
		if !hasValues {
			return false
		}
		if c.Role.IsOfDesign() {
			return true
		}
		return c.Unnamed && !role.IsIdentifier(c.Name)
	})
}

// Names returns the columns' names.
func Names(columns []Column) []string {
	return slice.Map(columns, func(c Column) string { return c.Name })
}

// Crossed returns the groups of n samples that are equal in every one of the columns.
func Crossed(n int, columns []Column) Partition {
	p := oneGroup(n)
	for _, c := range columns {
		p = p.cross(c.Partition)
	}
	return p
}

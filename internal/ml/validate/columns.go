// Package validate holds samples out, and scores predictions for them. Every learner uses it.
package validate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Role is what a layout column says of a sample, judged by its name.
type Role int

// The roles. Unit and Treatment columns make up an experiment's design.
const (
	Treatment Role = iota
	// Unit names the isolate or strain.
	Unit
	Replicate
	// Batch is the plate, or when or how it was run.
	Batch
	// Aside is a position, a remark, anything that differs in every row, or a measurement that nearly does.
	Aside
)

const numbered = `s?(id|name|no|nr|num|number|code|label)?$`

var roleNames = [...]*regexp.Regexp{
	Unit:      regexp.MustCompile(`^(clinical|bacterial)?(isolate|strain|clone)` + numbered),
	Replicate: regexp.MustCompile(`^(bio|biol|biological|tech|technical)?(rep|repl|replicate|replica|repeat|repetition)` + numbered),
	Batch:     regexp.MustCompile(`^(plate|barcode|batch|(run|read|plate|experiment)?(date|day)|run|experiment|reader|instrument|operator)` + numbered),
	Aside:     regexp.MustCompile(`^((plate|well)?(row|col|column|pos|position)|well|note|comment|remark)` + numbered),
}

// RoleOf returns the role that a column's name suggests.
func RoleOf(name string) Role {
	return Role(max(0, slices.IndexFunc(roleNames[:], func(r *regexp.Regexp) bool { return r != nil && r.MatchString(text.Key(name)) })))
}

// Column is a layout column as a partition of the samples.
type Column struct {
	Name string
	Role Role
	// Unnamed is set when the Role is Aside only because nearly every value differs.
	Unnamed bool
	Partition
	values []string
}

// Columns describes each of the set's layout columns.
func Columns(set *curve.Set) []Column {
	return slice.Map(set.Columns, func(name string) Column {
		values := slice.Map(set.Samples, func(s curve.Sample) string { return s.Meta[name] })
		c := Column{Name: name, Partition: spelled(values), values: values}
		if c.Role = RoleOf(name); c.Role != Treatment {
			c.Partition = spelled(slice.Map(values, strings.ToLower)) // to join two groups is safe, and to part one is not
		} else if c.Count == len(values) || 2*c.Count > len(values) && measured(values) {
			c.Role, c.Unnamed = Aside, true
		}
		return c
	})
}

// measured reports whether most of the values are numbers with decimals.
func measured(values []string) bool {
	others := slices.DeleteFunc(slices.Clone(values), func(v string) bool {
		_, err := strconv.ParseFloat(v, 64)
		return err == nil && strings.Contains(v, ".")
	})
	return 2*len(others) < len(values)
}

// Numeric reports whether the column holds quantities, judged by its role and its first value.
func (c Column) Numeric() bool {
	_, err := strconv.ParseFloat(c.values[0], 64)
	return err == nil && c.Role != Unit
}

// Plates returns the samples' plates as a column.
func Plates(set *curve.Set) Column {
	values := slice.Map(set.Samples, func(s curve.Sample) string { return s.Plate })
	return Column{Name: "plate", Role: Batch, Partition: PartitionOf(values), values: values}
}

// Having returns the columns that play one of the roles, and tell some samples apart.
func Having(columns []Column, roles ...Role) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return c.Count < 2 || !slices.Contains(roles, c.Role) })
}

var identifier = regexp.MustCompile(`^(sample|curve)?(id|name|label|sample)$`)

// Conditions returns the columns that say what was grown and how. One whose values all differ stays among them,
// unless it is named as an id, since to drop it would make replicates of wells that are not.
func Conditions(columns []Column) []Column {
	return slice.Keep(columns, func(c Column) bool {
		described := slices.ContainsFunc(c.values, func(v string) bool { return v != "" })
		return described && (c.Role == Treatment || c.Role == Unit || c.Unnamed && !identifier.MatchString(text.Key(c.Name)))
	})
}

// Value returns a sample's.
func (c Column) Value(sample int) string { return c.values[sample] }

// Names returns the columns' names.
func Names(columns []Column) []string {
	return slice.Map(columns, func(c Column) string { return c.Name })
}

var zeroDecimals = regexp.MustCompile(`^(-?\d+)\.0+$`)

// spelled partitions a column's values, of which 1 and 1.0 are one.
func spelled(values []string) Partition {
	p := PartitionOf(values)
	merged := PartitionOf(slice.Map(p.Members(), func(members []int) string { return zeroDecimals.ReplaceAllString(values[members[0]], "$1") }))
	return Partition{slice.Pick(merged.Of, p.Of), merged.Count}
}

var replicateSuffix = regexp.MustCompile(`(?i)([-_ .#/]+((r|rep|replicate)[-_ .#]?)?\d+|rep\d+|[-_ ][a-h])$`)

// stems returns the groups of values that are equal but for an ending such as _r2 or -b.
func (c Column) stems() Partition {
	return PartitionOf(slice.Map(c.values, func(v string) string { return strings.ToLower(replicateSuffix.ReplaceAllString(v, "")) }))
}

// Crossed returns the groups of n samples that are equal in every one of the columns.
func Crossed(n int, columns []Column) Partition {
	p := Partition{make([]int, n), 1}
	for _, c := range columns {
		p = p.cross(c.Partition)
	}
	return p
}

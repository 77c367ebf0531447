package analysis

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate"
)

// LayoutColumn is what one column of a layout says of some samples, in their order.
type LayoutColumn struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// LayoutColumns returns what is known of each sample of a set.
func LayoutColumns(set *curve.Set) []LayoutColumn {
	return slice.Map(set.Columns, func(name string) LayoutColumn {
		values := slice.Map(set.Samples, func(s curve.Sample) string { return s.Meta[name] })
		return LayoutColumn{Name: name, Values: values}
	})
}

// LayoutFile returns the layout that gives the samples the values of some columns. It names their plates, and keeps
// what the surveyed layout said of other plates. It refuses a column that would not be read back as it was meant.
func (r *Readings) LayoutFile(columns []LayoutColumn) (File, error) {
	painted := withPlateNames(r.Set)
	painted.Columns = nil
	for i := range painted.Samples {
		painted.Samples[i].Meta = map[string]string{}
	}
	for _, column := range columns {
		if len(column.Values) != len(r.Samples) {
			return File{}, curve.Errorf(code.BadOption, "the column %q has %s, for %s", column.Name,
				text.Count(len(column.Values), "value"), text.Count(len(r.Samples), "sample"))
		}
		hasLayoutsPlates := strings.EqualFold(column.Name, plateColumn) && slices.Contains(r.Columns, column.Name)
		if hasLayoutsPlates && dividesAPlate(painted, column.Values) {
			column.Name = "layout_plate" // the key keeps the name, and these are no longer its values
		}
		if len(curve.Levels(column.Values)) > 0 {
			painted.Columns = append(painted.Columns, column.Name)
		}
		for i, value := range column.Values {
			painted.Samples[i].Meta[column.Name] = value
		}
	}
	file := editedLayout(painted, cmp.Or(r.otherPlates, &curve.Set{}))
	return file, r.checkReadsBack(file, painted.Columns)
}

// dividesAPlate reports whether the samples of any one plate have several values.
func dividesAPlate(set *curve.Set, values []string) bool {
	return slices.ContainsFunc(set.Plates(), func(members []int) bool {
		return len(curve.Levels(slice.Pick(values, members))) > 1
	})
}

// withPlateNames returns a copy of a set, in which each plate has the name by which a layout knows it.
func withPlateNames(set *curve.Set) *curve.Set {
	named := set.Filter(func(int) bool { return true })
	for i, name := range plate.NamesInLayout(set) {
		named.Samples[i].Plate = name
	}
	return named
}

// editedLayout returns the table of two sets of samples, whose plates are named.
func editedLayout(first, second *curve.Set) File {
	set := &curve.Set{Samples: slices.Concat(first.Samples, second.Samples)}
	isPlate := func(column string) bool { return strings.EqualFold(column, plateColumn) }
	set.Columns = slices.DeleteFunc(curve.Levels(slices.Concat(first.Columns, second.Columns)), isPlate)
	set = withoutUndescribed(set)
	columns := LayoutColumns(set)
	if len(columns) == 0 { // a table of names alone would not be recognised
		columns = []LayoutColumn{{Name: plate.ExclusionColumn, Values: make([]string, len(set.Samples))}}
	}
	return csvFile(layoutName, func(out *csvWriter) { writeLayoutTable(out, slices.Concat(keyColumns(set), columns)) })
}

// withoutUndescribed drops the rows that would be empty, so that an analysis warns of their samples. It keeps those
// that give a curve its well, and one of each plate. A layout that only marks some wells keeps them all.
func withoutUndescribed(set *curve.Set) *curve.Set {
	describes := func(column string) bool {
		return role.Of(column).IsOfDesign() && column != plate.ExclusionColumn && !strings.EqualFold(column, "blank")
	}
	if !slices.ContainsFunc(set.Columns, describes) {
		return set
	}
	isKept := slice.Map(set.Samples, func(s curve.Sample) bool {
		hasValue := slices.ContainsFunc(set.Columns, func(column string) bool { return s.Meta[column] != "" })
		return hasValue || hasWell(s) && !isNamedByWell(s)
	})
	for _, members := range set.Plates() {
		if !slices.Contains(slice.Pick(isKept, members), true) {
			isKept[members[0]] = true
		}
	}
	return set.Filter(func(i int) bool { return isKept[i] })
}

// checkReadsBack finds the columns whose names a layout keeps for itself, such as well.
func (r *Readings) checkReadsBack(file File, columns []string) error {
	var content bytes.Buffer
	if err := file.Write(&content); err != nil {
		return err
	}
	layout, err := plate.ReadLayout(file.Name, &content)
	if err != nil {
		return err
	}
	described, _, err := layout.Describe(&curve.Set{Samples: r.Samples})
	if err != nil {
		return err
	}
	for _, column := range columns {
		isKey := strings.EqualFold(column, "well") || strings.EqualFold(column, plateColumn)
		isKnown := column == plate.ExclusionColumn || slices.Contains(r.Columns, column)
		if !isKnown && (isKey || !slices.Contains(described.Columns, column)) {
			return curve.Errorf(code.BadOption,
				"a column called %q has a special meaning in a layout; choose another name", column)
		}
	}
	return nil
}

// writeLayoutTable writes some columns side by side. There must be at least one.
func writeLayoutTable(out *csvWriter, columns []LayoutColumn) {
	out.header(slice.Map(columns, func(c LayoutColumn) string { return c.Name })...)
	out.endRow()
	for i := range columns[0].Values {
		for _, column := range columns {
			out.text(column.Values[i])
		}
		out.endRow()
	}
}

const plateColumn = "plate"

func platesOf(set *curve.Set) LayoutColumn {
	return LayoutColumn{Name: plateColumn, Values: slice.Map(set.Samples, func(s curve.Sample) string { return s.Plate })}
}

func namesOfSamples(set *curve.Set) LayoutColumn {
	return LayoutColumn{Name: "id", Values: slice.Map(set.Samples, func(s curve.Sample) string { return s.Name })}
}

// keyColumns returns the columns that identify the samples, and that keep any wells which a layout gave them.
func keyColumns(set *curve.Set) []LayoutColumn {
	keys := []LayoutColumn{platesOf(set)}
	if slices.ContainsFunc(set.Samples, func(s curve.Sample) bool { return !isNamedByWell(s) }) {
		keys = append(keys, namesOfSamples(set))
	}
	if slices.ContainsFunc(set.Samples, hasWell) {
		wells := slice.Map(set.Samples, func(s curve.Sample) string { return s.Well.String() })
		keys = append(keys, LayoutColumn{Name: "well", Values: wells})
	}
	return keys
}

func hasWell(s curve.Sample) bool { return s.Well != curve.Well{} }

func isNamedByWell(s curve.Sample) bool {
	well, isWell := curve.ParseWell(s.Name)
	return isWell && well == s.Well
}

package analysis

import (
	"bytes"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate"
)

// Survey reads an experiment, for a front end that shows the curves and edits their layout. It fills Readings with
// every sample and reading. Those that the layout excludes have their reasons in the column plate.ExclusionColumn.
// Of the Reading, only the Format and the Interval count.
func Survey(ctx context.Context, in Experiment, reading Reading) (*Result, error) {
	whole := Reading{Format: reading.Format, Interval: reading.Interval}
	r, err := beginInto(ctx, &loadedCurves{keepsExcluded: true}, in, Execution{}, whole)
	if err != nil {
		return nil, err
	}
	r.Readings = r.curves.all
	return r.finish(), nil
}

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

// LayoutFile returns the layout that gives the samples of a set the values of some columns.
// It leaves out a column that has no value, and refuses one that would not be read back as it was meant.
func LayoutFile(set *curve.Set, columns []LayoutColumn) (File, error) {
	filled := slice.Keep(columns, func(c LayoutColumn) bool { return len(curve.Levels(c.Values)) > 0 })
	for _, column := range filled {
		if len(column.Values) != len(set.Samples) {
			return File{}, curve.Errorf(code.BadOption, "the column %q has %s, for %s", column.Name,
				text.Count(len(column.Values), "value"), text.Count(len(set.Samples), "sample"))
		}
	}
	if len(filled) == 0 { // a table of names alone would not be recognised
		filled = []LayoutColumn{{Name: plate.ExclusionColumn, Values: make([]string, len(set.Samples))}}
	}
	file := csvFile(layoutName, func(out *csvWriter) { writeLayoutTable(out, set, filled) })
	return file, checkReadsBack(file, set, filled)
}

// checkReadsBack finds the columns whose names a layout keeps for itself, such as well.
func checkReadsBack(file File, set *curve.Set, columns []LayoutColumn) error {
	var content bytes.Buffer
	if err := file.Write(&content); err != nil {
		return err
	}
	layout, err := plate.ReadLayout(file.Name, &content)
	if err != nil {
		return err
	}
	described, _, err := layout.Describe(&curve.Set{Samples: set.Samples})
	if err != nil {
		return err
	}
	for _, column := range columns {
		isKnown := column.Name == plate.ExclusionColumn || slices.Contains(set.Columns, column.Name)
		if !isKnown && !slices.Contains(described.Columns, column.Name) {
			return curve.Errorf(code.BadOption,
				"a column called %q has a special meaning in a layout; choose another name", column.Name)
		}
	}
	return nil
}

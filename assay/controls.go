package assay

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
)

// controlSet is the wells that others are compared with.
type controlSet struct {
	// isControl has a value for each well.
	isControl []bool
	// columns names those that mark the controls.
	columns []string
	// kind groups the wells that are alike in all else. A well is compared with the controls of its kind.
	kind validate.Partition
}

// findControls returns the wells that meet the given marks.
func (d *Design) findControls(marks []curve.Condition) (controlSet, error) {
	isControl, err := d.Set.Match(marks)
	if err != nil {
		return controlSet{}, curve.Blame(option.Control, err)
	}
	if len(marks) == 0 || !slices.Contains(isControl, true) {
		return controlSet{}, curve.Errorf(code.ControlMissing,
			"no well is a control; mark them with %v, such as strain=wt", option.Control)
	}
	columns := curve.Levels(slice.Map(marks, func(mark curve.Condition) string {
		name, _, _ := d.Set.Column(mark.Column) // Match has found it
		return name
	}))
	kind := validate.Crossed(len(isControl), d.columnsToMatch(isControl, columns))
	return controlSet{isControl: isControl, columns: columns, kind: kind}, nil
}

// columnsToMatch returns the columns in which a well must equal its controls. It leaves out those that mark the
// controls, and any that only describes them, such as a strain's genotype: that would leave the rest without controls.
func (d *Design) columnsToMatch(isControl []bool, marking []string) []validate.Column {
	controls := d.wellsWhere(func(i int) bool { return isControl[i] })
	others := d.wellsWhere(func(i int) bool { return !isControl[i] })
	isMarking := func(c validate.Column) bool { return slices.Contains(marking, c.Name) }
	byMarks := validate.Crossed(len(isControl), slice.Keep(d.conditionColumns, isMarking))

	var matched []validate.Column
	for _, column := range d.columnsWithout(marking...) {
		controlValues := curve.Levels(slice.Map(controls, column.Value))
		sharesValue := func(i int) bool { return slices.Contains(controlValues, column.Value(i)) }
		followsFromMarks := len(controlValues) <= 1 && byMarks.Within(column.Partition)
		if slices.ContainsFunc(others, sharesValue) && !followsFromMarks {
			matched = append(matched, column)
		}
	}
	return matched
}

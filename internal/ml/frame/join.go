package frame

import (
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	maxConditions = 100
	joiner        = " in "
)

// ConditionOf returns the condition in a joined channel's name, or "".
func ConditionOf(channel string) string {
	_, condition, _ := strings.Cut(channel, joiner)
	return condition
}

func (t *Table) chooseJoin(set *curve.Set, column string) (*curve.Set, error) {
	column, values, err := set.Column(column)
	if err != nil {
		return nil, curve.Blame(option.Join, err)
	}
	if t.Join, t.Conditions = column, curve.Levels(values); len(t.Conditions) < 2 || len(t.Conditions) > maxConditions {
		return nil, curve.Errorf(code.BadOption, "%v: column %q has %s; choose one that names 2 to %d conditions", option.Join.Among(set.Columns...), column, text.Count(len(t.Conditions), "value"), maxConditions)
	}
	return t.join(set)
}

// join makes one sample of the wells that are equal in design and replicate number, but for the
// condition. Where several such wells share a condition, they pair off in order.
func (t *Table) join(set *curve.Set) (*curve.Set, error) {
	column, values, err := set.Column(t.Join)
	if err != nil {
		return nil, curve.Wrapf("the model joins wells by %s, and %w", t.Join, err)
	}
	conditionOf := slice.Map(values, func(v string) int { return text.FindValue(t.Conditions, v) })
	if others := set.Filter(func(i int) bool { return conditionOf[i] < 0 }); len(others.Samples) > 0 {
		t.Notes.Warnf(code.ConditionNotJoined, "Left out, since their %s is none of %s: %s.", column, text.List(t.Conditions), listed(others.Samples))
	}
	set = set.Filter(func(i int) bool { return conditionOf[i] >= 0 })
	conditions := validate.Partition{Of: slices.DeleteFunc(conditionOf, func(c int) bool { return c < 0 }), Count: len(t.Conditions)}
	// A column that the condition fixes, such as its dose, is part of the condition. A plate or a day counts
	// where each has every condition.
	present := conditions.Among(slice.Indices(len(set.Samples)))
	keys := slices.DeleteFunc(append(validate.Columns(set), validate.Plates(set)), func(c validate.Column) bool {
		return c.Role == validate.Aside || present.Within(c.Partition) && (c.Role != validate.Unit || c.Count > 1) || c.Role == validate.Batch && !c.Spans(conditions)
	})
	if len(keys) == 0 && len(set.Samples) > len(t.Conditions) {
		return nil, curve.Errorf(code.CannotJoin, "no layout column says which wells to join across %s; add one such as strain or replicate", column)
	}
	joined := &curve.Set{Columns: slices.DeleteFunc(slices.Clone(set.Columns), func(name string) bool { return name == column })}
	for _, condition := range t.Conditions {
		for _, signal := range t.Signals {
			joined.Channels = append(joined.Channels, signal.Name+joiner+condition)
		}
	}
	for _, wells := range validate.Crossed(len(set.Samples), keys).Members() {
		first, seen := len(joined.Samples), make([]int, conditions.Count)
		for _, well := range wells {
			condition := conditions.Of[well]
			if first+seen[condition] == len(joined.Samples) {
				joined.Samples = append(joined.Samples, curve.Sample{})
			}
			merge(&joined.Samples[first+seen[condition]], set.Samples[well], set.Channels, joined.Channels[condition*len(t.Signals):])
			seen[condition]++
		}
	}
	if !slices.ContainsFunc(joined.Samples, func(s curve.Sample) bool { return len(s.Series) == len(joined.Channels) }) {
		return nil, curve.Errorf(code.CannotJoin, "no wells that are equal in %s cover every %s (%s); give the wells that belong together the same values, on every row of the layout",
			text.List(validate.Names(keys)), column, text.List(t.Conditions))
	}
	t.Notes.Assumef(code.WellsJoined, "Joined wells that are equal in %s across %s (%s), which gives %s.", text.List(validate.Names(keys)), column, text.List(t.Conditions), text.Count(len(joined.Samples), "sample"))
	return joined, nil
}

// merge adds a well's channels to a sample under new names. The sample keeps what its wells agree on.
func merge(sample *curve.Sample, well curve.Sample, from, to []string) {
	if sample.Series == nil {
		*sample = curve.Sample{ID: well.ID, Plate: well.Plate, File: well.File, Meta: maps.Clone(well.Meta), Series: map[string]curve.Series{}}
	} else {
		sample.ID += "+" + well.ID
	}
	if sample.Name = sample.ID; sample.Plate != well.Plate {
		sample.Plate = ""
	}
	maps.DeleteFunc(sample.Meta, func(column, value string) bool { return well.Meta[column] != value })
	for c, name := range from {
		sample.Series[to[c]] = well.Series[name]
	}
}

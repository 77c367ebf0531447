package frame

import (
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// maxConditions keeps a column of names or measurements from being taken for one of conditions.
	maxConditions = 100
)

// ConditionOf returns the condition in a joined channel's name, or "".
func ConditionOf(channel string) string {
	_, condition, _ := strings.Cut(channel, curve.ChannelJoiner)
	return condition
}

// chooseJoin takes a column's values as the frame's conditions, and returns the set joined across them.
func (t *Table) chooseJoin(set *curve.Set, column string) (*curve.Set, error) {
	column, values, err := set.Column(column)
	if err != nil {
		return nil, curve.Blame(option.Join, err)
	}
	t.Join = column
	t.Conditions = curve.Levels(values)
	if len(t.Conditions) < 2 || len(t.Conditions) > maxConditions {
		return nil, curve.Errorf(code.BadOption, "%v: column %q has %s; choose one that names 2 to %d conditions",
			option.Join.Among(set.Columns...), column, text.Count(len(t.Conditions), "value"), maxConditions)
	}
	return t.join(set)
}

// join makes one sample of the wells that are equal in design and replicate number, but for the condition.
func (t *Table) join(set *curve.Set) (*curve.Set, error) {
	column, values, err := set.Column(t.Join)
	if err != nil {
		return nil, curve.Wrapf("the model joins wells by %s, and %w", t.Join, err)
	}
	set, conditions := t.inConditions(set, column, values)
	keys := joinKeys(set, conditions)
	if len(keys) == 0 && len(set.Samples) > len(t.Conditions) {
		return nil, curve.Errorf(code.CannotJoin,
			"no layout column says which wells to join across %s; add one such as strain or replicate", column)
	}

	joined := &curve.Set{
		Channels: t.joinedChannels(),
		Columns:  slice.Keep(set.Columns, func(name string) bool { return name != column }),
	}
	t.joined = map[string][]curve.Sample{}
	for _, wells := range validate.Crossed(len(set.Samples), keys).Members() {
		joined.Samples = append(joined.Samples, t.pairOff(set, wells, conditions, joined.Channels)...)
	}

	keyNames := text.List(validate.Names(keys))
	isComplete := func(s curve.Sample) bool { return len(s.Series) == len(joined.Channels) }
	if !slices.ContainsFunc(joined.Samples, isComplete) {
		return nil, curve.Errorf(code.CannotJoin,
			"no wells that are equal in %s cover every %s (%s); "+
				"give the wells that belong together the same values, on every row of the layout",
			keyNames, column, text.List(t.Conditions))
	}
	t.Notes.Assumef(code.WellsJoined, "Joined wells that are equal in %s across %s (%s), which gives %s.",
		keyNames, column, text.List(t.Conditions), text.Count(len(joined.Samples), "sample"))
	return joined, nil
}

// inConditions returns the wells whose values in a column are among the frame's conditions, and the condition of each.
func (t *Table) inConditions(set *curve.Set, column string, values []string) (*curve.Set, validate.Partition) {
	conditionOf := slice.Map(values, func(v string) int { return text.FindValue(t.Conditions, v) })
	others := idsWhere(set, func(i int) bool { return conditionOf[i] < 0 })
	if len(others) > 0 {
		t.Notes.Warnf(code.ConditionNotJoined,
			"Left out, since their %s is none of %s: %s.", column, text.List(t.Conditions), others)
	}
	conditions := validate.Partition{
		Of:    slice.Keep(conditionOf, func(condition int) bool { return condition >= 0 }),
		Count: len(t.Conditions),
	}
	return set.Filter(func(i int) bool { return conditionOf[i] >= 0 }), conditions
}

// joinKeys returns the columns in which wells must be equal to be joined.
func joinKeys(set *curve.Set, conditions validate.Partition) []validate.Column {
	present := conditions.Among(slice.Indices(len(set.Samples))) // a new plate may lack some conditions
	isKey := func(c validate.Column) bool {
		isOnlyStrain := c.Role == role.Unit && c.Count <= 1
		switch {
		case c.Role == role.Aside:
			return false
		case present.Within(c.Partition) && !isOnlyStrain:
			return false // a column that the condition fixes, such as its dose, is part of the condition
		case c.Role == role.Batch:
			return c.Spans(conditions) // a plate or a day counts where each has every condition
		}
		return true
	}
	return slice.Keep(append(validate.Columns(set), validate.Plates(set)), isKey)
}

// joinedChannels returns the name of each signal under the first condition, then under the second, and so on.
func (f *Frame) joinedChannels() []string {
	var names []string
	for _, condition := range f.Conditions {
		for _, signal := range f.Signals {
			names = append(names, signal.Name+curve.ChannelJoiner+condition)
		}
	}
	return names
}

// pairOff joins wells that are equal in every key: the first of each condition make one sample, the second of each
// another, and so on.
func (t *Table) pairOff(
	set *curve.Set, wells []int, conditions validate.Partition, joinedChannels []string,
) []curve.Sample {
	var samples []curve.Sample
	var parts [][]curve.Sample
	seen := make([]int, conditions.Count)
	for _, i := range wells {
		well := set.Samples[i]
		condition := conditions.Of[i]
		place := seen[condition]
		seen[condition]++

		if place == len(samples) {
			samples = append(samples, newJoinedSample(well))
			parts = append(parts, make([]curve.Sample, conditions.Count))
		} else {
			addWell(&samples[place], well)
		}
		parts[place][condition] = well
		for signal, name := range set.Channels {
			joinedName := joinedChannels[condition*len(set.Channels)+signal]
			samples[place].Series[joinedName] = well.Series[name]
		}
	}
	for place, sample := range samples {
		t.joined[sample.ID] = parts[place]
	}
	return samples
}

// newJoinedSample returns a sample that is described as its first well is, and has no series yet.
func newJoinedSample(well curve.Sample) curve.Sample {
	return curve.Sample{
		ID:     well.ID,
		Name:   well.ID,
		Plate:  well.Plate,
		File:   well.File,
		Meta:   maps.Clone(well.Meta),
		Series: map[string]curve.Series{},
	}
}

// addWell adds another well to a sample's name. The sample keeps only what its wells agree on.
func addWell(sample *curve.Sample, well curve.Sample) {
	sample.ID += "+" + well.ID
	sample.Name = sample.ID
	if sample.Plate != well.Plate {
		sample.Plate = ""
	}
	maps.DeleteFunc(sample.Meta, func(column, value string) bool { return well.Meta[column] != value })
}

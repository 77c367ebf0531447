package validate

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A score is only as good as its groups. These checks refuse to guess them where the layout does not show which
// samples are independent.

// labelNeedsUnit reports whether the label may be a property of isolates that the layout does not name, as resistance
// is. It is not if it names the isolate itself, or a condition that each well was given.
func (c *chooser) labelNeedsUnit() bool {
	return c.hasLabel() && c.label.Role != role.Unit && !role.IsCondition(c.label.Name)
}

// unnamedUnitError asks for the groups of a layout that does not name them.
func (c *chooser) unnamedUnitError() error {
	otherwise := curve.Messagef("if every well is an independent sample, give %v", option.Group.Set(idColumn))
	if _, isShared := c.sharedMap(); isShared {
		otherwise = curve.Messagef("if each isolate has one well, at the same place on every plate, give %v",
			option.Group.Set(wellColumn))
	}
	isUnit := func(column Column) bool { return column.Role == role.Unit }
	if i := slices.IndexFunc(c.columns, isUnit); i >= 0 {
		return curve.Errorf(code.UnclearGroups,
			"column %q has one value for every well, so nothing shows which wells are independent; "+
				"if they are of several isolates, name each in that column, or name the column to hold out with %v; %s",
			c.columns[i].Name, c.groupOption(), otherwise)
	}
	return curve.Errorf(code.UnclearGroups,
		"no layout column says which wells hold the same isolate, so a model could score on %q by recognising "+
			"replicates; add a column called isolate, or name the column to hold out with %v; %s",
		c.label.Name, c.groupOption(), otherwise)
}

// sharedMap returns the samples by their well, and whether several plates have the same class in each.
func (c *chooser) sharedMap() (Partition, bool) {
	wells := slice.Map(c.set.Samples, func(s curve.Sample) curve.Well { return s.Well })
	places := PartitionOf(wells)
	return places, !slices.Contains(wells, curve.Well{}) && isReplicated(places) && places.Within(c.Classes)
}

// checkDesignShowsUnit returns an error unless the sets of replicates can stand in for the isolates. They can if a
// column has its values within the classes, as the names of samples are. They can too if the label names a construct,
// and the layout numbers each set's wells as its replicates.
func (c *chooser) checkDesignShowsUnit(design []Column) error {
	for _, column := range design {
		if isReplicated(column.Partition) && c.fixesLabel(column) {
			return c.checkNames(column.Name, column.Partition, column.values)
		}
	}
	wells := len(c.set.Samples)
	numbers := Having(c.columns, role.Replicate)
	numbered := c.Replicates.cross(Crossed(wells, slices.Concat(numbers, c.batchColumns())))
	if role.IsConstruct(c.label.Name) && len(numbers) > 0 && numbered.Count == wells {
		return nil
	}
	return c.unnamedUnitError()
}

// checkNames returns an error if some groups may be replicates of others. It takes the name of each sample's group,
// and the column that the names are from.
func (c *chooser) checkNames(column string, groups Partition, names []string) error {
	if !c.hasLabel() || c.label.Role == role.Unit {
		return nil
	}
	named := newNamedGroups(groups, names, c.Classes)
	named.areSingleWells = !isReplicated(groups)
	occasions := Crossed(len(names), slices.Concat(c.batchColumns(), Having(c.columns, role.Treatment)))
	named.areSingleOnEach = !isReplicated(groups.cross(occasions))
	return c.replicateNamesError(column, named.likelyReplicates())
}

// checkSampleNames is for a layout that names no isolates. It returns an error if the samples' own names show
// replicates that the groups would part.
func (c *chooser) checkSampleNames(groups Partition) error {
	if !c.hasLabel() || c.label.Role == role.Unit {
		return nil
	}
	for _, column := range c.sampleNames() {
		// Such names often hold the label, or a place, and that shows no replicates. So they are judged as those of
		// groups are, and not as single isolates' would be.
		named := newNamedGroups(groups, column.values, c.Classes)
		if err := c.replicateNamesError(column.Name, named.likelyReplicates()); err != nil {
			return err
		}
	}
	return nil
}

// sampleNames returns the columns that give each sample a name of its own. The names of wells are none such.
func (c *chooser) sampleNames() []Column {
	columns := slice.Keep(c.columns, func(column Column) bool { return column.Unnamed && !column.Numeric() })
	if !slices.ContainsFunc(c.set.Samples, func(s curve.Sample) bool { return s.Name == s.Well.String() }) {
		columns = append(columns, Column{Name: idColumn, values: slice.Map(c.set.Samples, nameOf)})
	}
	return columns
}

func nameOf(s curve.Sample) string { return s.Name }

// replicateNamesError asks whether a pair of a column's names are replicates. It is nil if there is no pair.
func (c *chooser) replicateNamesError(column string, pair []string) error {
	if pair == nil {
		return nil
	}
	pair = slice.Map(pair, text.Short)
	return curve.Errorf(code.UnclearGroups,
		"names in column %q, such as %s and %s, may be replicates of one isolate, which a model could score by "+
			"recognising; if they are, give all of an isolate's wells one name in the layout's column isolate, "+
			"or name the column to hold out with %v; if each name is an independent sample, give %v",
		column, pair[0], pair[1], c.groupOption(), option.Group.Set(column))
}

// checkUnnumbered is for a layout in which few wells are equal in the named columns. It returns an error if the layout
// numbers replicates all the same.
func (c *chooser) checkUnnumbered(columns []string) error {
	numbers := Having(c.columns, role.Replicate)
	if len(numbers) == 0 || !c.hasLabel() {
		return nil
	}
	return curve.Errorf(code.UnclearGroups,
		"column %q numbers replicates, but few wells are equal in %s, so it is unclear which belong together; "+
			"name the column to hold out with %v",
		numbers[0].Name, text.List(columns), c.groupOption())
}

package validate

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// These are the names by which a set gives its samples' ids and wells as columns.
const (
	idColumn   = "id"
	wellColumn = "well"
)

// naturalGroups returns the groups that are held out by default. With an error, they are only the likeliest.
func (c *chooser) naturalGroups() (grouping, error) {
	if units := c.unitColumns(); len(units) > 0 {
		return c.byUnit(units)
	}
	if c.hasLabel() && c.label.Role != role.Unit {
		ids := Column{Name: idColumn, values: curve.IDsOf(c.set.Samples)}
		for _, names := range append(slices.Clone(c.columns), ids) {
			if g, found := c.byStem(names); found {
				return g, c.checkNames(names.Name, g.Partition, names.stems())
			}
		}
	}
	design := c.designColumns()
	if c.designDividesAClass() {
		return c.byDesign(design)
	}
	if c.labelNeedsUnit() {
		return c.byReplicate(), c.unnamedUnitError()
	}
	if len(design) == 0 {
		c.noteUnnamedUnit()
	}
	g := c.byReplicate()
	if g.Count == len(g.Of) {
		return g, c.checkSampleNames(g.Partition)
	}
	return g, nil
}

// unitColumns returns the columns that name a biological unit which could be held out. Where the label names the
// isolate, a second name for it, or a broader one, is none such.
func (c *chooser) unitColumns() []Column {
	units := Having(c.columns, role.Unit)
	if c.label.Role != role.Unit {
		return units
	}
	return slice.Keep(units, func(unit Column) bool { return !c.Classes.Within(unit.Partition) })
}

// designDividesAClass reports whether any class has several sets of replicates.
func (c *chooser) designDividesAClass() bool { return c.Replicates.Count != c.Classes.Count }

// byUnit groups by the broadest of the columns that name the isolate, within which the others must lie.
func (c *chooser) byUnit(units []Column) (grouping, error) {
	broadest := slices.MinFunc(units, func(a, b Column) int { return a.Count - b.Count })
	if g, found := c.byStem(broadest); found {
		return g, c.checkNames(broadest.Name, g.Partition, broadest.stems())
	}
	if column, found := c.broaderUnit(broadest); found {
		return c.byLikelyUnit(column)
	}
	g := byColumn(broadest.Name, broadest.Partition, newIsolates)
	for _, unit := range units {
		if !unit.Within(broadest.Partition) {
			return g, curve.Errorf(code.UnclearGroups,
				"it is unclear which of the columns %s names the biological unit; choose the one to hold out with %v",
				text.List(Names(units)), option.Group.Among(Names(units)...))
		}
	}
	if empty := c.idsWithout(broadest.values); c.hasLabel() && len(empty) > 0 {
		return g, curve.Errorf(code.UnclearGroups,
			"column %q is empty for %s, which may be replicates of any other; "+
				"fill it in on every row, or name the column to hold out with %v",
			broadest.Name, empty, c.groupOption())
	}
	c.noteEmpty(broadest.Name, broadest.values)
	if err := c.checkNames(broadest.Name, g.Partition, broadest.values); err != nil {
		return g, err
	}
	if err := c.checkNamesAcross(broadest); err != nil {
		return g, err
	}
	c.noteRelatives(broadest)
	if c.hasLabel() && g.Count == len(g.Of) {
		return g, c.checkUnnumbered([]string{broadest.Name})
	}
	return g, nil
}

// byStem finds replicates that are told apart by their names alone, as in K12_r1 and K12_r2.
func (c *chooser) byStem(names Column) (g grouping, found bool) {
	allDiffer := PartitionOf(names.values).Count == len(names.values)
	if !allDiffer {
		return grouping{}, false
	}
	stems := names.byStems()
	enough := stems.Count >= max(fewestStems, 2*c.Classes.Count)
	if !enough || !isReplicated(stems) || !stems.Within(c.Classes) {
		return grouping{}, false
	}

	g = grouping{
		Partition:   stems,
		question:    newIsolates,
		description: "the names in column " + names.Name + ", less their replicate endings",
		related:     true,
	}
	if names.Role == role.Unit {
		return g, true
	}
	// The stems of any other column are used only where they keep more together than the design does.
	g.question = newSamples
	joinsSets := stems.Count < c.Replicates.Count && c.Replicates.Within(stems)
	return g, joinsSets || !c.designDividesAClass()
}

// isReplicated reports whether the groups have at least three samples to every two. Otherwise most of them are
// single wells.
func isReplicated(p Partition) bool { return 3*p.Count <= 2*len(p.Of) }

// byDesign is for a layout that names no unit, and has several sets of replicates to a class.
func (c *chooser) byDesign(design []Column) (grouping, error) {
	if i := slices.IndexFunc(design, c.givesLabelAway); i >= 0 {
		return c.byLikelyUnit(design[i])
	}

	names := Names(design)
	if c.hasLabel() {
		names = append(names, c.label.Name)
	}
	g := byReplicateSets(c.Replicates, names)
	if !isReplicated(c.Replicates) {
		if err := c.checkUnnumbered(names); err != nil {
			return g, err
		}
	}
	if c.labelNeedsUnit() {
		return g, c.checkDesignShowsUnit(design)
	}
	if !isReplicated(c.Replicates) {
		c.noteUnnamedUnit()
	}
	return g, nil
}

// byLikelyUnit returns the groups of a column that fixes the label, and asks whether they are the units.
func (c *chooser) byLikelyUnit(column Column) (grouping, error) {
	name := column.Name
	return byColumn(name, column.Partition, "new values of "+name), curve.Errorf(code.UnclearGroups,
		"column %q fixes %s (wells with one value of it are of one class), so it may name the biological unit; "+
			"if it does, give %v, and if not, name the column to hold out with %v",
		name, c.label.Name, option.Group.Set(name), c.groupOption())
}

// givesLabelAway reports whether a column, such as the patient, fixes the label and spans several sets of
// replicates. A model could then score by recognising that column's values.
func (c *chooser) givesLabelAway(column Column) bool {
	spansSets := column.cross(c.Classes).Count < c.Replicates.Count
	return c.fixesLabel(column) && spansSets
}

// fixesLabel reports whether a column has more values than the label, and each is in one class.
func (c *chooser) fixesLabel(column Column) bool {
	const valuesPerSlip = 10 // one value in so many may be in a second class, as a typing error would put it

	if c.Classes.Count <= 1 || column.Count <= c.Classes.Count {
		return false
	}
	return column.cross(c.Classes).Count <= column.Count+column.Count/valuesPerSlip
}

// byReplicate is for a design that says nothing beyond the label.
func (c *chooser) byReplicate() grouping {
	numbers := Having(c.columns, role.Replicate)
	if len(numbers) == 0 {
		g := c.singly("single curves")
		if c.Classes.Count > 1 {
			g.question = newReplicates
		}
		return g
	}

	outermost := slices.MinFunc(numbers, func(a, b Column) int { return nesting(a) - nesting(b) })
	g := grouping{
		Partition:   outermost.cross(c.Classes),
		question:    newReplicates,
		description: "the replicates, by column " + outermost.Name,
		related:     true,
	}
	// In numbers such as 1.1, 1.2 and 2.1, the first part is the biological replicate.
	if biological := outermost.byStems().cross(c.Classes); biological.Count >= 2*c.Classes.Count {
		g.Partition = biological
	}
	return g
}

// nesting orders columns of replicate numbers from the outside in: a biological replicate holds technical ones.
func nesting(numbers Column) int {
	key := text.Key(numbers.Name)
	switch {
	case strings.HasPrefix(key, "bio"):
		return 0
	case strings.HasPrefix(key, "tech"):
		return 2
	}
	return 1
}

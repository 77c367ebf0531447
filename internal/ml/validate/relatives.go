package validate

import (
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The isolates that a layout names need not be independent. This file looks for what ties them together.

// broaderUnit returns a column that is likelier to name the biological unit than the given one is.
func (c *chooser) broaderUnit(unit Column) (column Column, found bool) {
	if c.label.Role == role.Unit {
		return Column{}, false
	}
	for _, column := range c.designColumns() {
		// The isolates of one patient are often near copies, and so are the clones of one mutant.
		hasCopies := role.IsHost(column.Name) || role.IsClone(unit.Name) && role.IsConstruct(column.Name)
		if (hasCopies || c.mayOnlyCount(unit)) && c.namesUnitInstead(column, unit) {
			return column, true
		}
	}
	return Column{}, false
}

// mayOnlyCount reports whether a column has every class under each name, as clones do that are numbered anew for each
// mutant. That leaves another column to fix the label.
func (c *chooser) mayOnlyCount(unit Column) bool {
	return c.labelNeedsUnit() && !c.fixesLabel(unit) && !unit.Within(c.Classes)
}

// namesUnitInstead reports whether a column fixes the label, and would be parted if another were held out.
func (c *chooser) namesUnitInstead(column, other Column) bool {
	return c.fixesLabel(column) && !column.Within(other.Partition)
}

// checkNamesAcross returns an error if a column only counts clones, and the samples' names show what of.
func (c *chooser) checkNamesAcross(unit Column) error {
	if !c.mayOnlyCount(unit) {
		return nil
	}
	for _, names := range c.sampleNames() {
		stems, found := newNamedGroups(eachAlone(len(names.values)), names.values, c.Classes).followedStems()
		if found && c.namesUnitInstead(Column{Partition: stems}, unit) {
			return c.replicateNamesError(names.Name, firstPair(names.values, stems))
		}
	}
	return nil
}

// noteRelatives warns of a column, such as the species, whose isolates nearly always share their class. A column of
// numbers is rather what the label was made from, as the MIC is.
func (c *chooser) noteRelatives(unit Column) {
	if !c.labelNeedsUnit() || c.validation.Group != "" {
		return
	}
	isolates := newNamedGroups(unit.Partition, unit.values, c.Classes)
	kinds := slice.Keep(Having(c.columns, role.Treatment), func(column Column) bool {
		return !column.Numeric() && unit.Within(column.Partition)
	})
	i := slices.IndexFunc(kinds, func(kind Column) bool { return isolates.labelFollows(kind.Among(unit.firsts())) })
	if isolates.fixLabel && i >= 0 {
		name := kinds[i].Name
		c.Notes.Warnf(code.LeakySplit,
			"Isolates with the same %[1]q nearly always have the same %[2]q, so the classifier may only be recognising "+
				"%[1]q. To score it on new values of that column, give %[3]v.",
			name, c.label.Name, option.Group.Set(name))
	}
}

package validate

import (
	"regexp"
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
	mayOnlyCount := c.mayOnlyCount(unit)
	for _, column := range c.designColumns() {
		// The isolates of one patient are often near copies, and so are the clones of one mutant.
		hasCopies := role.IsHost(column.Name) || role.IsClone(unit.Name) && role.IsConstruct(column.Name)
		if hasCopies && c.tiesLabel(column, unit) || mayOnlyCount && c.namesUnitInstead(column, unit) {
			return column, true
		}
	}
	return Column{}, false
}

// tiesLabel reports whether many units share a value of a column, and then nearly always share their class too.
func (c *chooser) tiesLabel(column, unit Column) bool {
	units := unit.cross(column.Partition)
	shared := PartitionOf(slice.Map(units.Firsts(), func(sample int) int {
		if column.values[sample] == "" { // an empty cell ties no units together
			return column.Count + sample
		}
		return column.Of[sample]
	}))
	named := newNamedGroups(units, unit.values, c.Classes)
	return named.fixLabel && named.labelFollows(shared)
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

// quantity matches the start of a value such as 4, <=0.25 or >64.
var quantity = regexp.MustCompile(`^[<>=≤≥ ]*[\d.]`)

// namesKinds reports whether a column may name kinds of isolate, as the species does. One of quantities, or of a few
// values, is rather what the label was made from, as the MIC is.
func namesKinds(column Column) bool {
	filled := slice.Keep(column.values, func(value string) bool { return value != "" })
	return column.Count >= fewestStems && 2*slice.Count(filled, quantity.MatchString) <= len(filled)
}

// noteRelatives warns of a kind of isolate that nearly fixes the label.
func (c *chooser) noteRelatives(unit Column) {
	if !c.labelNeedsUnit() || c.validation.Group != "" {
		return
	}
	kinds := slice.Keep(Having(c.columns, role.Treatment), namesKinds)
	i := slices.IndexFunc(kinds, func(kind Column) bool { return unit.Within(kind.Partition) && c.tiesLabel(kind, unit) })
	if i >= 0 {
		name := kinds[i].Name
		c.Notes.Warnf(code.LeakySplit,
			"Isolates with the same %[1]q nearly always have the same %[2]q, so the classifier may only be recognising "+
				"%[1]q. To score it on new values of that column, give %[3]v.",
			name, c.label.Name, option.Group.Set(name))
	}
}

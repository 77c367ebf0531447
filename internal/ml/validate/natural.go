package validate

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// natural returns the default groups. With an error, they are the likeliest.
func (c *chooser) natural() (grouping, error) {
	design := Having(c.columns, Unit, Treatment)
	// Where the label names the isolate, a second name for it, or a broader one, is no unit to hold out.
	units := slices.DeleteFunc(Having(c.columns, Unit), func(u Column) bool { return c.label.Role == Unit && c.Classes.Within(u.Partition) })
	if len(units) > 0 {
		return c.byUnit(units)
	}
	if c.label.Name != "" && c.label.Role != Unit {
		ids := Column{Name: "id", values: slice.Map(c.set.Samples, func(s curve.Sample) string { return s.ID })}
		for _, names := range append(slices.Clone(c.columns), ids) {
			if g, found := c.byStem(names); found {
				return g, nil
			}
		}
	}
	if c.Replicates.Count == c.Classes.Count {
		if len(design) == 0 {
			c.noteUnnamedUnit()
		}
		return c.byReplicate(), nil
	}
	return c.byDesign(design)
}

func (c *chooser) byUnit(units []Column) (grouping, error) {
	broadest := slices.MinFunc(units, func(a, b Column) int { return a.Count - b.Count })
	if g, found := c.byStem(broadest); found {
		return g, nil
	}
	g := grouping{broadest.Partition, "new isolates", "the values of column " + broadest.Name, true}
	if slices.ContainsFunc(units, func(u Column) bool { return !u.Within(broadest.Partition) }) {
		return g, curve.Errorf(code.UnclearGroups, "it is unclear which of the columns %s names the biological unit; choose the one to hold out with %v", text.List(Names(units)), option.Group.Among(Names(units)...))
	}
	if empty := c.lacking(broadest.values); c.label.Name != "" && len(empty) > 0 {
		return g, curve.Errorf(code.UnclearGroups, "column %q is empty for %s, which may be replicates of any other; fill it in on every row, or name the column to hold out with %v", broadest.Name, empty, c.groupOption())
	}
	c.noteEmpty(broadest.Name, broadest.values)
	return g, nil
}

// byStem finds replicates that are told apart by their names alone, as in K12_r1 and K12_r2.
func (c *chooser) byStem(names Column) (grouping, bool) {
	const fewest = 4
	if PartitionOf(names.values).Count < len(names.values) {
		return grouping{}, false
	}
	stems := names.stems()
	g := grouping{stems, "new isolates", "the names in column " + names.Name + ", less their replicate endings", true}
	if names.Role != Unit {
		g.question = "new samples"
	}
	return g, stems.Count >= max(fewest, 2*c.Classes.Count) && 3*stems.Count <= 2*len(stems.Of) && stems.Within(c.Classes) &&
		(names.Role == Unit || stems.Count < c.Replicates.Count && c.Replicates.Within(stems) || c.Replicates.Count == c.Classes.Count)
}

// byDesign is for a layout that names no unit, and has several sets of replicates to a class.
func (c *chooser) byDesign(design []Column) (grouping, error) {
	for _, u := range design {
		// A column that fixes the label, bar a slip, and spans several sets of replicates would give it away.
		if c.Classes.Count > 1 && u.Count > c.Classes.Count && u.cross(c.Classes).Count <= min(u.Count+u.Count/10, c.Replicates.Count-1) {
			return grouping{u.Partition, "new values of " + u.Name, "the values of column " + u.Name, true},
				curve.Errorf(code.UnclearGroups, "column %q fixes %s, so it may name the biological unit; if it does, give %v %s, and if not, name the column to hold out with %v", u.Name, c.label.Name, option.Group.Among(u.Name), u.Name, c.groupOption())
		}
	}
	names := Names(design)
	if c.label.Name != "" {
		names = append(names, c.label.Name)
	}
	g := grouping{c.Replicates, "new conditions", "the sets of replicates, equal in " + text.List(names), true}
	if 3*g.Count > 2*len(g.Of) { // most wells have no replicate
		if numbers := Having(c.columns, Replicate); len(numbers) > 0 && c.label.Name != "" {
			return g, curve.Errorf(code.UnclearGroups, "column %q numbers replicates, but few wells are equal in %s, so it is unclear which belong together; name the column to hold out with %v", numbers[0].Name, text.List(names), c.groupOption())
		}
		c.noteUnnamedUnit()
	}
	return g, nil
}

// byReplicate is for a design that says nothing beyond the label.
func (c *chooser) byReplicate() grouping {
	if numbers := Having(c.columns, Replicate); len(numbers) > 0 {
		rank := func(r Column) int { // a biological replicate holds technical ones
			return map[string]int{"bio": -1, "tec": 1}[text.Key(r.Name)[:3]]
		}
		broad := slices.MinFunc(numbers, func(a, b Column) int { return rank(a) - rank(b) })
		g := grouping{broad.cross(c.Classes), "new replicates", "the replicates, by column " + broad.Name, true}
		if outer := broad.stems().cross(c.Classes); outer.Count >= 2*c.Classes.Count { // as in 1.1, 1.2, 2.1
			g.Partition = outer
		}
		return g
	}
	g := c.singly("single curves")
	if c.Classes.Count > 1 {
		g.question = "new replicates"
	}
	return g
}

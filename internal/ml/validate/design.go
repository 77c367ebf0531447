package validate

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Design is how an experiment's samples are related, and so how they are to be held out.
type Design struct {
	learn.Split
	// Groups never straddle a split. Replicates are the sets of wells that are equal in design.
	Groups, Replicates Partition
	// Classes has a single group when there is no label. ClassNames are in order of first appearance.
	Classes    Partition
	ClassNames []string
	Notes      curve.Notes
}

// grouping is one answer to what should be held out whole.
type grouping struct {
	Partition
	question, what string
	// related is set when a split of the groups would put copies of one thing on both sides.
	related bool
}

type chooser struct {
	*Design
	set     *curve.Set
	columns []Column
	label   Column
	// isDefault is set unless the user named the groups.
	isDefault bool
}

// Choose returns the design of a set in which every sample has a value of the label, a column that is
// named as the set spells it, or "" for none.
func Choose(set *curve.Set, label string, v learn.Validation) (*Design, error) {
	return choose(set, label, v, (*chooser).natural)
}

// ChooseForecast returns the design that holds out whole combinations of some layout columns. Where the
// forecast is from first readings or other measurements, in which replicates differ, it holds out the
// sets of replicates instead.
func ChooseForecast(set *curve.Set, from []string, initial bool, v learn.Validation) (*Design, error) {
	return choose(set, "", v, func(c *chooser) (grouping, error) {
		given := slices.DeleteFunc(slices.Clone(c.columns), func(column Column) bool { return !slices.Contains(from, column.Name) })
		design := Having(c.columns, Unit, Treatment)
		replicates := grouping{c.Replicates, "new conditions", "the sets of replicates, equal in " + text.List(Names(design)), true}
		if !initial && !slices.ContainsFunc(given, func(column Column) bool { return column.Unnamed }) {
			combinations := Crossed(len(set.Samples), given)
			if c.Replicates = c.Replicates.cross(combinations); v.Group != "" { // other groups need only keep true replicates together
				replicates.Partition = c.Replicates
				return replicates, nil
			}
			return grouping{combinations, "new conditions", "the combinations of " + text.List(Names(given)), true}, nil
		}
		// A category that is held out whole cannot be forecast, so such sets are of no use.
		const fewest = 5
		if c.Replicates.Count >= fewest && !slices.ContainsFunc(given, func(column Column) bool { return column.Count == c.Replicates.Count && !column.Numeric() }) {
			return replicates, nil
		}
		g := c.singly("single curves")
		c.Replicates = g.Partition
		return g, nil
	})
}

func choose(set *curve.Set, label string, v learn.Validation, byDefault func(*chooser) (grouping, error)) (*Design, error) {
	if v.Scheme < learn.Grouped || v.Scheme > learn.None || v.Scheme == learn.Random && v.Group != "" {
		return nil, curve.Errorf(code.BadOption, "the validation scheme is unknown, or is random and has a group too")
	}
	n := len(set.Samples)
	c := chooser{Design: &Design{Classes: Crossed(n, nil)}, set: set, columns: Columns(set), isDefault: v.Group == ""}
	if label != "" {
		_, values, _ := set.Column(label)
		c.Classes = spelled(values)
		c.ClassNames = slice.Map(c.Classes.Members(), func(members []int) string { return values[members[0]] })
		c.label = Column{Name: label, Partition: c.Classes}
		if i := slices.Index(set.Columns, label); i >= 0 {
			c.label.Role = c.columns[i].Role
			c.columns = slices.Delete(c.columns, i, i+1)
		}
	}
	c.Replicates = Crossed(n, Having(c.columns, Unit, Treatment)).cross(c.Classes)
	natural, unclear := byDefault(&c)
	chosen, err := natural, unclear
	switch {
	case v.Group != "":
		chosen, err = c.given(v.Group)
	case v.Scheme == learn.Random:
		chosen, err = c.singly("curves drawn at random"), nil
	}
	if err != nil {
		return nil, err
	}
	c.Groups, c.Split = chosen.Partition, learn.Split{Question: chosen.question, Groups: chosen.what, Count: chosen.Count}
	if v.Scheme != learn.None {
		if err := c.checkClasses(); err != nil {
			return nil, err
		}
		c.noteLeak(natural, unclear == nil || v.Scheme == learn.Random)
	}
	c.noteConfounding()
	return c.Design, nil
}

// groupOption returns the option that names the groups, with the columns that it could name.
func (c *chooser) groupOption() option.Setting { return option.Group.Among(c.set.Columns...) }

func (c *chooser) singly(what string) grouping {
	return grouping{Partition: PartitionOf(slice.Indices(len(c.set.Samples))), question: "new curves", what: what}
}

func (c *chooser) given(name string) (grouping, error) {
	name, values, err := c.set.Column(name)
	if err != nil {
		return grouping{}, curve.Blame(option.Group, err)
	}
	g := grouping{Partition: spelled(values), question: "new values of " + name, what: "the values of column " + name}
	if g.Count < 2 {
		return g, curve.Errorf(code.TooFewGroups, "%v: all the samples have one %s, so none can be held out; choose another column", c.groupOption(), name)
	}
	if slices.Contains(Names(Having(c.columns, Unit)), name) {
		g.question = "new isolates"
	}
	c.noteEmpty(name, values)
	return g, nil
}

func (c *chooser) checkClasses() error {
	members := c.Classes.Members()
	lonely := slices.DeleteFunc(slice.Indices(c.Classes.Count), func(class int) bool { return c.Groups.Among(members[class]).Count > 1 })
	if c.label.Name != "" && len(lonely) > 0 {
		return curve.Errorf(code.TooFewGroups, "a class needs two groups, one to learn from and one to test on, and these classes of %q have one: %s (the groups are %s); name other groups with %v, or leave such classes out with %v",
			c.label.Name, text.List(slice.Map(slice.Pick(c.ClassNames, lonely), text.Short)), c.Split.Groups, c.groupOption(), option.Where)
	}
	return nil
}

package validate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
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
	if v.Scheme < learn.Grouped || v.Scheme > learn.None || v.Scheme == learn.Random && v.Group != "" {
		return nil, errors.New("the validation scheme is unknown, or is random and has a group too")
	}
	n := len(set.Samples)
	c := chooser{Design: &Design{Classes: Crossed(n, nil)}, set: set, columns: Columns(set), isDefault: v.Group == ""}
	if label != "" {
		_, values, _ := set.Column(label)
		c.Classes.Of, c.ClassNames = stats.Codes(values)
		c.Classes.Count = len(c.ClassNames)
		c.label = Column{Name: label, Partition: c.Classes}
		if i := slices.Index(set.Columns, label); i >= 0 {
			c.label.Role = c.columns[i].Role
			c.columns = slices.Delete(c.columns, i, i+1)
		}
	}
	c.Replicates = Crossed(n, Having(c.columns, Unit, Treatment)).cross(c.Classes)
	natural, err := c.natural()
	chosen := natural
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
		c.noteLeak(natural)
	}
	c.noteConfounding()
	return c.Design, nil
}

func (c *chooser) singly(what string) grouping {
	return grouping{Partition: partition(stats.Indices(len(c.set.Samples))), question: "new curves", what: what}
}

func (c *chooser) given(name string) (grouping, error) {
	name, values, err := c.set.Column(name)
	if err != nil {
		return grouping{}, fmt.Errorf("--group: %w", err)
	}
	g := grouping{Partition: partition(values), question: "new values of " + name, what: "the values of column " + name}
	if g.Count < 2 {
		return g, fmt.Errorf("--group: all the samples have one %s, so none can be held out; choose another column", name)
	}
	if slices.Contains(Names(Having(c.columns, Unit)), name) {
		g.question = "new isolates"
	}
	c.noteEmpty(name)
	return g, nil
}

// natural returns the default groups. With an error, they are the likeliest.
func (c *chooser) natural() (grouping, error) {
	design := Having(c.columns, Unit, Treatment)
	// Where the label names the isolate, a second name for it, or a broader one, is no unit to hold out.
	units := slices.DeleteFunc(Having(c.columns, Unit), func(u Column) bool { return c.label.Role == Unit && c.Classes.Within(u.Partition) })
	if len(units) > 0 {
		broadest := slices.MinFunc(units, func(a, b Column) int { return a.Count - b.Count })
		g := grouping{broadest.Partition, "new isolates", "the values of column " + broadest.Name, true}
		if slices.ContainsFunc(units, func(u Column) bool { return !u.Within(broadest.Partition) }) {
			return g, fmt.Errorf("it is unclear which of the columns %s names the biological unit; choose the one to hold out with --group", text.List(Names(units)))
		}
		c.noteEmpty(broadest.Name)
		return g, nil
	}
	if c.Replicates.Count == c.Classes.Count {
		if len(design) == 0 {
			c.noteUnnamedUnit()
		}
		return c.byReplicate(), nil
	}
	return c.byDesign(design)
}

// byDesign is for a layout that names no unit, and has several sets of replicates to a class.
func (c *chooser) byDesign(design []Column) (grouping, error) {
	for _, u := range design {
		// A column that fixes the label, bar a slip, and spans several sets of replicates would give it away.
		if c.Classes.Count > 1 && u.Count > c.Classes.Count && u.cross(c.Classes).Count <= min(u.Count+u.Count/10, c.Replicates.Count-1) {
			return grouping{u.Partition, "new values of " + u.Name, "the values of column " + u.Name, true},
				fmt.Errorf("column %q fixes %s, so it may name the biological unit; if it does, give --group %s, and if not, name the column to hold out with --group", u.Name, c.label.Name, u.Name)
		}
	}
	names := Names(design)
	if c.label.Name != "" {
		names = append(names, c.label.Name)
	}
	g := grouping{c.Replicates, "new conditions", "the sets of replicates, equal in " + text.List(names), true}
	if 3*g.Count > 2*len(g.Of) { // most wells have no replicate
		if numbers := Having(c.columns, Replicate); len(numbers) > 0 && c.label.Name != "" {
			return g, fmt.Errorf("column %q numbers replicates, but few wells are equal in %s, so it is unclear which belong together; name the column to hold out with --group", numbers[0].Name, text.List(names))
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
		return grouping{broad.cross(c.Classes), "new replicates", "the replicates, by column " + broad.Name, true}
	}
	g := c.singly("single curves")
	if c.Classes.Count > 1 {
		g.question = "new replicates"
	}
	return g
}

func (c *chooser) checkClasses() error {
	members := c.Classes.Members()
	lonely := slices.DeleteFunc(stats.Indices(c.Classes.Count), func(class int) bool { return c.Groups.Among(members[class]).Count > 1 })
	if c.label.Name != "" && len(lonely) > 0 {
		return fmt.Errorf("the groups to hold out are %s, and %s has only one for %s, which could not be both learnt and tested; name other groups with --group, or leave such classes out with --where",
			c.Split.Groups, c.label.Name, text.List(stats.Map(stats.Pick(c.ClassNames, lonely), text.Short)))
	}
	return nil
}

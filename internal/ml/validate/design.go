package validate

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Design is how an experiment's samples are related, and so how they are to be held out.
type Design struct {
	learn.Split
	// Groups never straddle a split.
	Groups Partition
	// Replicates are the sets of wells that are equal in design.
	Replicates Partition
	// Classes has a single group when there is no label.
	Classes Partition
	// ClassNames are in order of first appearance.
	ClassNames []string
	// batches is nil unless the samples lie on several plates or days, each of which has the other's classes.
	batches *batches
	Notes   curve.Notes
}

// The questions that a score can answer, besides new values of some column.
const (
	newIsolates   = "new isolates"
	newSamples    = "new samples"
	newConditions = "new conditions"
	newReplicates = "new replicates"
	newCurves     = "new curves"
)

// grouping is one answer to what should be held out whole.
type grouping struct {
	Partition
	// question is what the scores then hold for.
	question string
	// description names the groups, within a sentence.
	description string
	// related is set when a split of the groups would put copies of one thing on both sides.
	related bool
}

// byColumn returns the grouping by a column's values.
func byColumn(name string, values Partition, question string) grouping {
	return grouping{Partition: values, question: question, description: "the values of column " + name, related: true}
}

// byReplicateSets returns the grouping by sets of replicates, which are equal in the named columns.
func byReplicateSets(sets Partition, columns []string) grouping {
	return grouping{
		Partition:   sets,
		question:    newConditions,
		description: "the sets of replicates, equal in " + text.List(columns),
		related:     true,
	}
}

// chooser holds a Design while it is being made.
type chooser struct {
	*Design
	set *curve.Set
	// columns are the layout's, without the label.
	columns []Column
	// label has no Name if there is none.
	label      Column
	validation learn.Validation
}

// Choose returns the design of a set in which every sample has a value of the label, a column that is
// named as the set spells it, or "" for none.
func Choose(set *curve.Set, label string, v learn.Validation) (*Design, error) {
	c, err := newChooser(set, label, v)
	if err != nil {
		return nil, err
	}
	natural, doubt := c.naturalGroups()
	return c.finish(natural, doubt)
}

// ChooseForecast returns the design that holds out whole combinations of some layout columns. Where the
// forecast is from first readings or other measurements, in which replicates differ, it holds out the
// sets of replicates instead.
func ChooseForecast(set *curve.Set, from []string, initial bool, v learn.Validation) (*Design, error) {
	c, err := newChooser(set, "", v)
	if err != nil {
		return nil, err
	}
	predictors := slice.Keep(c.columns, func(column Column) bool { return slices.Contains(from, column.Name) })
	measured := initial || slices.ContainsFunc(predictors, func(column Column) bool { return column.Unnamed })
	if measured {
		return c.finish(c.forecastFromMeasurements(predictors), nil)
	}
	return c.finish(c.forecastFromConditions(predictors), nil)
}

// ChooseCommunities returns the design that holds out whole communities, under each combination of some layout
// columns. It takes the samples by their members, and by their exact starts.
func ChooseCommunities(set *curve.Set, from []string, members, starts Partition, v learn.Validation) (*Design, error) {
	c, err := newChooser(set, "", v)
	if err != nil {
		return nil, err
	}
	conditions := slice.Keep(c.columns, func(column Column) bool {
		return slices.Contains(from, column.Name) && !column.Unnamed && column.Role.IsOfDesign()
	})
	communities := members.cross(Crossed(len(set.Samples), conditions))
	c.Replicates = c.Replicates.cross(starts)
	if v.Group != "" { // the user's groups need only keep true replicates together
		return c.finish(byReplicateSets(c.Replicates, Names(c.designColumns())), nil)
	}
	g := grouping{Partition: communities, question: "new communities", description: "the sets of members", related: true}
	if len(conditions) > 0 {
		g.question = newConditions
		g.description = "the combinations of members and " + text.List(Names(conditions))
	}
	return c.finish(g, nil)
}

// forecastFromConditions returns the natural groups, and parts any Replicates whose predictors differ.
func (c *chooser) forecastFromConditions(predictors []Column) grouping {
	combinations := Crossed(len(c.set.Samples), predictors)
	c.Replicates = c.Replicates.cross(combinations)
	if c.validation.Group != "" { // the user's groups need only keep true replicates together
		return byReplicateSets(c.Replicates, Names(c.designColumns()))
	}
	return grouping{
		Partition:   combinations,
		question:    newConditions,
		description: "the combinations of " + text.List(Names(predictors)),
		related:     true,
	}
}

// forecastFromMeasurements returns the natural groups. Where those are single curves, so are the Replicates.
func (c *chooser) forecastFromMeasurements(predictors []Column) grouping {
	// A category that is held out whole cannot be forecast, so sets that each have their own are of no use.
	namesTheSets := func(column Column) bool { return column.Count == c.Replicates.Count && !column.Numeric() }
	if c.Replicates.Count >= mostFolds && !slices.ContainsFunc(predictors, namesTheSets) {
		return byReplicateSets(c.Replicates, Names(c.designColumns()))
	}
	g := c.singly("single curves")
	c.Replicates = g.Partition
	return g
}

// newChooser returns a chooser whose Design has its classes and replicates, and no groups yet.
func newChooser(set *curve.Set, label string, v learn.Validation) (*chooser, error) {
	if err := Check(v); err != nil {
		return nil, err
	}
	n := len(set.Samples)
	c := &chooser{Design: &Design{Classes: oneGroup(n)}, set: set, columns: Columns(set), validation: v}
	if label != "" {
		c.setLabel(label)
	}
	c.Replicates = Crossed(n, c.designColumns()).cross(c.Classes)
	return c, nil
}

// setLabel makes classes of a column's values, and takes that column out of the design.
func (c *chooser) setLabel(name string) {
	// Choose requires that the column exists.
	_, values, _ := c.set.Column(name)
	c.Classes = partitionValues(values)
	c.ClassNames = slice.Pick(values, c.Classes.Firsts())
	c.label = Column{Name: name, Partition: c.Classes}
	if i := slices.Index(c.set.Columns, name); i >= 0 {
		c.label.Role = c.columns[i].Role
		c.columns = slices.Delete(c.columns, i, i+1)
	}
}

func (c *chooser) hasLabel() bool { return c.label.Name != "" }

// designColumns returns the columns, besides the label, in which the wells of a set of replicates are equal.
func (c *chooser) designColumns() []Column { return Having(c.columns, role.Unit, role.Treatment) }

// groupOption returns the option that names the groups, with the columns that it could name.
func (c *chooser) groupOption() option.Setting {
	return option.Group.Among(curve.Levels(append(Names(c.columns), idColumn))...)
}

// finish completes the Design, with the natural groups unless the user asked for others. A doubt says why those
// are only a guess, and is the error if there are no others.
func (c *chooser) finish(natural grouping, doubt error) (*Design, error) {
	isRandom := c.validation.Scheme == learn.Random
	chosen := natural
	switch {
	case c.validation.Group != "":
		given, err := c.givenGroups(c.validation.Group)
		if err != nil {
			return nil, err
		}
		chosen = given
	case isRandom:
		chosen = c.singly("curves drawn at random")
	case doubt != nil && c.validation.Scheme != learn.None:
		return nil, doubt
	}
	c.Groups = chosen.Partition
	c.Split = learn.Split{Question: chosen.question, Groups: chosen.description, Count: chosen.Count}

	if c.validation.Scheme != learn.None {
		if err := c.checkClasses(); err != nil {
			return nil, err
		}
		if batch, isSound := c.givenBatch(natural); isSound && doubt == nil {
			c.Question = batchQuestion(batch, natural, natural.Within(c.Groups))
		} else {
			c.noteLeak(natural, doubt == nil || isRandom)
		}
	}
	if doubt != nil {
		c.noteUnsureGroups()
	}
	if c.hasLabel() && !isRandom {
		c.findBatches(chosen)
	}
	c.noteConfounding()
	return c.Design, nil
}

// singly returns the grouping in which each curve is held out by itself.
func (c *chooser) singly(description string) grouping {
	return grouping{Partition: eachAlone(len(c.set.Samples)), question: newCurves, description: description}
}

// givenGroups returns the grouping by a column that the user named.
func (c *chooser) givenGroups(name string) (grouping, error) {
	name, values, err := c.set.Column(name)
	if err != nil {
		return grouping{}, curve.Blame(option.Group, err)
	}
	g := byColumn(name, partitionValues(values), "new values of "+name)
	if g.Count < 2 {
		return g, curve.Errorf(code.TooFewGroups,
			"%v: all the samples have one %s, so none can be held out; choose another column", c.groupOption(), name)
	}
	if slices.Contains(Names(Having(c.columns, role.Unit)), name) {
		g.question = newIsolates
	} else if g.Count == len(values) {
		g.question = newSamples
	}
	c.noteEmpty(name, values)
	return g, nil
}

// checkClasses refuses a class that has only one group.
func (c *chooser) checkClasses() error {
	if !c.hasLabel() {
		return nil
	}
	tooSmall := c.classesWithOne(c.Groups)
	if len(tooSmall) == 0 {
		return nil
	}
	return curve.Errorf(code.TooFewGroups,
		"a class needs two groups, one to learn from and one to test on, "+
			"and these classes of %q have one: %s (the groups are %s); "+
			"name other groups with %v, or leave such classes out with %v",
		c.label.Name, text.List(tooSmall), c.Split.Groups, c.groupOption(), option.Where)
}

// classesWithOne names the classes whose samples are all in one of some groups.
func (c *chooser) classesWithOne(groups Partition) []string {
	var names []string
	for class, members := range c.Classes.Members() {
		if groups.Among(members).Count < 2 {
			names = append(names, text.Short(c.ClassNames[class]))
		}
	}
	return names
}

// Check returns an error if the scheme is unknown, or cannot use the group.
func Check(v learn.Validation) error {
	if v.Scheme == learn.Random && v.Group != "" {
		return curve.Errorf(code.ConflictingOptions, "%v ignores groups, so give it or %v",
			option.Validate.Set(learn.Random.String()), option.Group)
	}
	return v.Scheme.Check()
}

package modeltext

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/expr"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The keys at the top of a model's text.
var (
	firstKeys = []string{"format", "name", "about", "hours", "points"}
	headings  = []string{"parameters", "layout", "conditions", "definitions", "states", "observed", "events"}
)

// compiler builds a model from the entries of its text.
type compiler struct {
	*Model
	scope scope
	// switchNames has the name of each of the model's switches.
	switchNames []string
}

func compile(source string) (*Model, error) {
	if len(source) > MaxBytes {
		return nil, new(entry).pastLimit(MaxBytes>>10, "kB of text")
	}
	root, err := readTree(source)
	if err != nil {
		return nil, err
	}
	if err := checkFormat(root); err != nil {
		return nil, err
	}
	top, err := root.fields("", slices.Concat(firstKeys, headings)...)
	if err != nil {
		return nil, err
	}

	c := &compiler{Model: &Model{}}
	c.time = c.graph.Variable()
	c.scope = newScope(&c.graph, c.time)
	steps := []func() error{
		func() error { return c.readHeading(top) },
		func() error { return eachMember(top["parameters"], maxParameters, c.readParameter) },
		func() error { return eachMember(top["layout"], maxColumns, c.readLayoutValue) },
		func() error { return eachMember(top["conditions"], maxConditions, c.readCondition) },
		func() error { return eachMember(top["definitions"], maxDefinitions, c.scope.define) },
		func() error { return eachMember(top["states"], maxStates, c.declareState) },
		func() error { return eachMember(top["definitions"], maxDefinitions, c.scope.checkDefinition) },
		func() error { return eachMember(top["states"], maxStates, c.readState) },
		func() error { return eachMember(top["observed"], maxChannels, c.readObserved) },
		func() error { return c.readEvents(top["events"]) },
		func() error { return c.checkWhole(root) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	c.finish()
	return c.Model, nil
}

func eachMember(heading *entry, most int, read func(*entry) error) error {
	members, err := heading.members(most)
	for _, member := range members {
		if err := read(member); err != nil {
			return err
		}
	}
	return err
}

// checkFormat comes before all else, since a later format may have keys that this one does not.
func checkFormat(root *entry) error {
	i := text.Find(slice.Map(root.children, func(e *entry) string { return e.key }), "format")
	if i < 0 {
		return root.errorf("this is not a model, or it lacks its first line; begin it with: format = %d", Format)
	}
	format, err := root.children[i].number()
	if err == nil && format != Format {
		return root.children[i].errorf("this Auxo reads models of format %d, and not %g; "+
			"correct the line, or update Auxo", Format, format)
	}
	return err
}

func (c *compiler) readHeading(top map[string]*entry) (err error) {
	if c.Name, err = top["name"].words(); err != nil {
		return err
	}
	if c.About, err = top["about"].words(); err != nil {
		return err
	}
	if hours := top["hours"]; hours != nil {
		if c.Hours, err = hours.number(); err != nil || c.Hours <= 0 {
			return hours.errorf("hours is the length of a simulation; give a number above 0, as in hours = 24")
		}
	}
	if points := top["points"]; points != nil {
		count, err := points.number()
		if err != nil || count < 2 || count != math.Trunc(count) || count > math.MaxInt32 {
			return points.errorf("points is the readings in a simulation; give a whole number above 1, as in points = 97")
		}
		c.Points = int(count)
	}
	return nil
}

func (c *compiler) declareState(e *entry) error {
	s := state{name: e.key, line: e.line, value: c.graph.Variable()}
	c.states = append(c.states, s)
	return c.scope.declare(e, s.value)
}

func (c *compiler) readState(e *entry) error {
	example := e.key + ` = { start = "0.01", rate = "mu * ` + e.key + `" }`
	fields, err := e.fields(example, "start", "rate", "unit", "meaning")
	if err != nil {
		return err
	}
	if fields["start"] == nil || fields["rate"] == nil {
		return e.errorf("the state %s needs both a start and a rate; write it like %s", e.key, example)
	}
	s := &c.states[c.findState(e.key)]
	if s.start, err = c.scope.constant(fields["start"], "the start of "+e.key); err != nil {
		return err
	}
	if s.rate, err = c.scope.formula(fields["rate"], "the rate of "+e.key); err != nil {
		return err
	}
	s.line = fields["rate"].line
	s.rate, s.isLogarithm = c.graph.Quotient(s.rate, s.value)
	return nil
}

// findState returns the index of the state of a name, or -1.
func (c *compiler) findState(name string) int {
	for i, s := range c.states {
		if s.name == name {
			return i
		}
	}
	return -1
}

func (c *compiler) readObserved(e *entry) error {
	if text.Find(firstKeys, e.key) >= 0 {
		return e.misplaced()
	}
	if text.Key(e.key) == "" {
		return e.errorf(`a channel needs a name; write it like OD = "N"`)
	}
	value, err := c.scope.formula(e, "what "+text.Short(e.key)+" measures")
	observed := Observed{Name: e.key, Start: -1, line: e.line, value: value}
	for _, s := range c.states {
		for k, p := range c.Parameters {
			if s.value == value && s.start == p.value {
				observed.Start = k
			}
		}
	}
	c.Observed = append(c.Observed, observed)
	return err
}

func (c *compiler) checkWhole(root *entry) error {
	switch {
	case len(c.states) == 0:
		return root.errorf(`the model has no states; add the heading [states], ` +
			`and below it a line like N = { start = "0.01", rate = "mu * N" }`)
	case len(c.Observed) == 0:
		return root.errorf(`the model does not say what is measured; add the heading [observed], ` +
			`and below it a line like OD = "N"`)
	case len(c.Observed)*len(c.Conditions) > maxChannels:
		return root.pastLimit(maxChannels, "channels in all its conditions")
	default:
		return nil
	}
}

// finish writes the programs, and marks the parameters that only the starts use.
func (c *compiler) finish() {
	for _, threshold := range c.graph.Thresholds(c.time) { // no step may pass over a change of rate at a set time
		c.events = append(c.events, event{first: threshold})
	}
	rates := slice.Map(c.states, func(s state) expr.Value { return s.rate })
	observed := slice.Map(c.Observed, func(o Observed) expr.Value { return o.value })
	var triggers, ofEvents []expr.Value
	watched := slices.Clone(rates)
	for i, e := range c.events {
		changed := slice.Map(e.changes, func(ch change) expr.Value { return ch.value })
		c.events[i].program = c.graph.Program(changed...)
		ofEvents = append(append(ofEvents, changed...), e.first, e.period, e.trigger)
		if e.isTriggered {
			triggers = append(triggers, e.trigger)
			watched = append(watched, c.graph.Sides(e.trigger)...)
		}
	}
	c.mayBeBrief = c.graph.MayBeBrief(c.time, watched...)
	c.programs = programs{
		setup:    c.graph.Setup(),
		rates:    c.graph.Program(rates...),
		observed: c.graph.Program(observed...),
		triggers: c.graph.Program(triggers...),
	}

	inStarts := c.graph.Needs(slice.Map(c.states, func(s state) expr.Value { return s.start })...)
	elsewhere := c.graph.Needs(append(append(ofEvents, rates...), observed...)...)
	for k, p := range c.Parameters {
		c.Parameters[k].Initial = inStarts[p.value] && !elsewhere[p.value]
	}
}

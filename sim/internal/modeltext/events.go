package modeltext

import (
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const eventExample = `[[events]], and below it at = 6 and set = { A = "A + 10" }`

// readEvents reads the list of events, which may be missing.
func (c *compiler) readEvents(list *entry) error {
	for _, e := range list.items() {
		fields, err := e.fields(eventExample, "at", "every", "when", "set", "meaning")
		if err != nil {
			return err
		}
		isPlanned := fields["at"] != nil || fields["every"] != nil
		if fields["set"] == nil || isPlanned == (fields["when"] != nil) {
			return e.errorf("an event needs set, and either its times (at, every) or a comparison (when); write %s",
				eventExample)
		}
		common := event{line: e.line}
		if common.changes, err = c.readChanges(fields["set"]); err != nil {
			return err
		}
		if isPlanned {
			err = c.readPlan(common, fields["at"], fields["every"])
		} else {
			err = c.readTrigger(common, fields["when"])
		}
		if err != nil {
			return err
		}
		if len(c.events) > maxEventTimes {
			return e.pastLimit(maxEventTimes, "events and times of events")
		}
	}
	return nil
}

func (c *compiler) readChanges(set *entry) ([]change, error) {
	if !set.isTable() {
		return nil, set.errorf(`set gives states their new values; write it like set = { N = "N / 100" }`)
	}
	var changes []change
	for _, e := range set.children {
		i := c.findState(e.key)
		if i < 0 {
			names := slice.Map(c.states, func(s state) string { return s.name })
			return nil, e.errorf("an event can only set a state, and %s is none; choose from %s, "+
				"or make it a state with a rate of 0", text.Short(e.key), text.List(names))
		}
		value, err := c.scope.formula(e, "the new value of "+e.key)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change{state: i, value: value})
	}
	return changes, nil
}

// readPlan adds an event for each of its times. Either of the entries may be missing.
func (c *compiler) readPlan(e event, at, every *entry) (err error) {
	if every != nil {
		if len(at.items()) > 1 {
			return every.errorf("an event that repeats has one first time; give at a single number, or remove every")
		}
		e.repeats = true
		if e.period, err = c.scope.constant(every, "the time between the events"); err != nil {
			return err
		}
	}
	if at == nil {
		e.first = e.period
		c.events = append(c.events, e)
	}
	for _, time := range at.items() {
		if e.first, err = c.scope.constant(time, "the time of the event"); err != nil {
			return err
		}
		c.events = append(c.events, e)
	}
	return nil
}

func (c *compiler) readTrigger(e event, when *entry) (err error) {
	e.isTriggered = true
	c.hasTriggers = true
	if e.trigger, err = c.scope.formula(when, "the event's comparison"); err != nil {
		return err
	}
	if !c.graph.IsComparison(e.trigger) {
		return when.errorf(`when needs a comparison; write it like when = "N > 0.5"`)
	}
	c.events = append(c.events, e)
	return nil
}

package modeltext

import (
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// timeMargin is the share of an event's time by which the rates are kept away from it, so that a comparison with that
// time holds throughout a step or not at all.
const timeMargin = 1e-12

// schedule is the state of a run's events.
type schedule struct {
	// due has each planned event's next time.
	due []float64
	// happened counts the times of each planned event. For any other it is 1 while its trigger holds.
	happened []float64
	// next is the time of the next planned event. Until then, the rates are given times from earliest to latest.
	next     float64
	earliest float64
	latest   float64
	// isCalm is set while no trigger has changed in any state that was tried since the last was reached.
	isCalm bool
}

// plan begins the schedule of a run.
func (r *Run) plan() error {
	r.next = 0
	clear(r.happened)
	for k, e := range r.model.events {
		r.due[k] = math.Inf(1)
		if e.isTriggered {
			continue
		}
		r.due[k] = r.registers[e.first]
		isSound := r.due[k] >= 0 && (!e.repeats || r.registers[e.period] > 0)
		switch {
		case e.line == 0 && !isSound: // this only marks a comparison with the time
			r.due[k] = math.Inf(1)
		case !isSound:
			return curve.Errorf(code.BadParameter,
				"the event on line %d needs a time of 0 or later, and a time above 0 between its repeats", e.line)
		}
	}
	return nil
}

// betweenEvents returns a time that lies just inside the present stretch between planned events.
func (s *schedule) betweenEvents(t float64) float64 {
	switch {
	case t < s.earliest:
		return s.earliest
	case t > s.latest:
		return s.latest
	default:
		return t
	}
}

// NextTime returns the time of the next planned event.
func (s *schedule) NextTime() float64 { return s.next }

// Triggered reports whether a comparison holds that did not at the last state.
func (r *Run) Triggered(y []float64, t float64) bool {
	if !r.model.hasTriggers {
		return false
	}
	r.load(y, r.betweenEvents(t))
	r.model.programs.triggers.Run(r.registers)
	isTriggered := false
	for k := range r.model.events {
		if e := &r.model.events[k]; e.isTriggered && r.registers[e.trigger] != r.happened[k] {
			r.isCalm = false
			isTriggered = isTriggered || r.registers[e.trigger] > r.happened[k]
		}
	}
	return isTriggered
}

// Reach makes the changes of the events that are due, and reports whether there were any.
func (r *Run) Reach(y []float64, t float64) bool {
	changed := t >= r.next
	if changed {
		r.reachPlanned(y, t)
	}
	// One event may set off another. The rounds are counted, since two may set each other off for ever.
	mayTrigger := r.model.hasTriggers && (changed || !r.isCalm)
	for round := 0; mayTrigger && round <= len(r.model.events) && r.reachTriggered(y, t); round++ {
		changed = true
	}
	r.isCalm = true
	for i, value := range y {
		if !r.model.states[i].isLogarithm {
			r.noteSize(i, math.Abs(value))
		}
	}
	return changed
}

func (r *Run) reachPlanned(y []float64, t float64) {
	r.next = math.Inf(1)
	for k, e := range r.model.events {
		if r.due[k] <= t {
			r.apply(e, y, t)
			r.happened[k]++
			r.due[k] = math.Inf(1)
			if e.repeats {
				r.due[k] = r.registers[e.first] + r.happened[k]*r.registers[e.period]
			}
		}
		r.next = min(r.next, r.due[k])
	}
	r.earliest = t*(1+timeMargin) + math.SmallestNonzeroFloat32
	r.latest = r.next * (1 - timeMargin)
}

// reachTriggered makes the changes of the first event whose comparison has come to hold, and reports whether any has.
func (r *Run) reachTriggered(y []float64, t float64) bool {
	r.load(y, r.betweenEvents(t))
	r.model.programs.triggers.Run(r.registers)
	for k, e := range r.model.events {
		if !e.isTriggered {
			continue
		}
		isNew := r.registers[e.trigger] > r.happened[k]
		r.happened[k] = r.registers[e.trigger]
		if isNew {
			r.apply(e, y, t)
			return true
		}
	}
	return false
}

// apply makes an event's changes, all of which are computed from the state before it.
func (r *Run) apply(e event, y []float64, t float64) {
	r.load(y, t)
	e.program.Run(r.registers)
	for _, c := range e.changes {
		before := y[c.state]
		y[c.state] = r.encode(c.state, r.registers[c.value])
		if kept := math.Abs(y[c.state] / before); kept < 1 && !r.model.states[c.state].isLogarithm {
			r.noteCut(c.state, kept)
		}
	}
}

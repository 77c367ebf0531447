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
	// The run is between the times of two planned events: last and next.
	last float64
	next float64
}

// plan begins the schedule of a run.
func (r *Run) plan() error {
	r.last, r.next = 0, 0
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
	return min(max(t, s.last*(1+timeMargin)+math.SmallestNonzeroFloat32), s.next*(1-timeMargin))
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
	for k, e := range r.model.events {
		if e.isTriggered && r.registers[e.trigger] > r.happened[k] {
			return true
		}
	}
	return false
}

// Reach makes the changes of the events that are due, and reports whether there were any.
func (r *Run) Reach(y []float64, t float64) bool {
	changed := t >= r.next
	if changed {
		r.reachPlanned(y, t)
	}
	// One event may set off another. The rounds are counted, since two may set each other off for ever.
	for round := 0; r.model.hasTriggers && round <= len(r.model.events) && r.reachTriggered(y, t); round++ {
		changed = true
	}
	for i, value := range y {
		if !r.model.states[i].isLogarithm {
			r.system.Scales[i] = max(r.system.Scales[i], peakShare*math.Abs(value))
		}
	}
	return changed
}

func (r *Run) reachPlanned(y []float64, t float64) {
	r.last, r.next = t, math.Inf(1)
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
		y[c.state] = r.encode(c.state, r.registers[c.value])
	}
}

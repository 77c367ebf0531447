package ode

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Hybrid is a system of which nothing is known in advance. It may be stiff, its rates may jump, and events may
// change its state. Its Event is not used, and its Derive is never told of one.
type Hybrid struct {
	System
	Events Events
	// MaxSteps ends an integration that would not finish in reasonable time.
	MaxSteps int
	// LongestStep, if set, keeps a step from passing over something brief.
	LongestStep float64
}

// Events interrupt an integration.
type Events interface {
	// NextTime returns the time of the first planned event that has not happened, or infinity.
	NextTime() float64
	// Triggered reports whether a state sets off an event. It must change nothing.
	Triggered(y []float64, t float64) bool
	// Reach is told of each state that the solution reaches. It makes the changes of any events that are then due,
	// and reports whether there were any.
	Reach(y []float64, t float64) bool
}

const (
	// An explicit step that is accurate spans well under stiffSpan of the quickest change. One step in stepsPerVote is
	// looked at. The implicit method takes over once longer ones outnumber the others by stiffSteps, if over
	// worthSwitching of them would remain.
	stiffSpan      = 1
	stiffSteps     = 6
	stepsPerVote   = 5
	worthSwitching = 100
	// sameTime is the share by which a reading may follow an event, through rounding, and count as at its time.
	sameTime = 1e-9
	// mostForcedSteps of the shortest length are taken whatever their error, to pass over a jump in the rates.
	mostForcedSteps = 1000
)

// progress is the state of a hybrid integration.
type progress struct {
	t float64
	// h is the length of the next step.
	h        float64
	accepted int
	// stiffVotes counts toward stiffSteps, and isStiff is set once the implicit method has taken over.
	stiffVotes  int
	isStiff     bool
	forcedSteps int
}

// SolveHybrid is Solve for a hybrid system. A time at which an event happens gets the state before it, except time 0.
func (s *Solver) SolveHybrid(sys *Hybrid, start, times []float64, visit func(i int, y []float64)) error {
	s.reset(start)
	sys.Events.Reach(s.y, 0)
	visited := 0
	for ; visited < len(times) && times[visited] <= 0; visited++ {
		visit(visited, s.y)
	}
	sys.Derive(s.rates[0], s.y, 0, false)

	end := times[len(times)-1]
	p := progress{h: end / firstStepsPerSpan}
	for steps := 0; visited < len(times); steps++ {
		if steps > sys.MaxSteps+visited || p.forcedSteps > mostForcedSteps {
			return &Stuck{Time: p.t, State: s.y, Rates: s.rates[0]}
		}
		if sys.LongestStep > 0 {
			p.h = min(p.h, sys.LongestStep)
		}
		reached := min(p.t+p.h, end, sys.Events.NextTime())
		if p.isStiff { // its steps can grow far too long for its interpolant
			reached = min(reached, times[visited])
		}
		h := reached - p.t
		if !s.tryStep(sys, &p, h, end) {
			continue
		}
		if sys.Events.Triggered(s.next, reached) {
			reached = min(reached, s.firstTime(p.t, h, sys.Events.Triggered, s.next))
		}
		for ; visited < len(times) && times[visited] <= reached*(1+sameTime); visited++ {
			visit(visited, s.interpolate((min(reached, times[visited])-p.t)/h))
		}

		s.y, s.next = s.next, s.y
		s.rates[0], s.rates[stages-1] = s.rates[stages-1], s.rates[0]
		p.t = reached
		if sys.Events.Reach(s.y, p.t) || p.isStiff {
			sys.Derive(s.rates[0], s.y, p.t, false)
		}
	}
	return nil
}

// tryStep takes a step of h, and chooses the next. It reports whether the step stands, and then has an interpolant.
func (s *Solver) tryStep(sys *Hybrid, p *progress, h, end float64) bool {
	excess, exponent := 0.0, errorExponent
	if p.isStiff {
		excess, exponent = s.stiffStep(sys, p.t, h), stiffErrorExponent
	} else {
		excess = s.step(sys.System, p.t, h, false)
	}

	shortest := shortestStep * end
	if isAccurate := excess <= 1; !isAccurate { // a NaN is not
		p.h = max(shortest/2, h*shareKept(excess))
		if h >= shortest {
			return false
		}
		p.forcedSteps++
		if math.IsNaN(excess) {
			return false
		}
	} else {
		proposed := h * min(mostGrowth, safety*kernel.Exp(-exponent*kernel.Log(excess)))
		wasCutShort := h <= p.h/2 // such a step says little of the next
		if proposed > p.h || !wasCutShort {
			p.h = max(shortest/2, proposed)
		}
	}

	if p.isStiff {
		s.fitStiffInterpolant()
		return true
	}
	s.fitInterpolant(h)
	p.accepted++
	if p.accepted%stepsPerVote != 0 {
		return true
	}
	if end-p.t > worthSwitching*h && s.stiffness(sys.System) > stiffSpan {
		p.stiffVotes++
	} else {
		p.stiffVotes = max(0, p.stiffVotes-1)
	}
	p.isStiff = p.stiffVotes >= stiffSteps
	return true
}

// Stuck is the error of a hybrid integration that cannot go on.
type Stuck struct {
	Time float64
	// State and Rates are the last that were reached. They are valid until the solver is used again.
	State []float64
	Rates []float64
}

func (e *Stuck) Error() string { return divergesAt(e.Time).Error() }

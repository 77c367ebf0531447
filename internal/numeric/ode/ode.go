// Package ode integrates ordinary differential equations with the adaptive Runge-Kutta pair of Dormand
// and Prince, of orders 5 and 4, and its interpolant. A Hybrid system that turns out to be stiff gets an implicit
// method instead.
package ode

import (
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// System is a set of equations. Its functions must change nothing, since steps may be rejected.
type System struct {
	// Derive writes the rates of change. after tells whether the event has happened.
	Derive func(rates, y []float64, t float64, after bool)
	// Event, if set, happens once, at the first moment that it is above zero.
	Event func(y []float64, t float64) float64
	// Scale is the size below which a value's error is judged as if it were that large. It is zero for
	// populations, which can grow back from any size, and 1 for their logarithms.
	Scale float64
	// Scales, if set, has a Scale for each value.
	Scales []float64
}

// Solver holds the memory for one goroutine's integrations.
type Solver struct {
	// Tolerance is the relative error of a step.
	Tolerance float64

	// rates has those of each stage of the last step.
	rates [stages][]float64
	// y is the state at the start of the step, and next is that at its end.
	y    []float64
	next []float64
	// interpolant has the coefficients of each value's course over the step.
	interpolant [][5]float64
	// between is the last state that was interpolated.
	between []float64
	// implicit has the matrix of the last stiff step.
	implicit lu
}

const (
	// maxSteps ends an integration that is too stiff to finish in reasonable time.
	maxSteps = 200_000
	// firstStepsPerSpan makes the first step short. That costs little, since steps lengthen quickly.
	firstStepsPerSpan = 1000
	// shortestStep is a share of the span. A step below it is nearly lost in the rounding of the time.
	shortestStep = 1e-13
	// overshoot is the share of the span by which the last step passes the end, so that rounding cannot leave it short.
	overshoot = 1e-12
	// leastSize keeps the error of a value of zero from being divided by zero.
	leastSize = 1e-300
	// eventBisections place an event to within 1e-12 of a step.
	eventBisections = 40
)

// These set the next step's length from the last one's error.
const (
	// errorExponent is one over the power of the step's length with which its error grows.
	errorExponent = 0.2
	// safety aims a little under the tolerance, so that few steps are rejected.
	safety = 0.9
	// mostGrowth keeps an error that was small by chance from making the step far too long.
	mostGrowth = 5
	// A rejected step keeps leastKept of its length, and up to keptIfClose more if it only just failed.
	leastKept   = 0.2
	keptIfClose = 0.6
)

// Solve integrates from start at time 0, and gives the state at each of the times, which must rise.
// Any that are negative get the start. The state is valid only during the call.
func (s *Solver) Solve(sys System, start, times []float64, visit func(i int, y []float64)) error {
	s.reset(start)
	visited := 0
	for ; visited < len(times) && times[visited] <= 0; visited++ {
		visit(visited, s.y)
	}
	after := sys.Event != nil && sys.Event(s.y, 0) > 0
	sys.Derive(s.rates[0], s.y, 0, after)

	t := 0.0
	end := times[len(times)-1]
	h := end / firstStepsPerSpan // the length of the step
	for steps := 0; visited < len(times); steps++ {
		if h < shortestStep*end || steps == maxSteps {
			return divergesAt(t)
		}
		h = min(h, end-t+overshoot*end)
		excess := s.step(sys, t, h, after)
		accepted := excess <= 1 // a NaN is rejected
		if !accepted {
			h *= shareKept(excess)
			continue
		}

		s.fitInterpolant(h)
		reached := t + h
		eventHappens := !after && sys.Event != nil && sys.Event(s.next, t+h) > 0
		if eventHappens {
			reached = s.firstTime(t, h, func(y []float64, t float64) bool { return sys.Event(y, t) > 0 }, s.next)
		}
		for ; visited < len(times) && times[visited] <= reached; visited++ {
			visit(visited, s.interpolate((times[visited]-t)/h))
		}

		if eventHappens {
			// The rates jump at the event, so the integration starts afresh from there.
			copy(s.y, s.interpolate((reached-t)/h))
			after = true
			sys.Derive(s.rates[0], s.y, reached, after)
		} else {
			s.y, s.next = s.next, s.y
			s.rates[0], s.rates[stages-1] = s.rates[stages-1], s.rates[0]
		}
		t = reached
		h *= min(mostGrowth, safety*math.Exp(-errorExponent*math.Log(excess)))
	}
	return nil
}

func divergesAt(t float64) error {
	return curve.Errorf(code.SolutionDiverges, "the solution diverges, or changes too fast to follow, at time %.4g", t)
}

// shareKept returns the share of its length that a rejected step keeps, given what step returned.
func shareKept(excess float64) float64 {
	if math.IsNaN(excess) {
		return leastKept
	}
	return leastKept + keptIfClose/max(1, math.Sqrt(excess))
}

// reset sets the state. It keeps the memory of the last integration if that was of the same size.
func (s *Solver) reset(start []float64) {
	n := len(start)
	if len(s.y) != n {
		for stage := range s.rates {
			s.rates[stage] = make([]float64, n)
		}
		s.y = make([]float64, n)
		s.next = make([]float64, n)
		s.between = make([]float64, n)
		s.interpolant = make([][5]float64, n)
	}
	copy(s.y, start)
}

// step sets next and the stages' rates, and returns the error as a multiple of what is allowed.
func (s *Solver) step(sys System, t, h float64, after bool) float64 {
	for stage := 1; stage < stages; stage++ {
		for i, y := range s.y {
			sum := 0.0
			for j, weight := range tableau[stage][:stage] {
				sum += weight * s.rates[j][i]
			}
			s.next[i] = y + h*sum
		}
		sys.Derive(s.rates[stage], s.next, t+nodes[stage]*h, after)
	}
	worst := 0.0
	for i, y := range s.next {
		estimate := math.Abs(h * s.weightedRate(&errorWeights, i))
		nanIfInfinite := 0 * y
		worst = max(worst, estimate/s.size(sys, i), nanIfInfinite)
	}
	return worst / s.Tolerance
}

// size returns that by which the error of value i is judged in the last step.
func (s *Solver) size(sys System, i int) float64 {
	if sys.Scales != nil {
		sys.Scale = sys.Scales[i]
	}
	return max(math.Abs(s.next[i]), math.Abs(s.y[i]), sys.Scale, leastSize)
}

// weightedRate returns a weighted sum of value i's rates over the stages.
func (s *Solver) weightedRate(weights *[stages]float64, i int) float64 {
	sum := 0.0
	for stage, weight := range weights {
		sum += weight * s.rates[stage][i]
	}
	return sum
}

// fitInterpolant sets the interpolant of the last step, whose length was h.
func (s *Solver) fitInterpolant(h float64) {
	for i, y := range s.y {
		rise := s.next[i] - y
		bend := h*s.rates[0][i] - rise
		s.interpolant[i] = [5]float64{
			y,
			rise,
			bend,
			rise - h*s.rates[stages-1][i] - bend,
			h * s.weightedRate(&interpolantWeights, i),
		}
	}
}

// interpolate returns the state at a share of the last step. It is valid until the next call.
func (s *Solver) interpolate(share float64) []float64 {
	for i := range s.interpolant {
		c := &s.interpolant[i]
		s.between[i] = c[0] + share*(c[1]+(1-share)*(c[2]+share*(c[3]+(1-share)*c[4])))
	}
	return s.between
}

// firstTime returns the time just past that at which a condition came to hold, which is within the last step. It
// takes the state at the end of the step, and moves it back to that time.
func (s *Solver) firstTime(t, h float64, holds func(y []float64, t float64) bool, state []float64) float64 {
	lo, hi := 0.0, 1.0
	for range eventBisections {
		middle := (lo + hi) / 2
		if holds(s.interpolate(middle), t+middle*h) {
			hi = middle
			copy(state, s.between)
		} else {
			lo = middle
		}
	}
	return t + hi*h
}

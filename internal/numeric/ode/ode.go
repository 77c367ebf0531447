// Package ode integrates ordinary differential equations with the adaptive Runge-Kutta pair of Dormand
// and Prince, of orders 5 and 4, and its interpolant.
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
}

// Solver holds the memory for one goroutine's integrations.
type Solver struct {
	// Tolerance is the relative error of a step.
	Tolerance float64

	k                [7][]float64
	y, next, between []float64
	dense            [][5]float64
}

const maxSteps = 200_000

var (
	nodes   = [7]float64{0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1}
	tableau = [7][6]float64{
		{}, {1.0 / 5}, {3.0 / 40, 9.0 / 40}, {44.0 / 45, -56.0 / 15, 32.0 / 9},
		{19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
		{9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
		{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
	}
	errorWeights = [7]float64{71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}
	denseWeights = [7]float64{
		-12715105075.0 / 11282082432, 0, 87487479700.0 / 32700410799, -10690763975.0 / 1880347072,
		701980252875.0 / 199316789632, -1453857185.0 / 822651844, 69997945.0 / 29380423,
	}
)

// Solve integrates from start at time 0, and gives the state at each of the times, which must rise.
// Any that are negative get the start. The state is valid only during the call.
func (s *Solver) Solve(sys System, start, times []float64, visit func(i int, y []float64)) error {
	s.reset(start)
	t, end, shown := 0.0, times[len(times)-1], 0
	for ; shown < len(times) && times[shown] <= 0; shown++ {
		visit(shown, s.y)
	}
	after := sys.Event != nil && sys.Event(s.y, 0) > 0
	sys.Derive(s.k[0], s.y, 0, after)
	h := end / 1000
	for steps := 0; shown < len(times); steps++ {
		if h < 1e-13*end || steps == maxSteps {
			return curve.Errorf(code.SolutionDiverges,
				"the solution diverges, or changes too fast to follow, at time %.4g", t)
		}
		h = min(h, end-t+1e-12*end)
		excess := s.step(sys, t, h, after)
		if !(excess <= 1) {
			h *= 0.2 + 0.6/max(1, math.Sqrt(finite(excess)))
			continue
		}
		s.prepare(h)
		reached, happens := t+h, !after && sys.Event != nil && sys.Event(s.next, t+h) > 0
		if happens {
			reached = s.locate(sys, t, h)
		}
		for ; shown < len(times) && times[shown] <= reached; shown++ {
			visit(shown, s.at((times[shown]-t)/h))
		}
		if happens {
			copy(s.y, s.at((reached-t)/h))
			after = true
			sys.Derive(s.k[0], s.y, reached, after)
		} else {
			s.y, s.next, s.k[0], s.k[6] = s.next, s.y, s.k[6], s.k[0]
		}
		t, h = reached, h*min(5, 0.9*math.Exp(-0.2*math.Log(excess)))
	}
	return nil
}

func finite(v float64) float64 {
	if math.IsNaN(v) {
		return math.MaxFloat64
	}
	return v
}

func (s *Solver) reset(start []float64) {
	if n := len(start); len(s.y) != n {
		for i := range s.k {
			s.k[i] = make([]float64, n)
		}
		s.y, s.next, s.between = make([]float64, n), make([]float64, n), make([]float64, n)
		s.dense = make([][5]float64, n)
	}
	copy(s.y, start)
}

// step sets next and the stages, and returns the error as a multiple of what is allowed.
func (s *Solver) step(sys System, t, h float64, after bool) float64 {
	for stage := 1; stage < len(s.k); stage++ {
		for i, y := range s.y {
			sum := 0.0
			for j, weight := range tableau[stage][:stage] {
				sum += weight * s.k[j][i]
			}
			s.next[i] = y + h*sum
		}
		sys.Derive(s.k[stage], s.next, t+nodes[stage]*h, after)
	}
	worst := 0.0
	for i, y := range s.next {
		worst = max(worst, math.Abs(h*s.weighted(&errorWeights, i))/max(math.Abs(y), math.Abs(s.y[i]), sys.Scale, 1e-300), 0*y) // the last is NaN for an infinite y
	}
	return worst / s.Tolerance
}

func (s *Solver) weighted(weights *[7]float64, i int) float64 {
	sum := 0.0
	for j, weight := range weights {
		sum += weight * s.k[j][i]
	}
	return sum
}

// prepare sets the interpolant of the last step.
func (s *Solver) prepare(h float64) {
	for i, y := range s.y {
		rise := s.next[i] - y
		bend := h*s.k[0][i] - rise
		s.dense[i] = [5]float64{y, rise, bend, rise - h*s.k[6][i] - bend, h * s.weighted(&denseWeights, i)}
	}
}

// at returns the state at a share of the last step.
func (s *Solver) at(share float64) []float64 {
	for i := range s.dense {
		d := &s.dense[i]
		s.between[i] = d[0] + share*(d[1]+(1-share)*(d[2]+share*(d[3]+(1-share)*d[4])))
	}
	return s.between
}

// locate returns the time, within the last step, just past the event.
func (s *Solver) locate(sys System, t, h float64) float64 {
	lo, hi := 0.0, 1.0
	for range 40 {
		if middle := (lo + hi) / 2; sys.Event(s.at(middle), t+middle*h) > 0 {
			hi = middle
		} else {
			lo = middle
		}
	}
	return t + hi*h
}

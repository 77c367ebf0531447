package sim

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

// equations integrates a model, given a value for each of its Parameters, and shows visit the readings at each of
// the times. They are those of one culture, and may be followed by other numbers. A model without Conditions
// ignores the condition.
type equations func(solver *ode.Solver, values []float64, condition int, times []float64, visit visitor) error

// visitor is given a state, and the index of its time. The state is valid only during the call.
type visitor = func(i int, state []float64)

// Solver integrates one model. It is not safe for concurrent use.
type Solver struct {
	model     *Model
	equations equations
	ode       ode.Solver
}

// NewSolver returns a solver whose steps have the given relative error.
func (m *Model) NewSolver(tolerance float64) *Solver {
	s := &Solver{model: m, equations: m.equations, ode: ode.Solver{Tolerance: tolerance}}
	if m.newEquations != nil {
		s.equations = m.newEquations()
	}
	return s
}

// Solve writes each channel's readings at its own times, for a value of each parameter. The times are in hours, and
// must rise. It fails if the solution diverges.
func (s *Solver) Solve(readings, times [][]float64, parameters []float64) error {
	channels := len(s.model.Channels)
	perCulture := channels
	if s.model.Conditions {
		perCulture = max(1, len(s.model.Signals))
	}
	for condition := range channels / perCulture {
		first := condition * perCulture
		if err := s.solveCulture(readings[first:], times[first:][:perCulture], parameters, condition); err != nil {
			return err
		}
	}
	return nil
}

// solveCulture takes one pass for all the neighbouring channels of a culture that are read at the same times.
func (s *Solver) solveCulture(readings, times [][]float64, parameters []float64, condition int) error {
	for next := 0; next < len(times); {
		first := next
		end := first + countSameAsFirst(times[first:])
		record := func(i int, state []float64) {
			for channel := first; channel < end; channel++ {
				readings[channel][i] = state[channel]
			}
		}
		if err := s.equations(&s.ode, parameters, condition, times[first], record); err != nil {
			return err
		}
		next = end
	}
	return nil
}

// countSameAsFirst returns how many clocks in a row, counting the first, are equal to the first.
func countSameAsFirst(clocks [][]float64) int {
	count := 1
	for count < len(clocks) && slices.Equal(clocks[count], clocks[0]) {
		count++
	}
	return count
}

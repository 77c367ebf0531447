package sim

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

// equations integrates a model, given a value for each of its Parameters, and shows visit the readings at each of
// the times. A model of conditions shows the one reading of the given condition. A model of species ignores the
// condition, and shows its state, which starts with the reading of each species.
type equations func(solver *ode.Solver, values []float64, condition int, times []float64, visit visitor) error

// visitor is given a state, and the index of its time. The state is valid only during the call.
type visitor = func(i int, state []float64)

// Solver integrates one model. It is not safe for concurrent use.
type Solver struct {
	model *Model
	ode   ode.Solver
}

// NewSolver returns a solver whose steps have the given relative error.
func (m *Model) NewSolver(tolerance float64) *Solver {
	return &Solver{model: m, ode: ode.Solver{Tolerance: tolerance}}
}

// Solve writes each channel's readings at its own times, for a value of each parameter. The times are in hours, and
// must rise. It fails if the solution diverges.
func (s *Solver) Solve(readings, times [][]float64, parameters []float64) error {
	if s.model.Conditions {
		return s.solveConditions(readings, times, parameters)
	}
	return s.solveSpecies(readings, times, parameters)
}

// solveConditions takes a pass for each condition.
func (s *Solver) solveConditions(readings, times [][]float64, parameters []float64) error {
	for c := range s.model.Channels {
		record := func(i int, state []float64) { readings[c][i] = state[0] }
		if err := s.model.equations(&s.ode, parameters, c, times[c], record); err != nil {
			return err
		}
	}
	return nil
}

// solveSpecies takes one pass for all the neighbouring species that are read at the same times.
func (s *Solver) solveSpecies(readings, times [][]float64, parameters []float64) error {
	times = times[:len(s.model.Channels)]
	for next := 0; next < len(times); {
		first := next
		end := first + countSameAsFirst(times[first:])
		record := func(i int, state []float64) {
			for species := first; species < end; species++ {
				readings[species][i] = state[species]
			}
		}
		if err := s.model.equations(&s.ode, parameters, 0, times[first], record); err != nil {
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

// Package glv fits one generalised Lotka-Volterra model to many communities of differing members.
//
// Species i grows at the rate Growth[i] + Σ Effects[i][j]·x[j], where x has the densities. There are far more effects
// than a few readings determine, so they are drawn toward what they have in common, as far as the readings call for.
package glv

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/ode"
	"github.com/auxo-bio/auxo/internal/slice"
)

// MaxSpecies bounds a model. The time of a fit grows as the sixth power of their number.
const MaxSpecies = 60

// solverTolerance is the error of a step in the logarithm of a density, which is far below that of any reading.
const solverTolerance = 1e-5

// Model is the rates of a set of species. Saved models hold it as JSON.
type Model struct {
	// Growth has each species' rate when it is alone and rare, per hour.
	Growth []float64 `json:"growth"`
	// Effects[i][j] is what a unit of species j adds to the growth rate of species i, per hour.
	Effects [][]float64 `json:"effects"`
	// Ceilings has a density for each species, far above any that was read. Past it the species has no further
	// effect, so that two which help each other cannot grow infinite in an untested community.
	Ceilings []float64 `json:"ceilings"`
}

// Sound reports whether a model that was read from a file is one of so many species.
func (m *Model) Sound(species int) bool {
	if len(m.Growth) != species || len(m.Effects) != species || len(m.Ceilings) != species {
		return false
	}
	for i, row := range m.Effects {
		if len(row) != species || m.Ceilings[i] <= 0 {
			return false
		}
	}
	return true
}

// Predict returns each species' density at some rising times, in hours since the start. One that starts at zero
// stays there.
func (m *Model) Predict(start, times []float64) ([][]float64, error) {
	densities := slice.Map(start, func(float64) []float64 { return make([]float64, len(times)) })
	members := membersOf(start)
	if len(members) == 0 {
		return densities, nil
	}
	s := m.subsystem(members)
	err := s.solve(slice.Pick(start, members), times, func(point int, logs []float64) {
		for k, species := range members {
			densities[species][point] = s.density(k, logs[k])
		}
	})
	return densities, err
}

// membersOf lists the species that a community starts with.
func membersOf(start []float64) []int {
	return slice.Keep(slice.Indices(len(start)), func(species int) bool { return start[species] > 0 })
}

// subsystem is a model cut down to one community's members.
type subsystem struct {
	growth      []float64
	effects     [][]float64
	logCeilings []float64
}

func (m *Model) subsystem(members []int) subsystem {
	return subsystem{
		growth:      slice.Pick(m.Growth, members),
		effects:     slice.Map(members, func(i int) []float64 { return slice.Pick(m.Effects[i], members) }),
		logCeilings: slice.Map(slice.Pick(m.Ceilings, members), math.Log),
	}
}

// density returns a member's density, given its logarithm.
func (s subsystem) density(member int, logarithm float64) float64 {
	return kernel.Exp(min(logarithm, s.logCeilings[member]))
}

// solve shows visit the logarithms of the members' densities at each of the times.
func (s subsystem) solve(start, times []float64, visit func(point int, logs []float64)) error {
	densities := make([]float64, len(start))
	derive := func(rates, logs []float64, _ float64, _ bool) {
		for k, logarithm := range logs {
			densities[k] = s.density(k, logarithm)
		}
		for k, effects := range s.effects {
			rate := s.growth[k]
			for other, effect := range effects {
				rate += effect * densities[other]
			}
			rates[k] = rate
		}
	}
	solver := ode.Solver{Tolerance: solverTolerance}
	return solver.Solve(ode.System{Derive: derive, Scale: 1}, slice.Map(start, math.Log), times, visit)
}

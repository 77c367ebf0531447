package sim

import "github.com/auxo-bio/auxo/internal/numeric/ode"

func init() { models["limit-cycle"] = newLimitCycle }

// newLimitCycle returns the model of a prey and its predator, which settle on a cycle.
func newLimitCycle(s Setting) *Model {
	species := numbered("p", 2)
	return &Model{
		Setting:  s.withDefaults(Setting{Vary: Initial, Hours: 20}),
		Channels: species,
		Points:   40,
		Runs:     5625,
		Parameters: append(
			starts(species, unnamed(positive).usually(0.5).between(0.01, 1)),
			constant("a", notNegative).usually(1).between(0.5, 1.5).meaning("highest rate of predation", perHour),
			constant("b", notNegative).usually(0.2).between(0.1, 0.3).meaning("growth rate of the predators", perHour),
			constant("d", positive).usually(0.1).between(0.05, 0.15).
				meaning("density of prey at which predation is halved", ofCapacity),
		),
		equations: solveLimitCycle,
	}
}

func solveLimitCycle(solver *ode.Solver, p []float64, _ int, times []float64, visit visitor) error {
	initial := p[:2]
	predation := p[2]      // a
	predatorGrowth := p[3] // b
	halfSaturation := p[4] // d
	derive := func(rates, y []float64, _ float64, _ bool) {
		prey, predators := y[0], y[1]
		rates[0] = prey*(1-prey) - predation*prey*predators/(halfSaturation+prey)
		rates[1] = predatorGrowth * predators * (1 - predators/prey)
	}
	return solver.Solve(ode.System{Derive: derive}, initial, times, visit)
}

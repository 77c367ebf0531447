package sim

import "github.com/auxo-bio/auxo/internal/numeric/ode"

// A predator and its prey, which settle on a cycle.
func init() {
	models["limit-cycle"] = func(s Setting) *Model {
		species := numbered("p", 2)
		return &Model{
			Setting: s.or(Initial, 20), Channels: species, Points: 40, Runs: 5625,
			Parameters: append(starts(species, 0.5, 0.01, 1, positive), uniform("a", 1, 0.5, 1.5, notNegative), uniform("b", 0.2, 0.1, 0.3, notNegative), uniform("d", 0.1, 0.05, 0.15, positive)),
			solve: func(solver *ode.Solver, p []float64, _ int, times []float64, visit func(int, []float64)) error {
				a, b, d := p[2], p[3], p[4]
				return solver.Solve(ode.System{Derive: func(rates, y []float64, _ float64, _ bool) {
					rates[0] = y[0]*(1-y[0]) - a*y[0]*y[1]/(d+y[0])
					rates[1] = b * y[1] * (1 - y[1]/y[0])
				}}, p[:2], times, visit)
			},
		}
	}
}

package sim

import "github.com/auxo-bio/auxo/internal/numeric/ode"

func init() {
	models["logistic"] = func(s Setting) *Model {
		s = s.or(Parameters, 100)
		mu := uniform("mu", 0.13, 0, 0.26, anyNumber).normal(0.13, 0.02)
		if s.Vary == Both {
			mu = uniform("mu", 0.13, 0, 60/s.Hours, anyNumber)
		}
		return &Model{
			Setting: s, Channels: []string{"p"}, Points: 101, Runs: 1000, Parameters: append(starts([]string{"p"}, 0.05, 0.001, 0.2, notNegative), mu),
			solve: func(solver *ode.Solver, p []float64, _ int, times []float64, visit func(int, []float64)) error {
				return solver.Solve(ode.System{Derive: func(rates, y []float64, _ float64, _ bool) { rates[0] = p[1] * (1 - y[0]) * y[0] }}, p[:1], times, visit)
			},
		}
	}
}

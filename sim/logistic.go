package sim

import "github.com/auxo-bio/auxo/internal/numeric/ode"

func init() { models["logistic"] = newLogistic }

// logisticMostGrowth is the highest growth rate for inference, times the length of the run.
const logisticMostGrowth = 60

// newLogistic returns the model of one population that grows to a capacity. In the paper's runs that is 1.
func newLogistic(s Setting) *Model {
	s = s.withDefaults(Setting{Vary: Parameters, Hours: 100})
	mu := constant("mu", anyNumber).usually(0.13).meaning("growth rate", perHour)
	capacity := constant("capacity", positive).fixedAt(1).meaning("density at which growth stops", "OD")
	if s.Vary == Both {
		mu = mu.between(0, logisticMostGrowth/s.Hours)
		capacity = capacity.between(0.05, 3)
	} else {
		mu = mu.between(0, 0.26).normal(0.13, 0.02)
	}
	return &Model{
		Setting:    s,
		Channels:   []string{"p"},
		Points:     101,
		Runs:       1000,
		Parameters: []Parameter{start("p", notNegative).usually(0.05).between(0.001, 0.2), mu, capacity},
		equations:  solveLogistic,
	}
}

// solveLogistic follows the density as a share of the capacity.
func solveLogistic(solver *ode.Solver, p []float64, _ int, times []float64, visit visitor) error {
	initial, mu, capacity := p[:1], p[1], p[2]
	derive := func(rates, y []float64, _ float64, _ bool) { rates[0] = mu * (1 - y[0]) * y[0] }
	var reading [1]float64
	return solver.Solve(ode.System{Derive: derive}, initial, times, func(i int, share []float64) {
		reading[0] = capacity * share[0]
		visit(i, reading[:])
	})
}

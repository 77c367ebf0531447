package sim

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

// A community of three under a pulse of antibiotic, which peaks at the dose a0 at the time t0. Those two
// are the parameters that vary; the community is drawn once.
func init() {
	models["pulse"] = func(s Setting) *Model {
		const n = 3
		species := numbered("p", n)
		community := communityParameters(n, growthRate, interaction, fixed("sigma", 0.05, notNegative))
		for i := range community {
			community[i].shared = true
		}
		return &Model{
			Setting: s.or(Parameters, 40), Channels: species, Points: 50, Runs: 5000,
			Parameters: slices.Concat(starts(species, 0.05, 0.01, 1, notNegative), []Parameter{uniform("a0", 1.5, 1, 2, notNegative), uniform("t0", 20, 10, 30, notNegative)}, community),
			solve: func(solver *ode.Solver, p []float64, _ int, times []float64, visit func(int, []float64)) error {
				dose, peak := p[n], p[n+1]
				return solver.Solve(ode.System{
					Event: func(_ []float64, t float64) float64 { return t - peak },
					Derive: func(rates, y []float64, t float64, after bool) {
						drug := dose * math.Exp(t-peak)
						if after {
							drug = dose * math.Exp(-0.5*(t-peak))
						}
						communityRates(rates, y, p[n+2:])
						for i := range rates {
							rates[i] -= drug * y[i]
						}
					},
				}, p[:n], times, visit)
			},
		}
	}
}

package sim

import (
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

// A Lotka-Volterra community of three with a chaotic attractor. Its interactions vary by 2%.
func init() {
	models["chaos"] = func(s Setting) *Model {
		const n = 3
		species := numbered("p", n)
		parameters := starts(species, 0.65, 0.3, 1, notNegative)
		for i, gamma := range [n * n]float64{0.5, 0.5, 0.1, -0.5, -0.1, 0.1, 1.43, 0.1, 0.1} {
			parameters = append(parameters, uniform(fmt.Sprintf("gamma%d%d", 1+i/n, 1+i%n), gamma, gamma-0.02*math.Abs(gamma), gamma+0.02*math.Abs(gamma), anyNumber))
		}
		return &Model{
			Setting: s.or(Initial, 20), Channels: species, Points: 30, Runs: 8000, Parameters: parameters,
			solve: func(solver *ode.Solver, p []float64, _ int, times []float64, visit func(int, []float64)) error {
				return solver.Solve(ode.System{Derive: func(rates, y []float64, _ float64, _ bool) {
					for i, own := range y {
						gamma := p[n+n*i:]
						rates[i] = own * (gamma[0]*(1-y[0]) + gamma[1]*(1-y[1]) + gamma[2]*(1-y[2]))
					}
				}}, p[:n], times, visit)
			},
		}
	}
}

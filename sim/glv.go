package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The generalised Lotka-Volterra model, in which helpers relieve a stress σ and rivals slow growth.
func init() {
	models["glv"] = func(s Setting) *Model {
		n := cmp.Or(s.Members, 2)
		hours := 20.0
		if n >= 5 && s.Vary <= Initial {
			hours = 40
		}
		s = s.or(Initial, hours)
		m := &Model{Setting: s, Channels: numbered("p", n), Points: 30, Runs: cmp.Or(map[int]int{2: 6400, 3: 3375, 5: 7776}[n], 5000)}
		start, mu, gamma, sigma := starts(m.Channels, 0.1, 0.01, 1, notNegative), growthRate, interaction, fixed("sigma", 0.05, notNegative)
		switch s.Vary {
		case Parameters:
			m.Points, m.Runs, gamma, sigma = 20, 10_000, uniform("", drawnOnce, -1, 1, anyNumber), fixed("sigma", 0, notNegative)
		case Both:
			start, mu.High, sigma = starts(m.Channels, 0.1, 0.001, 1.2, notNegative), 40/s.Hours, uniform("sigma", 0.05, 0, 0.2, notNegative)
		default:
		}
		m.Parameters = slices.Concat(start, communityParameters(n, mu, gamma, sigma))
		m.solve = func(solver *ode.Solver, p []float64, _ int, times []float64, visit func(int, []float64)) error {
			return solver.Solve(ode.System{Derive: func(rates, y []float64, _ float64, _ bool) { communityRates(rates, y, p[n:]) }}, p[:n], times, visit)
		}
		return m
	}
}

var (
	growthRate  = uniform("", drawnOnce, 0, 1, anyNumber)
	interaction = uniform("", drawnOnce, -4, 4, anyNumber).normal(0, 1)
)

// communityParameters lists each μ, then γ row by row without its diagonal, then σ.
func communityParameters(n int, mu, gamma, sigma Parameter) []Parameter {
	all := slice.Map(numbered("mu", n), func(name string) Parameter { mu.Name = name; return mu })
	for i := range n {
		for j := range n {
			if gamma.Name = fmt.Sprintf("gamma%d%d", i+1, j+1); n > 9 {
				gamma.Name = fmt.Sprintf("gamma%02d%02d", i+1, j+1)
			}
			if i != j {
				all = append(all, gamma)
			}
		}
	}
	return append(all, sigma)
}

func communityRates(rates, y, parameters []float64) {
	n := len(y)
	mu, gamma, sigma := parameters[:n], parameters[n:], parameters[n*n]
	for i, own := range y {
		help, harm := 0.0, 0.0
		for j, other := range y {
			if i == j {
				continue
			}
			if gamma[0] > 0 {
				help += gamma[0] * other
			} else {
				harm -= gamma[0] * other
			}
			gamma = gamma[1:]
		}
		rates[i] = mu[i] * own * (1 - own - sigma/(1+help) - harm)
	}
}

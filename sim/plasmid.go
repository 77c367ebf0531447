package sim

import (
	"errors"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

// Two species that exchange two plasmids. pij is species i with plasmid j, and only the species are seen.
func init() {
	models["plasmid"] = func(s Setting) *Model {
		parameters := slices.Concat(
			[]Parameter{fixed("s1_0", 0.04, positive).initial(), fixed("s2_0", 0.04, positive).initial()},
			starts([]string{"p11", "p12", "p21", "p22"}, 0.02, 0, 0.04, notNegative),
			[]Parameter{fixed("mu", 0.3, notNegative), fixed("dilution", 0.005, notNegative), fixed("kappa", 0.001, notNegative)},
		)
		for _, name := range []string{"eta1", "eta2"} {
			parameters = append(parameters, uniform(name, drawnOnce, 0, 0.05, notNegative).normal(0, 0.01))
		}
		for _, name := range []string{"lambda11", "lambda12", "lambda21", "lambda22"} {
			parameters = append(parameters, uniform(name, drawnOnce, 0, 2.5, notNegative).normal(0, 0.5))
		}
		return &Model{Setting: s.or(Initial, 3000), Channels: numbered("s", 2), Points: 101, Runs: 5000, Parameters: parameters, solve: solvePlasmids}
	}
}

func solvePlasmids(solver *ode.Solver, p []float64, _ int, times []float64, visit func(int, []float64)) error {
	if max(p[2], p[3]) > p[0] || max(p[4], p[5]) > p[1] {
		return errors.New("a plasmid's carriers outnumber their species")
	}
	mu, dilution, loss, eta, lambda := p[6], p[7], p[8], p[9:11], p[11:]
	return solver.Solve(ode.System{Derive: func(rates, y []float64, _ float64, _ bool) {
		growth, carriers := mu*(1-y[0]-y[1]), y[2:]
		for i, s := range y[:2] {
			burden := lambda[2*i]*carriers[2*i] + lambda[2*i+1]*carriers[2*i+1]
			rates[i] = growth*s*s/(s+burden) - dilution*s
			for j := range 2 {
				own, cost := carriers[2*i+j], lambda[2*i+j]
				rates[2+2*i+j] = growth*own/(1+cost+(burden-cost*own)/s) + eta[j]*(s-own)*(carriers[j]+carriers[2+j]) - (loss+dilution)*own
			}
		}
	}}, p[:6], times, visit)
}

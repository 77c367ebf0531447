package sim

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

// One isolate without drug, with a β-lactam, and with a β-lactamase inhibitor too.
func init() {
	models["beta-lactam"] = func(s Setting) *Model {
		return &Model{
			Setting: s.or(Both, 24), Channels: []string{"none", "drug", "drug_inhibitor"}, Conditions: true, Points: 145, Runs: 10_000, solve: solveBetaLactam,
			Parameters: []Parameter{
				uniform("alpha", 1.4, 0.2, 3, notNegative).normal(1.4, 4),
				uniform("ks", 0.1, 1e-3, 0.6, positive).normal(0.1, 0.5),
				uniform("theta", 3, 0.5, 6, positive).normal(3, 5),
				uniform("ln", 0.2, 0, 0.8, notNegative).normal(0.2, 0.4),
				uniform("kappa_b", 3, 0, 10, notNegative).normal(3, 10),
				uniform("phi_max", 3, 0, 10, notNegative).normal(3, 10),
				uniform("gamma", 2, 0, 6, notNegative).normal(2, 3.2),
				uniform("beta_min", 0.5, 0, 1, share),
				uniform("d_b", 1.5, 0.01, 5, notNegative).normal(1.5, 3),
				uniform("c", 0.5, 0, 1, share),
				uniform("n0", 0.036, 0.02, 0.05, interval{1e-12, capacity, "above 0, and at most 3"}).normal(0.036, 0.0047).initial(),
			},
		}
	}
}

const capacity = 3

// solveBetaLactam follows the free enzyme, and the logarithms of the cells and of the drug. The drug
// itself would make the equations stiff once it is nearly gone.
func solveBetaLactam(solver *ode.Solver, p []float64, condition int, times []float64, visit func(int, []float64)) error {
	const dose, drugDecay = 10, 0.001
	alpha, ks, theta, threshold, kappa, phi, gamma, beta, n0 := p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[10]
	knee, start := math.Log(capacity*ks), math.Log(n0)
	growth := func(logCells float64) (n, g float64) {
		n = kernel.Exp(logCells)
		return n, (1 - n/capacity) / (1 + kernel.Exp(theta*(logCells-knee)))
	}
	var cells [1]float64
	show := func(i int, y []float64) {
		cells[0] = kernel.Exp(y[0])
		visit(i, cells[:])
	}
	if condition == 0 {
		return solver.Solve(ode.System{Scale: 1, Derive: func(rates, y []float64, _ float64, _ bool) {
			_, g := growth(y[0])
			rates[0] = alpha * g
		}}, []float64{start}, times, show)
	}
	enzymeDecay := 0.001
	if c := p[9]; condition == 2 {
		enzymeDecay, beta, phi = p[8], beta+c*(1-beta), phi*(1-c)
	}
	threshold = math.Log(threshold)
	return solver.Solve(ode.System{
		Scale: 1,
		Event: func(y []float64, _ float64) float64 { return y[0] - threshold },
		Derive: func(rates, y []float64, _ float64, lysing bool) {
			n, g := growth(y[0])
			enzyme, drug, lysis := y[1], kernel.Exp(max(y[2], -100)), 0.0
			if cube := drug * drug * drug; lysing {
				lysis = beta * gamma * g * cube / (1 + cube)
			}
			rates[0], rates[1], rates[2] = alpha*g-lysis, lysis*n-enzymeDecay*enzyme, -(kappa*enzyme+phi*n)/(1+drug)-drugDecay
		},
	}, []float64{start, 0, math.Log(dose)}, times, show)
}

package sim

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

func init() { models["beta-lactam"] = newBetaLactam }

// The conditions of the β-lactam model, in the order of its channels.
const (
	withoutDrug = iota
	withDrug
	withInhibitor
)

// The parameters of the β-lactam model, in their order. docs/inference.md has the equations.
const (
	lactamAlpha = iota
	lactamKs
	lactamTheta
	lactamLn
	lactamKappaB
	lactamPhiMax
	lactamGamma
	lactamBetaMin
	lactamDB
	lactamC
	lactamN0
)

// The paper's constants of the β-lactam model.
const (
	// lactamCapacity is the optical density at which growth stops.
	lactamCapacity = 3
	// lactamDose is the drug's concentration at the start, in units of that which gives half the highest lysis.
	lactamDose = 10
	// drugDecay and uninhibitedEnzymeDecay are rates per hour.
	drugDecay              = 0.001
	uninhibitedEnzymeDecay = 0.001
)

// perDensityAndHour is the unit of the rates at which the drug is broken down.
const perDensityAndHour = "1/(OD × h)"

// minLogDrug stands for any lower logarithm of the drug, which is then as good as gone.
const minLogDrug = -100

// newBetaLactam returns the model of one isolate without drug, with a β-lactam, and with a β-lactamase inhibitor too.
func newBetaLactam(s Setting) *Model {
	density := interval{low: leastPositive, high: lactamCapacity, inWords: "above 0, and at most 3"}
	return &Model{
		Setting:    s.withDefaults(Setting{Vary: Both, Hours: 24}),
		Channels:   []string{withoutDrug: "none", withDrug: "drug", withInhibitor: "drug_inhibitor"},
		Conditions: true,
		Points:     145,
		Runs:       10_000,
		Parameters: []Parameter{
			lactamAlpha: constant("alpha", notNegative).usually(1.4).between(0.2, 3).normal(1.4, 4).
				meaning("highest growth rate", perHour),
			lactamKs: constant("ks", positive).usually(0.1).between(1e-3, 0.6).normal(0.1, 0.5).
				meaning("density at which growth is halved", ofCapacity),
			lactamTheta: constant("theta", positive).usually(3).between(0.5, 6).normal(3, 5).
				meaning("how sharply growth slows with density", ""),
			lactamLn: constant("ln", notNegative).usually(0.2).between(0, 0.8).normal(0.2, 0.4).
				meaning("density from which cells lyse", "OD"),
			lactamKappaB: constant("kappa_b", notNegative).usually(3).between(0, 10).normal(3, 10).
				meaning("breakdown of the drug by free β-lactamase", perDensityAndHour),
			lactamPhiMax: constant("phi_max", notNegative).usually(3).between(0, 10).normal(3, 10).
				meaning("breakdown of the drug by living cells", perDensityAndHour),
			lactamGamma: constant("gamma", notNegative).usually(2).between(0, 6).normal(2, 3.2).
				meaning("highest lysis rate", perHour),
			lactamBetaMin: constant("beta_min", fraction).usually(0.5).between(0, 1).
				meaning("share of lysis that private β-lactamase does not prevent", ""),
			lactamDB: constant("d_b", notNegative).usually(1.5).between(0.01, 5).normal(1.5, 3).
				meaning("decay of free β-lactamase with the inhibitor", perHour),
			lactamC: constant("c", fraction).usually(0.5).between(0, 1).
				meaning("the inhibitor's effect inside cells, from 0 to 1", ""),
			lactamN0: start("n", density).named("n0").usually(0.036).between(0.02, 0.05).normal(0.036, 0.0047).
				meaning("starting density", "OD"),
		},
		equations: solveBetaLactam,
	}
}

// solveBetaLactam follows the logarithm of the cells and, with a drug, the free enzyme and the logarithm of the drug.
// The drug itself would make the equations stiff once it is nearly gone.
func solveBetaLactam(solver *ode.Solver, p []float64, condition int, times []float64, visit visitor) error {
	culture := newLactamCulture(p, condition)
	var reading [1]float64
	showCells := func(i int, state []float64) {
		reading[0] = kernel.Exp(state[0])
		visit(i, reading[:])
	}
	logInoculum := math.Log(p[lactamN0])
	if condition == withoutDrug {
		system := ode.System{Derive: culture.untreatedRates, Scale: 1}
		return solver.Solve(system, []float64{logInoculum}, times, showCells)
	}
	system := ode.System{Derive: culture.treatedRates, Event: culture.aboveLysisThreshold, Scale: 1}
	return solver.Solve(system, []float64{logInoculum, 0, math.Log(lactamDose)}, times, showCells)
}

// lactamCulture has the constants of one condition.
type lactamCulture struct {
	// alpha is the highest growth rate.
	alpha float64
	// Growth slows about the density whose logarithm is logKnee, and theta is how sharply.
	logKnee float64
	theta   float64
	// logThreshold is the logarithm of the density at which lysis begins.
	logThreshold float64
	// gamma is the highest rate of lysis, and beta the share of it that a cell's own enzyme does not prevent.
	gamma float64
	beta  float64
	// kappa and phi are the rates at which the free enzyme and the living cells destroy the drug.
	kappa       float64
	phi         float64
	enzymeDecay float64
}

func newLactamCulture(p []float64, condition int) *lactamCulture {
	c := &lactamCulture{
		alpha:        p[lactamAlpha],
		logKnee:      math.Log(lactamCapacity * p[lactamKs]),
		theta:        p[lactamTheta],
		logThreshold: math.Log(p[lactamLn]),
		gamma:        p[lactamGamma],
		beta:         p[lactamBetaMin],
		kappa:        p[lactamKappaB],
		phi:          p[lactamPhiMax],
		enzymeDecay:  uninhibitedEnzymeDecay,
	}
	if condition == withInhibitor {
		inhibition := p[lactamC]
		c.beta += inhibition * (1 - c.beta)
		c.phi *= 1 - inhibition
		c.enzymeDecay = p[lactamDB]
	}
	return c
}

// growth returns the density of the cells, and their growth rate as a share of the highest.
func (c *lactamCulture) growth(logCells float64) (cells, growth float64) {
	cells = kernel.Exp(logCells)
	return cells, (1 - cells/lactamCapacity) / (1 + kernel.Exp(c.theta*(logCells-c.logKnee)))
}

// untreatedRates takes the logarithm of the cells as the state.
func (c *lactamCulture) untreatedRates(rates, state []float64, _ float64, _ bool) {
	_, growth := c.growth(state[0])
	rates[0] = c.alpha * growth
}

// treatedRates takes the logarithm of the cells, the free enzyme and the logarithm of the drug as the state.
func (c *lactamCulture) treatedRates(rates, state []float64, _ float64, lysing bool) {
	cells, growth := c.growth(state[0])
	enzyme := state[1]
	drug := kernel.Exp(max(state[2], minLogDrug))
	lysis := 0.0
	if lysing {
		cube := drug * drug * drug
		lysis = c.beta * c.gamma * growth * cube / (1 + cube)
	}
	rates[0] = c.alpha*growth - lysis
	rates[1] = lysis*cells - c.enzymeDecay*enzyme
	rates[2] = -(c.kappa*enzyme+c.phi*cells)/(1+drug) - drugDecay
}

// aboveLysisThreshold turns positive when the cells pass the density at which lysis begins.
func (c *lactamCulture) aboveLysisThreshold(state []float64, _ float64) float64 {
	return state[0] - c.logThreshold
}

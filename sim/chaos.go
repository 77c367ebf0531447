package sim

import (
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

func init() { models["chaos"] = newChaos }

const (
	chaosSpecies = 3
	// chaosSpread is the share of its size by which an interaction may vary.
	chaosSpread = 0.02
)

// chaosInteractions is the paper's γ.
var chaosInteractions = [chaosSpecies][chaosSpecies]float64{
	{0.5, 0.5, 0.1},
	{-0.5, -0.1, 0.1},
	{1.43, 0.1, 0.1},
}

// newChaos returns a Lotka-Volterra community of three with a chaotic attractor.
// Its parameters are the starts, and then γ row by row.
func newChaos(s Setting) *Model {
	species := numbered("p", chaosSpecies)
	parameters := starts(species, unnamed(notNegative).usually(0.65).between(0.3, 1))
	for i, row := range chaosInteractions {
		for j, gamma := range row {
			spread := chaosSpread * math.Abs(gamma)
			effect := fmt.Sprintf("how much species %d holds back species %d", j+1, i+1)
			p := constant(interactionName(i, j, chaosSpecies), anyNumber).meaning(effect, perHour)
			parameters = append(parameters, p.usually(gamma).between(gamma-spread, gamma+spread))
		}
	}
	return &Model{
		Setting:    s.withDefaults(Setting{Vary: Initial, Hours: 20}),
		Channels:   species,
		Points:     30,
		Runs:       8000,
		Parameters: parameters,
		equations:  solveChaos,
	}
}

func solveChaos(solver *ode.Solver, p []float64, _ int, times []float64, visit visitor) error {
	initial, interactions := p[:chaosSpecies], p[chaosSpecies:]
	derive := func(rates, y []float64, _ float64, _ bool) {
		for i, own := range y {
			gamma := interactions[chaosSpecies*i:]
			rates[i] = own * (gamma[0]*(1-y[0]) + gamma[1]*(1-y[1]) + gamma[2]*(1-y[2]))
		}
	}
	return solver.Solve(ode.System{Derive: derive}, initial, times, visit)
}

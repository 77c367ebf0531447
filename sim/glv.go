package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

func init() { models["glv"] = newGLV }

const (
	defaultMembers = 2
	// largeCommunity is the size from which the paper's runs from different starts last twice as long.
	largeCommunity = 5
	// glvMostGrowth is the highest growth rate for inference, times the length of the run.
	glvMostGrowth = 40
)

// gridRuns has the paper's numbers of runs, by the size of the community. Each fills a grid of starting values.
var gridRuns = map[int]int{2: 6400, 3: 3375, 5: 7776}

// community describes the constants of a generalised Lotka-Volterra model, each for all its species.
type community struct {
	growthRate  Parameter
	interaction Parameter
	stress      Parameter
}

// usualCommunity is the paper's, whose growth rates and interactions are drawn once for all the runs.
var usualCommunity = community{
	growthRate:  unnamed(anyNumber).between(0, 1),
	interaction: unnamed(anyNumber).between(-4, 4).normal(0, 1),
	stress:      unnamed(notNegative).fixedAt(0.05),
}

// newGLV returns the generalised Lotka-Volterra model, in which helpers relieve a stress σ and rivals slow growth.
// Its parameters are the starts, and then the community's.
func newGLV(s Setting) *Model {
	members := cmp.Or(s.Members, defaultMembers)
	defaults := Setting{Vary: Initial, Hours: 20}
	if members >= largeCommunity && (s.Vary == Usual || s.Vary == Initial) {
		defaults.Hours = 40
	}
	m := &Model{
		Setting:  s.withDefaults(defaults),
		Channels: numbered("p", members),
		Points:   30,
		Runs:     cmp.Or(gridRuns[members], 5000),
	}

	initial := unnamed(notNegative).usually(0.1).between(0.01, 1)
	c := usualCommunity
	switch m.Vary {
	case Parameters:
		m.Points = 20
		m.Runs = 10_000
		c.interaction = unnamed(anyNumber).between(-1, 1)
		c.stress = c.stress.fixedAt(0)
	case Both:
		initial = initial.between(0.001, 1.2)
		c.growthRate = c.growthRate.between(0, glvMostGrowth/m.Hours)
		c.stress = c.stress.between(0, 0.2)
	case Usual, Initial:
	}
	m.Parameters = slices.Concat(starts(m.Channels, initial), c.parameters(members))
	m.equations = func(solver *ode.Solver, p []float64, _ int, times []float64, visit visitor) error {
		constants := p[members:]
		derive := func(rates, y []float64, _ float64, _ bool) { communityRates(rates, y, constants) }
		return solver.Solve(ode.System{Derive: derive}, p[:members], times, visit)
	}
	return m
}

// parameters lists each μ, then γ row by row without its diagonal, then σ.
func (c community) parameters(members int) []Parameter {
	var all []Parameter
	for i, name := range numbered("mu", members) {
		all = append(all, c.growthRate.named(name).meaning(fmt.Sprint("growth rate of species ", i+1), perHour))
	}
	for i := range members {
		for j := range members {
			if i != j {
				effect := fmt.Sprintf("effect of species %d on species %d: help if above 0, harm if below", j+1, i+1)
				all = append(all, c.interaction.named(interactionName(i, j, members)).meaning(effect, ""))
			}
		}
	}
	return append(all, c.stress.named("sigma").meaning("stress, which helpers relieve", ""))
}

// interactionName names the effect of species j on species i, both counted from 0.
// With ten members or more each gets two digits, since gamma111 could be read in two ways.
func interactionName(i, j, members int) string {
	digits := len(strconv.Itoa(members))
	return fmt.Sprintf("gamma%0*d%0*d", digits, i+1, digits, j+1)
}

// communityRates writes each species' rate of change, given constants in the order of community.parameters.
func communityRates(rates, y, constants []float64) {
	n := len(y)
	mu := constants[:n]
	gamma := constants[n:]
	sigma := constants[n*n]
	for i, own := range y {
		var help, harm float64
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

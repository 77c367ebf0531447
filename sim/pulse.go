package sim

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
)

func init() { models["pulse"] = newPulse }

const (
	pulseSpecies = 3
	// pulseDecay is the rate per hour at which the antibiotic falls after its peak. It rises at a rate of 1.
	pulseDecay = 0.5
)

// newPulse returns a community of three under a pulse of antibiotic, which peaks at the dose a0 at the time t0.
// Those two are the parameters that vary. They follow the starts, and come before the community, which is drawn once.
func newPulse(s Setting) *Model {
	species := numbered("p", pulseSpecies)
	pulse := []Parameter{
		constant("a0", notNegative).usually(1.5).between(1, 2).meaning("highest rate of killing", perHour),
		constant("t0", notNegative).usually(20).between(10, 30).meaning("time of the pulse's peak", "h"),
	}
	drawnOnce := usualCommunity.parameters(pulseSpecies)
	for i := range drawnOnce {
		drawnOnce[i].drawnOnce = true
	}
	initial := starts(species, unnamed(notNegative).usually(0.05).between(0.01, 1))
	return &Model{
		Setting:    s.withDefaults(Setting{Vary: Parameters, Hours: 40}),
		Channels:   species,
		Points:     50,
		Runs:       5000,
		Parameters: slices.Concat(initial, pulse, drawnOnce),
		equations:  solvePulse,
	}
}

func solvePulse(solver *ode.Solver, p []float64, _ int, times []float64, visit visitor) error {
	initial := p[:pulseSpecies]
	dose := p[pulseSpecies]
	peakTime := p[pulseSpecies+1]
	constants := p[pulseSpecies+2:]

	sincePeak := func(_ []float64, t float64) float64 { return t - peakTime }
	derive := func(rates, y []float64, t float64, pastPeak bool) {
		exponent := t - peakTime
		if pastPeak {
			exponent *= -pulseDecay
		}
		drug := dose * math.Exp(exponent)
		communityRates(rates, y, constants)
		for i := range rates {
			rates[i] -= drug * y[i]
		}
	}
	return solver.Solve(ode.System{Derive: derive, Event: sincePeak}, initial, times, visit)
}

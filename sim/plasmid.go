package sim

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/ode"
	"github.com/auxo-bio/auxo/internal/slice"
)

func init() { models["plasmid"] = newPlasmid }

// Where each kind of parameter of the plasmid model begins. The starts come first, in the order of the state.
const (
	// plasmidCarriers follows the two species. It has species 1 with plasmid 1 and with 2, and then species 2.
	plasmidCarriers = 2
	plasmidMu       = 6
	plasmidDilution = 7
	plasmidLoss     = 8
	// plasmidEta has each plasmid's rate of transfer.
	plasmidEta = 9
	// plasmidLambda has the cost of each plasmid to each species, in the order of the carriers.
	plasmidLambda = 11
)

var errTooManyCarriers = curve.Errorf(code.BadParameter, "a plasmid's carriers outnumber their species")

// newPlasmid returns the model of two species that exchange two plasmids. pij is species i with plasmid j, and only
// the species are seen.
func newPlasmid(s Setting) *Model {
	species := numbered("s", 2)
	carriers := []string{"p11", "p12", "p21", "p22"}
	transfer := unnamed(notNegative).between(0, 0.05).normal(0, 0.01).meaning("rate of a plasmid's transfer", perHour)
	cost := unnamed(notNegative).between(0, 2.5).normal(0, 0.5).meaning("cost of a plasmid to a species", "")
	return &Model{
		Setting:  s.withDefaults(Setting{Vary: Initial, Hours: 3000}),
		Channels: species,
		Points:   101,
		Runs:     5000,
		Parameters: slices.Concat(
			starts(species, unnamed(positive).fixedAt(0.04)),
			starts(carriers, unnamed(notNegative).usually(0.02).between(0, 0.04)),
			[]Parameter{
				constant("mu", notNegative).fixedAt(0.3).meaning("growth rate", perHour),
				constant("dilution", notNegative).fixedAt(0.005).meaning("rate of dilution", perHour),
				constant("kappa", notNegative).fixedAt(0.001).meaning("rate at which plasmids are lost", perHour),
			},
			slice.Map([]string{"eta1", "eta2"}, transfer.named),
			slice.Map([]string{"lambda11", "lambda12", "lambda21", "lambda22"}, cost.named),
		),
		equations: solvePlasmid,
	}
}

func solvePlasmid(solver *ode.Solver, p []float64, _ int, times []float64, visit visitor) error {
	initial := p[:plasmidMu]
	for i, species := range initial[:plasmidCarriers] {
		carriers := initial[plasmidCarriers+2*i:]
		if max(carriers[0], carriers[1]) > species {
			return errTooManyCarriers
		}
	}
	mu := p[plasmidMu]
	dilution := p[plasmidDilution]
	loss := p[plasmidLoss]
	eta := p[plasmidEta:plasmidLambda]
	lambda := p[plasmidLambda:]

	derive := func(rates, y []float64, _ float64, _ bool) {
		growth := mu * (1 - y[0] - y[1])
		carriers := y[plasmidCarriers:]
		for i, species := range y[:plasmidCarriers] {
			burden := lambda[2*i]*carriers[2*i] + lambda[2*i+1]*carriers[2*i+1]
			rates[i] = growth*species*species/(species+burden) - dilution*species
			for j := range 2 {
				own, cost := carriers[2*i+j], lambda[2*i+j]
				born := growth * own / (1 + cost + (burden-cost*own)/species)
				infected := eta[j] * (species - own) * (carriers[j] + carriers[2+j])
				rates[plasmidCarriers+2*i+j] = born + infected - (loss+dilution)*own
			}
		}
	}
	return solver.Solve(ode.System{Derive: derive}, initial, times, visit)
}

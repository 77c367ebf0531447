package glv

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// aloneInflation widens the errors of what a species does alone. Those are reached by extrapolation from mixtures,
	// and in simulations of 25 species they lie about one error to one side.
	aloneInflation = 1.5
	// farthestCapacity is how far above a species' highest reading its capacity can be told.
	farthestCapacity = 1.5
)

// GrowthError returns the standard error of a species' growth rate.
func (f *Fit) GrowthError(species int) float64 {
	return aloneInflation * floats.Norm(f.loadings(f.prior.growthIndex(species)), 2)
}

// EffectError returns the standard error of the effect of the donor on the recipient.
func (f *Fit) EffectError(recipient, donor int) float64 {
	return floats.Norm(f.loadings(f.prior.effectIndex(recipient, donor)), 2)
}

// Capacity returns the density at which a species comes to rest alone, and the standard error of its logarithm.
// Both are NaN for a species that does not grow, or that was never read near where it would stop.
func (f *Fit) Capacity(species int) (density, logError float64) {
	growthIndex := f.prior.growthIndex(species)
	selfIndex := f.prior.effectIndex(species, species)
	growth := f.prior.rates[growthIndex].value(f.unknowns)
	self := f.prior.rates[selfIndex].value(f.unknowns)
	highest := f.prior.ceilings[species] / ceilingRatio
	if growth <= 0 || growth > -self*farthestCapacity*highest {
		return math.NaN(), math.NaN()
	}
	loadings := f.loadings(growthIndex)
	floats.Scale(1/growth, loadings)
	floats.AddScaled(loadings, -1/self, f.loadings(selfIndex))
	return -growth / self, aloneInflation * floats.Norm(loadings, 2)
}

// loadings returns the error of one of the rates, as multiples of independent errors of variance 1.
func (f *Fit) loadings(place int) []float64 {
	loadings := make([]float64, len(f.unknowns))
	for _, t := range f.prior.rates[place].slopes(f.unknowns) {
		floats.AddScaled(loadings, t.weight, f.root.Row(t.unknown))
	}
	return loadings
}

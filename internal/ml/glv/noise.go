package glv

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// The offset starts at firstOffset, and moves by a factor of offsetStep a round between these bounds.
	firstOffset = 0.3
	offsetStep  = 3
	leastOffset = 0.01
	mostOffset  = 3
	// firstSD is the error of a reading's logarithm before any is measured. It is large, so that the first steps
	// stay near the guess.
	firstSD = 0.5
	// leastSD keeps simulations without noise from being trusted past the solver's own error.
	leastSD = 2e-3
	// pooledReadings is how many readings' worth of all the species' scatter goes into each species' own.
	pooledReadings = 10
	// mostCorrelation keeps the differences within a curve from being taken as exact.
	mostCorrelation = 0.7
)

// noise describes how the logarithms of the readings scatter about the model's.
type noise struct {
	// offset is the share of a species' typical density that is added before the logarithm is taken. Errors count as
	// factors above that density, and as differences below it.
	offset float64
	// sd goes by species.
	sd []float64
	// correlation is that between the readings of one curve, which share the model's error for that community.
	correlation float64
}

func firstNoise(species int) noise {
	return noise{offset: firstOffset, sd: slices.Repeat([]float64{firstSD}, species)}
}

// whitening returns what makes the residuals of a curve independent, with a variance of 1. The share of their sum
// is taken from each, and they are then multiplied by the weight.
func (n noise) whitening(species, readings int) (share, weight float64) {
	own := 1 - n.correlation
	count := float64(readings)
	return (1 - math.Sqrt(own/(own+count*n.correlation))) / count, 1 / (n.sd[species] * math.Sqrt(own))
}

// whiten changes the residuals of one curve in place.
func (n noise) whiten(species int, residuals []float64) {
	share, weight := n.whitening(species, len(residuals))
	floats.AddConst(-share*floats.Sum(residuals), residuals)
	floats.Scale(weight, residuals)
}

// whitenSlopes is whiten for the slopes of each of a curve's residuals.
func (n noise) whitenSlopes(species int, slopes [][]float64) {
	if len(slopes) == 0 {
		return
	}
	share, weight := n.whitening(species, len(slopes))
	sum := make([]float64, len(slopes[0]))
	for _, row := range slopes {
		floats.Add(sum, row)
	}
	for _, row := range slopes {
		floats.AddScaled(row, -share, sum)
		floats.Scale(weight, row)
	}
}

// likeliestNoise returns the noise of the fit's residuals, under its present offset or the next to either side.
// It takes the number of unknowns that the readings determine.
func (f *Fit) likeliestNoise(determined float64) noise {
	var best noise
	leastCost := math.Inf(1)
	for _, offset := range []float64{f.noise.offset, f.noise.offset / offsetStep, f.noise.offset * offsetStep} {
		if offset < leastOffset || offset > mostOffset {
			continue
		}
		trial := *f
		trial.noise.offset = offset
		curves, _ := trial.residualsBySpecies(f.unknowns) // the descent has solved these equations
		measured := measureNoise(curves, determined)
		measured.offset = offset

		cost := 0.0 // the sum of the logarithms of the readings' own standard deviations
		for _, c := range f.cultures {
			for k, species := range c.members {
				for _, reading := range c.curves[k].Value {
					cost += math.Log(measured.sd[species] * (reading + offset*f.densities[species]))
				}
			}
		}
		if best.sd == nil || cost < leastCost {
			best, leastCost = measured, cost
		}
	}
	return best
}

// measureNoise takes the residuals of each species' curves, and the number of unknowns that they determine.
func measureNoise(curves [][][]float64, determined float64) noise {
	all := slice.Map(curves, func(own [][]float64) []float64 { return slices.Concat(own...) })
	pooled := slices.Concat(all...)
	count := float64(len(pooled))
	// The fit has taken up part of the scatter. Some of the readings are always counted as left over.
	const leastLeft = 0.1
	inflation := 1 / max(leastLeft, 1-determined/count)
	pooledVariance := floats.Dot(pooled, pooled) / count

	var n noise
	var products, pairs float64
	for species, own := range all {
		variance := (floats.Dot(own, own) + pooledReadings*pooledVariance) / float64(len(own)+pooledReadings)
		variance = max(leastSD*leastSD, inflation*variance)
		n.sd = append(n.sd, math.Sqrt(variance))
		for _, residuals := range curves[species] {
			sum := floats.Sum(residuals)
			products += inflation * (sum*sum - floats.Dot(residuals, residuals)) / variance
			pairs += float64(len(residuals) * (len(residuals) - 1))
		}
	}
	n.correlation = min(mostCorrelation, max(0, products/max(1, pairs)))
	return n
}

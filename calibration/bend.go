package calibration

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Unlike a reading itself, the density per reading changes slowly and smoothly with the density. Its value for the
// thinnest of samples sets the scale of every result, so no one sample may decide it.

// ratio returns the density per reading.
func (p Point) ratio() float64 { return p.Density / p.Reading }

// doubt returns the usual error of the ratio, as a share of it.
func (p Point) doubt() float64 {
	const (
		// noise is the error of a reading near the background, and pipetting that of a dilution.
		noise     = 0.002
		pipetting = 0.01
		// No parabola follows a reader to better than this share, at a reading of 1.
		misfit = 0.04
	)
	return math.Hypot(math.Hypot(pipetting, noise/p.Reading), misfit*p.Reading*p.Reading)
}

// bend is a parabola through the ratios of some levels, against their densities.
type bend struct {
	// highest is the unit of the densities.
	highest      float64
	coefficients mat.VecDense
	covariance   mat.Dense
}

const bendTerms = 3

// fitBend takes levels in order of density. It reports whether they settle a parabola.
func fitBend(levels []Point) (*bend, bool) {
	b := &bend{highest: levels[len(levels)-1].Density}
	normal := mat.NewSymDense(bendTerms, nil)
	sums := mat.NewVecDense(bendTerms, nil)
	for _, p := range levels {
		weight := math.Pow(p.doubt()*p.ratio(), -2)
		normal.SymRankOne(normal, weight, b.termsAt(p.Density))
		sums.AddScaledVec(sums, weight*p.ratio(), b.termsAt(p.Density))
	}
	if err := b.covariance.Inverse(normal); err != nil {
		return nil, false
	}
	b.coefficients.MulVec(&b.covariance, sums)
	return b, true
}

func (b *bend) termsAt(density float64) *mat.VecDense {
	share := density / b.highest
	return mat.NewVecDense(bendTerms, []float64{1, share, share * share})
}

func (b *bend) at(density float64) float64 { return mat.Dot(&b.coefficients, b.termsAt(density)) }

// miss returns how far a level that was fitted lies from the parabola of the others, in standard errors.
func (b *bend) miss(p Point) float64 {
	terms := b.termsAt(p.Density)
	variance := math.Pow(p.doubt()*p.ratio(), 2) - mat.Inner(terms, &b.covariance, terms)
	return math.Abs(p.ratio()-b.at(p.Density)) / math.Sqrt(variance)
}

// withoutStrays sets aside the levels that a slip has put far from the curve of the others. It keeps the densest, since
// nothing shows how a reader goes on bending.
func withoutStrays(levels []Point) (kept, strays []Point) {
	const (
		// A stray misses by this many usual errors, and by this many times as much as the others do without it.
		leastMiss = 4
		leastFold = 3
	)
	for len(levels) > leastLevels {
		misses := missesOf(levels)
		worst := slices.Index(misses, slices.Max(misses[:len(misses)-1]))
		if worst < 0 || misses[worst] < leastMiss {
			break
		}
		others := slices.Delete(slices.Clone(levels), worst, worst+1)
		if misses[worst] < leastFold*slices.Max(missesOf(others)) {
			break
		}
		strays = append(strays, levels[worst])
		levels = others
	}
	return levels, strays
}

// missesOf returns each level's miss, or zeros if there is no parabola.
func missesOf(levels []Point) []float64 {
	b, found := fitBend(levels)
	if !found {
		return make([]float64, len(levels))
	}
	return slice.Map(levels, b.miss)
}

// gainsWithDensity reports whether the densest sample reads far higher for its density than a thinner one.
func gainsWithDensity(levels []Point) bool {
	const (
		// The densest has under this share of the thinner one's ratio.
		mostShare = 0.6
		// The thinner one's ratio is known to this share.
		mostDoubt = 0.1
	)
	densest := levels[len(levels)-1]
	return slices.ContainsFunc(levels, func(p Point) bool {
		return p.doubt() < mostDoubt && densest.ratio() < mostShare*p.ratio()
	})
}

// knotsOf returns the ratios, with densities in place of times. The thin samples are noisy, so the parabola stands for
// them.
func knotsOf(levels []Point) curve.Series {
	thin := slice.Keep(levels, func(p Point) bool { return p.Reading <= nearlyLinear })
	thin = levels[:max(1, len(thin))]
	top := thin[len(thin)-1]
	knots := curve.Series{Time: []float64{0, top.Density / 2, top.Density}}
	ratioAt := func(float64) float64 { return top.ratio() }
	if b, found := fitBend(levels); found {
		// No reader gains with the density.
		ratioAt = func(density float64) float64 { return min(b.at(density), b.at(top.Density)) }
	}
	knots.Value = slice.Map(knots.Time, ratioAt)
	for _, p := range levels[len(thin):] {
		knots.Time = append(knots.Time, p.Density)
		knots.Value = append(knots.Value, p.ratio())
	}
	return knots
}

package validate

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// unitRanks returns the values' ranks, centred and scaled to a length of 1, or zeros if all are equal.
func unitRanks(x []float64) []float64 { return unit(stats.Ranks(x)) }

// unit centres some ranks, and scales them to a length of 1, in place.
func unit(ranks []float64) []float64 {
	const leastLength = 1e-9 // spares equal values a division by zero

	floats.AddConst(-stats.Mean(ranks), ranks)
	floats.Scale(1/max(floats.Norm(ranks, 2), leastLength), ranks)
	return ranks
}

// Spearman returns the rank correlation, which is 0 if either side is constant.
func Spearman(x, y []float64) float64 { return floats.Dot(unitRanks(x), unitRanks(y)) }

// Rankable returns the folds, or all their samples as one if any fold's observations are too few or too alike
// to be ranked. To leave that fold out would hide its errors.
func Rankable(observed []float64, folds []Fold) []Fold {
	const fewestRanked = 5 // four samples are in the right order by chance once in 24 times

	tooPoor := func(f Fold) bool { return len(f.Test) < fewestRanked || Constant(slice.Pick(observed, f.Test)) }
	if !slices.ContainsFunc(folds, tooPoor) {
		return folds
	}
	var pooled Fold
	for _, f := range folds {
		pooled.Test = append(pooled.Test, f.Test...)
	}
	return []Fold{pooled}
}

// Constant reports whether no two of the values differ.
func Constant(x []float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return v != x[0] })
}

// Agreement holds predictions and observations by their ranks within folds. Across folds, a model that
// knows nothing would rank worse than chance, since a fold of high values leaves low ones to learn from.
type Agreement struct {
	// Inflation multiplies standard errors. In cross-validation two alike samples each predict the other, which
	// makes ρ vary up to twice as much by chance as it would for independent ones.
	Inflation float64

	folds []rankedFold
	// size is the number of samples in all the folds.
	size float64
}

// rankedFold has the unitRanks of a fold's held-out samples.
type rankedFold struct {
	samples   []int
	observed  []float64
	predicted []float64
}

func (f rankedFold) rho() float64 { return floats.Dot(f.observed, f.predicted) }

// NewAgreement takes an observation and a prediction for every sample, and ranks those that the folds hold out.
func NewAgreement(observed, predicted []float64, folds []Fold) Agreement {
	a := Agreement{Inflation: 1}
	if len(folds) > 1 {
		a.Inflation = math.Sqrt2
	}
	for _, fold := range Rankable(observed, folds) {
		a.folds = append(a.folds, rankedFold{
			samples:   fold.Test,
			observed:  unitRanks(slice.Pick(observed, fold.Test)),
			predicted: unitRanks(slice.Pick(predicted, fold.Test)),
		})
		a.size += float64(len(fold.Test))
	}
	return a
}

// WithRanks returns the agreement of other ranks for every sample, such as those that a covariate leaves. They are
// correlated as they are.
func (a Agreement) WithRanks(observed, predicted []float64) Agreement {
	a.folds = slice.Map(a.folds, func(f rankedFold) rankedFold {
		f.observed = unit(slice.Pick(observed, f.samples))
		f.predicted = unit(slice.Pick(predicted, f.samples))
		return f
	})
	return a
}

// meanRho returns the mean of the folds' ρ, weighted by their sizes.
func (a Agreement) meanRho() float64 {
	sum := 0.0
	for _, f := range a.folds {
		sum += float64(len(f.samples)) * f.rho()
	}
	return sum / a.size
}

// Rho returns the mean of the folds' Spearman's ρ, by their sizes. The interval is the wider of those that the
// groups and the folds give, since a fold may be a single group. Under 20 samples it is from -1 to 1.
func (a Agreement) Rho(groups Partition) learn.Estimate {
	const fewestForInterval = 20 // the interval rests on a normal approximation

	mean := a.meanRho()
	if a.size < fewestForInterval {
		return learn.Estimate{Value: mean, Low: -1, High: 1}
	}
	ofSamples := make([]float64, len(groups.Of))
	ofFolds := make([]float64, len(a.folds))
	for k, f := range a.folds {
		rho := f.rho()
		weight := float64(len(f.samples)) / a.size
		for i, sample := range f.samples {
			u, v := f.observed[i], f.predicted[i]
			ofSamples[sample] = weight * (u*v - rho*(u*u+v*v)/2) // a sample's influence on a correlation
		}
		ofFolds[k] = weight * (rho - mean)
	}

	variance := groups.variance(ofSamples)
	variance *= a.Inflation * a.Inflation
	if len(a.folds) > 1 {
		between := eachAlone(len(a.folds)).variance(ofFolds)
		if !(between < variance) { // also where a single group has left the variance NaN
			variance = between
		}
	}
	return fisherInterval(mean, groups.criticalT()*math.Sqrt(variance))
}

// fisherInterval returns a correlation with a margin that is laid off on Fisher's z scale, and so ends within ±1.
func fisherInterval(rho, margin float64) learn.Estimate {
	// These keep z and its margin finite for a perfect correlation.
	const (
		largestRho = 0.9999
		leastSlope = 1e-4
	)
	z := math.Atanh(max(-largestRho, min(rho, largestRho)))
	zMargin := margin / max(1-rho*rho, leastSlope)
	return learn.Estimate{
		Value: rho,
		Low:   min(rho, math.Tanh(z-zMargin)),
		High:  max(rho, math.Tanh(z+zMargin)),
	}
}

// Permuted shuffles the observations within folds 999 times, and inflates each ρ. It returns the ρ that 5% of the
// shuffles exceed, and the share of them, counting the true order, that do as well as it.
func (a Agreement) Permuted(seed uint64) (null, p float64) {
	const (
		// With the true order these make a thousand, so that p is a multiple of 0.001.
		shuffles     = 999
		nullQuantile = 0.95
		// tieTolerance lets a shuffle tie with the truth, though their sums are rounded differently.
		tieTolerance = 1e-12
	)
	truth := a.meanRho()
	shuffled := a
	shuffled.folds = slices.Clone(a.folds)
	for i, f := range a.folds {
		shuffled.folds[i].observed = slices.Clone(f.observed)
	}

	rng := rand.New(rand.NewPCG(seed, 0))
	rhos := make([]float64, shuffles)
	asGood := 1 // the true order
	for round := range rhos {
		for _, f := range shuffled.folds {
			ranks := f.observed
			rng.Shuffle(len(ranks), func(i, j int) { ranks[i], ranks[j] = ranks[j], ranks[i] })
		}
		rhos[round] = a.Inflation * shuffled.meanRho()
		if rhos[round] >= truth-tieTolerance {
			asGood++
		}
	}
	return stats.Quantile(rhos, nullQuantile), float64(asGood) / (shuffles + 1)
}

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
func unitRanks(x []float64) []float64 {
	ranks := stats.Ranks(x)
	floats.AddConst(-0.5, ranks)
	floats.Scale(1/max(floats.Norm(ranks, 2), 1e-9), ranks)
	return ranks
}

// Spearman returns the rank correlation, which is 0 if either side is constant.
func Spearman(x, y []float64) float64 { return floats.Dot(unitRanks(x), unitRanks(y)) }

// Rankable returns the folds, or all their samples as one if any fold's observations are too few or too alike
// to be ranked. To leave that fold out would hide its errors.
func Rankable(observed []float64, folds []Fold) []Fold {
	const fewest = 5
	if !slices.ContainsFunc(folds, func(f Fold) bool { return len(f.Test) < fewest || Constant(slice.Pick(observed, f.Test)) }) {
		return folds
	}
	return []Fold{{Test: slices.Concat(slice.Map(folds, func(f Fold) []int { return f.Test })...)}}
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
	size  float64
}

type rankedFold struct {
	samples             []int
	observed, predicted []float64
}

// NewAgreement takes the values of every sample.
func NewAgreement(observed, predicted []float64, folds []Fold) Agreement {
	a := Agreement{Inflation: 1}
	if len(folds) > 1 {
		a.Inflation = math.Sqrt2
	}
	for _, fold := range Rankable(observed, folds) {
		a.folds = append(a.folds, rankedFold{fold.Test, unitRanks(slice.Pick(observed, fold.Test)), unitRanks(slice.Pick(predicted, fold.Test))})
		a.size += float64(len(fold.Test))
	}
	return a
}

// Rho returns the mean of the folds' Spearman's ρ, by their sizes. The interval is the wider of those that the
// groups and the folds give, since a fold may be a single group. Under 20 samples it is from -1 to 1.
func (a Agreement) Rho(groups Partition) learn.Estimate {
	if a.size < 20 {
		return learn.Estimate{Value: a.mean(), Low: -1, High: 1}
	}
	mean, influence := a.mean(), make([]float64, len(groups.Of))
	var byFold []float64
	for _, f := range a.folds {
		rho, weight := floats.Dot(f.observed, f.predicted), float64(len(f.samples))/a.size
		for i, sample := range f.samples {
			u, v := f.observed[i], f.predicted[i]
			influence[sample] = weight * (u*v - rho*(u*u+v*v)/2)
		}
		byFold = append(byFold, weight*(rho-mean))
	}
	variance, t := groups.variance(influence)
	variance *= a.Inflation * a.Inflation
	if between, _ := Singly(len(byFold)).Groups.variance(byFold); len(byFold) > 1 && !(between < variance) {
		variance = between
	}
	centre, reach := math.Atanh(max(-0.9999, min(mean, 0.9999))), t*math.Sqrt(variance)/max(1-mean*mean, 1e-4)
	return learn.Estimate{Value: mean, Low: min(mean, math.Tanh(centre-reach)), High: max(mean, math.Tanh(centre+reach))}
}

func (a Agreement) mean() float64 {
	sum := 0.0
	for _, f := range a.folds {
		sum += float64(len(f.samples)) * floats.Dot(f.observed, f.predicted)
	}
	return sum / a.size
}

// Permuted shuffles the observations within folds 999 times, and inflates each ρ. It returns the ρ that 5% of the shuffles
// exceed, and the share of them, counting the true order, that do as well as it.
func (a Agreement) Permuted(seed uint64) (null, p float64) {
	const rounds = 999
	rng, rho := rand.New(rand.NewPCG(seed, 0)), a.mean()
	a.folds = slice.Map(a.folds, func(f rankedFold) rankedFold { return rankedFold{f.samples, slices.Clone(f.observed), f.predicted} })
	shuffled := slice.Map(slice.Indices(rounds), func(int) float64 {
		for _, f := range a.folds {
			rng.Shuffle(len(f.observed), func(i, j int) { f.observed[i], f.observed[j] = f.observed[j], f.observed[i] })
		}
		return a.Inflation * a.mean()
	})
	return stats.Quantile(shuffled, 0.95), float64(1+floats.Count(func(v float64) bool { return v >= rho-1e-12 }, shuffled)) / (rounds + 1)
}

package validate

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/stats"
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

// Agreement holds predictions and observations by their ranks within folds. Across folds, a model that
// knows nothing would rank worse than chance, since a fold of high values leaves low ones to learn from.
type Agreement struct {
	folds []rankedFold
	// size counts the samples of the folds, which are those whose observations can be ranked.
	size float64
}

type rankedFold struct {
	samples             []int
	observed, predicted []float64
}

// NewAgreement takes the values of every sample.
func NewAgreement(observed, predicted []float64, folds []Fold) Agreement {
	var a Agreement
	for _, fold := range folds {
		f := rankedFold{fold.Test, unitRanks(stats.Pick(observed, fold.Test)), unitRanks(stats.Pick(predicted, fold.Test))}
		if floats.Norm(f.observed, 2) > 0.5 {
			a.folds, a.size = append(a.folds, f), a.size+float64(len(f.samples))
		}
	}
	return a
}

// Rho returns the mean of the folds' Spearman's ρ, by their sizes. A fold with constant predictions counts as
// 0, and if all do it is NaN. The interval is the wider of those that the groups and the folds give, since a
// fold may be a single group.
func (a Agreement) Rho(groups Partition) learn.Estimate {
	if !slices.ContainsFunc(a.folds, func(f rankedFold) bool { return floats.Norm(f.predicted, 2) > 0.5 }) {
		return learn.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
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

// Permuted shuffles the observations within folds 999 times. It returns the ρ that 5% of the shuffles
// exceed, and the share of them, counting the true order, that do as well as it.
func (a Agreement) Permuted(seed uint64) (null, p float64) {
	const rounds = 999
	rng, rho := rand.New(rand.NewPCG(seed, 0)), a.mean()
	a.folds = stats.Map(a.folds, func(f rankedFold) rankedFold { return rankedFold{f.samples, slices.Clone(f.observed), f.predicted} })
	shuffled := stats.Map(stats.Indices(rounds), func(int) float64 {
		for _, f := range a.folds {
			rng.Shuffle(len(f.observed), func(i, j int) { f.observed[i], f.observed[j] = f.observed[j], f.observed[i] })
		}
		return a.mean()
	})
	return stats.Quantile(shuffled, 0.95), float64(1+floats.Count(func(v float64) bool { return v >= rho-1e-12 }, shuffled)) / (rounds + 1)
}

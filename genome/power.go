package genome

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// MaxTrials bounds the models of one power analysis.
const MaxTrials = 1_000_000

// PowerOptions are those of Power. The zero value gives the paper's grid, 20 times.
type PowerOptions struct {
	// Genotypes, if given, are one file or a set of reports. They are sampled in place of simulated ones, and by default give the number of Strains.
	Genotypes []*Genotypes
	// Genes has the numbers of their features to sample, by default all. Gains are for simulations.
	Strains, Genes    []int
	Gains, Advantages []float64
	Repeats           int
	Seed              uint64
	Workers           int
	Progress          learn.Progress
}

// Detection is how often a causal gene was found.
type Detection struct {
	Strains int
	// Gain is NaN for given genotypes. Genes is the mean number that vary.
	Gain, Genes, Advantage float64
	Repeats                int
	// Found is the share of the repeats whose first finding holds the gene, and Exact that whose lead has its very strains.
	Found learn.Estimate
	Exact float64
	// Chance is the share of the genes that could have been drawn which the first finding holds.
	Chance float64
	// Frequency is the mean share of the strains that had the gene.
	Frequency float64
	// Rho is the mean for a fifth of the strains, which are held out.
	Rho float64
}

// setting is a kind of population. It has a gain or a number of genes.
type setting struct {
	strains, genes int
	gain           float64
}

// trial is the outcome of one repeat at one advantage.
type trial struct{ found, exact, chance, rho, genes, frequency float64 }

func orDefault[T any](given []T, defaults ...T) []T {
	if len(given) > 0 {
		return given
	}
	return defaults
}

func (o PowerOptions) settings(g *Genotypes) (all []setting, err error) {
	if g != nil {
		n := len(g.Strains)
		for _, strains := range orDefault(o.Strains, slice.Keep([]int{n / 4, n / 2, n}, func(size int) bool { return size >= 2*FewestStrains || size == n })...) {
			for _, genes := range orDefault(o.Genes, len(g.Features)) {
				if all = append(all, setting{strains, genes, math.NaN()}); strains < FewestStrains || strains > n || genes < 1 || genes > len(g.Features) {
					err = fmt.Errorf("%s has %d strains and %d features; give --n from %d to %[2]d, and --genes up to %[3]d", g.File, n, len(g.Features), FewestStrains)
				}
			}
		}
		return all, err
	}
	for _, strains := range orDefault(o.Strains, 200, 400, 600) {
		for _, gain := range orDefault(o.Gains, 1e-9, 1e-8, 1e-7) {
			all, err = append(all, setting{strains, 0, gain}), cmp.Or(err, SimulationOptions{Strains: strains, Gain: gain}.check())
		}
	}
	return all, err
}

// Power draws a causal gene as Simulate does, and counts how often the explained model finds it. It returns
// the detections at each advantage, for each number of strains and each gain or number of genes.
func Power(ctx context.Context, o PowerOptions) (all [][]Detection, err error) {
	var given *Genotypes
	if len(o.Genotypes) > 0 {
		sets, err := prepare(o.Genotypes, func(string) bool { return false }, false, &curve.Notes{})
		if err != nil {
			return nil, err
		} else if given = sets[0]; len(sets) > 1 {
			return nil, fmt.Errorf("%s and %s are different sets of features; give one", given.File, sets[1].File)
		}
	}
	settings, err := o.settings(given)
	advantages, repeats := orDefault(o.Advantages, 0, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 5, 10), cmp.Or(o.Repeats, 20)
	if err != nil {
		return nil, err
	} else if repeats < 1 || float64(repeats)*float64(len(settings)*len(advantages)) > MaxTrials || slices.ContainsFunc(advantages, func(a float64) bool { return !(math.Abs(a) <= MaxAdvantage) }) {
		return nil, fmt.Errorf("a power analysis fits up to %d models, with advantages of up to %d; give fewer settings or repeats", MaxTrials, MaxAdvantage)
	}
	advance := o.Progress.Stage("simulating", len(settings)*repeats)
	for _, s := range settings {
		trials, err := parallel.Each(ctx, o.Workers, slice.Indices(repeats), func(repeat, workers int) ([]trial, error) {
			defer advance(1)
			rng := rand.New(rand.NewPCG(o.Seed, uint64(repeat)))
			return try(ctx, rng, s.draw(rng, given), advantages, workers)
		})
		if err != nil {
			return nil, err
		}
		var series []Detection
		for k, advantage := range advantages {
			mean := func(of func(trial) float64) float64 {
				return stats.Mean(slice.Map(trials, func(repeat []trial) float64 { return of(repeat[k]) }))
			}
			series = append(series, Detection{
				Strains: s.strains, Gain: s.gain, Genes: mean(func(t trial) float64 { return t.genes }), Advantage: advantage, Repeats: repeats,
				Found: validate.Fraction(int(math.Round(float64(repeats)*mean(func(t trial) float64 { return t.found }))), repeats),
				Exact: mean(func(t trial) float64 { return t.exact }), Chance: mean(func(t trial) float64 { return t.chance }), Rho: mean(func(t trial) float64 { return t.rho }),
				Frequency: mean(func(t trial) float64 { return t.frequency }),
			})
		}
		all = append(all, series)
	}
	return all, nil
}

// draw returns the genes that vary in a population.
func (s setting) draw(rng *rand.Rand, g *Genotypes) bitmat.Matrix {
	var x bitmat.Matrix
	if g == nil {
		x = evolve(rng, s.strains, s.gain).bits
	} else {
		x = g.bits.Take(rng.Perm(len(g.Features))[:s.genes]).TakeColumns(rng.Perm(len(g.Strains))[:s.strains])
	}
	x.Rows = slice.Keep(x.Rows, func(row bitmat.Row) bool { return row.Count()%x.Width > 0 })
	return x
}

// try finds the gene among all the strains, as Explain would. A second model, of four fifths of them, gives ρ.
func try(ctx context.Context, rng *rand.Rand, genes bitmat.Matrix, advantages []float64, workers int) ([]trial, error) {
	trials := make([]trial, len(advantages))
	if len(genes.Rows) == 0 {
		return trials, nil
	}
	x, patternOf := genes.Distinct()
	index, could, strains := bitmat.NewIndex(x, 1, workers), slice.Pick(patternOf, candidates(genes)), slice.Indices(x.Width)
	held, o := strains[:x.Width/foldCount], polygenic.Spec{Workers: workers}.Boosting()
	for k, advantage := range advantages {
		causal := could[rng.IntN(len(could))]
		y := affected(rng, x.Rows[causal], x.Width, advantage)
		whole, err := boost.Fit(ctx, index, strains, y, o)
		part, partErr := boost.Fit(ctx, index, strains[len(held):], y, o)
		if err = cmp.Or(err, partErr); err != nil {
			return nil, err
		}
		trials[k] = trial{rho: validate.Spearman(y[:len(held)], part.Predict(x.Rows, held)), genes: float64(len(genes.Rows)), frequency: float64(x.Rows[causal].Count()) / float64(x.Width)}
		for _, first := range findings(x, newExplained(whole, x).importance(), 1) {
			if trials[k].chance = float64(len(slice.Keep(could, first.holds))) / float64(len(could)); first.holds(causal) {
				trials[k].found = 1
			}
			if first.patterns[0] == causal {
				trials[k].exact = 1
			}
		}
	}
	return trials, nil
}

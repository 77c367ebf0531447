package pangenome

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// MaxTrials bounds the models of one power analysis.
const MaxTrials = 1_000_000

// EnoughPower is the share of trials that must find a gene for its advantage to count as detectable. It is the
// usual aim in planning a study.
const EnoughPower = 0.8

const defaultRepeats = 20

// PowerOptions are those of Power. The zero value gives the paper's grid, 20 times.
type PowerOptions struct {
	// Genotypes, if given, are one file or a set of reports. They are sampled in place of simulated ones.
	Genotypes []*genome.Genotypes
	// Strains has the sizes of study to try. With Genotypes, the default is a quarter, a half and all of theirs.
	Strains []int
	// Genes has the numbers of the Genotypes' features to sample, by default all.
	Genes []int
	// Gains has the rates of gene gain to simulate, without Genotypes.
	Gains []float64
	// Advantages has the effects to try, in standard deviations and in any order.
	Advantages []float64
	Repeats    int
	Seed       uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

// advantages returns the distinct advantages, from the least up.
func (o PowerOptions) advantages() []float64 {
	if len(o.Advantages) == 0 {
		return []float64{0, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 5, 10}
	}
	return slice.SortedDistinct(o.Advantages)
}

// PowerAnalysis is how often a causal gene was found, in each kind of population.
type PowerAnalysis struct {
	// Series has one for each number of strains and, within that, each gain or number of genes.
	Series []Series
	Notes  curve.Notes
}

// Series is the detections in one kind of population, from the least advantage up. It is never empty.
type Series []Detection

// LeastDetectable returns the detection of the least positive advantage that has EnoughPower, if any has.
func (s Series) LeastDetectable() (least Detection, found bool) {
	for _, d := range s {
		if d.Advantage > 0 && d.Found.Value >= EnoughPower {
			return d, true
		}
	}
	return Detection{}, false
}

// Detection is how often a causal gene of one advantage was found.
type Detection struct {
	Strains int
	// Gain is NaN for given genotypes.
	Gain float64
	// Genes is the mean number that vary.
	Genes     float64
	Advantage float64
	Repeats   int
	// Found is the share of the repeats whose first finding holds the gene.
	Found learn.Estimate
	// Exact is the share of the repeats in which the lead of that finding has the very strains that the gene has.
	Exact float64
	// Chance is the share of the genes that could have been drawn which the first finding holds.
	Chance float64
	// Frequency is the mean share of the strains that had the gene.
	Frequency float64
	// Rho is the mean of Spearman's ρ for a fifth of the strains, which are held out.
	Rho float64
}

// Power draws a causal gene as Simulate does, and counts how often it is in the first finding of genome.Explain.
func Power(ctx context.Context, o PowerOptions) (*PowerAnalysis, error) {
	scenarios, err := o.scenarios()
	if err != nil {
		return nil, err
	}
	o.Advantages = o.advantages()
	o.Repeats = cmp.Or(o.Repeats, defaultRepeats)
	if err := o.checkTrials(len(scenarios)); err != nil {
		return nil, err
	}
	analysis := &PowerAnalysis{Notes: o.assumptions()}
	advance := o.Progress.Stage("simulating", len(scenarios)*o.Repeats)
	for _, s := range scenarios {
		run := func(repeat, workers int) ([]trial, error) {
			defer advance(1)
			rng := rand.New(rand.NewPCG(o.Seed, uint64(repeat)))
			return runTrials(ctx, rng, s.drawGenes(rng), o.Advantages, workers)
		}
		repeats, err := parallel.Each(ctx, o.Workers, slice.Indices(o.Repeats), run)
		if err != nil {
			return nil, err
		}
		var series Series
		for k, advantage := range o.Advantages {
			trials := slice.Map(repeats, func(byAdvantage []trial) trial { return byAdvantage[k] })
			series = append(series, newDetection(s, advantage, trials))
		}
		analysis.add(series)
	}
	return analysis, nil
}

// assumptions returns what the trials take for granted, which a real study may not have.
func (o PowerOptions) assumptions() curve.Notes {
	var notes curve.Notes
	notes.Assumef(code.PowerModel, "The causal gene is in about half of the strains. A rarer gene needs more strains.")
	notes.Assumef(code.PowerModel, "One gene raises the trait. "+
		"The rest of the trait is normal noise, which related strains do not share.")
	notes.Assumef(code.PowerModel, "The gene counts as found if it is anywhere in the first finding, "+
		"which is a group of linked genes. Which of them is the cause may remain open.")
	if len(o.Genotypes) == 0 {
		notes.Assumef(code.PowerModel, "The genomes are simulated, and each gene arises only once on their tree. "+
			"To plan with your own, give %v.", option.Features)
	}
	return notes
}

func (o PowerOptions) checkTrials(scenarios int) error {
	for _, advantage := range o.Advantages {
		if err := checkAdvantage(advantage); err != nil {
			return err
		}
	}
	trials := float64(o.Repeats) * float64(scenarios*len(o.Advantages))
	if trials > MaxTrials {
		return curve.Errorf(code.BadOption, "a power analysis fits up to %d models; give fewer settings or a lower %v",
			MaxTrials, option.Repeats)
	}
	return allowed.Count(option.Repeats, o.Repeats, 1, MaxTrials)
}

// add appends a series, with a warning if its causal genes were far from half of the strains.
func (a *PowerAnalysis) add(series Series) {
	// This is twice the gap that causalCandidates allows, so that a near miss passes without a warning.
	const notableGap = 0.1
	a.Series = append(a.Series, series)
	first := series[0]
	if math.Abs(first.Frequency-evenFrequency) > notableGap {
		a.Notes.Warnf(code.UnevenCausalGene,
			"Among %d strains no gene is in about half, so the nearest was used, which %.0f%% have. "+
				"Its power is that of a gene of this frequency.", first.Strains, 100*first.Frequency)
	}
}

// newDetection summarises the repeats of one advantage.
func newDetection(s scenario, advantage float64, trials []trial) Detection {
	mean := func(of func(trial) float64) float64 { return stats.Mean(slice.Map(trials, of)) }
	found := slice.Keep(trials, func(t trial) bool { return t.found })
	exact := slice.Keep(trials, func(t trial) bool { return t.exact })
	return Detection{
		Strains:   s.strains,
		Gain:      s.gain,
		Genes:     mean(func(t trial) float64 { return float64(t.genes) }),
		Advantage: advantage,
		Repeats:   len(trials),
		Found:     validate.Fraction(len(found), len(trials)),
		Exact:     float64(len(exact)) / float64(len(trials)),
		Chance:    mean(func(t trial) float64 { return t.chance }),
		Frequency: mean(func(t trial) float64 { return t.frequency }),
		Rho:       mean(func(t trial) float64 { return t.rho }),
	}
}

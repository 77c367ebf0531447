package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/text"
)

// PowerOptions are the options of Power. Bar the Execution, they are as in pangenome.PowerOptions.
type PowerOptions struct {
	Execution  Execution
	Strains    []int
	Genes      []int
	Gains      []float64
	Advantages []float64
	Repeats    int
}

// Check reports options that do not go with the genotypes, or with their absence. It does not read them.
func (o PowerOptions) Check(genotypes Source) error {
	misplaced := len(o.Genes) > 0
	if genotypes.given() {
		misplaced = len(o.Gains) > 0
	}
	if misplaced {
		return curve.Errorf(code.ConflictingOptions, "%v sizes simulated pangenomes, and %v those of %v",
			option.Gain, option.Genes, option.Features)
	}
	return nil
}

// Power counts how often a causal gene is found, by the size of the study and of the effect. It fills Power.
// It samples the given genotypes or, if they are left out, simulated ones.
func Power(ctx context.Context, genotypes Source, o PowerOptions) (*Result, error) {
	if err := o.Check(genotypes); err != nil {
		return nil, err
	}
	r := newRun("Power to find a causal gene", o.Execution)
	trials := pangenome.PowerOptions{
		Strains:    o.Strains,
		Genes:      o.Genes,
		Gains:      o.Gains,
		Advantages: o.Advantages,
		Repeats:    o.Repeats,
		Seed:       r.Seed,
		Workers:    r.workers,
		Progress:   r.progress,
	}
	sampled := "simulated genomes"
	if genotypes.given() {
		files, err := r.readGenotypes(ctx, []Source{genotypes})
		if err != nil {
			return nil, err
		}
		trials.Genotypes = files
		sampled = genotypes.Name
	}
	power, err := pangenome.Power(ctx, trials)
	if err != nil {
		return nil, err
	}
	r.lap("simulate")

	r.Power = power
	r.Notes.Add(power.Notes...)
	r.reportPower(power, sampled)
	r.addTable("power.csv", func(out *csvWriter) { writePower(out, power) })
	return r.finish(), nil
}

func (r *run) reportPower(power *pangenome.PowerAnalysis, sampled string) {
	trials := text.Count(power.Series[0][0].Repeats, "trial")
	r.describe("In %s of each setting, on %s, a gene was given an advantage, "+
		"and counted as found if it was in the first finding of a boosted model.", trials, sampled)
	r.summarise("The least advantage at which the gene is in the first finding in %.0f%% of %s:",
		100*pangenome.EnoughPower, trials)
	for _, series := range power.Series {
		advantage := "none of those tried"
		if least, found := series.LeastDetectable(); found {
			advantage = fmt.Sprintf("%g standard deviations, at which the share found is %s",
				least.Advantage, phrase.Score(least.Found))
		}
		r.summarise("%d strains and about %.0f genes that vary: %s.", series[0].Strains, series[0].Genes, advantage)
	}
}

func writePower(out *csvWriter, power *pangenome.PowerAnalysis) {
	out.header("strains", "gain", "genes", "advantage", "repeats")
	out.estimateHeader("found")
	out.header("found_exactly", "chance", "rho", "frequency")
	out.endRow()

	for _, detection := range slices.Concat(power.Series...) {
		out.counts(detection.Strains)
		out.numbers(detection.Gain, detection.Genes, detection.Advantage)
		out.counts(detection.Repeats)
		out.estimates(detection.Found)
		out.numbers(detection.Exact, detection.Chance, detection.Rho, detection.Frequency)
		out.endRow()
	}
}

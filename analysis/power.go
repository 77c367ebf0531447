package analysis

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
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
		files, err := r.readGenotypes(ctx, []Source{genotypes}, genome.ReadGenotypes)
		if err != nil {
			return nil, err
		}
		trials.Genotypes = files
		sampled = filepath.Base(genotypes.Name)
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
	r.describe("In %s of each setting, on %s, a gene was given an advantage, and sought with a boosted model.",
		trials, sampled)
	for _, note := range power.Notes.OfKind(curve.Assumed) {
		if len(note.Settings) == 0 { // advice has no place in a paper
			r.describe("%s", note)
		}
	}
	for _, series := range power.Series {
		study := fmt.Sprintf("With %d strains and about %.0f genes that vary", series[0].Strains, series[0].Genes)
		least, found := series.LeastDetectable()
		if !found {
			r.summarise("%s, none of the effects that were tried is found in at least %.0f%% of the trials.",
				study, 100*pangenome.EnoughPower)
			continue
		}
		r.summarise("%s, a gene that raises the trait by %s is found in %s of %s (95%% CI %.0f to %.0f%%).",
			study, standardDeviations(least.Advantage), phrase.Percent(least.Found.Value), trials,
			100*least.Found.Low, 100*least.Found.High)
	}
	r.summarise("Each effect that is named is the least, of those tried, that is found in at least %.0f%% of the trials. "+
		"The gene is taken to be in about half of the strains, and a group of linked genes that holds it counts as a find.",
		100*pangenome.EnoughPower)
}

func standardDeviations(count float64) string {
	if count == 1 {
		return "1 standard deviation"
	}
	return fmt.Sprintf("%g standard deviations", count)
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

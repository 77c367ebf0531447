package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

func (a *app) powerCommand() *cobra.Command {
	var o pangenome.PowerOptions
	var features string
	command := &cobra.Command{
		Use:   "power",
		Short: "Count how often a causal gene is found, by the number of strains, the pangenome's size and the effect",
		Long: "Gives a gene that half the strains have an advantage, on simulated genomes or your own, and asks whether it is in the first finding. " +
			"Writes power.csv and a report.",
		Example: `  auxo power -o power
  auxo power --features genes.csv --n 100,300 --advantage 0,0.5,1 --repeats 50`,
		Args: cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			if features == "" && len(o.Genes) > 0 || features != "" && len(o.Gains) > 0 {
				return errors.New("--gain sizes simulated pangenomes, and --genes those of --features")
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	out := addOut(flags, "power")
	flags.StringVar(&features, "features", "", "sample the genotypes in `FILE`, in place of simulated ones")
	flags.Var(list("N,...", &o.Strains, func(n *int) pflag.Value { return integer(n, genome.FewestStrains, genome.MaxStrains) }), "n", "numbers of strains (default 200,400,600, or a quarter, a half and all of the file's)")
	flags.Var(list("X,...", &o.Gains, gainRate), "gain", "rates of gene gain in simulations (default 1e-9,1e-8,1e-7)")
	flags.Var(list("N,...", &o.Genes, func(n *int) pflag.Value { return integer(n, 1, genome.MaxFeatures) }), "genes", "numbers of the file's features to sample (default all)")
	flags.Var(list("X,...", &o.Advantages, advantage), "advantage", "effects, in standard deviations (default 0,0.05,0.1,0.25,0.5,1,1.5,2,5,10)")
	flags.Var(integer(&o.Repeats, 1, pangenome.MaxTrials), "repeats", "trials of each setting (default 20)")
	command.RunE = a.action(func(ctx context.Context, _ []string) error { return a.power(ctx, *out, features, o) })
	return command
}

func (a *app) power(ctx context.Context, dir, features string, o pangenome.PowerOptions) error {
	r, err := a.newRun(dir, "Power to find a causal gene")
	if err != nil {
		return err
	}
	if features != "" {
		if o.Genotypes, err = r.readGenotypes(ctx, []string{features}); err != nil {
			return err
		}
	}
	progress := a.newProgress()
	defer progress.clear()
	o.Seed, o.Workers, o.Progress = a.seed, a.workers, progress.stage
	power, err := pangenome.Power(ctx, o)
	if err != nil {
		return err
	}
	progress.clear()
	r.lap("simulate")
	r.notes.Add(power.Notes...)
	series := power.Series
	r.summarise("The least advantage at which the gene is in the first finding in %.0f%% of %s:", 100*pangenome.EnoughPower, text.Count(series[0][0].Repeats, "trial"))
	for _, detections := range series {
		least := "none of those tried"
		if d, found := detections.LeastDetectable(); found {
			least = fmt.Sprintf("%g standard deviations, at which the share found is %s", d.Advantage, report.Estimate(d.Found))
		}
		r.summarise("%d strains and about %.0f genes that vary: %s.", detections[0].Strains, detections[0].Genes, least)
	}
	r.describe("In %s of each setting, on %s, a gene was given an advantage, and counted as found if it was in the first finding of a boosted model.",
		text.Count(series[0][0].Repeats, "trial"), cmp.Or(features, "simulated genomes"))
	r.add("power.csv", func(w io.Writer) error {
		out := table.NewWriter(w, slices.Concat([]string{"strains", "gain", "genes", "advantage", "repeats"}, estimateHeader("found"), []string{"found_exactly", "chance", "rho", "frequency"})...)
		for _, d := range slices.Concat(series...) {
			out.Row(slices.Concat(cells(float64(d.Strains), d.Gain, d.Genes, d.Advantage, float64(d.Repeats)), estimateCells(d.Found), cells(d.Exact, d.Chance, d.Rho, d.Frequency))...)
		}
		return out.Close()
	})
	r.addGallery(report.Gallery{Title: "Power", Figures: []figure.Figure{figure.Power(series)}})
	return r.finish(ctx)
}

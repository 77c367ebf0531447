package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
)

func (a *invocation) powerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "power",
		Short: "Count how often a causal gene is found, by the number of strains, the pangenome's size and the effect",
		Long: "Gives a gene that half the strains have an advantage, on simulated genomes or your own, " +
			"and asks whether it is in the first finding. Writes power.csv and a report.",
		Example: `  auxo power -o power
  auxo power --features genes.csv --n 100,300 --advantage 0,0.5,1 --repeats 50`,
		Args: cobra.NoArgs,
	}
	var o analysis.PowerOptions
	flags := command.Flags()
	out := addOut(flags, "power")
	features := flags.String("features", "", "sample the genotypes in `FILE`, in place of simulated ones")
	flags.Var(integers(&o.Strains, genome.FewestStrains, genome.MaxStrains), "n",
		"numbers of strains (default 200,400,600, or a quarter, a half and all of the file's)")
	flags.Var(list("X,...", &o.Gains, gainRate), "gain", "rates of gene gain in simulations (default 1e-9,1e-8,1e-7)")
	flags.Var(integers(&o.Genes, 1, genome.MaxFeatures), "genes",
		"numbers of the file's features to sample (default all)")
	flags.Var(list("X,...", &o.Advantages, advantage), "advantage",
		"effects, in standard deviations (default 0,0.05,0.1,0.25,0.5,1,1.5,2,5,10)")
	flags.Var(integer(&o.Repeats, 1, pangenome.MaxTrials), "repeats", "trials of each setting (default 20)")

	command.PreRunE = func(*cobra.Command, []string) error { return o.Check(a.source(*features)) }
	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, _ []string) (*result, error) {
		o.Execution = e
		return analysis.Power(ctx, a.source(*features), o)
	})
	return command
}

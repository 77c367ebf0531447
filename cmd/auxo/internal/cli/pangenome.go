package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
)

// leastGainRate gives a genome about a tenth of an accessory gene, so a lower rate would simulate nothing.
const leastGainRate = 1e-12

func gainRate(target *float64) pflag.Value {
	return within(target, leastGainRate, pangenome.MaxGainRate)
}

func advantage(target *float64) pflag.Value {
	return within(target, -pangenome.MaxAdvantage, pangenome.MaxAdvantage)
}

func (a *invocation) pangenomeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pangenome",
		Short: "Simulate genes that are gained and lost along a tree, and a trait that one of them raises",
		Long: "Writes genes.csv, traits.csv and tree.nwk, which auxo genome reads as they are, and the truth in " +
			"causal.csv. auxo power repeats this, and counts how often the gene is found.",
		Example: `  auxo simulate pangenome --n 400 --advantage 1 --origins 30 -o sim
  auxo genome --features sim/genes.csv --traits sim/traits.csv --tree sim/tree.nwk
  auxo simulate pangenome --curves -o sim
  auxo genome --features sim/genes.csv --curves sim/curves.csv`,
		Args: cobra.NoArgs,
	}
	var o analysis.PangenomeOptions
	flags := command.Flags()
	out := addOut(flags, "simulation")
	flags.Var(integer(&o.Strains, genome.FewestStrains, pangenome.MaxStrains), "n", "number of strains (default 400)")
	flags.Var(gainRate(&o.Gain), "gain",
		"new genes per generation; a genome has about 10¹¹ times as many accessory genes (default 1e-8)")
	flags.Var(optional("X", &o.Advantage, advantage), "advantage",
		"what the causal gene adds to the trait, in standard deviations (default 2)")
	flags.Var(integer(&o.Origins, 1, pangenome.MaxStrains/2), "origins", "add a causal gene that was gained this many "+
		"times (default one of the genes that half the strains have, which arose once)")
	flags.BoolVar(&o.Curves, "curves", false,
		"also write curves.csv and layout.csv, from five genes that set the β-lactam model's parameters")

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, _ []string) (*result, error) {
		o.Execution = e
		return analysis.SimulatePangenome(ctx, o)
	})
	return command
}

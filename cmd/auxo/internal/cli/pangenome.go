package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

func gainRate(target *float64) pflag.Value {
	return within(target, 1e-12, pangenome.MaxGainRate)
}

func advantage(target *float64) pflag.Value {
	return within(target, -pangenome.MaxAdvantage, pangenome.MaxAdvantage)
}

func (a *app) pangenomeCommand() *cobra.Command {
	o := pangenome.Options{Advantage: 2}
	command := &cobra.Command{
		Use:   "pangenome",
		Short: "Simulate genes that are gained and lost along a tree, and a trait that one of them raises",
		Long: "Writes genes.csv, traits.csv and tree.nwk, which auxo genome reads as they are, and the truth in causal.csv. " +
			"auxo power repeats this, and counts how often the gene is found.",
		Example: `  auxo simulate pangenome --n 400 --advantage 1 --origins 30 -o sim
  auxo genome --features sim/genes.csv --traits sim/traits.csv --tree sim/tree.nwk
  auxo simulate pangenome --curves -o sim
  auxo genome --features sim/genes.csv --curves sim/curves.csv`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.SortFlags = false
	out := addOut(flags, "simulation")
	flags.Var(integer(&o.Strains, genome.FewestStrains, pangenome.MaxStrains), "n", "number of strains (default 400)")
	flags.Var(gainRate(&o.Gain), "gain", "new genes per generation; a genome has about 10¹¹ times as many accessory genes (default 1e-8)")
	flags.Var(advantage(&o.Advantage), "advantage", "what the causal gene adds to the trait, in standard deviations (default 2)")
	flags.Var(integer(&o.Origins, 1, pangenome.MaxStrains/2), "origins", "add a causal gene that was gained this many times (default one of the genes that half the strains have, which arose once)")
	flags.BoolVar(&o.Curves, "curves", false, "also write curves.csv and layout.csv, from five genes that set the β-lactam model's parameters")
	command.RunE = a.action(func(ctx context.Context, _ []string) error { return a.simulatePangenome(ctx, *out, o) })
	return command
}

func (a *app) simulatePangenome(ctx context.Context, dir string, o pangenome.Options) error {
	r, err := a.newRun(dir, "Simulation of a pangenome")
	if err != nil {
		return err
	}
	o.Seed, o.Workers = a.seed, a.workers
	s, err := pangenome.Simulate(ctx, o)
	if err != nil {
		return err
	}
	r.lap("simulate")
	g, causal := s.Genotypes, s.Causes[0]
	varying := s.VaryingGenes()
	r.summarise("Simulated %s and %s, of which %d (%.0f%%) vary. A genome has %d.", text.Count(len(g.Strains), "strain"), text.Count(len(g.Features), "gene"),
		varying, 100*float64(varying)/float64(len(g.Features)), s.GenomeSize())
	r.summarise("Gene %s, which %.0f%% of them have, adds %g standard deviations to %s.", causal.Gene, 100*causal.Frequency, causal.Effect, causal.Affects)
	r.describe("Genes were gained and lost along a coalescent tree of %s. One adds %g standard deviations to a normal trait.", text.Count(len(g.Strains), "strain"), causal.Effect)
	r.files = append(r.files, pangenomeFiles(s)...)
	r.addGallery(report.Gallery{Title: "Pangenome", Figures: []figure.Figure{figure.Pangenome(s)}})
	return r.finish(ctx)
}

func pangenomeFiles(s *pangenome.Simulation) []outdir.File {
	files := []outdir.File{
		{Name: "genes.csv", Write: s.Genotypes.Write},
		{Name: "tree.nwk", Write: s.Tree.Write},
		{Name: "traits.csv", Write: func(w io.Writer) error {
			out := table.NewWriter(w, "strain", s.Trait.Name)
			for i, strain := range s.Genotypes.Strains {
				out.Row(strain, cells(s.Trait.Values[i])[0])
			}
			return out.Close()
		}},
		{Name: "causal.csv", Write: func(w io.Writer) error {
			out := table.NewWriter(w, "gene", "affects", "effect", "frequency")
			for _, c := range s.Causes {
				out.Row(append([]string{c.Gene, c.Affects}, cells(c.Effect, c.Frequency)...)...)
			}
			return out.Close()
		}},
	}
	if s.Curves == nil {
		return files
	}
	return append(files, simulatedFiles(s.Curves)...)
}

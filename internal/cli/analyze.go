package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
)

// analysisFlags are the flags of traits and of cluster together.
type analysisFlags struct {
	input      inputFlags
	background backgroundFlags
	traits     traitFlags
	cluster    clusterFlags
}

func (a *app) analyzeCommand() *cobra.Command {
	var f analysisFlags
	command := &cobra.Command{
		Use:     "analyze FILE...",
		Aliases: []string{"analyse"},
		Short:   "Measure growth traits and cluster the curves, in one report",
		Long:    "Writes the tables of traits and of cluster, and one report of both. Several files make one experiment, each a plate.",
		Example: `  auxo analyze plate.xlsx -o results
  auxo analyze day1.txt day2.txt --layout layout.csv --label medium -o results`,
	}
	flags := a.analysis(command, "results", clusterInterval, &f, f.analyze)
	f.traits.add(flags, &f.background)
	f.cluster.add(flags)
	return command
}

func (f *analysisFlags) analyze(ctx context.Context, r *run) error {
	if err := f.cluster.check(r); err != nil {
		return err
	}
	if err := r.measureTraits(ctx, &f.traits, &f.background); err != nil {
		return err
	}
	err := r.clusterCurves(ctx, &f.cluster, &f.background, f.input.interval)
	if errors.Is(err, cluster.ErrNothingToCluster) { // the traits stand without clusters
		r.notes.Addf(curve.Warning, "%v.", err)
		return nil
	}
	return err
}

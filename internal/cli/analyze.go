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
		Args: needFiles,
	}
	flags := command.Flags()
	flags.SortFlags = false
	out := addOut(flags, "results")
	f.input.add(flags, clusterInterval)
	f.background.add(flags)
	f.traits.add(flags, &f.background)
	f.cluster.add(flags)
	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		r, err := a.analyze(ctx, *out, &f, paths)
		if err != nil {
			return err
		}
		return r.finish(ctx)
	})
	return command
}

func (a *app) analyze(ctx context.Context, dir string, f *analysisFlags, paths []string) (*run, error) {
	r, err := a.begin(ctx, dir, &f.input, paths)
	if err != nil {
		return nil, err
	}
	if err := f.cluster.check(r); err != nil {
		return nil, err
	}
	if err := r.measureTraits(ctx, &f.traits, &f.background); err != nil {
		return nil, err
	}
	err = r.clusterCurves(ctx, &f.cluster, &f.background, f.input.interval)
	if errors.Is(err, cluster.ErrNothingToCluster) { // the traits stand without clusters
		r.notes.Addf(curve.Warning, "%v.", err)
		return r, nil
	}
	return r, err
}

package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/latent"
)

// analysisFlags are the flags of every analysis of curves.
type analysisFlags struct {
	input      inputFlags
	background backgroundFlags
	traits     traitFlags
	scale      scaleFlags
	cluster    clusterFlags
	learner    learnerFlags
}

func (a *app) analyzeCommand() *cobra.Command {
	var f analysisFlags
	command := &cobra.Command{
		Use:     "analyze FILE...",
		Aliases: []string{"analyse"},
		Short:   "Measure growth traits, and cluster and embed the curves, in one report",
		Long: "Writes the tables of traits, cluster and embed, and one report of them all. The embedding gets a fifth of embed's training, " +
			"which is about two seconds. Several files make one experiment, each a plate.",
		Example: `  auxo analyze plate.xlsx -o results
  auxo analyze day1.txt day2.txt --layout layout.csv --label medium -o results`,
	}
	flags := a.analysis(command, "results", "time between the points that are clustered and embedded, such as 30m (default the curves' coarsest)", &f, f.analyze)
	f.traits.add(flags, &f.background)
	f.traits.addReplicates(flags)
	f.scale.add(flags, "log for clusters, and derivative for the embedding")
	f.cluster.add(flags)
	f.learner.addEncoder(flags)
	f.learner.add(command, embedDim)
	return command
}

func (f *analysisFlags) analyze(ctx context.Context, r *run) error {
	if err := f.cluster.check(r); err != nil {
		return err
	}
	if err := r.measureTraits(ctx, &f.traits, &f.background); err == nil && r.partial() {
		_ = r.embedCurves(ctx, f, latent.DefaultBudget/5) // the run that gathers the parts meets any error again
		return ctx.Err()
	} else if err != nil {
		return err
	}
	if err := r.compareReplicates(&f.traits.replicateFlags); err != nil {
		return err
	}
	// The traits stand without clusters, and both without an embedding that nobody described.
	if err := r.clusterCurves(ctx, f); errors.Is(err, cluster.ErrNothingToCluster) {
		r.notes.Warnf(code.Todo, "%v.", err)
	} else if err != nil {
		return err
	}
	err := r.embedCurves(ctx, f, latent.DefaultBudget/5)
	if err != nil && ctx.Err() == nil && len(f.learner.Dims) == 0 && f.learner.Group+f.learner.join == "" {
		r.notes.Warnf(code.Todo, "There is no embedding: %v.", err)
		return nil
	}
	return err
}

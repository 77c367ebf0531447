package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cluster"
)

func (a *invocation) clusterCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "cluster FILE...",
		Short: "Group curves by shape, with dynamic time warping and Ward's linkage",
		Long: "Writes clusters.csv, the scores of every α and N in sweep.csv, the tree in tree.nwk, " +
			"the clusters against each layout column in crosstab.csv, and a report. Blanks are left out.",
		Example: `  auxo cluster plate.xlsx --layout layout.csv -o results
  auxo cluster plate.xlsx --layout layout.csv --label medium
  auxo cluster plate.xlsx --alpha 0.8 --k 3 --window 2h --distances`,
		Args: needFiles,
	}
	var o analysis.ClusterOptions
	flags := command.Flags()
	out := addOut(flags, "clusters")
	layout := addReading(flags, &o.Reading,
		"time between the points that clustering compares, such as 30m (default the curves' coarsest)")
	addBackground(flags, &o.Background)
	addScale(flags, &o.Scale, "log")
	addClustering(flags, &o.Clustering)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Cluster(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

func addClustering(flags *pflag.FlagSet, clustering *analysis.Clustering) {
	flags.StringVar(&clustering.Label, "label", "",
		"score the clusters against the layout column `COL`, and choose α and N by it")
	weight := func(alpha *float64) pflag.Value { return within(alpha, 0, 1) }
	flags.Var(optional("A", &clustering.Alpha, weight), "alpha",
		"weight of DDTW against DTW, from 0 to 1 (default by --label, or else a scale-free mix)")
	flags.Var(integer(&clustering.K, 2, cluster.MaxK), "k",
		"number of clusters (default by --label, or else by stability); with --alpha, no sweep runs")
	flags.Var(choice(&clustering.Cost, cluster.Absolute, cluster.Squared), "cost",
		"local cost of DTW: absolute or squared (default absolute)")
	flags.Var(hours(&clustering.Window), "window",
		"the most that warping may shift a curve, such as 2h (default no limit)")
	flags.Var(integer(&clustering.Landmarks, cluster.FewestLandmarks, cluster.MaxLandmarks), "landmarks",
		"cluster this many curves, drawn at random, and assign the rest "+
			"(default all, or 2000 if they are over 20000 or need too much memory)")
	flags.BoolVar(&clustering.Distances, "distances", false,
		"write the distance between every two curves to distances.csv")
	flags.Var(positive(&clustering.Gigabytes), "memory",
		"gigabytes that clustering may use (default three quarters of the computer's or the job's)")
}

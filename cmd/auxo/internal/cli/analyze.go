package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
)

func (a *invocation) analyzeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "analyze FILE...",
		Aliases: []string{"analyse"},
		Short:   "Measure growth traits, and cluster and embed the curves, in one report",
		Long: "Writes the tables of traits, cluster and embed, and one report of them all. " +
			"The embedding gets a fifth of embed's training, which is about two seconds. " +
			"Several files make one experiment, each a plate.",
		Example: `  auxo analyze plate.xlsx -o results
  auxo analyze day1.txt day2.txt --layout layout.csv --label medium -o results`,
		Args: needFiles,
	}
	var o analysis.AnalyzeOptions
	flags := command.Flags()
	out := addOut(flags, "results")
	layout := addReading(flags, &o.Reading,
		"time between the points that are clustered and embedded, such as 30m (default the curves' coarsest)")
	a.addCalibration(flags)
	addBackground(flags, &o.Background)
	addMeasuring(flags, &o.Measuring, &o.Background)
	addComparing(flags, &o.Comparing)
	addScale(flags, &o.Scale, "log for clusters, and derivative for the embedding")
	addClustering(flags, &o.Clustering)
	addEncoder(flags, &o.Learning)
	addLearning(flags, &o.Learning, embedDim)
	addSharing(flags, &o.Sharing, out)
	checkFirst(command, &o.Sharing, &o.Learning)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Analyze(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

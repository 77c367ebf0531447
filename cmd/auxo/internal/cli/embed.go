package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
)

const embedDim = "length of the embedding; several are scored, and the longest is kept (default 10)"

func (a *invocation) embedCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "embed FILE...",
		Short: "Compress each sample's curves to a few numbers with an autoencoder, and denoise them",
		Long: "Writes embedding.csv, the held-out scores beside PCA's in scores.csv, denoised.csv, model.auxo " +
			"and a report. All of a sample's channels go into its embedding. Blanks are left out.",
		Example: `  auxo embed plate.xlsx --layout layout.csv -o results
  auxo embed plate.xlsx --layout layout.csv --dim 2,5,10
  auxo embed plate.xlsx --layout layout.csv --join medium --encoder vae`,
		Args: needFiles,
	}
	var o analysis.EmbedOptions
	flags := command.Flags()
	out := addOut(flags, "embedding")
	layout := addReading(flags, &o.Reading, learnerInterval)
	addBackground(flags, &o.Background)
	addScale(flags, &o.Scale, "derivative")
	addEncoder(flags, &o.Learning)
	addLearning(flags, &o.Learning, embedDim)
	addSharing(flags, &o.Sharing, out)
	checkFirst(command, &o.Sharing, &o.Learning)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Embed(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

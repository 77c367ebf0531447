package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
)

func (a *invocation) forecastCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "forecast FILE... --from COL,...",
		Short: "Predict whole curves from starting values, parameters or experimental conditions",
		Long: "Blends a variational autoencoder, a mechanistic model and two regressions, and scores the blend on " +
			"conditions or communities that are held out whole. Writes predictions.csv, scores.csv, model.auxo and " +
			"a report. auxo predict then draws the curves of new conditions, and auxo rank finds the best.",
		Example: `  auxo forecast plate.xlsx --layout layout.csv --from strain,dose -o results
  auxo forecast communities.csv --from initial
  auxo forecast plate.xlsx --layout layout.csv --from dose --model mine.toml
  auxo forecast sim/curves.csv --layout sim/layout.csv --from all --dim 1,2,3,4,6,8`,
		Args: needFiles,
	}
	o := analysis.ForecastOptions{Conditions: map[string]string{}}
	flags := command.Flags()
	out := addOut(flags, "forecast")
	layout := addReading(flags, &o.Reading, learnerInterval)
	addBackground(flags, &o.Background)
	flags.StringSliceVar(&o.From, "from", nil,
		"forecast from the layout columns `COL,...`, from all of them, or from the initial readings (required)")
	require(command, "from")
	flags.Var(a.model(&o.Model), "model",
		"a mechanistic model to draw on: a .toml file of yours, or one of Auxo's (default glv for communities)")
	addChannelOfModel(flags, o.Conditions)
	addKindsOfChannel(flags, &o.Species, &o.Metabolites)
	addScale(flags, &o.Scale, "raw")
	addLearning(flags, &o.Learning, "use the autoencoder alone, with a code of this length; four or more give the "+
		"effective dimension, and the longest is kept (default a blend, with three networks of 10)")
	checkFirst(command, &o.Learning)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Forecast(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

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
		Long: "Trains a variational autoencoder on the curves, and a network from the conditions to its code, " +
			"holding out whole conditions. Writes predictions.csv, scores.csv, model.auxo and a report. " +
			"auxo predict then draws the curves of new conditions.",
		Example: `  auxo forecast plate.xlsx --layout layout.csv --from strain,dose -o results
  auxo forecast sim/curves.csv --from initial --dim 3
  auxo forecast sim/curves.csv --layout sim/layout.csv --from all --dim 1,2,3,4,6,8`,
		Args: needFiles,
	}
	var o analysis.ForecastOptions
	flags := command.Flags()
	out := addOut(flags, "forecast")
	layout := addReading(flags, &o.Reading, learnerInterval)
	addBackground(flags, &o.Background)
	flags.StringSliceVar(&o.From, "from", nil,
		"forecast from the layout columns `COL,...`, from all of them, or from the initial readings (required)")
	require(command, "from")
	addScale(flags, &o.Scale, "raw")
	addLearning(flags, &o.Learning, "length of the code; four or more give the effective dimension, "+
		"and the longest is kept (default the mean of three networks of 10)")
	checkFirst(command, &o.Learning)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Forecast(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

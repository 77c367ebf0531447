package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
)

func (a *invocation) classifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "classify FILE... --label COL",
		Short: "Predict a layout column, such as the strain or its resistance, from the curves",
		Long: "Cross-validates extra trees, and support vector machines on embeddings, whole curves and simple traits. " +
			"It holds out whole isolates and, where there are three or more, whole plates or days. " +
			"If the layout does not show which wells are independent, it asks for --group. " +
			"Writes predictions.csv, scores.csv, confusion.csv, model.auxo and a report.",
		Example: `  auxo classify plate.xlsx --layout layout.csv --label resistant -o results
  auxo classify day1.txt day2.txt --layout layout.csv --label strain --group plate
  auxo classify plate.xlsx --layout layout.csv --label isolate --join medium --dim 10`,
		Args: needFiles,
	}
	var o analysis.ClassifyOptions
	flags := command.Flags()
	out := addOut(flags, "classifier")
	layout := addReading(flags, &o.Reading, learnerInterval)
	addBackground(flags, &o.Background)
	flags.StringVar(&o.Label, "label", "", "predict the layout column `COL` (required)")
	require(command, "label")
	addScale(flags, &o.Scale, "derivative")
	addEncoder(flags, &o.Learning)
	addLearning(flags, &o.Learning, "classify by an embedding of this length, or the best of several "+
		"(default the best of extra trees, whole curves, traits, and 2, 5, 10 and 20)")
	checkFirst(command, &o.Learning)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Classify(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

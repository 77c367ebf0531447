package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
)

func (a *invocation) predictCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "predict MODEL FILE...",
		Short: "Apply a saved model to new curves, conditions or genomes",
		Long: "Repeats the model's own preprocessing on the new curves, which may have another interval or run for " +
			"longer. It refuses curves that are too short or too sparse for the model, and flags those unlike any " +
			"that it was trained on. A classifier gives those no answer, and the others a set of possible classes. " +
			"A model from forecast takes a table of conditions instead, and flags " +
			"extrapolation. One from genome takes files of genotypes, matches their features by name, and flags " +
			"strains far from any in training.",
		Example: "  auxo predict results/model.auxo new_plate.xlsx -o predicted",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name a model.auxo, and then a file of curves, conditions or genotypes")
			}
			return nil
		},
	}
	var o analysis.PredictOptions
	flags := command.Flags()
	out := addOut(flags, "predictions")
	layout := addReading(flags, &o.Reading, thinInterval)
	addBackground(flags, &o.Background)
	flags.Lookup("background").Usage = "what to subtract, if not as the model did in training: min, none, or a number"
	flags.BoolVar(&o.SameRun, "same-run", false,
		"vouch that names such as group_1003 come from the model's own pangenome run, where the calls cannot show it")

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Predict(ctx, a.source(paths[0]), a.experiment(paths[1:], *layout), o)
	})
	return command
}

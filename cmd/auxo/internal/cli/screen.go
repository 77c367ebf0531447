package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
)

func (a *invocation) screenCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "screen FILE... --control COL=VALUE",
		Short: "Call each of many conditions against a control, and rank the hits",
		Long: "For phenotype arrays and libraries of mutants, with or without replicates. " +
			"Writes screen.csv, the traits and a report.",
		Example: `  auxo screen pm1_a.csv pm1_b.csv --layout pm1.csv --control "substrate=Negative Control"
  auxo screen library*.csv --layout layout.csv --control strain=wt --response rate --fdr 0.01`,
		Args: needFiles,
	}
	var o analysis.ScreenOptions
	flags := command.Flags()
	out := addOut(flags, "screen")
	layout := addReading(flags, &o.Reading, thinInterval)
	a.addCalibration(flags)
	addBackground(flags, &o.Background)
	flags.Var(conditions(&o.Control), "control",
		"compare each condition with these wells: the negative control, or the wild type (repeatable)")
	require(command, "control")
	addResponse(flags, &o.Response, "the trait that is compared")
	flags.Var(within(&o.FDR, 0.0001, 0.5), "fdr", "the share of the hits that may be false (default 0.05)")
	addExpressing(flags, &o.Expressing, responseSignal)
	addConditions(flags, &o.Design)
	addRepeats(flags, &o.Design)
	addMeasuring(flags, &o.Measuring, &o.Background)
	checkFirst(command, &o.Expressing)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.RunScreen(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
)

func (a *invocation) reporterCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reporter FILE... --signal CHANNEL",
		Short: "Measure fluorescence or luminescence per cell, and promoter activity",
		Long: "Subtracts the medium's signal and that of unlabelled cells, and divides by the optical density. " +
			"--channel chooses among several optical densities. " +
			"Writes reporter.csv, reporter_wells.csv, the traits and a report.",
		Example: `  auxo reporter plate.xlsx --layout layout.csv --signal GFP --negative strain=parent
  auxo reporter plate.xlsx --layout layout.csv --signal GFP --signal mCherry --channel OD700 --control inducer=0`,
		Args: needFiles,
	}
	var o analysis.ReporterOptions
	flags := command.Flags()
	out := addOut(flags, "reporter")
	layout := addReading(flags, &o.Reading, thinInterval)
	a.addCalibration(flags)
	addBackground(flags, &o.Background)
	addExpressing(flags, &o.Expressing,
		"measure the reporter in this `CHANNEL`, and name a second for their ratio (repeatable)")
	require(command, "signal")
	flags.Var(conditions(&o.Control), "control", "give fold changes over these wells, such as inducer=0 (repeatable)")
	addConditions(flags, &o.Design)
	addRepeats(flags, &o.Design)
	addMeasuring(flags, &o.Measuring, &o.Background)
	checkFirst(command, &o.Expressing)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Reporter(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

// responseSignal is the help of --signal where a reporter is one of several responses.
const responseSignal = "take the response from the reporter in this `CHANNEL`, or from the ratio of two (repeatable)"

func addExpressing(flags *pflag.FlagSet, e *analysis.Expressing, signalHelp string) {
	flags.StringArrayVar(&e.Signals, "signal", nil, signalHelp)
	flags.Var(conditions(&e.Negative), "negative",
		"subtract the signal of these cells, which have no reporter, such as strain=parent (repeatable)")
	flags.Var(list("TIME", &e.Maturation, hours), "maturation",
		"the time in which half of the new protein starts to shine, such as 15m, for each --signal (repeatable)")
	flags.Var(list("TIME", &e.HalfLife, hours), "half-life",
		"the time in which half of the protein is degraded, such as 40m, for each --signal (repeatable)")
}

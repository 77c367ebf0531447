package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
)

func (a *invocation) doseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "dose FILE... --dose COL",
		Short: "Find the MIC and the IC50 of each dilution series",
		Long: "A series is the wells that are equal in the layout's other columns. " +
			"The MIC is read at the end of the run, or at --until. " +
			"Writes dose.csv, dose_replicates.csv, dose_wells.csv, the traits and a report.",
		Example: `  auxo dose plate.xlsx --layout layout.csv --dose concentration --until 18h
  auxo dose checkerboard.csv --layout layout.csv --dose amoxicillin`,
		Args: needFiles,
	}
	var o analysis.DoseOptions
	flags := command.Flags()
	out := addOut(flags, "dose")
	layout := addReading(flags, &o.Reading, thinInterval)
	addBackground(flags, &o.Background)
	flags.StringVar(&o.Column, "dose", "", "take the doses from the layout column `COL`")
	require(command, "dose")
	flags.Var(choice(&o.Response, assay.Area, assay.Final, assay.Yield, assay.Rate), "response",
		"the trait that the IC50 halves: area, final, yield or rate (default area)")
	flags.Var(within(&o.Threshold, 0.001, 0.999), "threshold",
		"the share of the control's rise at which a well counts as grown (default 0.1)")
	addConditions(flags, &o.Design)
	addRepeats(flags, &o.Design)
	addMeasuring(flags, &o.Measuring, &o.Background)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Dose(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

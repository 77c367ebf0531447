package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/internal/slice"
)

func (a *invocation) doseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "dose FILE... --dose COL",
		Short: "Find MICs and IC50s, synergy, EC50s, Monod's constants or a phage's virulence",
		Long: "A series is the wells that are equal in the layout's other columns. " +
			"The MIC is read at the end of the run, or at --until. " +
			"Writes dose.csv, dose_replicates.csv, dose_wells.csv, the traits and a report. " +
			"Two columns of doses add synergy.csv.",
		Example: `  auxo dose plate.xlsx --layout layout.csv --dose concentration --until 18h
  auxo dose checkerboard.csv --layout layout.csv --dose amoxicillin --dose tazobactam
  auxo dose plate.xlsx --layout layout.csv --dose IPTG --signal GFP --negative strain=parent
  auxo dose plate.xlsx --layout layout.csv --dose MOI`,
		Args: needFiles,
	}
	var o analysis.DoseOptions
	flags := command.Flags()
	out := addOut(flags, "dose")
	layout := addReading(flags, &o.Reading, thinInterval)
	a.addCalibration(flags)
	addBackground(flags, &o.Background)
	flags.Var(doseColumns(&o), "dose",
		"take the doses from the layout column `COL`, and name a second to test two drugs for synergy (repeatable)")
	require(command, "dose")
	flags.Var(choice(&o.Kind, assay.Kinds()...), "agent",
		"what the doses are of: drug, nutrient, inducer or phage (default auto, from the column's name and the growth)")
	addResponse(flags, &o.Response, "the trait that is fitted against the dose")
	flags.Var(within(&o.Threshold, 0.001, 0.999), "threshold",
		"the share of the control's rise at which a well counts as grown (default 0.1)")
	addExpressing(flags, &o.Expressing, responseSignal)
	addConditions(flags, &o.Design)
	addRepeats(flags, &o.Design)
	addMeasuring(flags, &o.Measuring, &o.Background)
	checkFirst(command, &o.Expressing)

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Dose(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

// doseColumns takes the flag's first value for the Column, and its second for the Partner.
func doseColumns(o *analysis.DoseOptions) pflag.Value {
	return value{"COL", func(column string) error {
		switch {
		case o.Column == "":
			o.Column = column
		case o.Partner == "":
			o.Partner = column
		default:
			return errors.New("give one column of doses, or two for synergy")
		}
		return nil
	}}
}

// addResponse takes the start of the flag's help.
func addResponse(flags *pflag.FlagSet, response *assay.Response, help string) {
	names := slice.Map(assay.Responses(), assay.Response.String)
	named := parsed("NAME", response, func(s string) (assay.Response, error) {
		if found, isKnown := assay.ResponseNamed(s); isKnown {
			return found, nil
		}
		return 0, fmt.Errorf("choose from %s; the time of yield_at is that of --yield-at", strings.Join(names, ", "))
	})
	flags.Var(enumerated{named, names}, "response", help+": area, final, yield, rate, any other trait such as lag, "+
		"or a reporter's level_mid, level_final or activity_mid (default area, or level_mid with --signal)")
}

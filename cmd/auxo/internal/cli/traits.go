package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/growth"
)

func (a *invocation) traitsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "traits FILE...",
		Short: "Measure growth rate, doubling time, lag, yield, area, phases and lysis",
		Long: "Removes the background, and writes traits.csv, phases.csv and a report. " +
			"A value that cannot be determined is empty, and the flags column says why.",
		Example: `  auxo traits plate.xlsx --layout layout.csv -o results
  auxo traits plate.xlsx --blank well=H11 --blank well=H12 --fit all
  auxo traits day1.txt day2.txt day3.txt --layout layout.csv --control strain=wt
  auxo traits plate.csv --method logistic --background min    # as growthcurver does`,
		Args: needFiles,
	}
	var o analysis.TraitsOptions
	flags := command.Flags()
	out := addOut(flags, "traits")
	layout := addReading(flags, &o.Reading, thinInterval)
	a.addCalibration(flags)
	addBackground(flags, &o.Background)
	addMeasuring(flags, &o.Measuring, &o.Background)
	addComparing(flags, &o.Comparing)
	addRepeats(flags, &o.Comparing.Design)
	addSharing(flags, &o.Sharing, out)
	checkFirst(command, &o.Sharing)
	a.reading = &o.Reading

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Traits(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

func addMeasuring(flags *pflag.FlagSet, measuring *analysis.Measuring, background *growth.Correction) {
	flags.Var(choice(&measuring.Method, growth.Methods()...), "method",
		"source of the growth rate: window, easylinear, logistic, gompertz, baranyi or richards (default window)")
	flags.Var(growthModels(&measuring.Fits), "fit",
		"write fits.csv, with standard errors and AIC, for logistic, gompertz, baranyi, richards or all")
	flags.Var(hours(&measuring.YieldAt), "yield-at", "time of the set-time yield (default 8h)")
	flags.Var(positive(&measuring.NoiseFloor), "noise-floor",
		"take no rate from densities below this (default from the noise)")
	flags.Var(positive(&background.MinRise), "min-rise",
		"the least rise that counts as growth (default 0.02 OD, or 8 times the noise if that is more)")
	flags.BoolVar(&background.KeepArtefacts, "keep-artefacts", false,
		"leave steps, humps, condensation and precipitates in the curves")
	flags.BoolVar(&measuring.AsGrowth, "as-growth", false,
		"take a fluorescence or a luminescence to measure the cells, and give it growth rates")
}

func growthModels(target *[]growth.Method) pflag.Value {
	named := choices("MODEL,...", target, growth.Models()...)
	return value{named.Type(), func(s string) error {
		if strings.EqualFold(s, "all") {
			*target = growth.Models()
			return nil
		}
		if err := named.Set(s); err != nil {
			return fmt.Errorf("%w, or all", err)
		}
		return nil
	}}
}

func addConditions(flags *pflag.FlagSet, design *assay.Options) {
	flags.StringSliceVar(&design.By, "by", nil, "the layout columns `COL,...` that make up a condition "+
		"(default all but replicates, plates, positions and remarks)")
}

func addRepeats(flags *pflag.FlagSet, design *assay.Options) {
	flags.StringVar(&design.Group, "group", "", "count each value of the layout column `COL` as one independent "+
		"repeat (default plates, dates and biological replicates)")
}

func addComparing(flags *pflag.FlagSet, comparing *analysis.Comparing) {
	addConditions(flags, &comparing.Design)
	flags.Var(conditions(&comparing.Control), "control",
		"compare each condition with these wells, such as strain=wt (repeatable)")
	flags.BoolVar(&comparing.Normalise, "normalise", false,
		"give traits as log2 ratios to the nearest controls, and write them by strain for auxo genome")
}

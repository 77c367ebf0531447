package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

func (a *invocation) inferCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "infer FILE... --model NAME|FILE",
		Short: "Estimate the parameters of a mechanistic model, yours or one of Auxo's, from the curves",
		Long: "Trains a network on simulations at the curves' own times, and refines its estimates by bounded " +
			"least squares. Writes parameters.csv, in which a value that the curves do not determine is empty, " +
			"fitted.csv, recovery.csv, model.auxo and a report. Communities whose members differ get one glv model " +
			"for them all, and interactions.csv.",
		Example: "  auxo infer plate.xlsx --layout layout.csv --model mine.toml --share mu=strain -o results\n" +
			"  auxo infer plate.xlsx --model logistic,monod,diauxie\n" +
			"  auxo infer plate.xlsx --layout layout.csv --join treatment --model beta-lactam " +
			"--condition none=LB --condition drug=AMX --condition drug_inhibitor=AMC\n" +
			"  auxo infer communities.csv --model glv",
		Args: needFiles,
	}
	o := analysis.InferOptions{Conditions: map[string]string{}, Sharing: map[string]sim.Sharing{}}
	flags := command.Flags()
	out := addOut(flags, "inference")
	layout := addReading(flags, &o.Reading, learnerInterval)
	addBackground(flags, &o.Background)
	flags.Lookup("background").Usage = "what to subtract: none or a number, which is then exact, or min " +
		"(default any blanks, and each sample's background is fitted)"
	flags.Var(a.models(&o.Models), "model",
		"the model to fit: a .toml file of yours, or one of Auxo's; several are compared (required; repeatable)")
	require(command, "model")
	flags.Var(positive(&o.Scale), "scale",
		"what a unit of the model reads as; 1 if the readings are in its own units (default fitted)")
	flags.Var(sharing(o.Sharing), "share", "fit one value of a parameter for all samples (ks), for each value of a "+
		"layout column (mu=strain) or for each sample (mu=none); all stands for every parameter but the starts (repeatable)")
	addChannelOfModel(flags, o.Conditions)
	addKindsOfChannel(flags, &o.Species, &o.Metabolites)
	addJoin(flags, &o.Join)
	flags.Var(integer(&o.Simulations, infer.MinSimulations, infer.MaxSimulations), "simulations",
		"simulations to learn from and check on (default 10000)")
	flags.Var(integer(&o.Epochs, 1, learn.MaxEpochs), "epochs",
		"train for this many passes over them (default by a budget)")

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		return analysis.Infer(ctx, a.experiment(paths, *layout), o)
	})
	return command
}

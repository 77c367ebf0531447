package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

func (a *invocation) inferCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "infer FILE... --model NAME",
		Short: "Estimate the parameters of a mechanistic model from each sample's curves",
		Long: "Trains a network on simulations at the curves' own times, and refines its estimates by bounded " +
			"least squares. Writes parameters.csv, in which a value that the curves do not determine is empty, " +
			"fitted.csv, recovery.csv, model.auxo and a report.",
		Example: "  auxo infer curves.csv --model beta-lactam -o results\n" +
			"  auxo infer plate.xlsx --layout layout.csv --join treatment --model beta-lactam " +
			"--condition none=LB --condition drug=AMX --condition drug_inhibitor=AMC\n" +
			"  auxo infer species.csv --model glv",
		Args: needFiles,
	}
	o := analysis.InferOptions{Conditions: map[string]string{}}
	flags := command.Flags()
	out := addOut(flags, "inference")
	layout := addReading(flags, &o.Reading, learnerInterval)
	addBackground(flags, &o.Background)
	flags.Var(enumerated{parsed("NAME", &o.Model, parseModelName), sim.Names()}, "model",
		"the model to fit: "+strings.Join(sim.Names(), ", ")+" (required)")
	require(command, "model")
	flags.Var(channelOfCondition(o.Conditions), "condition",
		"which channel, or value of --join, is the model's none, drug or drug_inhibitor "+
			"(repeatable; default those names)")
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

func parseModelName(name string) (string, error) {
	_, err := sim.New(name, sim.Setting{})
	return name, err
}

func channelOfCondition(target map[string]string) pflag.Value {
	return value{"CONDITION=CHANNEL", func(s string) error {
		condition, channel, found := strings.Cut(s, "=")
		if !found {
			return errors.New("write it like drug=amoxicillin")
		}
		target[strings.TrimSpace(condition)] = strings.TrimSpace(channel)
		return nil
	}}
}

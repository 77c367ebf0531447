package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/sim"
)

// These are the most runs and readings that a simulation's flags take. The library also limits their product.
const (
	mostRuns   = 1_000_000
	mostPoints = 100_000
)

func (a *invocation) simulateCommand() *cobra.Command {
	models := strings.Join(sim.Names(), ", ")
	command := &cobra.Command{
		Use:   "simulate MODEL",
		Short: "Simulate populations, communities, models of your own and pangenomes",
		Long: "MODEL is a .toml file of yours, or one of " + models + ". " +
			"Writes curves.csv, and each run's parameters in layout.csv, " +
			"which every other command reads as they are. The defaults are the paper's. " +
			"auxo simulate pangenome has flags of its own.",
		Example: `  auxo simulate glv --members 3 -o sim
  auxo simulate glv --members 4 --vary parameters --n 2000 --noise 0.01
  auxo simulate beta-lactam --parameters mine.csv
  auxo simulate mine.toml --n 12`,
		ValidArgs: sim.Names(),
	}
	command.AddCommand(a.pangenomeCommand())
	var o analysis.SimulateOptions
	flags := command.Flags()
	out := addOut(flags, "simulation")
	flags.Var(integer(&o.Runs, 1, mostRuns), "n", "number of runs (default the paper's, or 96)")
	flags.Var(integer(&o.Setting.Members, 1, sim.MaxMembers), "members", "species in a glv community (default 2)")
	flags.Var(choice(&o.Setting.Vary, sim.Initial, sim.Parameters, sim.Both), "vary",
		"what differs between runs: initial, parameters or both (default as in the paper)")
	parameters := flags.String("parameters", "", "take parameters and starting values from `FILE`: "+
		"a column for each, and one row for all runs or a row for each")
	flags.Var(hours(&o.Setting.Hours), "until", "length of a run, such as 48h; a unit of the model's time is an hour")
	flags.Var(integer(&o.Points, 2, mostPoints), "points", "readings in a run")
	notNegative := func(x float64) bool { return x >= 0 }
	flags.Var(number("SD", &o.Noise, notNegative, "give a number that is not negative, such as 0.01"), "noise",
		"add a normal error of this standard deviation to each reading")

	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("name one model: a .toml file, " + models + " or pangenome")
		}
		choice, err := a.parseModel(args[0])
		o.Model, o.File = choice.Name, choice.File
		return cmp.Or(err, o.Check())
	}
	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, _ []string) (*result, error) {
		o.Execution = e
		return analysis.Simulate(ctx, a.source(*parameters), o)
	})
	return command
}

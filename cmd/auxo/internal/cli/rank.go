package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/sim"
)

func (a *invocation) rankCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rank MODEL [CANDIDATES]",
		Short: "Rank untested communities or conditions by a saved forecast, and say which to measure next",
		Long: "Makes up communities or conditions among those that were tested, or takes a table of them as " +
			"auxo predict does. Writes ranking.csv, with each one's forecast and band, next.csv, with the few that " +
			"would teach the model most, and a report.",
		Example: "  auxo rank results/model.auxo --output Butyrate -o ranked\n" +
			"  auxo rank results/model.auxo --output CD --lowest --members 4\n" +
			"  auxo rank results/model.auxo candidates.csv --output OD600 --at 12h",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return errors.New("name the model.auxo of a forecast and, if you have one, a table of candidates")
			}
			return nil
		},
	}
	var o analysis.RankOptions
	flags := command.Flags()
	out := addOut(flags, "ranking")
	flags.StringVar(&o.Output, "output", "",
		"rank by this `CHANNEL`, or by the total of the species (default the only channel)")
	flags.Var(hours(&o.At), "at", "take the output at this time, such as 24h (default the end)")
	flags.BoolVar(&o.Lowest, "lowest", false, "put the lowest output first, and not the highest")
	flags.Var(integer(&o.Members, 1, sim.MaxMembers), "members",
		"make up communities of this many species (default any number that was tested)")
	flags.Var(integer(&o.Next, 1, forecast.MaxNext), "next", "how many to propose for measuring next (default 5)")

	out.options = &o
	command.RunE = a.reporting(out, func(ctx context.Context, e analysis.Execution, paths []string) (*result, error) {
		o.Execution = e
		var candidates analysis.Source
		if len(paths) > 1 {
			candidates = a.source(paths[1])
		}
		return analysis.Rank(ctx, a.source(paths[0]), candidates, o)
	})
	return command
}

package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
	"github.com/auxo-bio/auxo/sim"
)

type simulateFlags struct {
	sim.Setting
	sim.Options
	parameters string
}

func (a *app) simulateCommand() *cobra.Command {
	var f simulateFlags
	var model *sim.Model
	command := &cobra.Command{
		Use:   "simulate MODEL",
		Short: "Simulate populations, communities and pangenomes",
		Long: "The models are " + strings.Join(sim.Names(), ", ") + ". Writes curves.csv, and each run's parameters in layout.csv, " +
			"which every other command reads as they are. The defaults are the paper's. auxo simulate pangenome has flags of its own.",
		Example: `  auxo simulate glv --members 3 -o sim
  auxo simulate glv --members 4 --vary parameters --n 2000 --noise 0.01
  auxo simulate beta-lactam --parameters mine.csv`,
		ValidArgs: sim.Names(),
		Args: func(_ *cobra.Command, args []string) (err error) {
			if len(args) != 1 {
				return errors.New("name one model: " + strings.Join(sim.Names(), ", ") + " or pangenome")
			}
			model, err = sim.New(args[0], f.Setting)
			return err
		},
	}
	command.AddCommand(a.pangenomeCommand())
	flags := command.Flags()
	flags.SortFlags = false
	out := addOut(flags, "simulation")
	flags.Var(integer(&f.Runs, 1, 1_000_000), "n", "number of runs (default the paper's)")
	flags.Var(integer(&f.Members, 1, sim.MaxMembers), "members", "species in a glv community (default 2)")
	flags.Var(choice(&f.Vary, sim.Initial, sim.Parameters, sim.Both), "vary", "what differs between runs: initial, parameters or both (default as in the paper)")
	flags.StringVar(&f.parameters, "parameters", "", "take parameters and starting values from `FILE`: a column for each, and one row for all runs or a row for each")
	flags.Var(hours(&f.Hours), "until", "length of a run, such as 48h; a unit of the model's time is an hour")
	flags.Var(integer(&f.Points, 2, 100_000), "points", "readings in a run")
	flags.Var(value{"SD", func(s string) error {
		var isNumber bool
		if f.Noise, isNumber = parseFinite(s); !isNumber || f.Noise < 0 {
			return errors.New("give a number that is not negative, such as 0.01")
		}
		return nil
	}}, "noise", "add a normal error of this standard deviation to each reading")
	command.RunE = a.action(func(ctx context.Context, _ []string) error { return a.simulate(ctx, *out, model, &f) })
	return command
}

func (a *app) simulate(ctx context.Context, dir string, model *sim.Model, f *simulateFlags) error {
	r, err := a.newRun(dir, "Simulation of "+model.Name)
	if err != nil {
		return err
	}
	o := f.Options
	o.Seed, o.Workers = a.seed, a.workers
	if f.parameters != "" {
		given, hash, err := readFile(ctx, f.parameters, func(file io.Reader) (given sim.Options, err error) {
			given.Given, given.IDs, err = model.ReadParameters(f.parameters, file)
			return given, err
		})
		if err != nil {
			return err
		}
		o.Given, o.IDs = given.Given, given.IDs
		r.sources = append(r.sources, source{f.parameters, "parameters", hash, text.Count(len(o.Given), "parameter")})
	}
	set, err := model.Run(ctx, o)
	if err != nil {
		return err
	}
	r.lap("simulate")
	clock := set.Samples[0].Series[set.Channels[0]]
	r.summarise("Simulated %s of %s: %s at %d times from 0 to %g h.", text.Count(len(set.Samples), "run"), model.Name, text.List(set.Channels), clock.Len(), clock.End())
	varied := slices.DeleteFunc(slices.Clone(set.Columns), func(name string) bool {
		return !slices.ContainsFunc(set.Samples, func(s curve.Sample) bool { return s.Meta[name] != set.Samples[0].Meta[name] })
	})
	r.summarise("What differs between them: %s. layout.csv has every parameter.", text.List(varied))
	r.describe("The %s model was integrated for %s over %g h, with normal noise of standard deviation %g.", model.Name, text.Count(len(set.Samples), "run"), clock.End(), o.Noise)
	r.files = append(r.files, simulatedFiles(set)...)
	r.addGallery(report.Gallery{Title: "Trajectories", Figures: figure.Simulation(set, !model.Conditions)})
	return r.finish(ctx)
}

func simulatedFiles(set *curve.Set) []outdir.File {
	return []outdir.File{
		{Name: "curves.csv", Write: func(w io.Writer) error { return writeSimulated(w, set) }},
		{Name: "layout.csv", Write: func(w io.Writer) error { return writeLayout(w, "id", set) }},
	}
}

func writeSimulated(w io.Writer, set *curve.Set) error {
	out := table.NewWriter(w, "id", "channel", "time_h", "value")
	times := slice.Map(set.Samples[0].Series[set.Channels[0]].Time, func(t float64) string { return table.Format(t, 10) })
	for _, s := range set.Samples {
		for c := 0; c < len(set.Channels) && out.Err() == nil; c++ {
			for i, v := range s.Series[set.Channels[c]].Value {
				out.Row(s.ID, set.Channels[c], times[i], table.Format(v, 7))
			}
		}
	}
	return out.Close()
}

// writeLayout names the column of ids by the key.
func writeLayout(w io.Writer, key string, set *curve.Set) error {
	out := table.NewWriter(w, layoutHeader([]string{key}, set.Columns)...)
	for _, s := range set.Samples {
		out.Row(withLayout([]string{s.ID}, s, set.Columns)...)
	}
	return out.Close()
}

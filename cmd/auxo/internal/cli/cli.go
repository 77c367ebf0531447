// Package cli is the auxo command: one file per subcommand, and the only code that prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/shard"
)

// The exit statuses.
const (
	exitBadData     = 1
	exitBadUsage    = 2
	exitInterrupted = 130
)

// app is one invocation.
type app struct {
	args           []string
	stdout, stderr io.Writer
	// started is set once the command line has been accepted: any later error is the data's.
	started bool

	workers int
	seed    uint64
	quiet   bool
	formats []figure.Format
	// store has the tasks of --work, which are particular to the settings.
	work     string
	part     shard.Part
	settings []string
}

// Run runs a command line, given without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{args: args, stdout: stdout, stderr: stderr}
	command, err := a.rootCommand().ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		a.warnf("auxo: stopped before the results were written.")
		return exitInterrupted
	case !a.started:
		a.warnf("auxo: %v\nRun '%s --help' for usage.", curve.AsError(err).Word(option.AsFlag), command.CommandPath())
		return exitBadUsage
	}
	a.warnf("auxo: %v", curve.AsError(err).Word(option.AsFlag))
	return exitBadData
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "auxo",
		Short: "From a plate reader's file to growth traits, MICs, clusters, classifiers and a report",
		Example: `  auxo demo
  auxo analyze plate.xlsx --layout layout.csv -o results`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	flags.VarP(integer(&a.workers, 0, 1<<16), "jobs", "j", "cores to use (default all); the results do not depend on it")
	flags.Uint64Var(&a.seed, "seed", 1, "seed of every random choice")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "print only warnings and errors")
	flags.Var(list("FORMAT,...", &a.formats, func(f *figure.Format) pflag.Value { return choice(f, figure.Formats()...) }), "figures", "files to write for each figure: svg, pdf, png, and csv for its data (default all)")
	root.SetArgs(append([]string{}, a.args...))
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Start here", a.demoCommand(), a.addSharing(a.analyzeCommand()))
	group("Files", a.inspectCommand(), a.layoutCommand(), a.convertCommand())
	group("Curves", a.addSharing(a.traitsCommand()), a.doseCommand(), a.clusterCommand(), a.addSharing(a.embedCommand()), a.classifyCommand(), a.forecastCommand(), a.inferCommand())
	group("Genomes and models", a.addSharing(a.genomeCommand()), a.powerCommand(), a.predictCommand(), a.simulateCommand())
	return root
}

// action adapts a command's work for cobra.
func (a *app) action(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		a.started = true
		return work(command.Context(), args)
	}
}

func needFiles(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("name at least one file of curves")
	}
	return nil
}

// printf writes a line of the summary. A closed terminal or pipe does not spoil the results.
func (a *app) printf(format string, args ...any) {
	if !a.quiet {
		_, _ = fmt.Fprintf(a.stdout, format+"\n", args...)
	}
}

func (a *app) warnf(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, format+"\n", args...)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

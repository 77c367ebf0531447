// Package cli is the auxo command. It turns flags into the options of package analysis, shows progress, and prints.
// It decides no science: every number and every sentence of a result comes from the library.
package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/app"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/report"
)

// The exit statuses.
const (
	exitBadData     = 1
	exitBadUsage    = 2
	exitInterrupted = 130
)

// invocation is one run of the program, or one command line that the app has made.
type invocation struct {
	args   []string
	stdout io.Writer
	stderr io.Writer
	// started is set once the command line has been accepted: any later error is the data's.
	started bool
	// onlyCheck ends an analysis as soon as its folder of results has been checked.
	onlyCheck bool
	// open and prepared are set for the app. The first stands in for the disk, and the second gets the analysis unrun.
	open     func(path string) analysis.Source
	prepared *app.Task
	// reading is that of the command traits, by whose options the app reads an experiment's files.
	reading *analysis.Reading
	// calibration is the path of that file, for a command that takes one.
	calibration string

	// These are the flags that every command takes.
	workers int
	seed    uint64
	quiet   bool
	formats []report.Format
	style   report.Style
	title   string
}

// Run runs a command line, given without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &invocation{args: args, stdout: stdout, stderr: stderr}
	command, err := a.rootCommand().ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		a.warnf("auxo: stopped before the results were written.")
		return exitInterrupted
	}
	a.warnf("auxo: %s", curve.AsError(err).Word(option.AsFlag))
	if !a.started {
		a.warnf("Run '%s --help' for usage.", command.CommandPath())
		return exitBadUsage
	}
	return exitBadData
}

func (a *invocation) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "auxo",
		Short: "From a plate reader's file to growth traits, MICs, clusters, classifiers and a report",
		Example: `  auxo app
  auxo demo
  auxo analyze plate.xlsx --layout layout.csv -o results`,
		Version:       analysis.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(append([]string{}, a.args...)) // given nil, cobra would read the process's own
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	a.addCommonFlags(root.PersistentFlags())

	addGroup(root, "Start here", a.appCommand(), a.demoCommand(), a.analyzeCommand(), a.runCommand())
	addGroup(root, "Files", a.inspectCommand(), a.layoutCommand(), a.convertCommand())
	addGroup(root, "Curves", a.traitsCommand(), a.doseCommand(), a.reporterCommand(), a.screenCommand(),
		a.clusterCommand(), a.embedCommand(), a.classifyCommand(), a.forecastCommand(), a.inferCommand())
	addGroup(root, "Genomes and models", a.genomeCommand(), a.powerCommand(), a.predictCommand(), a.rankCommand(),
		a.simulateCommand(), a.modelsCommand())
	return root
}

func (a *invocation) addCommonFlags(flags *pflag.FlagSet) {
	// No computer has so many cores, so a larger number is a slip of the hand.
	const mostWorkers = 1 << 16
	flags.VarP(integer(&a.workers, 0, mostWorkers), "jobs", "j",
		"cores to use (default all); the results do not depend on it")
	flags.Uint64Var(&a.seed, "seed", analysis.DefaultSeed, "seed of every random choice")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "print only warnings and errors")
	flags.Var(choices("FORMAT,...", &a.formats, report.Formats()...), "figures",
		"files to write for each figure: svg, pdf, png, and csv for its data (default all)")
	flags.StringVar(&a.title, "title", "", "head the report with `TEXT` (default: what the layout says of the experiment)")
	addStyleFlags(flags, &a.style)
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// action adapts a command's work for cobra.
func (a *invocation) action(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		a.started = true
		return work(command.Context(), args)
	}
}

// checker is a group of options that can tell, before any file is read, whether they go together.
type checker interface{ Check() error }

// checkFirst makes a fault in the options a usage error. It takes pointers, since the flags are yet to be parsed.
func checkFirst(command *cobra.Command, groups ...checker) {
	command.PreRunE = func(*cobra.Command, []string) error {
		for _, group := range groups {
			if err := group.Check(); err != nil {
				return err
			}
		}
		return nil
	}
}

func require(command *cobra.Command, flag string) {
	_ = command.MarkFlagRequired(flag) // it fails only for a flag that does not exist
}

func needFiles(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("name at least one file of curves")
	}
	return nil
}

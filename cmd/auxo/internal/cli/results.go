package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
	"github.com/auxo-bio/auxo/shard"
)

// output is where a command writes, and what is known of its files once the flags have been parsed.
type output struct {
	folder string
	// options is a pointer to the command's options, since the flags are yet to be parsed when it is set.
	options interface{ CertainFiles() []string }
	// part is nil for a command whose work cannot be shared.
	part *shard.Part
}

// check refuses the folder before the work. A run that does only a part of the tasks does not use the folder.
func (out *output) check(inputs []analysis.Source) error {
	if out.part != nil && *out.part != (shard.Part{}) {
		return nil
	}
	return report.CheckFolder(out.folder, out.options.CertainFiles(), inputs...)
}

// addOut adds the flag for the folder of results. It also makes the help list flags in the order they are added.
func addOut(flags *pflag.FlagSet, name string) *output {
	var out output
	flags.SortFlags = false
	flags.StringVarP(&out.folder, "out", "o", "auxo-"+name, "write the results to the folder `DIR`")
	return &out
}

// result keeps the signature of each command's analyzer to one line.
type result = analysis.Result

// analyzer runs one of the library's analyses on a command's arguments.
type analyzer func(ctx context.Context, e analysis.Execution, args []string) (*result, error)

// reporting returns a command that runs an analysis, writes its results to the folder out, and prints their summary.
func (a *invocation) reporting(out *output, analyze analyzer) func(*cobra.Command, []string) error {
	return a.action(func(ctx context.Context, args []string) error {
		if a.prepared != nil {
			a.prepare(analyze, args)
			return nil
		}
		if err := out.check(a.sources(args)); err != nil || a.onlyCheck {
			return err
		}
		progress := a.newProgress()
		found, err := analyze(ctx, a.execution(progress.stage), args)
		progress.clear()
		if err != nil {
			return err
		}
		if found.Tasks != nil {
			a.printTasks(*found.Tasks)
		}
		if found.Partial {
			a.printWarnings(found.Notes)
			return nil
		}
		notes, err := report.Write(ctx, out.folder, found, a.reportOptions())
		if err != nil {
			return err
		}
		a.printSummary(found, notes)
		a.printf("Wrote %s, with the tables and figures beside it.", filepath.Join(out.folder, report.PageName))
		return nil
	})
}

func (a *invocation) execution(progress learn.Progress) analysis.Execution {
	return analysis.Execution{Seed: &a.seed, Workers: a.workers, Progress: progress}
}

func (a *invocation) reportOptions() report.Options {
	return report.Options{Arguments: a.args, Formats: a.formats, Style: a.style, Title: a.title, Workers: a.workers}
}

func (a *invocation) printTasks(tally shard.Tally) {
	a.printf("Did %s, and found %d done, in %s.", text.Count(tally.Done, "task"), tally.Found, tally.Folder)
}

// printSummary prints the findings and then, indented, what was read and assumed.
func (a *invocation) printSummary(found *result, notes curve.Notes) {
	// More assumptions than this would push the findings off a small screen.
	const mostAssumptions = 6
	for _, line := range found.Summary {
		a.printf("%s", line.Word(option.AsFlag))
	}
	for _, line := range slice.First(found.Details, 1) {
		a.printf("  %s", line.Word(option.AsFlag))
	}
	assumed := notes.OfKind(curve.Assumed)
	for _, note := range assumed[:min(len(assumed), mostAssumptions)] {
		a.printf("  %s", note.Word(option.AsFlag))
	}
	if len(assumed) > mostAssumptions {
		a.printf("  The report lists %s.", text.Count(len(assumed)-mostAssumptions, "more assumption"))
	}
	a.printWarnings(notes)
}

func (a *invocation) printWarnings(notes curve.Notes) {
	for _, note := range notes.OfKind(curve.Warning) {
		a.warnf("Warning: %s", note.Word(option.AsFlag))
	}
}

// printf writes a line of the summary. A closed terminal or pipe does not spoil the results.
func (a *invocation) printf(format string, args ...any) {
	if !a.quiet {
		_, _ = fmt.Fprintf(a.stdout, format+"\n", args...)
	}
}

func (a *invocation) warnf(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, format+"\n", args...)
}

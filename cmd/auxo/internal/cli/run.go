package cli

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/app"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

func (a *invocation) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run experiment.toml",
		Short: "Repeat the analyses of an experiment that the app saved",
		Long: "Runs each analysis in order, and writes the same tables and figures as the app did, " +
			"to the folder results beside the file. Their options all come from the file.",
		Example: "  auxo run experiment.toml",
		Args:    cobra.ExactArgs(1),
		PreRunE: refuseOptionsOfAnalyses,
	}
	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		folder, err := experimentAt(paths[0])
		if err != nil {
			return err
		}
		var failed []string
		progress := a.newProgress()
		err = app.Repeat(ctx, a.newEngine(), folder, progress.stage, func(outcome app.Outcome) {
			progress.clear()
			if outcome.Err != nil {
				failed = append(failed, outcome.Analysis.Name)
				a.warnf("auxo: %s: %s", outcome.Analysis.Name, curve.AsError(outcome.Err).Word(option.AsFlag))
				return
			}
			a.printSummary(outcome.Result, outcome.Notes)
			page := folder.PathOf(path.Join(outcome.Analysis.Results(), report.PageName))
			a.printf("Wrote %s, with the tables and figures beside it.", page)
		})
		progress.clear()
		if err == nil && len(failed) > 0 {
			err = fmt.Errorf("%s gave no new results for %s", folder.PathOf(experiment.RecipeName), text.List(failed))
		}
		return err
	})
	return command
}

// refuseOptionsOfAnalyses keeps a flag such as --seed, which every command takes, from being passed over in silence.
func refuseOptionsOfAnalyses(command *cobra.Command, _ []string) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains(notInForms, flag.Name) {
			err = fmt.Errorf("put --%s among the options in %s", flag.Name, experiment.RecipeName)
		}
	})
	return err
}

// experimentAt takes the path of an experiment's recipe, or of its folder.
func experimentAt(name string) (experiment.Folder, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return experiment.Folder{Path: name}, nil
	}
	if filepath.Base(name) != experiment.RecipeName {
		return experiment.Folder{}, fmt.Errorf("%s is not an experiment; name the %s in an experiment's folder",
			name, experiment.RecipeName)
	}
	return experiment.Folder{Path: filepath.Dir(name)}, nil
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/report"
)

func (a *invocation) layoutCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "layout [FILE...]",
		Short: "Write a layout to fill in, for a plate or for the curves in some files",
		Long: "Write blank for a well without cells, and anything under exclude to leave a well out. " +
			"A column can be left empty, renamed or added.",
		Example: `  auxo layout plate.xlsx -o layout.csv
  auxo layout --plate 384 --grids --columns strain,drug,dose -o layout.csv`,
	}
	var o analysis.TemplateOptions
	flags := command.Flags()
	flags.SortFlags = false
	out := flags.StringP("out", "o", "", "write the CSV to a new `FILE` (default standard output)")
	flags.StringSliceVar(&o.Columns, "columns", analysis.DefaultTemplateColumns(),
		"the `NAMES` of what is to be filled in")
	flags.BoolVar(&o.Grids, "grids", false, "write a plate-shaped grid for each, in place of a table")
	flags.Var(parsed("WELLS", &o.LastWell, parsePlateSize), "plate",
		"the size of the plate, without a file (default 96)")
	addLooking(flags, &o.Reading)

	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		if err := checkTemplatePath(*out); err != nil {
			return err
		}
		template, err := analysis.LayoutTemplate(ctx, a.sources(paths), o)
		if err != nil {
			return err
		}
		if *out == "" {
			return template.Write(a.stdout)
		}
		return report.SaveNewFile(ctx, *out, template)
	})
	return command
}

// parsePlateSize returns the last well of a plate with the given number of wells.
func parsePlateSize(s string) (curve.Well, error) {
	var sizes []string
	for _, last := range curve.PlateSizes {
		size := strconv.Itoa(last.Row * last.Column)
		if size == s {
			return last, nil
		}
		sizes = append(sizes, size)
	}
	return curve.Well{}, errors.New("choose from " + strings.Join(sizes, ", "))
}

// checkTemplatePath accepts an empty path, which stands for standard output.
func checkTemplatePath(path string) error {
	if path == "" {
		return nil
	}
	if strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".xls") {
		return fmt.Errorf("%s: the template is CSV, which spreadsheets open; end its name in .csv", path)
	}
	return report.CheckNewFile(path)
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
)

func (a *app) layoutCommand() *cobra.Command {
	var in inputFlags
	var columns []string
	var out string
	var grids bool
	last := curve.Well{Row: 8, Column: 12}
	command := &cobra.Command{
		Use:   "layout [FILE...]",
		Short: "Write a layout to fill in, for a plate or for the curves in some files",
		Long:  "Write blank for a well without cells, and anything under exclude to leave a well out. A column can be left empty, renamed or added.",
		Example: `  auxo layout plate.xlsx -o layout.csv
  auxo layout --plate 384 --grids --columns strain,drug,dose -o layout.csv`,
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&out, "out", "o", "", "write the CSV to a new `FILE` (default standard output)")
	flags.StringSliceVar(&columns, "columns", []string{"strain", "medium", "drug", "dose", "replicate"}, "the `NAMES` of what is to be filled in")
	flags.BoolVar(&grids, "grids", false, "write a plate-shaped grid for each, in place of a table")
	flags.Var(value{"WELLS", func(s string) error {
		i := slices.IndexFunc(curve.PlateSizes, func(w curve.Well) bool { return strconv.Itoa(w.Row*w.Column) == s })
		if i < 0 {
			return errors.New("choose from 6, 12, 24, 48, 96, 384, 1536")
		}
		last = curve.PlateSizes[i]
		return nil
	}}, "plate", "the size of the plate, without a file (default 96)")
	in.addReads(flags)
	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		wells, _ := curve.ParseWells("A1-" + last.String()) // it is a well
		set := &curve.Set{Samples: slice.Map(wells, func(w curve.Well) curve.Sample { return curve.Sample{Name: w.String(), Well: w} })}
		if len(paths) > 0 {
			e, err := in.load(ctx, paths)
			if err != nil {
				return err
			}
			set = e.all
		}
		write := func(w io.Writer) error { return writeTemplate(w, set, curve.Levels(append(columns, "exclude")), grids) }
		if out == "" {
			return write(a.stdout)
		} else if _, err := os.Lstat(out); err == nil {
			return fmt.Errorf("%s exists, and may hold a layout that was filled in; choose another name, or remove it", out)
		} else if ext := strings.ToLower(filepath.Ext(out)); strings.HasPrefix(ext, ".xls") {
			return fmt.Errorf("%s: the template is CSV, which spreadsheets open; end its name in .csv", out)
		}
		return outdir.Write(ctx, filepath.Dir(out), []outdir.File{{Name: filepath.Base(out), Write: write}}, paths)
	})
	return command
}

func writeTemplate(w io.Writer, set *curve.Set, columns []string, grids bool) error {
	wells := slice.Map(set.Samples, func(s curve.Sample) curve.Well { return s.Well })
	keys := []string{"well"}
	if slices.Contains(wells, curve.Well{}) {
		if keys[0] = "id"; grids {
			return errors.New("some curves have no position on a plate; leave out --grids")
		}
	}
	if grids {
		return writeGrids(w, wells, columns)
	}
	if len(set.Plates()) > 1 {
		keys = []string{"plate", keys[0]}
	}
	out := table.NewWriter(w, append(keys, columns...)...)
	for _, s := range set.Samples {
		out.Row(append([]string{s.Plate, s.Name}[2-len(keys):], make([]string, len(columns))...)...)
	}
	return out.Close()
}

func writeGrids(w io.Writer, wells []curve.Well, names []string) error {
	rows, columns := curve.PlateSize(wells)
	top := func(name string) []string {
		return append([]string{name}, counts(slice.Indices(columns + 1)[1:]...)...)
	}
	out := table.NewWriter(w, top(names[0])...)
	for k, name := range names {
		if k > 0 {
			out.Row(make([]string, 1+columns)...)
			out.Row(top(name)...)
		}
		for row := range rows {
			out.Row(append([]string{curve.RowName(row + 1)}, make([]string, columns)...)...)
		}
	}
	return out.Close()
}

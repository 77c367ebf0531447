package cli

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/file/table"
)

func (a *app) convertCommand() *cobra.Command {
	var in inputFlags
	command := &cobra.Command{
		Use:   "convert FILE...",
		Short: "Write the readings as tidy CSV on standard output",
		Long: "Writes id,plate,well,channel,time_h,value and then any layout columns. Nothing is subtracted. " +
			"A missing reading has no row, and one past the detector's range has an empty value.",
		Example: "  auxo convert plate.xlsx --layout layout.csv > tidy.csv",
		Args:    needFiles,
	}
	command.Flags().SortFlags = false
	in.add(command.Flags(), thinInterval)
	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		e, err := in.load(ctx, paths)
		if err != nil {
			return err
		}
		e.thin(in.interval)
		if slices.ContainsFunc(e.selected.Channels, func(channel string) bool { return describeChannel(e.selected, channel).Overflows > 0 }) {
			e.notes.Warnf(code.Todo, "Readings past the detector's range are written as empty values. Measure traits from the original file, where they are known to be too high.")
		}
		a.warn(e.notes)
		return writeTidy(outdir.Stoppable(ctx, a.stdout), e.selected)
	})
	return command
}

func writeTidy(w io.Writer, set *curve.Set) error {
	const digits = 15 // all that the source had, without the noise of binary fractions
	out := table.NewWriter(w, layoutHeader([]string{"id", "plate", "well", "channel", "time_h", "value"}, set.Columns)...)
	for _, sample := range set.Samples {
		for _, channel := range set.Channels {
			row := func(t float64, value string) {
				out.Row(withLayout([]string{sample.ID, sample.Plate, sample.Well.String(), channel, table.Format(t, digits), value}, sample, set.Columns)...)
			}
			s := sample.Series[channel]
			for i, over := 0, s.Overflow; i < s.Len() || len(over) > 0; {
				if i == s.Len() || len(over) > 0 && over[0] < s.Time[i] {
					row(over[0], "")
					over = over[1:]
				} else {
					row(s.Time[i], table.Format(s.Value[i], digits))
					i++
				}
			}
		}
	}
	return out.Close()
}

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/internal/file/outdir"
)

func (a *invocation) convertCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "convert FILE...",
		Short: "Write the readings as tidy CSV on standard output",
		Long: "Writes id,plate,well,channel,time_h,value and then any layout columns. Nothing is subtracted. " +
			"A missing reading has no row, and one past the detector's range has an empty value.",
		Example: "  auxo convert plate.xlsx --layout layout.csv > tidy.csv",
		Args:    needFiles,
	}
	var reading analysis.Reading
	command.Flags().SortFlags = false
	layout := addReading(command.Flags(), &reading, thinInterval)

	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		converted, err := analysis.Convert(ctx, a.experiment(paths, *layout), reading)
		if err != nil {
			return err
		}
		a.printWarnings(converted.Notes)
		return converted.Files[0].Write(outdir.Stoppable(ctx, a.stdout))
	})
	return command
}

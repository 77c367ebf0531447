package cli

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

func (a *invocation) inspectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "inspect FILE",
		Short:   "Show what Auxo recognises in a file of curves, a layout, genotypes or a tree",
		Example: "  auxo inspect plate.xlsx",
		Args:    cobra.ExactArgs(1),
	}
	var reading analysis.Reading
	asJSON := command.Flags().Bool("json", false, "print JSON")
	addLooking(command.Flags(), &reading)

	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		found, err := analysis.Inspect(ctx, a.sources(paths)[0], reading)
		if err != nil {
			return err
		}
		if *asJSON {
			return report.WriteInspection(a.stdout, found)
		}
		return printInspection(a.stdout, found)
	})
	return command
}

func printInspection(w io.Writer, found *analysis.Inspection) error {
	paragraphs := [][]string{overviewLines(found)}
	if len(found.Details) > 0 {
		paragraphs = append(paragraphs, channelLines(found.Details))
	}
	if len(found.Notes) > 0 {
		paragraphs = append(paragraphs, slice.Map(found.Notes, noteLine))
	}
	texts := slice.Map(paragraphs, func(lines []string) string { return strings.Join(lines, "\n") + "\n" })

	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(aligned, strings.Join(texts, "\n")); err != nil {
		return err
	}
	return aligned.Flush()
}

func overviewLines(found *analysis.Inspection) []string {
	lines := []string{
		"Format:  " + found.Format,
		"Samples: " + strconv.Itoa(found.Samples),
	}
	if len(found.Strains) > 0 {
		lines = append(lines, "Strains: "+text.List(found.Strains))
	}
	if found.Calls != nil {
		lines = append(lines, fmt.Sprintf("Entries: %d, which give %s and say present %s",
			*found.Features, text.Count(*found.Usable, "feature"), text.Count(*found.Calls, "time")))
	}
	if len(found.Plates) > 0 {
		lines = append(lines, "Plates:  "+text.List(found.Plates))
	}
	if len(found.Columns) > 0 {
		lines = append(lines, "Columns: "+strings.Join(found.Columns, ", "))
	}
	return lines
}

func channelLines(channels []analysis.ChannelDetails) []string {
	lines := []string{"Channel\tCurves\tTime points\tTimes (h)\tEvery (min)\tReadings"}
	for _, c := range channels {
		lines = append(lines, fmt.Sprintf("%s\t%d\t%d\t%.4g to %.4g\t%.3g\t%.6g to %.6g",
			c.Name, c.Curves, c.Timepoints, c.First, c.Last, 60*c.Interval, c.Min, c.Max))
	}
	return lines
}

func noteLine(note curve.Note) string {
	kind := note.Kind.String()
	return text.Capitalised(kind) + ": " + note.Word(option.AsFlag)
}

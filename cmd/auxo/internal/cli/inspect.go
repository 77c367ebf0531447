package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate"
)

// inspection is what a file was recognised to hold.
type inspection struct {
	Format   string   `json:"format"`
	Samples  int      `json:"samples"`
	Channels []string `json:"channels,omitempty"`
	// Features and Calls count as a file of genotypes does, and Usable as the models do.
	Features *int             `json:"features,omitempty"`
	Calls    *int             `json:"calls,omitempty"`
	Usable   *int             `json:"usable_features,omitempty"`
	Strains  []string         `json:"strains,omitempty"`
	Details  []channelDetails `json:"channel_details,omitempty"`
	Plates   []string         `json:"plates,omitempty"`
	Columns  []string         `json:"columns,omitempty"`
	Notes    []noteRecord     `json:"notes"`
}

type channelDetails struct {
	Name string `json:"name"`
	// Curves counts the samples that have a reading. The rest is zero when none does.
	Curves     int     `json:"curves"`
	Timepoints int     `json:"timepoints"`
	First      float64 `json:"first_time_h"`
	Last       float64 `json:"last_time_h"`
	Interval   float64 `json:"interval_h,omitempty"`
	Min        float64 `json:"min"`
	Max        float64 `json:"max"`
	Overflows  int     `json:"overflows"`
}

func (a *app) inspectCommand() *cobra.Command {
	var in inputFlags
	command := &cobra.Command{
		Use:     "inspect FILE",
		Short:   "Show what Auxo recognises in a file of curves, a layout, genotypes or a tree",
		Example: "  auxo inspect plate.xlsx",
		Args:    cobra.ExactArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	in.addReads(command.Flags())
	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		found, err := inspect(ctx, paths[0], in.options())
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(a.stdout, found)
		}
		return found.print(a.stdout)
	})
	return command
}

func inspect(ctx context.Context, path string, o plate.Options) (inspection, error) {
	genotypes, _, notGenotypes := readGenotypes(ctx, path)
	if notGenotypes == nil && !genotypes.Counts {
		return inspectGenotypes(genotypes), nil
	} else if notGenotypes != nil && !errors.Is(notGenotypes, genome.ErrNotGenotypes) {
		return inspection{}, notGenotypes
	}
	if tree, _, err := readTree(ctx, path); !errors.Is(err, genome.ErrNotTree) {
		if err != nil {
			return inspection{}, err
		}
		return inspection{Format: "Newick", Samples: len(tree.Tips), Strains: tree.Tips, Notes: []noteRecord{}}, nil
	}
	file, _, err := readCurves(ctx, path, o)
	if errors.Is(err, plate.ErrNoTimes) {
		if found, isTable := inspectTable(ctx, path); isTable {
			return found, nil
		}
	}
	if err != nil && genotypes != nil && genotypes.Format == genome.Rtab {
		return inspectGenotypes(genotypes), nil
	} else if err != nil {
		return inspection{}, err
	}
	set := file.Set
	return inspection{
		Format: file.Format, Samples: len(set.Samples), Channels: set.Channels, Columns: set.Columns, Notes: noteRecords(file.Notes),
		Plates:  curve.Levels(slice.Map(set.Samples, func(s curve.Sample) string { return s.Plate })),
		Details: slice.Map(set.Channels, func(channel string) channelDetails { return describeChannel(set, channel) }),
	}, nil
}

func inspectGenotypes(g *genome.Genotypes) inspection {
	return inspection{
		Format: g.Format.String(), Samples: len(g.Strains), Strains: g.Strains, Notes: noteRecords(g.Notes),
		Features: &g.Entries, Calls: &g.Calls, Usable: new(len(g.Features)),
	}
}

// inspectTable recognises a layout, or a table of strains.
func inspectTable(ctx context.Context, path string) (found inspection, recognised bool) {
	if layout, _, err := readLayout(ctx, path); err == nil {
		return inspection{Format: layout.Format, Samples: layout.Len(), Columns: layout.Columns, Notes: []noteRecord{}}, true
	}
	t, _, err := readTable(ctx, path)
	if err != nil {
		return found, false
	}
	strains, columns := t.Describe()
	return inspection{Format: "table of strains", Samples: len(strains), Strains: strains, Columns: columns, Features: new(len(columns)), Notes: []noteRecord{}}, len(strains) > 0
}

func describeChannel(set *curve.Set, channel string) channelDetails {
	d := channelDetails{Name: channel}
	var intervals []float64
	for _, sample := range set.Samples {
		s := sample.Series[channel]
		d.Overflows, d.Timepoints = d.Overflows+len(s.Overflow), max(d.Timepoints, s.Len()+len(s.Overflow))
		if s.Len() == 0 {
			continue
		}
		if d.Curves++; d.Curves == 1 {
			d.First, d.Last, d.Min, d.Max = s.Time[0], s.End(), s.Value[0], s.Value[0]
		}
		d.First, d.Last = min(d.First, s.Time[0]), max(d.Last, s.End())
		d.Min, d.Max = min(d.Min, slices.Min(s.Value)), max(d.Max, slices.Max(s.Value))
		if s.Len() > 1 {
			intervals = append(intervals, s.Interval())
		}
	}
	if len(intervals) > 0 {
		d.Interval = stats.Median(intervals)
	}
	return d
}

func (found inspection) print(w io.Writer) error {
	lines := []string{"Format:  " + found.Format, fmt.Sprintf("Samples: %d", found.Samples)}
	if len(found.Strains) > 0 {
		lines = append(lines, "Strains: "+text.List(found.Strains))
	}
	if found.Calls != nil {
		lines = append(lines, fmt.Sprintf("Entries: %d, which give %s and say present %d times", *found.Features, text.Count(*found.Usable, "feature"), *found.Calls))
	}
	if len(found.Plates) > 0 {
		lines = append(lines, "Plates:  "+text.List(found.Plates))
	}
	if len(found.Columns) > 0 {
		lines = append(lines, "Columns: "+strings.Join(found.Columns, ", "))
	}
	if len(found.Details) > 0 {
		lines = append(lines, "", "Channel\tCurves\tTime points\tTimes (h)\tEvery (min)\tReadings")
	}
	for _, d := range found.Details {
		lines = append(lines, fmt.Sprintf("%s\t%d\t%d\t%.4g to %.4g\t%.3g\t%.6g to %.6g", d.Name, d.Curves, d.Timepoints, d.First, d.Last, 60*d.Interval, d.Min, d.Max))
	}
	if len(found.Notes) > 0 {
		lines = append(lines, "")
	}
	for _, n := range found.Notes {
		lines = append(lines, strings.ToUpper(n.Kind[:1])+n.Kind[1:]+": "+n.Text)
	}
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(aligned, strings.Join(lines, "\n")+"\n"); err != nil {
		return err
	}
	return aligned.Flush()
}

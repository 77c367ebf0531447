package analysis

import (
	"context"
	"errors"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate"
)

// Inspection is what a file was recognised to hold. Its JSON names are those of auxo inspect.
type Inspection struct {
	Format   string   `json:"format"`
	Samples  int      `json:"samples"`
	Channels []string `json:"channels,omitempty"`
	// Features counts the entries in a file of genotypes, or the columns in a table of strains.
	Features *int `json:"features,omitempty"`
	// Calls counts the times that a file of genotypes says that a strain has an entry.
	Calls *int `json:"calls,omitempty"`
	// Usable counts the features that the entries give a model.
	Usable  *int             `json:"usable_features,omitempty"`
	Strains []string         `json:"strains,omitempty"`
	Details []ChannelDetails `json:"channel_details,omitempty"`
	Plates  []string         `json:"plates,omitempty"`
	Columns []string         `json:"columns,omitempty"`
	Notes   curve.Notes      `json:"-"`
}

// ChannelDetails describes the readings in one channel. Its times are in hours.
type ChannelDetails struct {
	Name string `json:"name"`
	// Curves counts the samples that have a reading. The times and the range are zero if none does.
	Curves     int     `json:"curves"`
	Timepoints int     `json:"timepoints"`
	First      float64 `json:"first_time_h"`
	Last       float64 `json:"last_time_h"`
	Interval   float64 `json:"interval_h,omitempty"`
	Min        float64 `json:"min"`
	Max        float64 `json:"max"`
	Overflows  int     `json:"overflows"`
}

// Inspect says what a source holds: an annotation, genotypes, a tree, curves, a layout, a table of strains or
// breakpoints. Of the Reading, only the Format and the Interval count.
func Inspect(ctx context.Context, source Source, reading Reading) (*Inspection, error) {
	annotation, _, err := parseStream(ctx, source, genome.ReadAnnotation)
	if err == nil {
		return &Inspection{Format: "GFF3", Samples: 1, Features: new(annotation.Genes())}, nil
	}
	if !errors.Is(err, genome.ErrNotAnnotation) {
		return nil, err
	}

	genotypes, _, err := parseStream(ctx, source, genome.ReadGenotypes)
	if err != nil && !errors.Is(err, genome.ErrNotGenotypes) {
		return nil, err
	}
	// A table of counts could as well be curves, so it counts as genotypes only once that has been ruled out.
	if err == nil && !genotypes.Counts {
		return inspectGenotypes(genotypes), nil
	}

	tree, _, err := parse(ctx, source, genome.ReadTree)
	if err == nil {
		return &Inspection{Format: tree.Format, Samples: len(tree.Tips), Strains: tree.Tips}, nil
	}
	if !errors.Is(err, genome.ErrNotTree) {
		return nil, err
	}

	file, _, err := parse(ctx, source, curveParser(reading.format()))
	// MICs could pass for a layout, or for a plate that was read once, but not for curves.
	if err != nil || !hasCurves(file.Set) {
		if found, recognised := inspectSusceptibility(ctx, source); recognised {
			return found, nil
		}
	}
	if err == nil {
		return inspectCurves(file), nil
	}
	if errors.Is(err, plate.ErrNoTimes) {
		if found, recognised := inspectTable(ctx, source); recognised {
			return found, nil
		}
	}
	if genotypes != nil && genotypes.Format == genome.Rtab {
		return inspectGenotypes(genotypes), nil
	}
	return nil, err
}

func inspectGenotypes(g *genome.Genotypes) *Inspection {
	return &Inspection{
		Format:   g.Format.String(),
		Samples:  len(g.Strains),
		Strains:  g.Strains,
		Features: new(g.Entries),
		Calls:    new(g.Calls),
		Usable:   new(len(g.Features)),
		Notes:    g.Notes,
	}
}

// hasCurves reports whether any channel was read often enough for a curve.
func hasCurves(set *curve.Set) bool {
	return slices.ContainsFunc(set.Channels, func(channel string) bool { return !growth.IsEndpoint(set.Samples, channel) })
}

// inspectSusceptibility recognises a table of MICs, or one of breakpoints.
func inspectSusceptibility(ctx context.Context, source Source) (found *Inspection, recognised bool) {
	if byStrain, _, err := parse(ctx, source, genome.ReadTable); err == nil && byStrain.HoldsMICs() {
		return inspectStrains(byStrain), true
	}
	breakpoints, _, err := parse(ctx, source, breakpointParser(0))
	if err != nil {
		return nil, false
	}
	return &Inspection{Format: "breakpoints", Samples: len(breakpoints.Drugs())}, true
}

// inspectTable recognises a layout, or a table of strains.
func inspectTable(ctx context.Context, source Source) (found *Inspection, recognised bool) {
	if layout, _, err := parse(ctx, source, plate.ReadLayout); err == nil {
		return &Inspection{Format: layout.Format, Samples: layout.Len(), Columns: layout.Columns}, true
	}
	byStrain, _, err := parse(ctx, source, genome.ReadTable)
	if err != nil {
		return nil, false
	}
	found = inspectStrains(byStrain)
	return found, found.Samples > 0
}

func inspectStrains(byStrain *genome.Table) *Inspection {
	strains, columns := byStrain.Describe()
	return &Inspection{
		Format:   "table of strains",
		Samples:  len(strains),
		Strains:  strains,
		Columns:  columns,
		Features: new(len(columns)),
	}
}

func inspectCurves(file *plate.File) *Inspection {
	set := file.Set
	found := &Inspection{
		Format:   file.Format,
		Samples:  len(set.Samples),
		Channels: set.Channels,
		Plates:   curve.Levels(slice.Map(set.Samples, func(s curve.Sample) string { return s.Plate })),
		Columns:  set.Columns,
		Notes:    file.Notes,
	}
	for _, channel := range set.Channels {
		found.Details = append(found.Details, inspectChannel(set, channel))
	}
	return found
}

func inspectChannel(set *curve.Set, channel string) ChannelDetails {
	details := ChannelDetails{Name: channel}
	var times, values, intervals []float64
	for _, sample := range set.Samples {
		series := sample.Series[channel]
		details.Overflows += len(series.Overflow)
		details.Timepoints = max(details.Timepoints, series.Len()+len(series.Overflow))
		if series.Len() > 0 {
			details.Curves++
			times = append(times, series.Time[0], series.End())
			values = append(values, slices.Min(series.Value), slices.Max(series.Value))
		}
		if series.Len() > 1 {
			intervals = append(intervals, series.Interval())
		}
	}
	if details.Curves > 0 {
		details.First, details.Last = slices.Min(times), slices.Max(times)
		details.Min, details.Max = slices.Min(values), slices.Max(values)
	}
	if len(intervals) > 0 {
		details.Interval = stats.Median(intervals)
	}
	return details
}

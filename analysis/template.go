package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate"
)

const layoutName = "layout.csv"

// TemplateOptions are the options of LayoutTemplate.
type TemplateOptions struct {
	Reading Reading
	// Columns names what is to be filled in. Nil means DefaultTemplateColumns. A column to exclude wells is added.
	Columns []string
	// Grids asks for a plate-shaped grid for each column, in place of one table.
	Grids bool
	// LastWell gives the size of the plate when there are no files. The default is H12.
	LastWell curve.Well
}

// DefaultTemplateColumns returns what most experiments record about a well.
func DefaultTemplateColumns() []string {
	return []string{"strain", "medium", "drug", "dose", "replicate"}
}

// LayoutTemplate returns a layout to fill in, for the curves in the files or, without any, for a whole plate.
func LayoutTemplate(ctx context.Context, files []Source, o TemplateOptions) (File, error) {
	set, err := templateSamples(ctx, files, o)
	if err != nil {
		return File{}, err
	}
	if o.Columns == nil {
		o.Columns = DefaultTemplateColumns()
	}
	columns := curve.Levels(slices.Concat(o.Columns, []string{plate.ExclusionColumn}))
	wells := slice.Map(set.Samples, func(s curve.Sample) curve.Well { return s.Well })
	allOnPlates := !slices.Contains(wells, curve.Well{})

	switch {
	case o.Grids && !allOnPlates:
		return File{}, curve.Errorf(code.ConflictingOptions,
			"some curves have no position on a plate; leave out %v", option.Grids)
	case o.Grids:
		return csvFile(layoutName, func(out *csvWriter) { writeTemplateGrids(out, wells, columns) }), nil
	default:
		unfilled := slice.Map(columns, func(name string) LayoutColumn {
			return LayoutColumn{Name: name, Values: make([]string, len(set.Samples))}
		})
		return csvFile(layoutName, func(out *csvWriter) {
			writeLayoutTable(out, slices.Concat(templateKeys(set, allOnPlates), unfilled))
		}), nil
	}
}

func templateSamples(ctx context.Context, files []Source, o TemplateOptions) (*curve.Set, error) {
	if len(files) > 0 {
		r, err := begin(ctx, Experiment{Files: files}, Execution{}, o.Reading)
		if err != nil {
			return nil, err
		}
		return r.curves.all, nil
	}
	last := cmp.Or(o.LastWell, curve.Well{Row: 8, Column: 12})
	wells, err := curve.ParseWells("A1-" + last.String())
	if err != nil {
		return nil, err
	}
	set := &curve.Set{}
	for _, well := range wells {
		set.Samples = append(set.Samples, curve.Sample{Name: well.String(), Well: well})
	}
	return set, nil
}

// templateKeys returns the columns that identify the samples, by the names that their files give them.
func templateKeys(set *curve.Set, allOnPlates bool) []LayoutColumn {
	names := namesOfSamples(set)
	if allOnPlates {
		names.Name = "well"
	}
	if len(set.Plates()) > 1 {
		return []LayoutColumn{platesOf(set), names}
	}
	return []LayoutColumn{names}
}

// writeTemplateGrids writes a grid for each name, with an empty row between one and the next.
func writeTemplateGrids(out *csvWriter, wells []curve.Well, names []string) {
	rows, columns := curve.PlateSize(wells)
	for k, name := range names {
		if k > 0 {
			out.empty(1 + columns)
			out.endRow()
		}
		out.text(name)
		for column := range columns {
			out.counts(column + 1)
		}
		out.endRow()
		for row := range rows {
			out.text(curve.RowName(row + 1))
			out.empty(columns)
			out.endRow()
		}
	}
}

package analysis

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate"
)

// Readings is the section of a Result with the curves as they were read.
type Readings struct {
	*curve.Set
	// otherPlates is nil, or has the layout's entries for plates that were not read.
	otherPlates *curve.Set
}

// Survey reads an experiment, for a front end that shows the curves and edits their layout. It fills Readings with
// every sample and reading. Those that the layout excludes have their reasons in the column plate.ExclusionColumn.
// Of the Reading, only the Format and the Interval count.
func Survey(ctx context.Context, in Experiment, reading Reading) (*Result, error) {
	whole := Reading{Format: reading.Format, Interval: reading.Interval}
	r, err := beginAs(ctx, true, in, Execution{}, whole)
	if err != nil {
		return nil, err
	}
	r.Readings = &Readings{Set: r.curves.all, otherPlates: r.curves.otherPlates}
	return r.finish(), nil
}

// withoutPlates returns a layout's entries, less those of the plates that Layout.ListedPlates gave.
func withoutPlates(entries *curve.Set, listed map[string]string) *curve.Set {
	isListed := slice.SetOf(slices.Collect(maps.Values(listed)))
	return entries.Filter(func(i int) bool { return !isListed[strings.ToLower(entries.Samples[i].Plate)] })
}

// AdmitPlates returns the experiment's layout with rows for each plate that it does not list by name. They have what
// the plate's own file says, so that no plate takes another's values or exclusions. It reports false if the layout
// needs no change. It takes the names of any files that were left out, whose rows must stay theirs.
func AdmitPlates(
	ctx context.Context, in Experiment, leftOut []string, reading Reading,
) (admitted File, isNeeded bool, err error) {
	layout, _, err := parse(ctx, in.Layout, plate.ReadLayout)
	if err != nil {
		return File{}, false, err
	}
	bare, err := Survey(ctx, Experiment{Files: in.Files}, reading)
	if err != nil {
		return File{}, false, err
	}
	set := bare.Readings.Set
	listed := layout.ListedPlates(set)
	ofOthers := layout.PlatesOfFiles(leftOut)
	maps.DeleteFunc(listed, func(_, name string) bool { return slices.Contains(ofOthers, name) })
	described, _, misfit := layout.Describe(set)
	if misfit != nil {
		described = set
	}
	entries := layout.Entries(described)
	plates := curve.Levels(slice.Map(entries.Samples, func(s curve.Sample) string { return s.Plate }))
	// Such a layout is meant for every plate, or itself sorts the curves of one file into plates.
	needsNoNames := len(plates) == 0 || len(listed)+len(ofOthers) == 0 && len(plates) > 1 && misfit == nil
	if needsNoNames || len(listed) == len(set.Plates()) {
		return File{}, false, nil
	}
	unlisted := withPlateNames(set).Filter(func(i int) bool { return listed[set.Samples[i].Plate] == "" })
	return editedLayout(entries, unlisted), true, nil
}

// KeepPlatesOf gives the plates of which these readings' layout says nothing what an earlier layout said of them. Both
// must be surveys of the same files.
func (r *Readings) KeepPlatesOf(earlier *Readings) {
	for _, members := range r.Plates() {
		isDescribed := slices.ContainsFunc(members, func(i int) bool { return len(r.Samples[i].Meta) > 0 })
		if isDescribed || len(earlier.Samples) != len(r.Samples) {
			continue
		}
		for _, i := range members {
			r.Samples[i].Meta = earlier.Samples[i].Meta
		}
		r.Columns = curve.Levels(slices.Concat(r.Columns, earlier.Columns))
	}
	if earlier.otherPlates == nil {
		return
	}
	own := cmp.Or(r.otherPlates, &curve.Set{})
	listed := map[string]string{}
	for _, sample := range own.Samples {
		listed[sample.Plate] = strings.ToLower(sample.Plate)
	}
	kept := withoutPlates(earlier.otherPlates, listed)
	r.otherPlates = &curve.Set{
		Samples: slices.Concat(own.Samples, kept.Samples),
		Columns: curve.Levels(slices.Concat(own.Columns, kept.Columns)),
	}
}

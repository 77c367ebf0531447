package plate

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/plate/internal/stitch"
)

// maxRunsSearched is how many of the latest runs a file may continue. In a stack of plates, only the last few can be
// the one that was interrupted.
const maxRunsSearched = 50

// stitchAmong returns the option for stitching, with the values that would settle a question.
func stitchAmong(choices ...Stitching) option.Setting {
	return option.Stitch.Among(slice.Map(choices, Stitching.String)...)
}

// Stitch returns the files with each interrupted run made one, under the path of its first part. It changes them.
func Stitch(files []*File, o Options) ([]*File, error) {
	if len(files) <= 1 || o.Stitch == StitchNever {
		return files, nil
	}
	parts := make([]*stitch.Part, len(files))
	fileOf := map[*stitch.Part]*File{}
	for i, f := range files {
		parts[i] = &stitch.Part{Set: f.Set, Name: f.Path, Started: f.started}
		fileOf[parts[i]] = f
	}
	var runs []*stitch.Part
	for _, next := range inOrderOfStart(parts, o.Stitch) {
		run := runContinuedBy(next, runs, o.Stitch)
		if run == nil {
			noteIfCarriesOn(runs, next, &fileOf[next].Notes)
			runs = append(runs, next)
			continue
		}
		notes := &fileOf[run].Notes
		if run.FirstSeams(next) == nil {
			return nil, curve.Errorf(code.NothingToStitch,
				"%s and %s have no curve in common, by plate, well and channel, and so cannot be one run; leave out %v",
				run.Name, next.Name, stitchAmong(StitchAuto, StitchNever))
		}
		notes.Add(fileOf[next].Notes...)
		notes.Warnf(code.Stitched, "Joined %s to %s as one run. To keep them apart, give %v.",
			next.Name, run.Name, option.Stitch.Set(StitchNever.String()))
		if err := run.Append(next, o.Pause, notes); err != nil {
			return nil, err
		}
		delete(fileOf, next)
	}
	var kept []*File
	for _, p := range parts {
		if f, remains := fileOf[p]; remains {
			kept = append(kept, f)
		}
	}
	return kept, nil
}

// inOrderOfStart returns a sorted copy of the parts. With StitchAuto, those that say when they began are sorted even
// if others do not, and the others follow them.
func inOrderOfStart(parts []*stitch.Part, how Stitching) []*stitch.Part {
	dated := slice.Keep(parts, func(p *stitch.Part) bool { return p.Started.Known() })
	undated := slice.Keep(parts, func(p *stitch.Part) bool { return !p.Started.Known() })
	if how == StitchAuto && len(dated) > 1 {
		if byDate := stitch.SortByStart(dated); byDate {
			return slices.Concat(dated, undated)
		}
	}
	sorted := slices.Clone(parts)
	stitch.SortByStart(sorted)
	return sorted
}

// runContinuedBy returns the run that the next part continues, or nil.
func runContinuedBy(next *stitch.Part, runs []*stitch.Part, how Stitching) *stitch.Part {
	for _, run := range runs[max(0, len(runs)-maxRunsSearched):] {
		if how == StitchAlways || (run.HasStart() == next.HasStart() && run.ContinuesIn(next)) {
			return run
		}
	}
	return nil
}

// noteIfCarriesOn warns if the readings of a part that stays apart carry on from those of the latest run.
func noteIfCarriesOn(runs []*stitch.Part, next *stitch.Part, notes *curve.Notes) {
	if len(runs) == 0 {
		return
	}
	latest := runs[len(runs)-1]
	if latest.FirstSeams(next).PlainlyCarryOn() {
		notes.Warnf(code.NotStitched,
			"%s starts where %s ends, but is read as another plate. If they are one run, give %v.",
			next.Name, latest.Name, stitchAmong(StitchAlways))
	}
}

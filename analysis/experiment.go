package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate"
)

// Experiment is the sources of an analysis of curves.
type Experiment struct {
	// Files are plate readers' exports or tables of curves. Each of several is a plate of the one experiment.
	Files []Source
	// Layout says what is in each well. It may be left out.
	Layout Source
	// Calibration is a table that corrects the reader's saturation, before any trait is measured. It may be left out.
	// Clusters and learners take the readings as they are.
	Calibration Source
}

// loadedCurves is an experiment that has been read.
type loadedCurves struct {
	// all has every sample, since blanks and backgrounds do not depend on which samples are selected.
	all *curve.Set
	// selected has the samples that Reading.Where keeps, and the channels that any of them has.
	selected *curve.Set
	// channelsNamed is set if the user chose the channels.
	channelsNamed bool
	// signals names the channels of reporters. They are in all, and are not selected.
	signals []string
	// leftOut has sentences on what was left out, for the Methods paragraph.
	leftOut []curve.Message
	// otherPlates has a survey's entries for the plates that its layout lists, but that were not read.
	otherPlates *curve.Set
}

// begin starts a run by reading an experiment.
func begin(ctx context.Context, in Experiment, e Execution, reading Reading) (*run, error) {
	return beginAs(ctx, false, in, e, reading)
}

// beginAs is begin for an analysis or, if isSurvey is set, for a survey.
func beginAs(ctx context.Context, isSurvey bool, in Experiment, e Execution, reading Reading) (*run, error) {
	in.Files = expandPatterns(in.Files)
	r := newRun(titleOf(in.Files), e)
	r.isSurvey = isSurvey
	r.startReading()
	if err := r.load(ctx, in, reading); err != nil {
		return nil, err
	}
	if err := r.readCalibration(ctx, in.Calibration, reading); err != nil {
		return nil, err
	}
	if len(in.Files) == 1 {
		r.detail("Read %s.", r.Inputs[0].About)
	} else {
		r.detail("Read %d files: %s.", len(in.Files), countSamplesAndChannels(r.curves.all))
	}
	r.lap("read")
	return r, nil
}

func countSamplesAndChannels(set *curve.Set) string {
	return text.Count(len(set.Samples), "sample") + ", " + text.Count(len(set.Channels), "channel")
}

// load reads the files and the layout, and selects the readings to analyse.
func (r *run) load(ctx context.Context, in Experiment, reading Reading) error {
	if len(in.Files) == 0 {
		return curve.Errorf(code.MissingOption, "name at least one file of curves")
	}
	if err := reading.check(); err != nil {
		return err
	}
	r.curves = &loadedCurves{}
	format := reading.format()
	format.HasLayout = in.Layout.given()
	set, err := r.readPlates(ctx, in, format)
	if err != nil {
		return err
	}
	r.curves.all = set
	if in.Layout.given() {
		if err := r.applyLayout(ctx, in.Layout); err != nil {
			return err
		}
	}
	if err := r.narrow(reading); err != nil {
		return curve.Wrapf("%s: %w", text.List(namesOf(in.Files)), err)
	}
	return nil
}

// readPlates returns the curves of all the files as one set, with each interrupted run made whole.
func (r *run) readPlates(ctx context.Context, in Experiment, format plate.Options) (*curve.Set, error) {
	var files []*plate.File
	for _, source := range in.Files {
		file, err := r.readPlate(ctx, source, format)
		if err != nil {
			return nil, err
		}
		if len(file.SpareLayouts) > 0 && file.Layout == nil && !in.Layout.given() {
			r.Notes.Warnf(code.UnusedLayout,
				"%s: sheet %q looks like a layout, and was not used. To use it, give this workbook to %v too.",
				source.Name, file.SpareLayouts[0], option.Layout.Among(source.Name))
		}
		files = append(files, file)
	}
	files, err := plate.Stitch(files, format)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		r.Notes = append(r.Notes, file.Notes...)
		if file.Layout == nil || in.Layout.given() {
			continue
		}
		r.Notes.Assumef(code.OwnLayoutUsed, "%s was used as the layout (columns: %s). To use another, give %v.",
			file.Layout.Source(), text.List(file.Layout.Columns), option.Layout)
		if file.Set, err = r.withLayout(file.Set, file.Layout); err != nil {
			return nil, err
		}
	}
	return plate.Join(files)
}

// withLayout returns a set with a layout's values, and without the samples that it excludes.
func (r *run) withLayout(set *curve.Set, layout *plate.Layout) (*curve.Set, error) {
	apply := layout.Apply
	if r.isSurvey {
		apply = layout.Describe
	}
	described, notes, err := apply(set)
	if err != nil {
		return nil, err
	}
	if excluded := len(set.Samples) - len(described.Samples); excluded > 0 {
		r.curves.leaveOut("The layout excluded %d more.", excluded)
	}
	r.Notes = append(r.Notes, notes...)
	return described, nil
}

func (r *run) readPlate(ctx context.Context, source Source, format plate.Options) (*plate.File, error) {
	file, hash, err := parse(ctx, source, curveParser(format))
	if err != nil {
		return nil, err
	}
	twin := slices.IndexFunc(r.Inputs, func(earlier Input) bool { return earlier.SHA256 == hash })
	if twin >= 0 {
		r.Notes.Warnf(code.CopiedFile, "%s and %s are copies of one file, so their curves count twice.",
			r.Inputs[twin].Name, source.Name)
	}
	about := fmt.Sprintf("%s, %s", file.Format, countSamplesAndChannels(file.Set))
	if !slices.Equal(file.Set.Channels, []string{curve.UnnamedChannel}) {
		about += " (" + text.List(file.Set.Channels) + ")"
	}
	r.addInput(source, file.Format, hash, about)
	return file, nil
}

func (r *run) applyLayout(ctx context.Context, source Source) error {
	layout, hash, err := parse(ctx, source, plate.ReadLayout)
	if err != nil {
		return err
	}
	asRead := r.curves.all
	if r.curves.all, err = r.withLayout(r.curves.all, layout); err != nil {
		return err
	}
	if r.isSurvey {
		if listed := layout.ListedPlates(asRead); len(listed) > 0 {
			r.curves.otherPlates = withoutPlates(layout.Entries(r.curves.all), listed)
		}
	}
	about := fmt.Sprintf("%s, %s, columns %s",
		layout.Format, text.Count(layout.Len(), "sample"), text.List(layout.Columns))
	r.addInput(source, layout.Format, hash, about)
	return nil
}

// leaveOut adds a sentence on what was left out to the Methods paragraph.
func (c *loadedCurves) leaveOut(format string, args ...any) {
	c.leftOut = append(c.leftOut, curve.Messagef(format, args...))
}

func (c *loadedCurves) selectedIDs() map[string]bool {
	selected := map[string]bool{}
	for _, sample := range c.selected.Samples {
		selected[sample.ID] = true
	}
	return selected
}

// growthChannels returns the channels that measure cells, the likeliest first.
// They are those that the user named, or else the optical densities, or else all.
func (c *loadedCurves) growthChannels() []string {
	densities := growth.DensityChannels(c.selected)
	if c.channelsNamed || len(densities) == 0 {
		return c.selected.Channels
	}
	return densities
}

// forLearning returns the set for a learner, which selects the samples itself, after it has found the background.
func (c *loadedCurves) forLearning() *curve.Set {
	return &curve.Set{Samples: c.all.Samples, Channels: c.selected.Channels, Columns: c.all.Columns}
}

// inChannel returns a space and the words that name a channel, or nothing if the experiment has no other.
func (c *loadedCurves) inChannel(name string) string {
	if len(c.all.Channels) == 1 {
		return ""
	}
	return " in channel " + name
}

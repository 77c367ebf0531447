package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/role"
)

// DoseOptions are the options of Dose.
type DoseOptions struct {
	Execution  Execution
	Reading    Reading
	Background growth.Correction
	Measuring  Measuring
	// Design says which of the layout's columns make up a series, and which an independent repeat.
	Design assay.Options
	// Column is the layout's column of doses. It must be given.
	Column string
	// Response is the trait that the IC50 halves.
	Response assay.Response
	// Threshold is the share of the control's rise at which a well has grown. The default is assay.DefaultThreshold.
	Threshold float64
}

// Doses is the section of a Result with the MIC and the IC50 of each dilution series.
type Doses struct {
	*assay.Titration
	// Design has the wells that the series' indices refer to.
	Design *assay.Design
	// Response is the trait that the IC50 halves. Plates with too few readings for curves always have assay.Final.
	Response assay.Response
}

// Dose finds the MIC and the IC50 of each dilution series, in the first channel that measures cells.
// It fills Doses and Growth.
func Dose(ctx context.Context, in Experiment, o DoseOptions) (*Result, error) {
	r, err := begin(ctx, in, o.Execution, o.Reading)
	if err != nil {
		return nil, err
	}
	if o.Column == "" {
		return nil, curve.Errorf(code.MissingOption, "name the layout's column of doses with %v",
			option.Dose.Among(r.curves.selected.Columns...))
	}
	r.thin(o.Reading.Interval)
	r.markSterilityControls(o.Column)

	if growth.IsEndpoint(r.curves.selected.Samples, r.curves.growthChannels()[0]) {
		if o.Response == assay.Rate {
			return nil, r.needsCurves(option.Response.Set(assay.Rate.String()))
		}
		o.Response = assay.Final
		err = r.measureEndpoints(ctx, o.Background, o.Measuring, o.Design)
	} else {
		err = r.measureCurves(ctx, o.Background, o.Measuring, o.Design)
	}
	if err != nil {
		return nil, err
	}
	if err := r.titrate(ctx, r.Growth.Channels[0].Design, o); err != nil {
		return nil, err
	}
	return r.finish(), nil
}

// markSterilityControls makes blanks of the wells that have a word such as SC for their dose. In another column it
// counts only if the dose is empty, since SC may well be a medium or a strain.
func (r *run) markSterilityControls(doseColumn string) {
	name, _, err := r.curves.all.Column(doseColumn)
	if err != nil { // it is refused with the doses
		return
	}
	for _, set := range []*curve.Set{r.curves.all, r.curves.selected} {
		for i, sample := range set.Samples {
			saysSterile := func(column string) bool { return role.IsSterile(sample.Meta[column]) }
			if saysSterile(name) || sample.Meta[name] == "" && slices.ContainsFunc(set.Columns, saysSterile) {
				set.Samples[i].Blank = true
			}
		}
	}
}

// titrate fills Doses.
func (r *run) titrate(ctx context.Context, design *assay.Design, o DoseOptions) error {
	titration, err := design.Doses(ctx, assay.DoseOptions{
		Column:    o.Column,
		Response:  o.Response,
		Threshold: o.Threshold,
		Workers:   r.workers,
	})
	if err != nil {
		return r.failed(err)
	}
	section := &Doses{Titration: titration, Design: design, Response: o.Response}
	r.Doses = section
	r.Notes.Add(titration.Notes...)
	r.describeDoses(section)
	r.summariseDoses(section)
	r.Details = append(r.Details, r.growthOverviews()...)
	r.warnOfDoseFlags(section)
	r.addTable("dose.csv", section.writeSeries)
	r.addTable("dose_replicates.csv", section.writeReplicates)
	r.addTable("dose_wells.csv", section.writeWells)
	r.lap("dose")
	return nil
}

// responseWords names each response in a sentence.
var responseWords = map[assay.Response]string{
	assay.Area:  "area under the curve",
	assay.Final: "final density",
	assay.Yield: "yield",
	assay.Rate:  "growth rate",
}

func (r *run) describeDoses(d *Doses) {
	measure, baseline := "rise", "start"
	if d.Design.IsEndpoint() {
		measure, baseline = "final density", "background"
	}
	when := "at the last reading"
	if d.Design.Hours > 0 {
		when = fmt.Sprintf("at %.3g h", d.Design.Hours)
	}
	growing := fmt.Sprintf("%.3g%% of the untreated control's %s", 100*d.Threshold, measure)
	if !math.IsInf(d.Visible, 0) {
		growing += fmt.Sprintf(" or by %g OD", d.Visible)
	}
	r.Notes.Assumef(code.GrowthThreshold,
		"A well has grown if,%s %s, it stands above its %s by %s. "+
			"The IC50 is the dose that halves the %s.",
		r.curves.inChannel(d.Design.Set.Channels[0]), when, baseline, growing, responseWords[d.Response])
	r.describe("The MIC is the median, over replicates, of the lowest dose from which on no well stood "+
		"above its %s, %s, by %s. "+
		"The IC50 is where a four-parameter logistic fit of the %s falls to half its top, "+
		"with a 95%% profile interval that allows for unequal errors.",
		baseline, when, growing, responseWords[d.Response])
}

// ResponseHeading names the response with its unit, for readings of the given unit.
func (d *Doses) ResponseHeading(readingUnit string) string {
	switch d.Response {
	case assay.Area:
		return "Area under the curve (" + readingUnit + " × h)"
	case assay.Final:
		return "Final density (" + readingUnit + ")"
	case assay.Yield:
		return "Yield (" + readingUnit + ")"
	default:
		return "Growth rate (1/h)"
	}
}

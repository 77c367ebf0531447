package analysis

import (
	"context"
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
	// Partner is the column of a second drug's doses, if the two are to be tested for synergy.
	Partner string
	// Kind says what the doses are of. By default, their column's name and the cultures' growth tell.
	Kind assay.Kind
	// Response is the trait that is fitted against the dose.
	Response assay.Response
	// Expressing names any reporter whose level is the response. Of two, it is their ratio.
	Expressing Expressing
	// Threshold is the share of the control's rise at which a well has grown. The default is assay.DefaultThreshold.
	Threshold float64
}

// Doses is the section of a Result with what each series of doses does.
type Doses struct {
	*assay.Titration
	// Design has the wells that the series' indices refer to.
	Design *assay.Design
	// Response is what was fitted, and Trait describes it. Plates with too few readings for curves have a final value.
	Response assay.Response
	Trait    growth.Trait
	// Combination is nil unless two drugs were crossed.
	Combination *assay.Combination
}

// Dose finds what each series of doses does, in the first channel that measures cells: a drug's MIC and IC50, an
// inducer's EC50, a nutrient's Monod constants or a phage's virulence. With a Partner, it tests two drugs for synergy.
// It fills Doses and Growth, and Reporters if the response is a reporter's.
func Dose(ctx context.Context, in Experiment, o DoseOptions) (*Result, error) {
	r, err := beginWithSignals(ctx, in, o.Execution, o.Reading, o.Expressing)
	if err != nil {
		return nil, err
	}
	if o.Column == "" {
		return nil, curve.Errorf(code.MissingOption, "name the layout's column of doses with %v",
			option.Dose.Among(r.curves.selected.Columns...))
	}
	for _, column := range curve.Levels([]string{o.Column, o.Partner}) {
		r.markSterilityControls(column)
	}
	response, err := r.measureResponse(ctx, responsePlan{
		background: o.Background,
		measuring:  o.Measuring,
		design:     o.Design,
		expressing: o.Expressing,
		response:   o.Response,
	})
	if err != nil {
		return nil, err
	}
	if err := r.titrate(ctx, response, o); err != nil {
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
func (r *run) titrate(ctx context.Context, response measuredResponse, o DoseOptions) error {
	section := &Doses{Design: r.Growth.Channels[0].Design, Response: response.response, Trait: response.trait}
	options := assay.DoseOptions{
		Column:    o.Column,
		Response:  response.response,
		Values:    response.ofReporter,
		Kind:      o.Kind,
		Threshold: o.Threshold,
		Workers:   r.workers,
	}
	var err error
	if o.Partner == "" {
		section.Titration, err = section.Design.Doses(ctx, options)
	} else if section.Combination, err = section.Design.Combine(ctx, options, o.Partner); err == nil {
		section.Titration = section.Combination.A
	}
	if err != nil {
		return r.failed(err)
	}
	r.Doses = section
	if response.isOfSize() && !section.Has(assay.Nutrient) {
		r.dropWarningsOfRates()
	}
	r.Notes.Add(section.Notes...)
	r.describeDoses(section, o.Kind)
	r.summariseDoses(section)
	r.Details = append(r.Details, r.growthOverviews()...)
	r.warnOfDoseFlags(section)
	r.addTable("dose.csv", section.writeSeries)
	r.addTable("dose_replicates.csv", section.writeReplicates)
	r.addTable("dose_wells.csv", section.writeWells)
	if section.Has(assay.Phage) {
		r.addTable("virulence.csv", section.writeVirulence)
	}
	if section.Combination != nil {
		r.addSynergy(section)
	}
	r.lap("dose")
	return nil
}

// Has reports whether any series is of a kind.
func (d *Doses) Has(kind assay.Kind) bool {
	return slices.ContainsFunc(d.Series, func(s *assay.Series) bool { return s.Kind == kind })
}

// ResponseHeading names the response with its unit, for readings of the given unit.
func (d *Doses) ResponseHeading(readingUnit string) string { return d.Trait.HeadingIn(readingUnit) }

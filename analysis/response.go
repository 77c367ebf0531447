package analysis

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
)

// responsePlan is what a dose series and a screen both need to find each well's response.
type responsePlan struct {
	background growth.Correction
	measuring  Measuring
	design     assay.Options
	expressing Expressing
	response   assay.Response
}

// measuredResponse is the response that was settled on.
type measuredResponse struct {
	response assay.Response
	trait    growth.Trait
	// ofReporter is empty unless the response is a reporter's.
	ofReporter assay.Measure
}

// isOfSize reports whether the response is a density or an area, and so needs no rate.
func (m measuredResponse) isOfSize() bool { return m.trait.Unit == "" }

// measureResponse fills Growth and, if there are signals, Reporters. The default response becomes a reporter's level if
// there is one, and the final value on an endpoint plate.
func (r *run) measureResponse(ctx context.Context, plan responsePlan) (measuredResponse, error) {
	isEndpoint := growth.IsEndpoint(r.curves.selected.Samples, r.curves.growthChannels()[0])
	response, err := r.settleResponse(plan.response, isEndpoint)
	if err != nil {
		return measuredResponse{}, err
	}
	// Whoever takes a luminescence or a dye for a response means it to measure the cells.
	plan.measuring.AsGrowth = plan.measuring.AsGrowth || len(r.curves.signals) == 0
	measure := r.measureCurves
	if isEndpoint {
		measure = r.measureEndpoints
	}
	if err := measure(ctx, plan.background, plan.measuring, plan.design); err != nil {
		return measuredResponse{}, err
	}
	if !response.IsOfReporter() {
		return measuredResponse{response: response, trait: response.Trait(plan.measuring.yieldAt())}, nil
	}
	r.dropWarningsOfRates()
	if err := r.measureReporters(ctx, plan.expressing); err != nil {
		return measuredResponse{}, err
	}
	track := r.Reporters.Tracks[0]
	if last := r.Reporters.Tracks[len(r.Reporters.Tracks)-1]; last.IsRatio && response != assay.Activity {
		track = last
	}
	measures := track.measures(r.Growth.Channels[0].Design)
	chosen := measures[slices.IndexFunc(measures, func(m assay.Measure) bool { return m.Trait.Name == response.String() })]
	return measuredResponse{response: response, trait: chosen.Trait, ofReporter: chosen}, nil
}

func (r *run) settleResponse(asked assay.Response, isEndpoint bool) (assay.Response, error) {
	if err := allowed.OneOf(option.Response, asked, assay.Responses()...); err != nil {
		return 0, err
	}
	given := option.Response.Set(asked.String())
	hasSignal := len(r.curves.signals) > 0
	isOfEnd := asked == assay.Area || asked == assay.Final || asked == assay.Yield || asked.String() == "final_od"
	switch {
	case !hasSignal && asked.IsOfReporter():
		return 0, curve.Errorf(code.MissingOption, "%v needs a reporter; name its channel with %v", given,
			option.Signal.Among(r.curves.all.Channels...))
	case hasSignal && asked != assay.Area && !asked.IsOfReporter():
		return 0, curve.Errorf(code.ConflictingOptions, "%v is a trait of growth, so %v would not be used; leave one out",
			given, option.Signal)
	case isEndpoint && !isOfEnd && asked != assay.FinalLevel:
		return 0, r.needsCurves(given)
	case isEndpoint && hasSignal:
		return assay.FinalLevel, nil
	case isEndpoint:
		return assay.Final, nil
	case hasSignal && asked == assay.Area:
		return assay.Level, nil
	default:
		return asked, nil
	}
}

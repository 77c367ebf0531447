package analysis

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
)

// blanksOnly is the correction for a channel that the user's background and inoculum do not describe.
var blanksOnly = growth.Correction{Background: growth.BlanksOnly}

type correctionKey struct {
	channel    string
	correction growth.Correction
}

// correct returns the cells of a channel's selected samples, by the background that all the samples show.
func (r *run) correct(ctx context.Context, channel string, how growth.Correction) (*growth.Channel, error) {
	how.Workers = r.workers
	key := correctionKey{channel: channel, correction: how}
	if corrected, found := r.corrected[key]; found {
		return corrected, nil
	}
	set, calibrated, err := r.calibrated(ctx, channel, how)
	if err != nil {
		return nil, err
	}
	corrected, err := growth.Correct(ctx, set, channel, calibrated)
	if err != nil {
		return nil, err
	}
	r.adopt(corrected, how)
	r.corrected[key] = corrected
	return corrected, r.setWindows(corrected)
}

// correctAsPlanned is correct for curves and endpoint plates alike.
func (r *run) correctAsPlanned(ctx context.Context, plan channelPlan) (*growth.Channel, error) {
	if !plan.isEndpoint {
		return r.correct(ctx, plan.name, plan.background)
	}
	set, calibrated, err := r.calibrated(ctx, plan.name, plan.background)
	if err != nil {
		return nil, err
	}
	corrected, err := growth.CorrectEndpoints(set, plan.name, calibrated)
	if err != nil {
		return nil, r.failed(err)
	}
	r.adopt(corrected, plan.background)
	return corrected, nil
}

// subtractMedium returns a channel's selected samples less their medium, with their artefacts still in them.
func (r *run) subtractMedium(ctx context.Context, channel string, how growth.Correction) (*growth.Channel, error) {
	how.Workers = r.workers
	corrected, err := growth.SubtractMedium(ctx, r.curves.all, channel, how)
	if err != nil {
		return nil, err
	}
	if _, isDescribed := r.corrected[correctionKey{channel: channel, correction: how}]; isDescribed {
		corrected.Notes = nil
	}
	r.adopt(corrected, how)
	return corrected, nil
}

// adopt narrows a corrected channel to the selected samples, and records what was done to it.
func (r *run) adopt(corrected *growth.Channel, how growth.Correction) {
	selected := r.curves.selectedIDs()
	corrected.Cultures = slices.DeleteFunc(corrected.Cultures, func(c growth.Culture) bool {
		return !selected[c.Sample.ID]
	})
	r.Notes.Add(slices.DeleteFunc(slices.Clone(corrected.Notes), r.hasWarnedOf)...)
	r.describeBackground(corrected, how)
}

// hasWarnedOf reports whether another channel has brought a warning of the same cause, about the same wells or more.
func (r *run) hasWarnedOf(note curve.Note) bool {
	return note.Kind == curve.Warning && slices.ContainsFunc(r.Notes, func(earlier curve.Note) bool {
		isNew := func(id string) bool { return !slices.Contains(earlier.Samples, id) }
		return earlier.Code == note.Code && !slices.ContainsFunc(note.Samples, isNew)
	})
}

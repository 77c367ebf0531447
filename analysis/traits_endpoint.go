package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// anySeries reports whether any of the selected series passes a test.
func (c *loadedCurves) anySeries(pass func(curve.Series) bool) bool {
	return slices.ContainsFunc(c.selected.Samples, func(s curve.Sample) bool {
		return slices.ContainsFunc(c.selected.Channels, func(channel string) bool { return pass(s.Series[channel]) })
	})
}

// wereReadOnce reports whether no selected well has two readings in a channel.
func (c *loadedCurves) wereReadOnce() bool {
	return !c.anySeries(func(s curve.Series) bool { return s.Len() > 1 })
}

// areEndpoints reports whether the selected wells were read too seldom for curves, and when growth could be over.
func (c *loadedCurves) areEndpoints() bool {
	// Two or three readings that end within this many hours are a run that was cut short.
	const earliestEndpoint = 4
	hasCurves := c.anySeries(func(s curve.Series) bool { return s.Len() >= growth.MinReadings })
	endsLate := c.anySeries(func(s curve.Series) bool { return s.Len() > 0 && s.End() >= earliestEndpoint })
	return c.wereReadOnce() || !hasCurves && endsLate
}

// needsCurves returns the error for an option that means nothing for an endpoint plate.
func (r *run) needsCurves(given fmt.Stringer) error {
	return r.failed(curve.Errorf(code.NeedsCurves,
		"%v needs growth curves, and these wells were read fewer than four times; leave it out", given))
}

// measureEndpoints fills Growth with the channels that were read too seldom for curves. The first that measures cells
// must be one of them.
func (r *run) measureEndpoints(ctx context.Context, background growth.Correction, m Measuring, by assay.Options) error {
	for _, use := range []optionUse{
		{option.Method, m.Method != growth.Window},
		{option.Fit, len(m.Fits) > 0},
		{option.NoiseFloor, m.NoiseFloor != 0},
	} {
		if use.used {
			return r.needsCurves(use.option)
		}
	}
	plans := slice.Keep(r.planChannels(background, m), func(plan channelPlan) bool {
		return growth.IsEndpoint(r.curves.selected.Samples, plan.name)
	})
	for i := range plans {
		plans[i].isEndpoint = true
	}
	r.describeEndpoints()
	section, err := r.measureChannels(ctx, plans, by)
	if err != nil {
		return err
	}
	if !r.curves.anySeries(func(s curve.Series) bool { return s.Len() > 0 }) {
		return r.failed(curve.Errorf(code.NoCurveToMeasure, "no well has a reading; check %v and %v",
			option.Where, option.Until))
	}
	r.Growth = section
	r.warnOfFlags(section, false)
	r.addTable("traits.csv", section.writeTraits)
	r.lap("traits")
	return nil
}

func (r *run) describeEndpoints() {
	times := "fewer than four times"
	if r.curves.wereReadOnce() {
		times = "once"
		// One reading is all that an endpoint needs, so it is no cause for a warning here.
		r.Notes = slices.DeleteFunc(r.Notes, func(n curve.Note) bool { return n.Code == code.OneReading })
	}
	const method = "The wells were read %s, so no growth rate or lag was measured. " +
		"A well's final density is its last reading less its background."
	r.describe(method, times)
	r.Notes.Assumef(code.EndpointResponse, method, times)
}

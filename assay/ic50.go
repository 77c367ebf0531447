package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// findIC50 fits the series' curve, or else flags why it cannot.
func (r *doseRun) findIC50(s *Series) {
	// leastR2 is the share of the variance that PoorFit's meaning quotes.
	const leastR2 = 0.8

	wells := measuredWells(s.Wells, r.Responses)
	allMeasured := len(wells) == len(s.Wells)
	s.flagIf(!allMeasured, ResponseMissing)
	data, hasControl := r.relativeResponses(wells)
	if !hasControl {
		s.flagIf(allMeasured, ControlFailed)
		return
	}
	fit, reason := data.fit()
	if fit == nil {
		s.Flags = append(s.Flags, reason)
		return
	}
	control := r.controlResponse(wells)
	hill := fit.hill()
	hill.Top *= control
	hill.Bottom *= control
	hill.R2 = data.r2(fit)
	s.Fit = &hill
	s.IC50 = r.ic50Interval(wells, data, fit)
	s.flagIf(hill.R2 < leastR2, PoorFit)
}

// ic50Interval returns a fit's IC50 with its 95% interval. A limit past the tested doses is NaN.
func (r *doseRun) ic50Interval(wells []int, data doseResponses, fit *hillFit) learn.Estimate {
	tested := r.testedDoses(wells)
	lowest, highest := tested[0], tested[len(tested)-1]
	ic50 := learn.Estimate{Value: math.Exp(fit.logIC50)}
	ic50.Low, ic50.High = data.limits(fit, lowest, highest)
	// A response that falls from all to nothing between two doses may do so anywhere between them.
	if next, _ := slices.BinarySearch(tested, ic50.Value); next > 0 && next < len(tested) && fit.isAsSteepAsAllowed() {
		ic50.Low = min(ic50.Low, tested[next-1])
		ic50.High = max(ic50.High, tested[next])
	}
	// Wells of one plate are alike, so the interval must also hold that of the plates' own values.
	if logs := r.logIC50OfEachRepeat(wells); len(logs) > 1 {
		between := logs.mean().interval()
		ic50.Low = min(ic50.Low, math.Exp(between.Low))
		ic50.High = max(ic50.High, math.Exp(between.High))
	}
	if ic50.Low < lowest {
		ic50.Low = math.NaN()
	}
	if ic50.High > highest {
		ic50.High = math.NaN()
	}
	return ic50
}

// logIC50OfEachRepeat fits each repeat on its own, if there are several. It leaves out those that give no IC50.
func (r *doseRun) logIC50OfEachRepeat(wells []int) sample {
	repeats := split(wells, r.design.repeat)
	if len(repeats) < 2 {
		return nil
	}
	var logs sample
	for _, own := range repeats {
		data, hasControl := r.relativeResponses(own)
		if !hasControl {
			continue
		}
		if fit, _ := data.fit(); fit != nil {
			logs = append(logs, fit.logIC50)
		}
	}
	return logs
}

// controlResponse returns the mean response of the controls among some wells, or NaN if there are none.
func (r *doseRun) controlResponse(wells []int) float64 {
	return meanOf(slice.Keep(wells, r.isControl), r.Responses)
}

// relativeResponses returns some wells' responses as shares of their controls' mean, which is that of their own repeat
// if it has any. It reports whether the mean of all the controls is above 0, without which there are no shares.
func (r *doseRun) relativeResponses(wells []int) (data doseResponses, hasControl bool) {
	overall := r.controlResponse(wells)
	if !(overall > 0) {
		return doseResponses{}, false
	}
	repeat := r.design.repeat
	controlOfRepeat := map[int]float64{}
	for _, own := range split(wells, repeat) {
		control := r.controlResponse(own)
		if !(control > 0) {
			control = overall
		}
		controlOfRepeat[repeat.Of[own[0]]] = control
	}
	return doseResponses{
		doses:     slice.Pick(r.Doses, wells),
		responses: slice.Map(wells, func(i int) float64 { return r.Responses[i] / controlOfRepeat[repeat.Of[i]] }),
	}, true
}

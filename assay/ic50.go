package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// leastR2 is the share of the variance that PoorFit's meaning quotes.
const leastR2 = 0.8

// findIC50 fits the series' curve, or else flags why it cannot.
func (r *doseRun) findIC50(s *Series) {
	wells := measuredWells(s.Wells, r.Responses)
	allMeasured := len(wells) == len(s.Wells)
	s.flagIf(!allMeasured, ResponseMissing)
	data, hasControl := r.relativeResponses(wells)
	if !hasControl {
		s.flagIf(allMeasured, ControlFailed)
		return
	}
	fit, reason := data.fitFalling()
	if fit == nil {
		s.Flags = append(s.Flags, reason)
		return
	}
	control := r.controlResponse(wells)
	hill := hillParamsOf(fit.params).hill()
	hill.Top *= control
	hill.Bottom *= control
	hill.R2 = data.r2(*fit)
	s.Fit = &hill
	s.IC50 = r.midpoint(wells, data, *fit, r.logIC50Of)
	s.flagIf(hill.R2 < leastR2, PoorFit)
}

// midpoint returns the IC50 or the EC50 of a Hill curve, with its 95% interval. A limit past the tested doses is NaN.
// It takes the function that gives the logarithm of that value from one repeat's wells.
func (r *doseRun) midpoint(wells []int, data doseResponses, fit doseFit, logOf func([]int) float64) learn.Estimate {
	tested := r.testedDoses(wells)
	lowest, highest := tested[0], tested[len(tested)-1]
	middle := data.estimateFromLog(fit, logIC50Param, lowest, highest)
	// A response that goes from all to nothing between two doses may do so anywhere between them.
	isStep := isAsSteepAsAllowed(hillParamsOf(fit.params).hill().Slope)
	if next, _ := slices.BinarySearch(tested, middle.Value); next > 0 && next < len(tested) && isStep {
		middle.Low = min(middle.Low, tested[next-1])
		middle.High = max(middle.High, tested[next])
	}
	middle = r.acrossRepeats(middle, wells, logOf)
	if middle.Low < lowest {
		middle.Low = math.NaN()
	}
	if middle.High > highest {
		middle.High = math.NaN()
	}
	return middle
}

// acrossRepeats widens an interval to hold that of the repeats' own values, since the wells of one plate are alike.
// It takes the function that gives the logarithm of one repeat's value, or NaN.
func (r *doseRun) acrossRepeats(e learn.Estimate, wells []int, logOf func([]int) float64) learn.Estimate {
	repeats := split(wells, r.design.repeat)
	if len(repeats) < 2 {
		return e
	}
	if logs := sample(stats.WithoutNaN(slice.Map(repeats, logOf))); len(logs) > 1 {
		between := logs.mean().interval()
		e.Low = min(e.Low, math.Exp(between.Low))
		e.High = max(e.High, math.Exp(between.High))
	}
	return e
}

// logIC50Of fits some wells on their own. It returns NaN if they give no IC50.
func (r *doseRun) logIC50Of(wells []int) float64 {
	if data, hasControl := r.relativeResponses(wells); hasControl {
		if fit, _ := data.fitFalling(); fit != nil {
			return fit.params[logIC50Param]
		}
	}
	return math.NaN()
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

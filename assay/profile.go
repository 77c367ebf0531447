package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Wells that grow scatter more than those that do not, and most of all on the curve's slope. The many quiet wells at
// high doses would then make the IC50 seem too sure. A few wells cannot show how their errors differ, so the interval
// holds for each pattern of errors that they do not rule out.

// errorPatterns give a response's error from the curve's height, as a share of its top. Besides these, all may be
// alike.
var errorPatterns = []func(height float64) float64{
	func(height float64) float64 { return math.Hypot(quietShare, height) },
	func(height float64) float64 {
		return math.Hypot(math.Hypot(quietShare, height), slopeFactor*height*(1-height))
	},
}

const (
	// quietShare is the error of a well without growth, as a share of a control's.
	quietShare = 0.1
	// slopeFactor makes the error half way down the slope twice a control's.
	slopeFactor = 8
)

// limits returns the 95% interval of one of a fit's parameters, between two values. A limit that would pass them is
// NaN.
func (d doseResponses) limits(best doseFit, param int, lowest, highest float64) (low, high float64) {
	// A pattern is ruled out if another makes the responses this many times as likely, as a natural logarithm.
	const ruledOut = 3
	candidates := []doseResponses{d}
	fits := []doseFit{best}
	heights := slice.Map(d.doses, best.model.curve(best.params))
	top := slices.Max(heights)
	for _, pattern := range errorPatterns {
		weighted := d
		weighted.errors = slice.Map(heights, func(height float64) float64 { return pattern(height / top) })
		fit := weighted.fit(best.model.bounded(param, lowest, highest).from(best.params))
		fit.model = best.model
		candidates = append(candidates, weighted)
		fits = append(fits, fit)
	}
	likeliest := math.Inf(-1)
	for k, candidate := range candidates {
		likeliest = max(likeliest, candidate.logLikelihood(fits[k]))
	}
	low, high = best.params[param], best.params[param]
	for k, candidate := range candidates {
		if k == 0 || candidate.logLikelihood(fits[k]) > likeliest-ruledOut {
			low = candidate.profileLimit(fits[k], param, min(low, fits[k].params[param]), lowest)
			high = candidate.profileLimit(fits[k], param, max(high, fits[k].params[param]), highest)
		}
	}
	return low, high
}

// estimateFromLog is limits for a parameter that is the logarithm of the value wanted, between two such values.
func (d doseResponses) estimateFromLog(best doseFit, param int, lowest, highest float64) learn.Estimate {
	low, high := d.limits(best, param, math.Log(lowest), math.Log(highest))
	return learn.Estimate{Value: math.Exp(best.params[param]), Low: math.Exp(low), High: math.Exp(high)}
}

// logLikelihood returns that of a fit with normal errors, less a constant.
func (d doseResponses) logLikelihood(fit doseFit) float64 {
	sum := -float64(len(d.doses)) / 2 * math.Log(fit.rss)
	for _, e := range d.errors {
		sum -= math.Log(e)
	}
	return sum
}

// profileLimit returns how far from one value toward another a parameter can go before an F-test rejects it. That is
// NaN if it gets there, or starts from NaN.
// A standard error would mislead where the response falls between two doses.
func (d doseResponses) profileLimit(best doseFit, param int, from, toward float64) float64 {
	// halvings narrows the limit to a 65,536th of the way.
	const halvings = 16
	freedom := d.freedom(best)
	t := criticalT(freedom)
	mostRSS := best.rss * (1 + t*t/freedom)
	isRejected := func(value float64) bool {
		return d.fit(best.model.bounded(param, value, value).from(best.params, best.model.starts[0])).rss > mostRSS
	}
	accepted, rejected := from, toward
	if math.IsNaN(from) || isRejected(accepted) {
		return from
	}
	if !isRejected(rejected) {
		return math.NaN()
	}
	for range halvings {
		middle := (accepted + rejected) / 2
		if isRejected(middle) {
			rejected = middle
		} else {
			accepted = middle
		}
	}
	return rejected
}

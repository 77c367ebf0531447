package assay

import (
	"math"

	"github.com/auxo-bio/auxo/internal/slice"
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

// limits returns the 95% interval of a fit's IC50, between two doses. A limit that would pass them is NaN.
func (d doseResponses) limits(best *hillFit, lowest, highest float64) (low, high float64) {
	// A pattern is ruled out if another makes the responses this many times as likely, as a natural logarithm.
	const ruledOut = 3
	candidates := []doseResponses{d}
	fits := []hillFit{*best}
	hill := best.hill()
	for _, pattern := range errorPatterns {
		weighted := d
		weighted.errors = slice.Map(d.doses, func(dose float64) float64 { return pattern(hill.At(dose) / hill.Top) })
		candidates = append(candidates, weighted)
		fits = append(fits, weighted.fitBetween(math.Log(lowest), math.Log(highest), best.hillParams))
	}
	likeliest := math.Inf(-1)
	for k, candidate := range candidates {
		likeliest = max(likeliest, candidate.logLikelihood(fits[k]))
	}
	low, high = hill.IC50, hill.IC50
	for k, candidate := range candidates {
		if k == 0 || candidate.logLikelihood(fits[k]) > likeliest-ruledOut {
			low = candidate.profileLimit(&fits[k], min(low, math.Exp(fits[k].logIC50)), lowest)
			high = candidate.profileLimit(&fits[k], max(high, math.Exp(fits[k].logIC50)), highest)
		}
	}
	return low, high
}

// logLikelihood returns that of a fit with normal errors, less a constant.
func (d doseResponses) logLikelihood(fit hillFit) float64 {
	sum := -float64(len(d.doses)) / 2 * math.Log(fit.rss)
	for _, e := range d.errors {
		sum -= math.Log(e)
	}
	return sum
}

// profileLimit returns how far from one dose toward another the IC50 can go before an F-test rejects it. That is NaN
// if it gets there, or starts from NaN.
// A standard error would mislead where the response falls between two doses.
func (d doseResponses) profileLimit(best *hillFit, from, toward float64) float64 {
	// halvings narrows the limit to a 65,536th of the way.
	const halvings = 16
	freedom := float64(len(d.doses) - hillParamCount)
	t := criticalT(freedom)
	mostRSS := best.rss * (1 + t*t/freedom)
	isRejected := func(logIC50 float64) bool {
		freshStart := hillParams{top: 1, bottomShare: 0.02, logSlope: 0.5, logIC50: logIC50}
		return d.fitBetween(logIC50, logIC50, best.hillParams, freshStart).rss > mostRSS
	}
	accepted, rejected := math.Log(from), math.Log(toward)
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
	return math.Exp(rejected)
}

package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Monod is how the growth rate depends on a nutrient. Each estimate has only limits where the doses do not settle it.
type Monod struct {
	// MuMax is the rate that ample nutrient would give, per hour.
	MuMax learn.Estimate
	// Ks is the dose that gives half of it.
	Ks learn.Estimate
	// Ki is Haldane's constant of inhibition, a dose. It is unknown unless IsInhibited.
	Ki learn.Estimate
	// IsInhibited is set if high doses clearly slow growth.
	IsInhibited bool
	// Doses has what was left of the nutrient where each of Rates was measured.
	Doses []float64
	Rates []float64

	params []float64
}

// The places of the logarithms of the parameters. Only Haldane's curve has the last.
const (
	muMaxParam = iota
	ksParam
	kiParam
)

// At returns the fitted growth rate at a dose.
func (m Monod) At(dose float64) float64 { return monodCurve(m.params)(dose) }

func monodCurve(params []float64) func(dose float64) float64 {
	muMax, ks, ki := math.Exp(params[muMaxParam]), math.Exp(params[ksParam]), math.Inf(1)
	if len(params) > kiParam {
		ki = math.Exp(params[kiParam])
	}
	return func(dose float64) float64 { return muMax * dose / (ks + dose + dose*dose/ki) }
}

const (
	// beyondDoses is how many times below or above the tested doses a constant is sought.
	beyondDoses = 100
	// beyondRates is the same for the highest rate.
	beyondRates = 20
)

// monodModel returns Monod's curves or, if asked, Haldane's. The doses and the rates must not all be 0.
func (d doseResponses) monodModel(isInhibited bool) doseModel {
	lowest, highest := math.Log(slices.Min(d.doses)), math.Log(slices.Max(d.doses))
	fastest := math.Log(slices.Max(d.responses))
	doses, rates := math.Log(beyondDoses), math.Log(beyondRates)
	m := doseModel{
		curve: monodCurve,
		lower: []float64{fastest - rates, lowest - doses, lowest - doses},
		upper: []float64{fastest + rates, highest + doses, highest + doses},
		starts: [][]float64{
			{fastest, (lowest + highest) / 2, highest},
			{fastest, lowest - 1, highest + 1},
		},
	}
	if !isInhibited {
		withoutKi := func(params []float64) []float64 { return params[:kiParam] }
		m.lower, m.upper, m.starts = withoutKi(m.lower), withoutKi(m.upper), slice.Map(m.starts, withoutKi)
	}
	return m
}

// findMonod fits the growth rates of a series whose culture needs the nutrient, if they are enough.
func (r *doseRun) findMonod(s *Series) {
	wells := r.wellsWithRates(s)
	// Two doses would fit any curve of two parameters, and a third well leaves a residual to judge it by.
	const leastDoses = 3
	levels := len(r.testedDoses(wells))
	if levels < leastDoses {
		s.Flags = append(s.Flags, FewRates)
		return
	}
	yieldPerDose := r.yieldPerDose(s)
	data := r.ratesOf(wells, yieldPerDose)
	fit := data.fit(data.monodModel(false))
	isInhibited := false
	if levels > leastDoses {
		if haldane := data.fit(data.monodModel(true)); data.showsInhibition(haldane, fit) {
			fit, isInhibited = haldane, true
		}
	}
	estimate := func(param int) learn.Estimate {
		lowest, highest := math.Exp(fit.model.lower[param]), math.Exp(fit.model.upper[param])
		return r.acrossRepeats(data.estimateFromLog(fit, param, lowest, highest), wells, func(own []int) float64 {
			if len(r.testedDoses(own)) <= len(fit.params) {
				return math.NaN()
			}
			return r.ratesOf(own, yieldPerDose).fit(fit.model.from(fit.params)).params[param]
		})
	}
	// A rate within a factor of 2 is worth stating, and so is a constant within a factor of 10.
	const widestRate, widestConstant = 2, 10
	m := &Monod{
		IsInhibited: isInhibited,
		Ki:          unknownEstimate(),
		Doses:       data.doses,
		Rates:       data.responses,
		params:      fit.params,
	}
	bias := r.sharedBiasOfRates(wells)
	m.MuMax = settled(widened(estimate(muMaxParam), bias), widestRate)
	// Near Ks, an error in the rates moves it by twice that share.
	m.Ks = settled(widened(estimate(ksParam), 2*bias), widestConstant)
	if isInhibited {
		m.Ki = settled(widened(estimate(kiParam), 2*bias), widestConstant)
	}
	s.Monod = m
}

// showsInhibition reports whether Haldane's curve fits clearly better than Monod's, and falls well within the doses.
func (d doseResponses) showsInhibition(haldane, monod doseFit) bool {
	// Rates at different densities may differ by this share, only for how they are measured.
	const leastFall = 0.1
	at := monodCurve(haldane.params)
	falls := at(slices.Max(d.doses)) < (1-leastFall)*slices.Max(slice.Map(d.doses, at))
	return falls && d.isNeeded(haldane, monod.rss, 1)
}

// settled returns an estimate without its value, unless it has both limits and they are within a factor of each other.
func settled(e learn.Estimate, widest float64) learn.Estimate {
	if !(e.High <= widest*e.Low) {
		e.Value = math.NaN()
	}
	return e
}

// widened returns a positive estimate whose limits also allow for an independent error of some share.
func widened(e learn.Estimate, share float64) learn.Estimate {
	e.Low = e.Value / math.Exp(math.Hypot(math.Log(e.Value/e.Low), share))
	e.High = e.Value * math.Exp(math.Hypot(math.Log(e.High/e.Value), share))
	return e
}

// sharedBiasOfRates returns the share by which the method and the background may move all of some wells' rates alike.
func (r *doseRun) sharedBiasOfRates(wells []int) float64 {
	shares := slice.Map(wells, func(i int) float64 {
		rate := r.design.Traits[i].RateRange
		return math.Hypot(growth.RangeInErrors*rate.Bias, (rate.AtHighBackground-rate.AtLowBackground)/2) / rate.Best
	})
	return stats.Median(stats.WithoutNaN(shares))
}

// wellsWithRates returns the dosed wells that show a rate. Too little nutrient gives too few cells to see, however fast
// they grew, so a well without growth counts as 0 only above the doses that gave growth.
func (r *doseRun) wellsWithRates(s *Series) []int {
	rateOf := func(i int) float64 { return rateOrZero(r.design.Traits[i]) }
	grown := slice.Keep(s.Wells, func(i int) bool { return r.isDosed(i) && rateOf(i) > 0 })
	if len(grown) == 0 {
		return nil
	}
	highest := r.Doses[grown[len(grown)-1]]
	return append(grown, slice.Keep(s.Wells, func(i int) bool { return r.Doses[i] > highest && rateOf(i) == 0 })...)
}

// ratesOf returns some wells' rates, each beside the nutrient that was left when it was measured. It takes the density
// that a unit of the dose yields.
func (r *doseRun) ratesOf(wells []int, yieldPerDose float64) doseResponses {
	const (
		// A window's later readings weigh most, so its slope is that at this share of its length.
		weightedShare = 0.65
		// A window that seems to leave less than this share of the dose says little of what was left.
		leastLeft = 0.2
	)
	left := func(i int) float64 {
		t := r.design.Traits[i]
		if t.Tangent == nil {
			return r.Doses[i]
		}
		density := t.Tangent.At(t.Tangent.From + weightedShare*(t.Tangent.To-t.Tangent.From))
		inoculum := t.FinalRange.Best - t.Final
		if !(density > inoculum) {
			return r.Doses[i]
		}
		return max(leastLeft*r.Doses[i], r.Doses[i]-(density-inoculum)/yieldPerDose)
	}
	return doseResponses{
		doses:     slice.Map(wells, left),
		responses: slice.Map(wells, func(i int) float64 { return rateOrZero(r.design.Traits[i]) }),
	}
}

// yieldPerDose returns the density that a unit of the nutrient gives. That is +Inf unless two doses were used up, as
// yields in proportion to them show.
func (r *doseRun) yieldPerDose(s *Series) float64 {
	// Yields are in proportion if their ratios to the doses agree to within this factor.
	const tolerance = 1.3
	finished := slice.Keep(s.Wells, func(i int) bool {
		t := r.design.Traits[i]
		return r.isDosed(i) && t.Flags&(growth.NoGrowth|growth.StillGrowing|growth.Overflow) == 0
	})
	data := doseResponses{
		doses:     slice.Pick(r.Doses, finished),
		responses: slice.Map(finished, func(i int) float64 { return r.design.Traits[i].Rise / r.Doses[i] }),
	}
	_, ratios := data.levels()
	if len(ratios) < 2 {
		return math.Inf(1)
	}
	highest := slices.Max(ratios)
	proportional := slice.Keep(ratios, func(ratio float64) bool { return tolerance*ratio >= highest })
	if len(proportional) < 2 {
		return math.Inf(1)
	}
	return stats.Median(proportional)
}

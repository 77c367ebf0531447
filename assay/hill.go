package assay

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Hill is the four-parameter logistic curve, which falls from Top to Bottom and passes half of Top at IC50.
type Hill struct {
	Top, Bottom, IC50, Slope float64
	R2                       float64
}

// At returns the response to a dose.
func (h Hill) At(dose float64) float64 {
	return h.Bottom + (h.Top-h.Bottom)/(1+math.Pow(dose/h.IC50, h.Slope)/(1-2*h.Bottom/h.Top))
}

// steepest is a slope at which one doubling takes the response from 97% to 3%.
const steepest = 10

// points are wells' doses, from the lowest, and responses relative to the control's.
type points struct{ doses, responses []float64 }

// hillOf takes the top, the bottom as a share of it, and the logarithms of the slope and the IC50.
func hillOf(p []float64) Hill {
	return Hill{Top: p[0], Bottom: p[0] * p[1], Slope: math.Exp(p[2]), IC50: math.Exp(p[3])}
}

// fit returns the best curve whose IC50 has a logarithm between two bounds.
func (p points) fit(lo, hi float64, starts ...[]float64) (best lsq.Solution) {
	problem := lsq.Problem{
		N: len(p.doses), Lower: []float64{0.01, 0, math.Log(0.1), lo}, Upper: []float64{100, 0.49, math.Log(steepest), hi},
		Residuals: func(dst, params []float64) {
			hill := hillOf(params)
			for i, dose := range p.doses {
				dst[i] = hill.At(dose) - p.responses[i]
			}
		},
	}
	for k, start := range starts {
		if s := problem.Solve(start); k == 0 || s.RSS < best.RSS {
			best = s
		}
	}
	return best
}

// solve returns the best fit, or nil and the reason.
func (p points) solve() (*lsq.Solution, DoseFlag) {
	doses := tested(p.doses, slice.Indices(len(p.doses)))
	if len(doses) < 3 || len(p.doses) < 5 {
		return nil, FewDoses
	}
	means := slice.Map(doses, func(dose float64) float64 {
		return stats.Mean(slice.Pick(p.responses, slice.Keep(slice.Indices(len(p.doses)), func(i int) bool { return p.doses[i] == dose })))
	})
	below := slices.IndexFunc(means, func(mean float64) bool { return mean < 0.5 })
	if below < 0 || slices.Max(means) <= 0.5 {
		return nil, NotBracketed
	}
	lo, hi := math.Log(doses[0]), math.Log(doses[len(doses)-1])
	crossing := math.Log(doses[below]*doses[max(0, below-1)]) / 2
	best := p.fit(lo-1, hi+1, []float64{1, 0.02, 0, crossing}, []float64{1, 0.1, 1.5, crossing}, []float64{1, 0.02, 0, (lo + hi) / 2})
	if best.Params[3] < lo || best.Params[3] > hi {
		return nil, NotBracketed
	}
	return &best, 0
}

// limit returns how far toward a dose the IC50 can go before an F-test rejects it, or NaN if it gets there. A standard
// error would mislead where the response falls between two doses.
func (p points) limit(best *lsq.Solution, dose float64) float64 {
	freedom := float64(len(p.doses) - len(best.Params))
	t := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
	rejected := func(at float64) bool {
		return p.fit(at, at, best.Params, []float64{1, 0.02, 0.5, at}).RSS > best.RSS*(1+t*t/freedom)
	}
	inside, outside := best.Params[3], math.Log(dose)
	if !rejected(outside) {
		return math.NaN()
	}
	for range 16 {
		if middle := (inside + outside) / 2; rejected(middle) {
			outside = middle
		} else {
			inside = middle
		}
	}
	return math.Exp(outside)
}

// relative returns some wells' responses as shares of their controls' mean, which is that of their own repeat if it has
// any. There are none if the mean of all is not above 0.
func (t *Titration) relative(d *Design, wells []int) (p points, control float64) {
	mean := func(wells []int) float64 {
		return stats.Mean(slice.Pick(t.Responses, slice.Keep(wells, func(i int) bool { return t.Doses[i] == 0 })))
	}
	own := map[int]float64{}
	for _, repeat := range split(wells, d.repeat) {
		if level := mean(repeat); level > 0 {
			own[d.repeat.Of[repeat[0]]] = level
		}
	}
	if control = mean(wells); control > 0 {
		p = points{slice.Pick(t.Doses, wells), slice.Map(wells, func(i int) float64 { return t.Responses[i] / cmp.Or(own[d.repeat.Of[i]], control) })}
	}
	return p, control
}

func (s *Series) findIC50(d *Design, t *Titration) {
	wells := Measure{Values: t.Responses}.known(s.Wells)
	s.flagIf(len(wells) < len(s.Wells), ResponseMissing)
	p, control := t.relative(d, wells)
	if len(p.doses) == 0 {
		s.flagIf(len(wells) == len(s.Wells), ControlFailed)
		return
	}
	best, why := p.solve()
	if s.flagIf(best == nil, why) {
		return
	}
	doses, fit := tested(t.Doses, wells), hillOf(best.Params)
	fit.Top, fit.Bottom, fit.R2 = control*fit.Top, control*fit.Bottom, 1-best.RSS/(stat.PopVariance(p.responses, nil)*float64(len(wells)))
	s.Fit, s.IC50 = &fit, learn.Estimate{Value: fit.IC50, Low: p.limit(best, doses[0]), High: p.limit(best, doses[len(doses)-1])}
	s.flagIf(fit.R2 < 0.8, PoorFit)

	// Wells of one plate are alike, so the interval must also hold that of the plates' own values.
	var logs sample
	for _, own := range slice.Keep(split(wells, d.repeat), func(own []int) bool { return len(own) < len(wells) }) {
		p, _ := t.relative(d, own)
		if best, _ := p.solve(); best != nil {
			logs = append(logs, best.Params[3])
		}
	}
	if between := logs.mean(); len(logs) > 1 {
		s.IC50.Low, s.IC50.High = min(s.IC50.Low, math.Exp(between.Low)), max(s.IC50.High, math.Exp(between.High))
	}
	if s.IC50.Low < doses[0] {
		s.IC50.Low = math.NaN()
	}
	if s.IC50.High > doses[len(doses)-1] {
		s.IC50.High = math.NaN()
	}
}

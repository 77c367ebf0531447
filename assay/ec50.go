package assay

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Induction is a four-parameter logistic curve that rises from Bottom to Top, and is midway between them at its EC50.
type Induction struct {
	Bottom float64
	Top    float64
	// Midpoint is the curve's own EC50, even where the doses do not settle that.
	Midpoint float64
	// Slope is the Hill coefficient.
	Slope float64
	// R2 is the share of the responses' variance that the curve explains.
	R2 float64
}

// At returns the response to a dose.
func (c Induction) At(dose float64) float64 {
	return c.Bottom + (c.Top-c.Bottom)/(1+math.Pow(c.Midpoint/dose, c.Slope))
}

// topParam is the place of the top in the vector of a Hill curve, whether it falls or rises.
const topParam = 0

// inductionOf takes a vector that is laid out as hillParams, with the bottom itself in place of its share.
func inductionOf(vector []float64) Induction {
	p := hillParamsOf(vector)
	return Induction{Top: p.top, Bottom: p.bottomShare, Slope: math.Exp(p.logSlope), Midpoint: math.Exp(p.logIC50)}
}

// responsesOf returns the doses and the responses of some wells, which must all have one.
func (r *doseRun) responsesOf(wells []int) doseResponses {
	return doseResponses{doses: slice.Pick(r.Doses, wells), responses: slice.Pick(r.Responses, wells)}
}

// responseRises reports whether a series' response is mostly higher at its high doses than at its lowest.
func (r *doseRun) responseRises(s *Series) bool {
	_, means := r.Levels(s)
	if len(means) < 2 {
		return false
	}
	return slices.Max(means)-means[0] > means[0]-slices.Min(means)
}

// fitRising returns the best curve for responses that are shares of the largest. There must be enough for a Hill curve.
func (d doseResponses) fitRising() doseFit {
	// A response that is still climbing at the highest dose may have its midpoint this many times higher.
	const mostBeyond = 100
	tested := distinctPositive(d.doses)
	lowest, highest := math.Log(tested[0]), math.Log(tested[len(tested)-1])
	doses, means := d.levels()
	half := (means[0] + slices.Max(means)) / 2
	crossing := max(lowest, math.Log(doses[slices.IndexFunc(means, func(mean float64) bool { return mean >= half })]))
	return d.fit(doseModel{
		curve: func(params []float64) func(float64) float64 { return inductionOf(params).At },
		lower: hillParams{top: 0, bottomShare: -1, logSlope: math.Log(leastSlope), logIC50: lowest - overshoot}.vector(),
		upper: hillParams{
			top:         mostTop,
			bottomShare: 1,
			logSlope:    math.Log(mostSlope),
			logIC50:     highest + math.Log(mostBeyond),
		}.vector(),
		starts: [][]float64{
			hillParams{top: 1, bottomShare: means[0], logSlope: 0, logIC50: crossing}.vector(),
			hillParams{top: 1, bottomShare: means[0], logSlope: 1.5, logIC50: crossing - 0.3}.vector(),
			hillParams{top: 2, bottomShare: means[0], logSlope: 0, logIC50: highest}.vector(),
		},
	})
}

// isNeeded reports whether a fit's further parameters lower a simpler model's sum of squares by more than chance does.
func (d doseResponses) isNeeded(fit doseFit, simplerRSS float64, further int) bool {
	// Many series may be tested on one plate, so chance must do as well less often than this.
	const mostP = 0.01
	ratio := (simplerRSS - fit.rss) / float64(further) / (fit.rss / d.freedom(fit))
	return ratio > 0 && distuv.F{D1: float64(further), D2: d.freedom(fit)}.Survival(min(ratio, math.MaxFloat32)) < mostP
}

// findEC50 fits the curve of a response that rises, or else flags why it cannot.
func (r *doseRun) findEC50(s *Series) {
	wells := measuredWells(s.Wells, r.Responses)
	s.flagIf(len(wells) < len(s.Wells), ResponseMissing)
	if !r.responsesOf(wells).hasEnoughForHill() {
		s.Flags = append(s.Flags, FewDoses)
		return
	}
	data, scale := r.responsesOf(wells).scaled()
	fit := data.fitRising()
	curve := inductionOf(fit.params)
	if curve.Top <= curve.Bottom || !data.isNeeded(fit, data.totalSquares(), hillParamCount-1) {
		s.Flags = append(s.Flags, NoResponse)
		return
	}
	curve.Top *= scale
	curve.Bottom *= scale
	curve.R2 = data.r2(fit)
	s.Induction = &curve
	s.flagIf(curve.R2 < leastR2, PoorFit)

	s.EC50 = r.ec50Of(wells, data, fit)
	top := learn.Estimate{Value: curve.Top}
	top.Low, top.High = data.limits(fit, topParam, 0, mostTop)
	top.Low, top.High = scale*top.Low, scale*top.High
	if math.IsNaN(s.EC50.High) {
		top.Value, top.High = math.NaN(), math.NaN()
	}
	s.flagIf(math.IsNaN(s.EC50.Value), EC50Open)
	s.FoldChange = r.acrossRepeats(r.foldChange(wells, top, data, fit), wells, r.logFoldOf)
}

// ec50Of returns a fit's EC50. It has only a bound if the response is still rising at the highest dose, or has mostly
// risen by the lowest.
func (r *doseRun) ec50Of(wells []int, data doseResponses, fit doseFit) learn.Estimate {
	ec50 := r.midpoint(wells, data, fit, r.logEC50Of)
	tested := r.testedDoses(wells)
	if highest := tested[len(tested)-1]; ec50.Value > highest {
		ec50.High = math.NaN()
	}
	if ec50.Value < tested[0] {
		ec50.Low = math.NaN()
	}
	if math.IsNaN(ec50.Low) || math.IsNaN(ec50.High) {
		ec50.Value = math.NaN()
	}
	return ec50
}

// risingCurveOf fits some wells on their own, and reports whether they are enough.
func (r *doseRun) risingCurveOf(wells []int) (curve Induction, scale float64, isFitted bool) {
	if !r.responsesOf(wells).hasEnoughForHill() {
		return Induction{}, 0, false
	}
	data, scale := r.responsesOf(wells).scaled()
	return inductionOf(data.fitRising().params), scale, true
}

func (r *doseRun) logEC50Of(wells []int) float64 {
	if curve, _, isFitted := r.risingCurveOf(wells); isFitted {
		return math.Log(curve.Midpoint)
	}
	return math.NaN()
}

func (r *doseRun) logFoldOf(wells []int) float64 {
	if curve, scale, isFitted := r.risingCurveOf(wells); isFitted {
		return math.Log(scale * curve.Top / r.controlResponse(wells))
	}
	return math.NaN()
}

// foldChange returns a curve's top over the mean response without the agent. It has only a lower limit if the top is
// open, or if that mean cannot be told from 0.
func (r *doseRun) foldChange(wells []int, top learn.Estimate, data doseResponses, fit doseFit) learn.Estimate {
	controls := slice.Keep(wells, r.isControl)
	if !r.anyGrew(controls) { // the response of wells without growth is only noise
		return unknownEstimate()
	}
	control := r.design.meanOfWells(r.measure, r.Responses, controls)
	if len(controls) == 1 { // it is taken to be off by the same share as the other wells
		margin := criticalT(data.freedom(fit)) * math.Sqrt(fit.rss/data.freedom(fit)) * math.Abs(control.Value)
		own := r.measure.rangeOf(controls[0])
		margin = math.Hypot(margin, (own.High-own.Low)/2)
		control.Low, control.High = control.Value-margin, control.Value+margin
	}
	if !(control.High > 0) {
		return unknownEstimate()
	}
	fold := learn.Estimate{Value: top.Value / control.Value, Low: top.Low / control.High, High: top.High / control.Low}
	if !(control.Low > 0) {
		fold.Value, fold.High = math.NaN(), math.NaN()
	}
	return fold
}

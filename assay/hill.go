package assay

import (
	"math"
	"slices"
)

// Hill is the four-parameter logistic curve, which falls from Top to Bottom and passes half of Top at IC50.
type Hill struct {
	// Top is the response without drug.
	Top float64
	// Bottom is the response that high doses approach.
	Bottom float64
	IC50   float64
	// Slope is the Hill coefficient.
	Slope float64
	// R2 is the share of the responses' variance that the curve explains.
	R2 float64
}

// At returns the response to a dose.
func (h Hill) At(dose float64) float64 {
	// Dividing by this puts the IC50 at half of Top, and not midway between Top and Bottom.
	shift := 1 - 2*h.Bottom/h.Top
	return h.Bottom + (h.Top-h.Bottom)/(1+math.Pow(dose/h.IC50, h.Slope)/shift)
}

// The bounds of a fit to responses that are relative to the control's.
const (
	// leastTop and mostTop only keep the top positive and finite. It is near 1.
	leastTop = 0.01
	mostTop  = 100
	// mostBottomShare keeps the bottom under half the top, without which there is no IC50.
	mostBottomShare = 0.49
	// leastSlope is all but flat.
	leastSlope = 0.1
	// mostSlope is a slope at which one doubling takes the response from 97% to 3%.
	mostSlope = 10
)

// hillParams is a Hill curve as the solver varies it.
type hillParams struct {
	top float64
	// bottomShare is the bottom as a share of the top.
	bottomShare float64
	logSlope    float64
	logIC50     float64
}

// hillParamCount is the number of fields in hillParams.
const hillParamCount = 4

func hillParamsOf(vector []float64) hillParams {
	return hillParams{top: vector[0], bottomShare: vector[1], logSlope: vector[2], logIC50: vector[3]}
}

func (p hillParams) vector() []float64 { return []float64{p.top, p.bottomShare, p.logSlope, p.logIC50} }

func (p hillParams) hill() Hill {
	return Hill{Top: p.top, Bottom: p.top * p.bottomShare, IC50: math.Exp(p.logIC50), Slope: math.Exp(p.logSlope)}
}

// logIC50Param is the place of logIC50 in the vector.
const logIC50Param = 3

// isAsSteepAsAllowed reports whether a slope is at or near its bound, so that the responses may be steeper still.
func isAsSteepAsAllowed(slope float64) bool {
	const nearShare = 0.8
	return slope > nearShare*mostSlope
}

// hasEnoughForHill reports whether there are doses and wells enough for a curve of four parameters.
func (d doseResponses) hasEnoughForHill() bool {
	const (
		// With the controls, these doses are as many as the curve has parameters.
		leastDoses = hillParamCount - 1
		// One more well than parameters leaves a residual to judge the fit by.
		leastWells = hillParamCount + 1
	)
	return len(distinctPositive(d.doses)) >= leastDoses && len(d.doses) >= leastWells
}

// overshoot is how far the solver may take a midpoint past the tested doses, in natural logarithms. One that lies
// outside them then shows as such, and does not stop at the last dose.
const overshoot = 1

// fitFalling returns the best curve whose IC50 lies among the tested doses, or else nil and the reason. The responses
// must be relative to the control's.
func (d doseResponses) fitFalling() (*doseFit, DoseFlag) {
	if !d.hasEnoughForHill() {
		return nil, FewDoses
	}
	crossing, found := d.logCrossing()
	if !found {
		return nil, NotBracketed
	}
	tested := distinctPositive(d.doses)
	lowest, highest := math.Log(tested[0]), math.Log(tested[len(tested)-1])
	best := d.fit(doseModel{
		curve: func(params []float64) func(float64) float64 { return hillParamsOf(params).hill().At },
		lower: hillParams{top: leastTop, logSlope: math.Log(leastSlope), logIC50: lowest - overshoot}.vector(),
		upper: hillParams{
			top:         mostTop,
			bottomShare: mostBottomShare,
			logSlope:    math.Log(mostSlope),
			logIC50:     highest + overshoot,
		}.vector(),
		starts: [][]float64{
			hillParams{top: 1, bottomShare: 0.02, logSlope: 0, logIC50: crossing}.vector(),
			hillParams{top: 1, bottomShare: 0.1, logSlope: 1.5, logIC50: crossing}.vector(),
			hillParams{top: 1, bottomShare: 0.02, logSlope: 0, logIC50: (lowest + highest) / 2}.vector(),
		},
	})
	if logIC50 := best.params[logIC50Param]; logIC50 < lowest || logIC50 > highest {
		return nil, NotBracketed
	}
	return &best, 0
}

// logCrossing returns the logarithm of the dose at which the mean response first falls below half, roughly.
// It reports whether the means lie on both sides of half.
func (d doseResponses) logCrossing() (logDose float64, found bool) {
	const half = 0.5
	tested, means := d.levels()
	if tested[0] == 0 {
		tested, means = tested[1:], means[1:]
	}
	firstBelow := slices.IndexFunc(means, func(mean float64) bool { return mean < half })
	if firstBelow < 0 || slices.Max(means) <= half {
		return 0, false
	}
	previous := max(0, firstBelow-1)
	return math.Log(tested[firstBelow]*tested[previous]) / 2, true
}

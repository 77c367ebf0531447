package assay

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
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

// hillFit is a fitted curve, and its sum of squared residuals.
type hillFit struct {
	hillParams
	rss float64
}

// isAsSteepAsAllowed reports whether the slope is at or near its bound, so that the responses may be steeper still.
func (f hillFit) isAsSteepAsAllowed() bool {
	const nearShare = 0.8
	return f.hill().Slope > nearShare*mostSlope
}

// doseResponses holds some wells' doses, from the lowest, and their responses relative to the control's.
type doseResponses struct {
	doses     []float64
	responses []float64
	// errors has each response's error, in any one unit, or is nil if they are all alike.
	errors []float64
}

// fit returns the best curve whose IC50 lies among the tested doses, or else nil and the reason.
func (d doseResponses) fit() (*hillFit, DoseFlag) {
	const (
		// With the controls, these doses are as many as the curve has parameters.
		leastDoses = hillParamCount - 1
		// One more well than parameters leaves a residual to judge the fit by.
		leastWells = hillParamCount + 1
		// The solver may go this far, in natural logarithms, past the tested doses. An IC50 that lies outside them
		// then shows as such, and does not stop at the last dose.
		overshoot = 1
	)
	tested := distinctPositive(d.doses)
	if len(tested) < leastDoses || len(d.doses) < leastWells {
		return nil, FewDoses
	}
	crossing, found := d.logCrossing(tested)
	if !found {
		return nil, NotBracketed
	}
	lowest, highest := math.Log(tested[0]), math.Log(tested[len(tested)-1])
	best := d.fitBetween(lowest-overshoot, highest+overshoot,
		hillParams{top: 1, bottomShare: 0.02, logSlope: 0, logIC50: crossing},
		hillParams{top: 1, bottomShare: 0.1, logSlope: 1.5, logIC50: crossing},
		hillParams{top: 1, bottomShare: 0.02, logSlope: 0, logIC50: (lowest + highest) / 2})
	if best.logIC50 < lowest || best.logIC50 > highest {
		return nil, NotBracketed
	}
	return &best, 0
}

// logCrossing returns the logarithm of the dose at which the mean response first falls below half, roughly.
// It reports whether the means lie on both sides of half.
func (d doseResponses) logCrossing(tested []float64) (logDose float64, found bool) {
	const half = 0.5
	means := make([]float64, len(tested))
	for k, dose := range tested {
		means[k] = d.meanAt(dose)
	}
	firstBelow := slices.IndexFunc(means, func(mean float64) bool { return mean < half })
	if firstBelow < 0 || slices.Max(means) <= half {
		return 0, false
	}
	previous := max(0, firstBelow-1)
	return math.Log(tested[firstBelow]*tested[previous]) / 2, true
}

func (d doseResponses) meanAt(dose float64) float64 {
	var responses []float64
	for i, response := range d.responses {
		if d.doses[i] == dose {
			responses = append(responses, response)
		}
	}
	return stats.Mean(responses)
}

// fitBetween returns the best curve whose IC50 has a logarithm between two bounds, from several starts.
func (d doseResponses) fitBetween(lowest, highest float64, starts ...hillParams) hillFit {
	lower := hillParams{top: leastTop, bottomShare: 0, logSlope: math.Log(leastSlope), logIC50: lowest}
	upper := hillParams{top: mostTop, bottomShare: mostBottomShare, logSlope: math.Log(mostSlope), logIC50: highest}
	problem := lsq.Problem{
		N:     len(d.doses),
		Lower: lower.vector(),
		Upper: upper.vector(),
		Residuals: func(dst, params []float64) {
			hill := hillParamsOf(params).hill()
			for i, dose := range d.doses {
				dst[i] = hill.At(dose) - d.responses[i]
				if d.errors != nil {
					dst[i] /= d.errors[i]
				}
			}
		},
	}
	var best hillFit
	for k, start := range starts {
		solution := problem.Solve(start.vector())
		if k == 0 || solution.RSS < best.rss {
			best = hillFit{hillParams: hillParamsOf(solution.Params), rss: solution.RSS}
		}
	}
	return best
}

// r2 returns the share of the responses' variance that a fit explains.
func (d doseResponses) r2(fit *hillFit) float64 {
	total := stat.PopVariance(d.responses, nil) * float64(len(d.responses))
	return 1 - fit.rss/total
}

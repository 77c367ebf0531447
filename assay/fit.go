package assay

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// doseResponses holds some wells' doses, from the lowest, and their responses on a scale of about 1.
type doseResponses struct {
	doses     []float64
	responses []float64
	// errors has each response's error, in any one unit, or is nil if they are all alike.
	errors []float64
}

// doseModel is a family of curves of the response against the dose.
type doseModel struct {
	// curve returns the response to a dose, for some parameters.
	curve func(params []float64) func(dose float64) float64
	lower []float64
	upper []float64
	// starts are the parameters from which the solver sets out.
	starts [][]float64
}

// bounded returns the model with other bounds on one of its parameters.
func (m doseModel) bounded(param int, lowest, highest float64) doseModel {
	m.lower, m.upper = slices.Clone(m.lower), slices.Clone(m.upper)
	m.lower[param], m.upper[param] = lowest, highest
	return m
}

// from returns the model with other starts.
func (m doseModel) from(starts ...[]float64) doseModel {
	m.starts = starts
	return m
}

// doseFit is the curve of a model that fits best, and its sum of squared residuals.
type doseFit struct {
	model  doseModel
	params []float64
	rss    float64
}

// fit returns the best of a model's curves, from each of its starts.
func (d doseResponses) fit(m doseModel) doseFit {
	problem := lsq.Problem{
		N:     len(d.doses),
		Lower: m.lower,
		Upper: m.upper,
		Residuals: func(dst, params []float64) {
			at := m.curve(params)
			for i, dose := range d.doses {
				dst[i] = at(dose) - d.responses[i]
				if d.errors != nil {
					dst[i] /= d.errors[i]
				}
			}
		},
	}
	var best doseFit
	for k, start := range m.starts {
		solution := problem.Solve(start)
		if k == 0 || solution.RSS < best.rss {
			best = doseFit{model: m, params: solution.Params, rss: solution.RSS}
		}
	}
	return best
}

// freedom returns the degrees of freedom that a fit leaves.
func (d doseResponses) freedom(fit doseFit) float64 { return float64(len(d.doses) - len(fit.params)) }

// totalSquares returns the sum of squares of the responses about their mean.
func (d doseResponses) totalSquares() float64 {
	return stat.PopVariance(d.responses, nil) * float64(len(d.responses))
}

// r2 returns the share of the responses' variance that a fit explains.
func (d doseResponses) r2(fit doseFit) float64 { return 1 - fit.rss/d.totalSquares() }

// levels returns each dose once, from the lowest, and the mean response to it.
func (d doseResponses) levels() (doses, means []float64) {
	for _, members := range slice.Group(slice.Indices(len(d.doses)), func(i int) float64 { return d.doses[i] }) {
		doses = append(doses, d.doses[members[0]])
		means = append(means, stats.Mean(slice.Pick(d.responses, members)))
	}
	return doses, means
}

// scaled returns the responses as shares of the largest mean, and that mean.
func (d doseResponses) scaled() (shares doseResponses, scale float64) {
	_, means := d.levels()
	scale = max(slices.Max(slice.Map(means, math.Abs)), math.SmallestNonzeroFloat32)
	d.responses = slice.Map(d.responses, func(response float64) float64 { return response / scale })
	return d, scale
}

package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// priorPrecision is one over the variance of a uniform guess from 0 to 1.
	priorPrecision = 12
	// openPrecision is that of a scale or a background, of which nothing is known.
	openPrecision = 0.01
)

// priors returns the precision with which each of a sample's unknowns is known beforehand.
func (m *Model) priors() []float64 {
	priors := slices.Repeat([]float64{openPrecision}, m.unknowns())
	copy(priors, slices.Repeat([]float64{priorPrecision}, len(m.free)))
	return priors
}

// standardErrors gives each unknown the largest of the usual standard error and some sandwich estimates, which hold
// where the noise varies along a curve. The jacobian has the slopes of the residuals for each unknown, and each of the
// noises has one guess at how large every residual is, as a multiple of the typical one. It also returns the usual
// covariance, which is nil if there is none.
func standardErrors(jacobian, noises [][]float64, priors []float64, variance float64) ([]float64, *mat.SymDense) {
	covariance, invertible := invert(information(jacobian, priors, variance))
	if !invertible {
		return nil, nil
	}
	variances := slice.Map(slice.Indices(len(jacobian)), func(k int) float64 { return covariance.At(k, k) })
	for _, noise := range noises {
		weighted := slice.Map(jacobian, func(slopes []float64) []float64 {
			return floats.MulTo(make([]float64, len(noise)), slopes, noise)
		})
		var sandwich mat.Dense
		sandwich.Product(covariance, information(weighted, priors, variance), covariance)
		for k := range variances {
			variances[k] = max(variances[k], sandwich.At(k, k))
		}
	}
	return slice.Map(variances, math.Sqrt), covariance
}

// information returns Fisher's information, plus that of the priors. No standard error then exceeds the spread of
// a guess.
func information(jacobian [][]float64, priors []float64, variance float64) *mat.SymDense {
	sum := mat.NewSymDense(len(jacobian), nil)
	for a := range jacobian {
		for b := range a + 1 {
			sum.SetSym(a, b, floats.Dot(jacobian[a], jacobian[b])/variance)
		}
		sum.SetSym(a, a, sum.At(a, a)+priors[a])
	}
	return sum
}

// invert returns the inverse of a matrix, and false if it is not positive definite.
func invert(precision *mat.SymDense) (*mat.SymDense, bool) {
	if math.IsNaN(mat.Sum(precision)) {
		return nil, false
	}
	var factor mat.Cholesky
	if ok := factor.Factorize(precision); !ok {
		return nil, false
	}
	var inverse mat.SymDense
	if err := factor.InverseTo(&inverse); err != nil {
		return nil, false
	}
	return &inverse, true
}

// noises returns the guesses that standardErrors takes, given the residuals and their variance. The first is the
// residuals themselves.
//
// The few readings of a steep rise draw the fit to themselves, and so hide their own errors. The second guess is
// therefore that the reader's noise is even along each curve.
func (s *subject) noises(residuals []float64, variance float64) [][]float64 {
	typical := floats.Norm(residuals, 2)/math.Sqrt(float64(len(residuals))) + math.SmallestNonzeroFloat32
	own := slice.Map(residuals, func(r float64) float64 { return r / typical })
	if !s.model.isCurrent() {
		return [][]float64{own}
	}
	var even []float64
	for _, weights := range s.weights {
		misses := floats.DivTo(make([]float64, len(weights)), residuals[len(even):][:len(weights)], weights)
		steps := curve.Differences(misses)
		noise := floats.Norm(steps, 2) / math.Sqrt(2*float64(len(steps)))
		even = append(even, slice.Map(weights, func(w float64) float64 { return w * noise / math.Sqrt(variance) })...)
	}
	return [][]float64{own, even}
}

// errorVariance returns the residuals' variance, times the number of readings over which they stay alike.
// Where the model is a little wrong, hundreds of them are worth a dozen.
func errorVariance(residuals []float64, parameters int) float64 {
	const longestLag = 10_000 // this bounds the time that the readings of many samples take
	n := len(residuals)
	if n <= parameters {
		return math.Inf(1)
	}
	sum := floats.Dot(residuals, residuals)
	for lag := 1; lag < min(n, longestLag); lag++ {
		autocovariance := floats.Dot(residuals[lag:], residuals[:n-lag])
		if !(autocovariance > 0) {
			break
		}
		sum += 2 * autocovariance
	}
	return max(minError*minError, sum/float64(n-parameters))
}

package assay

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/learn"
)

// sample is values that count as independent.
type sample []float64

// sd returns the standard deviation, or NaN for fewer than two values.
func (s sample) sd() float64 {
	if len(s) < 2 {
		return math.NaN()
	}
	return stat.StdDev(s, nil)
}

// varianceOfMean returns the square of the mean's standard error.
func (s sample) varianceOfMean() float64 {
	sd := s.sd()
	return sd * sd / float64(len(s))
}

func (s sample) mean() tEstimate {
	return tEstimate{value: stats.Mean(s), variance: s.varianceOfMean(), freedom: float64(len(s) - 1)}
}

// scatter returns the variance between the values.
func (s sample) scatter() scatter {
	sd := s.sd()
	return scatter{variance: sd * sd, freedom: float64(len(s) - 1)}
}

// scatter is a variance and its degrees of freedom.
type scatter struct {
	variance float64
	freedom  float64
}

// tEstimate is a value whose error follows Student's t distribution.
type tEstimate struct {
	value float64
	// variance is the square of the standard error.
	variance float64
	// freedom is the degrees of freedom.
	freedom float64
}

// interval returns the value with its 95% interval. The limits are NaN if nothing measures the error.
func (e tEstimate) interval() learn.Estimate {
	margin := e.margin()
	return learn.Estimate{Value: e.value, Low: e.value - margin, High: e.value + margin}
}

// p returns the two-sided P value for a true value of zero, or NaN if there is no scatter to test against.
func (e tEstimate) p() float64 {
	if e.freedom > 0 && e.variance > 0 {
		t := math.Abs(e.value) / math.Sqrt(e.variance)
		return 2 * distuv.StudentsT{Sigma: 1, Nu: e.freedom}.Survival(t)
	}
	return math.NaN()
}

func unknownEstimate() learn.Estimate {
	return learn.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
}

// criticalT returns how many standard errors a 95% interval spans on each side.
func criticalT(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}

// minus returns one estimate less an independent one, as Welch does: without taking their variances to be equal.
func (e tEstimate) minus(other tEstimate) tEstimate {
	return withErrorsOf(e.value-other.value, []tEstimate{e, other})
}

// times returns the estimate multiplied by a constant.
func (e tEstimate) times(factor float64) tEstimate {
	return tEstimate{value: factor * e.value, variance: factor * factor * e.variance, freedom: e.freedom}
}

// withErrorsOf returns a value whose error is the sum of some independent terms' errors, with Satterthwaite's degrees
// of freedom.
func withErrorsOf(value float64, terms []tEstimate) tEstimate {
	var variance, instability float64
	for _, term := range terms {
		variance += term.variance
		instability += term.variance * term.variance / term.freedom
	}
	return tEstimate{value: value, variance: variance, freedom: variance * variance / instability}
}

// margin returns half the width of the 95% interval, or NaN if nothing measures the error.
func (e tEstimate) margin() float64 {
	if e.freedom > 0 && e.variance >= 0 {
		return criticalT(e.freedom) * math.Sqrt(e.variance)
	}
	return math.NaN()
}

// less returns the differences of two samples whose values pair up in order.
func (s sample) less(other sample) sample {
	differences := make(sample, len(s))
	for i := range differences {
		differences[i] = s[i] - other[i]
	}
	return differences
}

// hedgesG returns the mean of a less that of b in pooled standard deviations, corrected for the bias of small samples.
func hedgesG(a, b sample) float64 {
	sumOfSquares := func(s sample) float64 {
		n := float64(len(s))
		return (n - 1) * n * s.varianceOfMean()
	}
	n := float64(len(a) + len(b))
	pooledSD := math.Sqrt((sumOfSquares(a) + sumOfSquares(b)) / (n - 2))
	correction := 1 - 3/(4*n-9)
	return (stats.Mean(a) - stats.Mean(b)) / pooledSD * correction
}

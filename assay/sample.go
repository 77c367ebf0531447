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

// mean returns the mean with its 95% t interval.
func (s sample) mean() learn.Estimate {
	return tEstimate{value: stats.Mean(s), variance: s.varianceOfMean(), freedom: float64(len(s) - 1)}.interval()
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
	margin := math.NaN()
	if e.freedom > 0 && e.variance >= 0 {
		margin = criticalT(e.freedom) * math.Sqrt(e.variance)
	}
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

// criticalT returns how many standard errors a 95% interval spans on each side.
func criticalT(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}

// welchDifference returns the mean of a less that of b, without taking their variances to be equal.
func welchDifference(a, b sample) tEstimate {
	varianceA, varianceB := a.varianceOfMean(), b.varianceOfMean()
	freedomA, freedomB := float64(len(a)-1), float64(len(b)-1)
	variance := varianceA + varianceB
	return tEstimate{
		value:    stats.Mean(a) - stats.Mean(b),
		variance: variance,
		freedom:  variance * variance / (varianceA*varianceA/freedomA + varianceB*varianceB/freedomB),
	}
}

// pairedDifference returns the mean of a less that of b, whose values pair up in order.
func pairedDifference(a, b sample) tEstimate {
	differences := make(sample, len(a))
	for i := range differences {
		differences[i] = a[i] - b[i]
	}
	return tEstimate{
		value:    stats.Mean(a) - stats.Mean(b),
		variance: differences.varianceOfMean(),
		freedom:  float64(len(a) - 1),
	}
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

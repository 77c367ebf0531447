package validate

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Each score here is, to first order, a sum of one term for each sample: its influence. Adding those
// up by group gives a variance that allows for replicates being alike, with no resampling.

// A 95% interval ends at upperQuantile, which for a normal distribution is criticalZ standard errors out.
const (
	upperQuantile = 0.975
	criticalZ     = 1.96
)

// variance returns the variance of a score, given each sample's influence on it.
func (p Partition) variance(influence []float64) float64 {
	sums := make([]float64, p.Count)
	for i, group := range p.Of {
		sums[group] += influence[i]
	}
	groups := float64(p.Count)
	return floats.Dot(sums, sums) * groups / (groups - 1)
}

// criticalT returns how many standard errors a 95% interval spans each way, for this many groups.
func (p Partition) criticalT() float64 {
	freedom := max(1, float64(p.Count)-1)
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(upperQuantile)
}

// margin returns half the width of a score's 95% interval, given each sample's influence on it.
func (p Partition) margin(influence []float64) float64 {
	return p.criticalT() * math.Sqrt(p.variance(influence))
}

// proportion gives the 95% interval of a score from 0 to 1, of which guessing gets the given share.
//
// It starts from Wilson's, for as many independent samples as would have the variance that was found, up to
// mostSamples. That variance cannot show a kind of group that the study happened to miss, so the interval is widened
// to allow for one. No score has a higher lower limit than a perfect one.
func (d *Design) proportion(value float64, influence []float64, mostSamples, guess float64) learn.Estimate {
	const roundingError = 1e-20 // a variance under this stands for 0

	n := mostSamples
	if variance := d.Groups.variance(influence); variance > roundingError {
		n = min(value*(1-value)/variance, mostSamples)
	}
	e := wilson(value, n, d.Groups.criticalT())

	// A kind of group as common as this is missed by one study in forty.
	missed := 1 - math.Pow(1-upperQuantile, 1/float64(d.Groups.Count))
	// A group of one class can be wholly wrong. Groups of several classes are guessed at, at worst.
	worst := 0.0
	if !d.Groups.Within(d.Classes) {
		worst = min(guess, value)
	}
	e.Low = min(e.Low, value-missed*(value-worst))
	e.High = max(e.High, value+missed*(1-value))
	return e
}

// Fraction returns a count's share of so many independent samples, with Wilson's interval. It is NaN for none.
func Fraction(count, of int) learn.Estimate {
	return wilson(float64(count)/float64(of), float64(of), criticalZ)
}

// wilson returns a proportion of n samples with its score interval, which spans t standard errors each way.
func wilson(value, n, t float64) learn.Estimate {
	shrinkage := 1 + t*t/n
	centre := (value + t*t/(2*n)) / shrinkage
	margin := t * math.Sqrt(value*(1-value)/n+t*t/(4*n*n)) / shrinkage
	return learn.Estimate{
		Value: value,
		Low:   max(0, min(value, centre-margin)),
		High:  min(1, max(value, centre+margin)),
	}
}

// meanAndInfluence returns the mean of some values, and the influence of each on it.
func meanAndInfluence(values []float64) (mean float64, influence []float64) {
	mean = stats.Mean(values)
	influence = make([]float64, len(values))
	for i, v := range values {
		influence[i] = (v - mean) / float64(len(values))
	}
	return mean, influence
}

// Mean returns the mean of a value for each sample.
func (p Partition) Mean(values []float64) learn.Estimate {
	mean, influence := meanAndInfluence(values)
	margin := p.margin(influence)
	return learn.Estimate{Value: mean, Low: mean - margin, High: mean + margin}
}

// Share is Mean for values from 0 to 1, and keeps its interval within those.
func (p Partition) Share(values []float64) learn.Estimate {
	e := p.Mean(values)
	e.Low = max(0, e.Low)
	e.High = min(1, e.High)
	return e
}

// R2 returns 1 - Σ errors / Σ totals, given each sample's squared error and squared deviation.
func (p Partition) R2(errors, totals []float64) learn.Estimate {
	total := floats.Sum(totals)
	unexplained := floats.Sum(errors) / total
	influence := make([]float64, len(errors))
	floats.AddScaledTo(influence, errors, -unexplained, totals)
	// The margin is laid off on a log scale, so that the interval ends below 1.
	factor := math.Exp(p.margin(influence) / max(unexplained*total, math.SmallestNonzeroFloat64))
	return learn.Estimate{Value: 1 - unexplained, Low: 1 - unexplained*factor, High: 1 - unexplained/factor}
}

// hits returns 1 for each sample whose class is the predicted one, and 0 for the others.
func (d *Design) hits(predicted []int) []float64 {
	hits := make([]float64, len(predicted))
	for i, class := range d.Classes.Of {
		if predicted[i] == class {
			hits[i] = 1
		}
	}
	return hits
}

// Accuracy returns the share of the samples whose class is the predicted one.
func (d *Design) Accuracy(predicted []int) learn.Estimate {
	accuracy, influence := meanAndInfluence(d.hits(predicted))
	return d.proportion(accuracy, influence, float64(len(predicted)), 1/float64(d.Classes.Count))
}

// BalancedAccuracy returns the mean of each class's accuracy.
func (d *Design) BalancedAccuracy(predicted []int) learn.Estimate {
	hits := d.hits(predicted)
	classes := float64(d.Classes.Count)
	influence := make([]float64, len(predicted))
	sumRecalls := 0.0
	for _, members := range d.Classes.Members() {
		recall := stats.Mean(slice.Pick(hits, members))
		sumRecalls += recall
		scale := d.besselFactor(members) / (classes * float64(len(members)))
		for _, i := range members {
			influence[i] = scale * (hits[i] - recall)
		}
	}
	return d.proportion(min(1, sumRecalls/classes), influence, float64(len(predicted)), 1/classes)
}

// besselFactor makes up for the spread that is lost by centring a class's few groups on their own mean.
func (d *Design) besselFactor(members []int) float64 {
	groups := float64(d.Groups.Among(members).Count)
	return math.Sqrt(groups / max(1, groups-1))
}

// Proportion returns the share of the samples that are marked. Its interval is Wilson's, for as many independent
// samples as would have the variance that the groups show. It is NaN for none.
func (p Partition) Proportion(marked []bool) learn.Estimate {
	values := make([]float64, len(marked))
	for i, isMarked := range marked {
		if isMarked {
			values[i] = 1
		}
	}
	share, influence := meanAndInfluence(values)
	samples := float64(p.Count) // If all or none are marked, nothing shows that a group's samples differ.
	if share > 0 && share < 1 && p.Count > 1 {
		samples = min(share*(1-share)/p.variance(influence), float64(len(values)))
	}
	return wilson(share, samples, criticalZ)
}

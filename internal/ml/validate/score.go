package validate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Each score here is, to first order, a sum of one term for each sample: its influence. Adding those
// up by group gives a variance that allows for replicates being alike, with no resampling.

// variance returns that of a score, and the multiple of its root that a 95% interval spans each way.
func (p Partition) variance(influence []float64) (variance, reach float64) {
	sums, groups := make([]float64, p.Count), float64(p.Count)
	for i, group := range p.Of {
		sums[group] += influence[i]
	}
	return floats.Dot(sums, sums) * groups / (groups - 1), distuv.StudentsT{Sigma: 1, Nu: max(1, groups-1)}.Quantile(0.975)
}

// proportion gives Wilson's interval, for as many independent samples as would have the variance that
// was found. Where nothing varies, each group counts as one.
func (p Partition) proportion(value float64, influence []float64, most float64) learn.Estimate {
	variance, t := p.variance(influence)
	n := float64(p.Count)
	if variance > 1e-20 {
		n = min(value*(1-value)/variance, most)
	}
	return wilson(value, n, t)
}

// Fraction returns a count's share of so many independent samples, with Wilson's interval. It is NaN for none.
func Fraction(count, of int) learn.Estimate {
	return wilson(float64(count)/float64(of), float64(of), 1.96)
}

func wilson(value, n, t float64) learn.Estimate {
	centre := (value + t*t/(2*n)) / (1 + t*t/n)
	half := t * math.Sqrt(value*(1-value)/n+t*t/(4*n*n)) / (1 + t*t/n)
	return learn.Estimate{Value: value, Low: max(0, min(value, centre-half)), High: min(1, max(value, centre+half))}
}

// Share returns the mean of a value from 0 to 1 for each sample.
func (p Partition) Share(values []float64) learn.Estimate {
	e := p.Mean(values)
	e.Low, e.High = max(0, e.Low), min(1, e.High)
	return e
}

// Mean returns the mean of a value for each sample.
func (p Partition) Mean(values []float64) learn.Estimate {
	mean := stats.Mean(values)
	variance, t := p.variance(slice.Map(values, func(v float64) float64 { return (v - mean) / float64(len(values)) }))
	return learn.Estimate{Value: mean, Low: mean - t*math.Sqrt(variance), High: mean + t*math.Sqrt(variance)}
}

// R2 returns 1 - Σ errors / Σ totals, given each sample's squared error and squared deviation.
func (p Partition) R2(errors, totals []float64) learn.Estimate {
	total := floats.Sum(totals)
	share := floats.Sum(errors) / total
	influence := floats.AddScaledTo(make([]float64, len(errors)), errors, -share, totals)
	variance, t := p.variance(influence)
	factor := math.Exp(t * math.Sqrt(variance) / max(share*total, math.SmallestNonzeroFloat64)) // on a log scale, so that the interval ends below 1
	return learn.Estimate{Value: 1 - share, Low: 1 - share*factor, High: 1 - share/factor}
}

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
	hits, n := d.hits(predicted), float64(len(predicted))
	accuracy := stats.Mean(hits)
	return d.Groups.proportion(accuracy, slice.Map(hits, func(hit float64) float64 { return (hit - accuracy) / n }), n)
}

// BalancedAccuracy returns the mean of each class's accuracy.
func (d *Design) BalancedAccuracy(predicted []int) learn.Estimate {
	hits, influence := d.hits(predicted), make([]float64, len(predicted))
	balanced, classes := 0.0, float64(d.Classes.Count)
	for _, members := range d.Classes.Members() {
		recall := stats.Mean(slice.Pick(hits, members))
		balanced += recall
		scale := d.freedom(members) / (classes * float64(len(members)))
		for _, i := range members {
			influence[i] = scale * (hits[i] - recall)
		}
	}
	return d.Groups.proportion(min(1, balanced/classes), influence, float64(len(predicted)))
}

// freedom makes up for the spread that is lost by centring a class's few groups on their own mean.
func (d *Design) freedom(members []int) float64 {
	groups := float64(d.Groups.Among(members).Count)
	return math.Sqrt(groups / max(1, groups-1))
}

// AUC returns the area under the ROC curve of each class against the rest, averaged over the classes.
// The scores have a row for each sample and a column for each class. Only samples of one fold are
// compared: a fold with more of a class had less of it to learn from, so across folds a model that
// knows nothing would rank worse than chance. The influences are DeLong's.
func (d *Design) AUC(scores matrix.Matrix, folds []Fold) learn.Estimate {
	n, byClass := scores.Rows, scores.Transposed()
	influence, right, pairs := make([]float64, n), make([]float64, n), make([]float64, n)
	var aucs []float64
	for class, members := range d.Classes.Members() {
		for _, fold := range folds {
			d.rank(class, byClass.Row(class), slices.Clone(fold.Test), right, pairs)
		}
		total, freedom := floats.Sum(pairs)/2, d.freedom(members)
		if total == 0 {
			continue
		}
		auc := floats.Sum(right) / 2 / total
		aucs = append(aucs, auc)
		for i, own := range d.Classes.Of {
			term := (right[i] - auc*pairs[i]) / total
			if own == class {
				term *= freedom
			}
			influence[i] += term
		}
	}
	floats.Scale(1/float64(len(aucs)), influence)
	return d.Groups.proportion(stats.Mean(aucs), influence, 3*float64(n))
}

// rank sets, for each of some samples, its pairs with those on the other side of a class, and how many
// of them the scores put in the right order. A tie counts a half.
func (d *Design) rank(class int, score []float32, samples []int, right, pairs []float64) {
	slices.SortFunc(samples, func(a, b int) int { return cmp.Compare(score[a], score[b]) })
	count := func(samples []int) (inside, outside float64) {
		for _, i := range samples {
			if d.Classes.Of[i] == class {
				inside++
			}
		}
		return inside, float64(len(samples)) - inside
	}
	inside, outside := count(samples)
	insideAbove, outsideBelow := inside, 0.0
	for lo, hi := 0, 0; lo < len(samples); lo = hi {
		for hi < len(samples) && cmp.Compare(score[samples[hi]], score[samples[lo]]) == 0 {
			hi++
		}
		insideTied, outsideTied := count(samples[lo:hi])
		for _, i := range samples[lo:hi] {
			if right[i], pairs[i] = insideAbove-insideTied/2, inside; d.Classes.Of[i] == class {
				right[i], pairs[i] = outsideBelow+outsideTied/2, outside
			}
		}
		insideAbove, outsideBelow = insideAbove-insideTied, outsideBelow+outsideTied
	}
}

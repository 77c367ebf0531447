package polygenic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Scale turns a model's score into a trait's own units. The zero Scale leaves it as it is.
type Scale struct {
	// A score is interpolated among the Scores, which rise, and their Values.
	Scores []float64 `json:"scores,omitempty"`
	Values []float64 `json:"values,omitempty"`
	// Logistic is set if that gives the log odds of a probability.
	Logistic bool `json:"logistic,omitempty"`
}

// value returns the trait's value, or the probability, that a score stands for.
func (s Scale) value(score float64) float64 {
	if len(s.Scores) == 0 {
		return score
	}
	v := s.interpolate(score)
	if s.Logistic {
		return 1 / (1 + math.Exp(-v))
	}
	return v
}

// interpolate is level beyond the first and the last of the Scores.
func (s Scale) interpolate(score float64) float64 {
	above, _ := slices.BinarySearch(s.Scores, score)
	below := above - 1
	switch above {
	case 0:
		return s.Values[0]
	case len(s.Scores):
		return s.Values[below]
	}
	rise := s.Values[above] - s.Values[below]
	return s.Values[below] + rise*(score-s.Scores[below])/(s.Scores[above]-s.Scores[below])
}

// line returns a straight Scale, which reaches far past any score.
func line(slope, offset float64) Scale {
	const far = 1000
	return Scale{Scores: []float64{-far, far}, Values: []float64{offset - far*slope, offset + far*slope}}
}

// sigmoid is fitted to the scores of strains that were held out. It keeps a slight slope, so that
// probabilities are in the order of the scores.
func sigmoid(scores, observed []float64) Scale {
	const leastSlope = 0.01
	slope, offset := svm.Platt(scores, slice.Map(observed, func(v float64) int { return int(v) }))
	s := line(max(slope, leastSlope), offset)
	s.Logistic = true
	return s
}

// standardised returns values as scores of mean 0 and variance 1, and the Scale that undoes that.
func standardised(values []float64) ([]float64, Scale) {
	mean, sd := stat.PopMeanStdDev(values, nil)
	scores := slice.Map(values, func(v float64) float64 { return (v - mean) / max(sd, leastDivisor) })
	return scores, line(sd, mean)
}

// ranked is standardised for the values' ranks, on which an outlier has no more pull than any other strain.
func ranked(values []float64) ([]float64, Scale) {
	// mostKnots keeps a saved model small.
	const mostKnots = 200
	scores, _ := standardised(stats.Ranks(values))
	distinctScores := slice.SortedDistinct(scores)
	distinctValues := slice.SortedDistinct(values)
	last := len(distinctScores) - 1
	knots := append(slice.Spaced(slice.Indices(last), mostKnots), last)
	return scores, Scale{Scores: slice.Pick(distinctScores, knots), Values: slice.Pick(distinctValues, knots)}
}

// score undoes value, for a Scale that is not Logistic.
func (s Scale) score(value float64) float64 {
	return Scale{Scores: s.Values, Values: s.Scores}.value(value)
}

// calibrated draws a Scale of ranks toward the mean value that held-out strains had at each score. Scores are
// shrunken, so by quantiles alone the few strains with a gene of large effect would be put far too low.
func (s Scale) calibrated(scores, values []float64) Scale {
	// With so many strains, the means and the ranks count alike.
	const strainsForHalf = 300
	weight := float64(len(scores)) / float64(len(scores)+strainsForHalf)
	means := risingMeans(scores, values)
	knots := slice.SortedDistinct(slices.Concat(s.Scores, means.Scores))
	blended := slice.Map(knots, func(score float64) float64 {
		return weight*means.value(score) + (1-weight)*s.value(score)
	})
	return Scale{Scores: knots, Values: blended}
}

// bin has the mean score and the mean value of some strains.
type bin struct {
	score   float64
	value   float64
	strains float64
}

func (b bin) isBelow(other bin) bool {
	return b.value < other.value && b.score < other.score
}

func (b bin) pooledWith(other bin) bin {
	strains := b.strains + other.strains
	return bin{
		score:   (b.score*b.strains + other.score*other.strains) / strains,
		value:   (b.value*b.strains + other.value*other.strains) / strains,
		strains: strains,
	}
}

// risingMeans bins strains by their scores, and pools neighbouring bins until their mean values rise.
func risingMeans(scores, values []float64) Scale {
	const (
		fewestInBin = 15
		mostBins    = 30
	)
	order := make([]int, len(scores))
	floats.ArgsortStable(slices.Clone(scores), order)

	// The most extreme values are drawn in, so that one outlier does not set a bin's mean.
	low := stats.Quantile(values, 0.01)
	high := stats.Quantile(values, 0.99)
	values = slice.Map(values, func(v float64) float64 { return max(low, min(v, high)) })

	var bins []bin
	count := max(1, min(len(order)/fewestInBin, mostBins))
	for k := range count {
		members := order[k*len(order)/count : (k+1)*len(order)/count]
		next := bin{
			score:   stats.Mean(slice.Pick(scores, members)),
			value:   stats.Mean(slice.Pick(values, members)),
			strains: float64(len(members)),
		}
		for len(bins) > 0 && !bins[len(bins)-1].isBelow(next) {
			next = bins[len(bins)-1].pooledWith(next)
			bins = bins[:len(bins)-1]
		}
		bins = append(bins, next)
	}
	return Scale{
		Scores: slice.Map(bins, func(b bin) float64 { return b.score }),
		Values: slice.Map(bins, func(b bin) float64 { return b.value }),
	}
}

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

func (s Scale) value(score float64) float64 {
	if len(s.Scores) == 0 {
		return score
	}
	v := s.Values[0]
	switch i, _ := slices.BinarySearch(s.Scores, score); {
	case i == len(s.Scores):
		v = s.Values[i-1]
	case i > 0:
		v = s.Values[i-1] + (s.Values[i]-s.Values[i-1])*(score-s.Scores[i-1])/(s.Scores[i]-s.Scores[i-1])
	}
	if s.Logistic {
		return 1 / (1 + math.Exp(-v))
	}
	return v
}

// line reaches far past any score.
func line(slope, offset float64) Scale {
	const far = 1000
	return Scale{Scores: []float64{-far, far}, Values: []float64{offset - far*slope, offset + far*slope}}
}

// sigmoid is fitted to the scores of strains that were held out. It keeps a slight slope, so that
// probabilities are in the order of the scores.
func sigmoid(scores, observed []float64) Scale {
	slope, offset := svm.Platt(scores, slice.Map(observed, func(v float64) int { return int(v) }))
	s := line(max(slope, 0.01), offset)
	s.Logistic = true
	return s
}

// standardised returns values as scores of mean 0 and variance 1, and the Scale that undoes that.
func standardised(values []float64) ([]float64, Scale) {
	mean, sd := stat.PopMeanStdDev(values, nil)
	return slice.Map(values, func(v float64) float64 { return (v - mean) / max(sd, 1e-300) }), line(sd, mean)
}

// ranked is standardised for the values' ranks, on which an outlier has no more pull than any other strain.
func ranked(values []float64) ([]float64, Scale) {
	const mostKnots = 200
	scores, _ := standardised(stats.Ranks(values))
	s := Scale{Scores: slices.Compact(slices.Sorted(slices.Values(scores))), Values: slices.Compact(slices.Sorted(slices.Values(values)))}
	last := len(s.Scores) - 1
	knots := append(slice.Spaced(slice.Indices(last), mostKnots), last)
	return scores, Scale{Scores: slice.Pick(s.Scores, knots), Values: slice.Pick(s.Values, knots)}
}

// score undoes value, for a Scale that is not Logistic.
func (s Scale) score(value float64) float64 {
	return Scale{Scores: s.Values, Values: s.Scores}.value(value)
}

// calibrated draws a Scale of ranks toward the mean value that held-out strains had at each score. Scores are
// shrunken, so by quantiles alone the few strains with a gene of large effect would be put far too low.
func (s Scale) calibrated(scores, values []float64) Scale {
	const fewest, mostBins, half = 15, 30, 300 // with so many strains, both count alike
	type bin struct{ score, value, size float64 }
	order, bins := make([]int, len(scores)), []bin{}
	floats.ArgsortStable(slices.Clone(scores), order)
	low, high := stats.Quantile(values, 0.01), stats.Quantile(values, 0.99)
	values = slice.Map(values, func(v float64) float64 { return max(low, min(v, high)) })
	for count, k := max(1, min(len(order)/fewest, mostBins)), 0; k < count; k++ {
		own := order[k*len(order)/count : (k+1)*len(order)/count]
		b := bin{stats.Mean(slice.Pick(scores, own)), stats.Mean(slice.Pick(values, own)), float64(len(own))}
		for ; len(bins) > 0 && (bins[len(bins)-1].value >= b.value || bins[len(bins)-1].score >= b.score); bins = bins[:len(bins)-1] {
			last := bins[len(bins)-1]
			size := last.size + b.size
			b = bin{(last.score*last.size + b.score*b.size) / size, (last.value*last.size + b.value*b.size) / size, size}
		}
		bins = append(bins, b)
	}
	means := Scale{Scores: slice.Map(bins, func(b bin) float64 { return b.score }), Values: slice.Map(bins, func(b bin) float64 { return b.value })}
	knots, weight := slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Scores, means.Scores)))), float64(len(scores))/float64(len(scores)+half)
	return Scale{Scores: knots, Values: slice.Map(knots, func(at float64) float64 { return weight*means.value(at) + (1-weight)*s.value(at) })}
}

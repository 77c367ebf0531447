package forecast

import (
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// wideRatio is the span of a number, from least to most, at which it is taken to act by its logarithm too.
	wideRatio = 20
	// leastQuantile stands for a number's least positive value, so that a few stray ones do not decide it.
	leastQuantile = 0.01
	// rangeMargin is the share of a number's training range by which a new value may pass it and not be flagged.
	rangeMargin = 0.01
)

// predictor is one thing that a forecast is made from. Saved models hold it as JSON.
type predictor struct {
	Name string `json:"name"`
	// Initial is set when Name is a channel's, and the predictor its first reading.
	Initial bool `json:"initial,omitempty"`
	// Levels is empty for a number, which lay from Low to High in training.
	Levels []string `json:"levels,omitempty"`
	Low    float64  `json:"low"`
	High   float64  `json:"high"`
	// Offset is set for a number that starts at zero or spans orders of magnitude, as a dose does. The
	// network then gets the logarithm of the number plus this too.
	Offset float64 `json:"offset,omitempty"`
}

// numberPredictor returns the predictor of a number that has the given values in training.
func numberPredictor(name string, values []float64) predictor {
	p := predictor{Name: name, Low: slices.Min(values), High: slices.Max(values)}
	positive := slice.Keep(values, func(v float64) bool { return v > 0 })
	if p.Low < 0 || len(positive) == 0 {
		return p
	}
	least := stats.Quantile(positive, leastQuantile)
	switch {
	case p.Low == 0: // no dose often differs more from the lowest than that does from the next
		p.Offset = least / wideRatio
	case p.High >= wideRatio*least:
		p.Offset = least
	}
	return p
}

func (p predictor) categorical() bool { return len(p.Levels) > 0 }

// width returns the number of features that the predictor gives the network.
func (p predictor) width() int {
	switch {
	case p.categorical():
		return len(p.Levels)
	case p.Offset > 0:
		return 2
	default:
		return 1
	}
}

// widthOf returns the number of features that the predictors give together.
func widthOf(predictors []predictor) int {
	width := 0
	for _, p := range predictors {
		width += p.width()
	}
	return width
}

// put writes the features of a number, or of the index of a category, over the first of some zeros.
func (p predictor) put(features []float32, v float64) {
	switch {
	case p.categorical():
		features[int(v)] = 1
	case p.Offset > 0:
		features[0] = float32(v)
		features[1] = float32(math.Log(max(0, v) + p.Offset))
	default:
		features[0] = float32(v)
	}
}

// share returns how far through its training range a number lies, by its logarithm if it has one.
func (p predictor) share(v float64) float64 {
	const farthest = 1e3 // a wild value must not overflow a feature
	low, high := p.Low, p.High
	if p.Offset > 0 {
		v = math.Log(max(0, v) + p.Offset)
		low = math.Log(low + p.Offset)
		high = math.Log(high + p.Offset)
	}
	if high <= low {
		return 0
	}
	return min(farthest, max(-farthest, (v-low)/(high-low)))
}

// outOfRange reports whether a number lies outside its training range. The margin is narrower at a low end that is
// near zero, where a small step is a large factor.
func (p predictor) outOfRange(v float64) bool {
	if p.categorical() {
		return false
	}
	marginAbove := rangeMargin * (p.High - p.Low)
	marginBelow := min(marginAbove, max(p.Offset/2, math.Abs(p.Low)/2))
	return v > p.High+marginAbove || v < p.Low-marginBelow
}

// headers returns the names that the predictor's column may have in a table of new conditions.
func (p predictor) headers() []string {
	if p.Initial {
		return []string{p.Name + "_0", p.Name}
	}
	return []string{p.Name}
}

// describe names the predictor within a sentence.
func (p predictor) describe() string {
	switch {
	case p.Initial:
		return "the first reading of " + p.Name
	case p.categorical():
		return fmt.Sprintf("%s (%d categories)", p.Name, len(p.Levels))
	case p.Offset > 0:
		return p.Name + " (a number, and its logarithm)"
	default:
		return p.Name + " (a number)"
	}
}

// describePredictors names some predictors within a sentence.
func describePredictors(predictors []predictor) string {
	const mostNamed = 3
	columns := slice.Keep(predictors, func(p predictor) bool { return !p.Initial })
	if firsts := len(predictors) - len(columns); firsts > mostNamed {
		all := fmt.Sprintf("the first readings of %d channels", firsts)
		return text.List(append([]string{all}, slice.Map(columns, predictor.describe)...))
	}
	return text.List(slice.Map(predictors, predictor.describe))
}

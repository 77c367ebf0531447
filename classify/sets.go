package classify

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// coverage is the share of new samples whose set of classes is meant to hold the true one.
	coverage = 0.95
	// highestCutoff keeps a likely class in the set. Where no held-out sample was ever in doubt, they say nothing of
	// a sample that is.
	highestCutoff = 0.2
)

// Sets says how a model chooses the classes that it cannot rule out. It is a conformal predictor, calibrated on the
// samples that were held out in its validation.
type Sets struct {
	// Coverage is the share of samples like those whose set is made to hold their true class.
	Coverage float64 `json:"coverage"`
	// Cutoff is the least probability of a class in a set. The likeliest class is always in it.
	Cutoff float64 `json:"cutoff"`
	// MeanSize is the number of classes in a held-out sample's set.
	MeanSize float64 `json:"mean_size"`
}

// calibrateSets returns the sets of one representation that have the coverage in every test.
func calibrateSets(tests []test, representation int) *Sets {
	sets := &Sets{Coverage: coverage, Cutoff: highestCutoff}
	held := slice.Map(tests, func(t test) matrix.Matrix { return t.heldProbabilities(t.always(representation)) })
	for _, probabilities := range held {
		sets.Cutoff = min(sets.Cutoff, conformalCutoff(probabilities, tests[0].Design.Classes.Of))
	}
	for row := range held[0].Rows {
		sets.MeanSize += float64(len(sets.classesOf(held[0].Row(row)))) / float64(held[0].Rows)
	}
	return sets
}

// conformalCutoff returns the highest cutoff at which a further sample like these keeps its true class with a chance
// of the coverage. It is 0, which rules out nothing, if the samples are too few to show any.
func conformalCutoff(probabilities matrix.Matrix, classes []int) float64 {
	kept := make([]float64, len(classes)) // the highest cutoff at which each sample keeps its class
	for row, class := range classes {
		p := newPrediction(probabilities.Row(row))
		kept[row] = float64(p.Probabilities[class])
		if p.Class == class {
			kept[row] = 1
		}
	}
	slices.Sort(kept)
	mayBeLost := int((1 - coverage) * float64(len(kept)+1))
	if mayBeLost == 0 {
		return 0
	}
	return kept[mayBeLost-1]
}

// classesOf returns the likeliest class and those whose probability reaches the cutoff, in the classes' order.
func (s Sets) classesOf(probabilities []float32) []int {
	best := newPrediction(probabilities).Class
	return slice.Keep(slice.Indices(len(probabilities)), func(class int) bool {
		return class == best || float64(probabilities[class]) >= s.Cutoff
	})
}

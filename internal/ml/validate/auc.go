package validate

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/learn"
)

// AUC returns the area under the ROC curve of each class against the rest, averaged over the classes.
// The scores have a row for each sample and a column for each class. Only samples of one fold are
// compared: a fold with more of a class had less of it to learn from, so across folds a model that
// knows nothing would rank worse than chance. The influences are DeLong's.
func (d *Design) AUC(scores matrix.Matrix, folds []Fold) learn.Estimate {
	// An AUC is made of pairs, and so can vary less than a proportion of as many samples. It is credited with up
	// to this many times their number.
	const mostGain = 3
	const guessedAUC = 0.5

	n := scores.Rows
	byClass := scores.Transposed()
	tally := pairTally{classOf: d.Classes.Of, pairs: make([]float64, n), ordered: make([]float64, n)}
	influence := make([]float64, n)
	var aucs []float64
	for class, members := range d.Classes.Members() {
		for _, fold := range folds {
			tally.count(class, byClass.Row(class), fold.Test)
		}
		pairs := floats.Sum(tally.pairs) / 2 // each is counted by both its samples
		if pairs == 0 {
			continue
		}
		auc := floats.Sum(tally.ordered) / 2 / pairs
		aucs = append(aucs, auc)

		bessel := d.besselFactor(members)
		for i, own := range d.Classes.Of {
			term := (tally.ordered[i] - auc*tally.pairs[i]) / pairs
			if own == class {
				term *= bessel
			}
			influence[i] += term
		}
	}
	floats.Scale(1/float64(len(aucs)), influence)
	return d.proportion(stats.Mean(aucs), influence, mostGain*float64(n), guessedAUC)
}

// pairTally counts, for each sample, the pairs that it makes in which one sample is of a class and the other is not.
type pairTally struct {
	classOf []int
	pairs   []float64
	// ordered counts the pairs in which the sample of the class has the higher score. A tie counts a half.
	ordered []float64
}

// count sets the counts of some samples, from the pairs among them. It takes every sample's score for the class.
func (t pairTally) count(class int, scores []float32, samples []int) {
	byScore := func(a, b int) int { return cmp.Compare(scores[a], scores[b]) }
	rest := slices.Clone(samples)
	slices.SortFunc(rest, byScore)

	positives, negatives := t.split(class, rest)
	positivesLeft := positives
	negativesBelow := 0.0
	for len(rest) > 0 {
		ties := 1
		for ties < len(rest) && byScore(rest[ties], rest[0]) == 0 {
			ties++
		}
		tiedPositives, tiedNegatives := t.split(class, rest[:ties])
		for _, i := range rest[:ties] {
			if t.classOf[i] == class {
				t.pairs[i] = negatives
				t.ordered[i] = negativesBelow + tiedNegatives/2
			} else {
				t.pairs[i] = positives
				t.ordered[i] = positivesLeft - tiedPositives/2
			}
		}
		positivesLeft -= tiedPositives
		negativesBelow += tiedNegatives
		rest = rest[ties:]
	}
}

// split returns how many of the samples are of a class, and how many are not.
func (t pairTally) split(class int, samples []int) (positives, negatives float64) {
	for _, i := range samples {
		if t.classOf[i] == class {
			positives++
		}
	}
	return positives, float64(len(samples)) - positives
}

package classify

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// chanceAUC is the AUC of probabilities that know nothing.
const chanceAUC = 0.5

// Evaluation is a model of a whole set, and the evidence for the procedure that made it.
type Evaluation struct {
	Model *Model
	Label string
	// Classes are in order of first appearance. Everything else names a class by its index here.
	Classes []string
	// Cases are the samples that were used, and Columns their layout's.
	Cases   []learn.Case
	Columns []string
	Notes   curve.Notes

	// The rest is empty when the Scheme is None. The Split holds out whole plates or days, where it can.
	Split learn.Split
	// Held has each case's prediction, from the fold that held it out and the representation that the
	// fold chose without it.
	Held []Held
	// Score is the score of Held.
	Score Score
	// Baseline is the score of always naming the commonest class.
	Baseline Score
	// Compared has each representation's own score. The best of them is an optimistic figure.
	Compared []Compared
	// WithinBatches is set if the Split holds out plates or days that the user did not ask for. It has the score of
	// the split by groups alone, in which every plate was trained on.
	WithinBatches *Scored
}

// Scored is a split, and the score of the samples that it held out.
type Scored struct {
	Split learn.Split
	Score Score
}

// Validated reports whether any samples were held out, and so whether there are scores.
func (e *Evaluation) Validated() bool { return len(e.Held) > 0 }

// BeatsBaseline reports whether the interval of the balanced accuracy lies above chance.
func (e *Evaluation) BeatsBaseline() bool {
	return e.Score.BalancedAccuracy.Low > e.Baseline.BalancedAccuracy.Value
}

// RanksBetterThanChance reports whether the interval of the AUC lies above chance. It can do so where the calls do
// not beat the baseline, as when one class is rare.
func (e *Evaluation) RanksBetterThanChance() bool { return e.Score.AUC.Low > chanceAUC }

// Held is the prediction for a held-out sample.
type Held struct {
	Prediction
	// Fold counts from 1.
	Fold int
	// Observed is the sample's true class.
	Observed int
}

// Reliability returns the mean probability of some predictions, and the share of them that are right.
// The two agree where the probabilities are calibrated.
func Reliability(held []Held) (given, right float64) {
	for _, h := range held {
		given += h.Probability()
		if h.Class == h.Observed {
			right++
		}
	}
	return given / float64(len(held)), right / float64(len(held))
}

// Score is how well some held-out samples were classified.
type Score struct {
	// Accuracy is the share of the samples that were called right.
	Accuracy learn.Estimate
	// BalancedAccuracy is the mean of each class's accuracy.
	BalancedAccuracy learn.Estimate
	// AUC is that of each class against the rest within each fold, averaged over the classes.
	AUC learn.Estimate
}

// Compared is a representation, its score, and the number of folds that chose it.
type Compared struct {
	Representation
	Score
	Chosen int
}

// Confusion is the number of held-out samples of one class that were taken for another, or for itself.
type Confusion struct {
	Observed  int
	Predicted int
	Count     int
}

// Confusions returns the cells of the confusion matrix that are not zero, row by row.
func (e *Evaluation) Confusions() []Confusion {
	pairs := slice.Map(e.Held, func(h Held) Confusion { return Confusion{Observed: h.Observed, Predicted: h.Class} })
	cellOf, cells := slice.Codes(pairs)
	for _, cell := range cellOf {
		cells[cell].Count++
	}
	slices.SortFunc(cells, func(a, b Confusion) int { return cmp.Or(a.Observed-b.Observed, a.Predicted-b.Predicted) })
	return cells
}

// Misclassified returns the indices of the cases whose held-out prediction was wrong.
func (e *Evaluation) Misclassified() []int {
	return slice.Keep(slice.Indices(len(e.Held)), func(i int) bool { return e.Held[i].Class != e.Held[i].Observed })
}

// Mistakes returns the Confusions of one class for another, the commonest first.
func (e *Evaluation) Mistakes() []Confusion {
	mistakes := slice.Keep(e.Confusions(), func(c Confusion) bool { return c.Observed != c.Predicted })
	slices.SortStableFunc(mistakes, func(a, b Confusion) int { return b.Count - a.Count })
	return mistakes
}

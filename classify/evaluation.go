package classify

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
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

	// The rest is empty when the Scheme is None.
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

// score fills in the evaluation's split, predictions and scores, given each fold's candidates.
func (s *study) score(e *Evaluation, folds []validate.Fold, candidates [][]*candidate) {
	e.Split = s.Design.Split
	e.Split.Folds = len(folds)
	e.Baseline = s.baselineScore()
	for r, representation := range s.representations {
		own := slice.Map(candidates, func(ofFold []*candidate) *candidate { return ofFold[r] })
		score := s.scoreOf(folds, s.heldProbabilities(folds, own))
		e.Compared = append(e.Compared, Compared{Representation: representation, Score: score})
	}

	chosen := make([]*candidate, len(folds))
	for k := range folds {
		r := s.choose(candidates[k])
		e.Compared[r].Chosen++
		chosen[k] = candidates[k][r]
	}
	probabilities := s.heldProbabilities(folds, chosen)
	e.Score = s.scoreOf(folds, probabilities)
	e.Held = make([]Held, probabilities.Rows)
	for k, fold := range folds {
		for _, row := range fold.Test {
			e.Held[row] = Held{
				Prediction: newPrediction(probabilities.Row(row)),
				Fold:       k + 1,
				Observed:   s.Design.Classes.Of[row],
			}
		}
	}
}

// heldProbabilities returns the probabilities of every row, from the candidate of the fold that held it out.
func (s *study) heldProbabilities(folds []validate.Fold, candidates []*candidate) matrix.Matrix {
	all := matrix.New(s.Table.X.Rows, s.Design.Classes.Count)
	for k, fold := range folds {
		for i, row := range fold.Test {
			copy(all.Row(row), candidates[k].held.Row(i))
		}
	}
	return all
}

// scoreOf scores the held-out probabilities of every row.
func (s *study) scoreOf(folds []validate.Fold, probabilities matrix.Matrix) Score {
	predicted := likeliest(probabilities)
	return Score{
		Accuracy:         s.Design.Accuracy(predicted),
		BalancedAccuracy: s.Design.BalancedAccuracy(predicted),
		AUC:              s.Design.AUC(probabilities, folds),
	}
}

// baselineScore returns the score of always naming the commonest class.
func (s *study) baselineScore() Score {
	classes := s.Design.Classes
	largest := slices.MaxFunc(classes.Members(), func(a, b []int) int { return len(a) - len(b) })
	commonest := classes.Of[largest[0]]
	exactly := func(v float64) learn.Estimate { return learn.Estimate{Value: v, Low: v, High: v} }
	return Score{
		Accuracy:         s.Design.Accuracy(slices.Repeat([]int{commonest}, s.Table.X.Rows)),
		BalancedAccuracy: exactly(1 / float64(classes.Count)),
		AUC:              exactly(chanceAUC),
	}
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

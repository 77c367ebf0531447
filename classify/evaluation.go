package classify

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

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
	// Score is that of Held. Baseline is that of always naming the commonest class.
	Score, Baseline Score
	// Compared has each representation's own score. The best of them is an optimistic figure.
	Compared []Compared
}

// Held is the prediction for a held-out sample.
type Held struct {
	Prediction
	// Fold counts from 1.
	Fold, Observed int
}

// Reliability returns the mean probability of some predictions, and the share of them that are right.
// The two agree where the probabilities are calibrated.
func Reliability(held []Held) (given, right float64) {
	for _, h := range held {
		if given += h.Probability(); h.Class == h.Observed {
			right++
		}
	}
	return given / float64(len(held)), right / float64(len(held))
}

// Score has the AUC of each class against the rest within each fold, averaged over the classes.
type Score struct{ Accuracy, BalancedAccuracy, AUC learn.Estimate }

// Compared is a representation, its score, and the number of folds that chose it.
type Compared struct {
	Representation
	Score
	Chosen int
}

// BeatsBaseline reports whether the interval of the balanced accuracy lies above chance.
func (e *Evaluation) BeatsBaseline() bool {
	return e.Score.BalancedAccuracy.Low > e.Baseline.BalancedAccuracy.Value
}

// Confusion is the number of held-out samples of one class that were taken for another, or for itself.
type Confusion struct{ Observed, Predicted, Count int }

// Confusions returns the cells of the confusion matrix that are not zero, row by row.
func (e *Evaluation) Confusions() []Confusion {
	codes, cells := slice.Codes(slice.Map(e.Held, func(h Held) Confusion { return Confusion{h.Observed, h.Class, 0} }))
	for _, code := range codes {
		cells[code].Count++
	}
	slices.SortFunc(cells, func(a, b Confusion) int { return cmp.Or(a.Observed-b.Observed, a.Predicted-b.Predicted) })
	return cells
}

func (s *study) score(e *Evaluation, folds []validate.Fold, results [][]*candidate) {
	d, n := s.Design, s.Table.X.Rows
	gather := func(representation func(fold int) int) matrix.Matrix {
		all := matrix.New(n, d.Classes.Count)
		for f, fold := range folds {
			for i, row := range fold.Test {
				copy(all.Row(row), results[f][representation(f)].held.Row(i))
			}
		}
		return all
	}
	for r, representation := range s.representations {
		e.Compared = append(e.Compared, Compared{Representation: representation, Score: scoreOf(d, folds, gather(func(int) int { return r }))})
	}
	chosen := slice.Map(results, func(candidates []*candidate) int { return s.choose(candidates) })
	probabilities := gather(func(fold int) int { return chosen[fold] })
	e.Split, e.Score, e.Held = d.Split, scoreOf(d, folds, probabilities), make([]Held, n)
	e.Split.Folds = len(folds)
	for f, fold := range folds {
		e.Compared[chosen[f]].Chosen++
		for _, row := range fold.Test {
			e.Held[row] = Held{Prediction{probabilities.Row(row), kernel.Best().ArgMax(probabilities.Row(row))}, f + 1, d.Classes.Of[row]}
		}
	}
	commonest := slices.MaxFunc(d.Classes.Members(), func(a, b []int) int { return len(a) - len(b) })[0]
	exactly := func(v float64) learn.Estimate { return learn.Estimate{Value: v, Low: v, High: v} }
	e.Baseline = Score{d.Accuracy(slices.Repeat([]int{d.Classes.Of[commonest]}, n)), exactly(1 / float64(d.Classes.Count)), exactly(0.5)}
}

func likeliest(probabilities matrix.Matrix) []int {
	return slice.Map(slice.Indices(probabilities.Rows), func(i int) int { return kernel.Best().ArgMax(probabilities.Row(i)) })
}

func scoreOf(d *validate.Design, folds []validate.Fold, probabilities matrix.Matrix) Score {
	predicted := likeliest(probabilities)
	return Score{d.Accuracy(predicted), d.BalancedAccuracy(predicted), d.AUC(probabilities, folds)}
}

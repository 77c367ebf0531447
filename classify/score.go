package classify

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// test is a trial, with the candidates of each of its folds.
type test struct {
	*study
	validate.Trial
	candidates [][]*candidate
}

// score fills in the evaluation's split, predictions and scores.
func (t test) score(e *Evaluation) {
	e.Split = t.Split
	e.Baseline = t.baselineScore()
	for r, representation := range t.representations {
		e.Compared = append(e.Compared, Compared{Representation: representation, Score: t.scoreOf(t.always(r))})
	}
	choices := t.choices()
	for _, r := range choices {
		e.Compared[r].Chosen++
	}
	e.Score = t.scoreOf(choices)

	probabilities := t.heldProbabilities(choices)
	e.Held = make([]Held, probabilities.Rows)
	for k, fold := range t.Parts {
		for _, row := range fold.Test {
			e.Held[row] = Held{
				Prediction: newPrediction(probabilities.Row(row)),
				Fold:       k + 1,
				Observed:   t.Design.Classes.Of[row],
			}
		}
	}
}

// choices returns the index of the representation that each fold chose without its held-out samples.
func (t test) choices() []int {
	return slice.Map(t.candidates, func(ofFold []*candidate) int { return t.choose(ofFold) })
}

// always returns the choices of one representation in every fold.
func (t test) always(representation int) []int { return slices.Repeat([]int{representation}, t.Folds) }

// heldProbabilities returns the probabilities of every row, from the choice of the fold that held it out.
func (t test) heldProbabilities(choices []int) matrix.Matrix {
	all := matrix.New(t.Table.X.Rows, t.Design.Classes.Count)
	for k, fold := range t.Parts {
		all.Put(fold.Test, t.candidates[k][choices[k]].held)
	}
	return all
}

// scoreOf scores every row's prediction, given the representation that each fold takes.
func (t test) scoreOf(choices []int) Score {
	probabilities := t.heldProbabilities(choices)
	predicted := likeliest(probabilities)
	return Score{
		Accuracy:         t.accuracy(predicted),
		BalancedAccuracy: t.Score(func(d *validate.Design) learn.Estimate { return d.BalancedAccuracy(predicted) }),
		AUC:              t.Score(func(d *validate.Design) learn.Estimate { return d.AUC(probabilities, t.Parts) }),
	}
}

func (t test) accuracy(predicted []int) learn.Estimate {
	return t.Score(func(d *validate.Design) learn.Estimate { return d.Accuracy(predicted) })
}

// baselineScore returns the score of always naming the commonest class.
func (t test) baselineScore() Score {
	classes := t.Design.Classes
	largest := slices.MaxFunc(classes.Members(), func(a, b []int) int { return len(a) - len(b) })
	commonest := classes.Of[largest[0]]
	exactly := func(v float64) learn.Estimate { return learn.Estimate{Value: v, Low: v, High: v} }
	return Score{
		Accuracy:         t.accuracy(slices.Repeat([]int{commonest}, t.Table.X.Rows)),
		BalancedAccuracy: exactly(1 / float64(classes.Count)),
		AUC:              exactly(chanceAUC),
	}
}

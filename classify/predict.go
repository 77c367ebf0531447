package classify

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/learn"
)

// Prediction is the probability of each class, and the likeliest.
type Prediction struct {
	Probabilities []float32
	Class         int
}

func newPrediction(probabilities []float32) Prediction {
	return Prediction{Probabilities: probabilities, Class: kernel.Best().ArgMax(probabilities)}
}

// Probability returns the probability of the likeliest class.
func (p Prediction) Probability() float64 { return float64(p.Probabilities[p.Class]) }

// likeliest returns the likeliest class of each row of probabilities.
func likeliest(probabilities matrix.Matrix) []int {
	classes := make([]int, probabilities.Rows)
	for row := range classes {
		classes[row] = newPrediction(probabilities.Row(row)).Class
	}
	return classes
}

// Predictions is a model's answer for a set.
type Predictions struct {
	// Cases has every selected sample that is not a blank, and Columns their layout's.
	Cases   []learn.Case
	Columns []string
	// Of has each case's prediction, or nil if it was left out.
	Of []*Prediction
	// Notes ends with any reasons to doubt the model that its validation gave.
	Notes curve.Notes
}

// ClassCount is the number of samples that were given one of the model's Classes.
type ClassCount struct {
	Class int
	Count int
}

// Counts returns the classes that were given to any sample, the commonest first.
func (p *Predictions) Counts() []ClassCount {
	byClass := map[int]int{}
	for _, answer := range p.Of {
		if answer != nil {
			byClass[answer.Class]++
		}
	}
	var counts []ClassCount
	for class, count := range byClass {
		counts = append(counts, ClassCount{Class: class, Count: count})
	}
	slices.SortFunc(counts, func(a, b ClassCount) int { return cmp.Or(b.Count-a.Count, a.Class-b.Class) })
	return counts
}

// Predict applies the model to new curves, on the given number of goroutines, or zero for one per core.
// It fails if it can use none of them.
func (m *Model) Predict(ctx context.Context, set *curve.Set, how learn.Selection, workers int) (*Predictions, error) {
	t, err := m.parts.Domain.Admit(ctx, set, how, workers)
	if err != nil {
		return nil, err
	}
	probabilities, err := m.parts.classify(ctx, t.Frame, t.X, workers)
	if err != nil {
		return nil, err
	}
	p := &Predictions{Cases: t.Cases, Columns: t.Set.Columns, Of: make([]*Prediction, len(t.Cases)), Notes: t.Notes}
	for row, i := range t.Used() {
		p.Of[i] = new(newPrediction(probabilities.Row(row)))
	}
	p.Notes.Add(m.doubts()...)
	return p, nil
}

// doubts returns the warnings that the model's validation, or its lack of one, calls for.
func (m *Model) doubts() curve.Notes {
	evidence, validated := m.Evidence()
	notes := caveat.Notes(evidence.Caveats)
	switch {
	case !validated:
		notes.Warnf(code.NotValidated, "The model was not validated, so nothing shows how well it predicts.")
	case evidence.Split.Inflated: // a caveat says so
	case !evidence.BeatsBaseline:
		notes.Warnf(code.NoBetterThanBaseline,
			"In validation on %s, the model did no better than always naming the commonest class.",
			evidence.Split.Question)
	}
	return notes
}

package classify

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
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
	// Of has each case's prediction. It is nil if the case was left out, or is unlike the training curves.
	Of []*Prediction
	// Possible has the classes that cannot be ruled out for each case that has a prediction, the likeliest first.
	// They have a stated coverage if the model has Sets.
	Possible [][]int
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
	var allowed *allowance
	t, err := m.parts.Domain.AdmitCorrected(ctx, set, how, workers, func(t *frame.Table) (x matrix.Matrix, err error) {
		allowed, err = m.allowForReaders(ctx, t, readingBatches(t.Set, set), workers)
		if err != nil {
			return x, err
		}
		return allowed.corrected, nil
	})
	if err != nil {
		return nil, err
	}

	p := &Predictions{
		Cases:    t.Cases,
		Columns:  t.Set.Columns,
		Of:       make([]*Prediction, len(t.Cases)),
		Possible: make([][]int, len(t.Cases)),
		Notes:    t.Notes,
	}
	for row, i := range t.Used() {
		if !slices.Contains(t.Cases[i].Flags, learn.Unlike) {
			probabilities := allowed.probabilities.Row(row)
			p.answer(i, probabilities, m.possibleClasses(probabilities, allowed.rivals[row]))
		}
	}
	p.Notes.Add(m.doubts()...)
	return p, nil
}

// possibleClasses returns a sample's rival classes, and those of its set if the model has any.
func (m *Model) possibleClasses(probabilities []float32, rivals []int) []int {
	sets, hasSets := m.Sets()
	if !hasSets {
		return rivals
	}
	return slice.SortedDistinct(slices.Concat(rivals, sets.classesOf(probabilities)))
}

// answer gives a case its prediction and its possible classes, which it reorders.
func (p *Predictions) answer(i int, probabilities []float32, possible []int) {
	slices.SortStableFunc(possible, func(a, b int) int { return cmp.Compare(probabilities[b], probabilities[a]) })
	p.Of[i] = new(newPrediction(probabilities))
	p.Possible[i] = possible
	if len(possible) > 1 {
		p.Cases[i].Flags = append(p.Cases[i].Flags, learn.Ambiguous)
	}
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

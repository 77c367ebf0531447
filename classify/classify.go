// Package classify predicts a layout column, such as the strain or its resistance, from curves. It
// compares support vector machines on embeddings, on whole curves and on simple traits.
//
// Everything that learns, from the scaling to the choice of representation, sees training samples only.
// Just the clock and the logarithm's floor, which no label affects, come from all the curves.
package classify

import (
	"context"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Options are the options of Fit and Evaluate. Only the Label is needed.
type Options struct {
	// Label is the layout column to predict. Samples that have no value in it are left out.
	Label string
	learn.Input
	// With Dims, the classifier takes one of those embeddings. Without, it takes whole curves, unless
	// traits or an embedding of 2, 5, 10 or 20 dimensions are clearly better.
	learn.Network
	learn.Validation
	Seed uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

// Fit chooses and trains a classifier on all of a set.
func Fit(ctx context.Context, set *curve.Set, o Options) (*Model, error) {
	if o.Scheme == learn.Grouped {
		o.Scheme = learn.None
	}
	e, err := Evaluate(ctx, set, o)
	if err != nil {
		return nil, err
	}
	return e.Model, nil
}

// Evaluate cross-validates the whole of the procedure, and then trains a model on all of the set.
func Evaluate(ctx context.Context, set *curve.Set, o Options) (*Evaluation, error) {
	s, err := newStudy(ctx, set, o)
	if err != nil {
		return nil, err
	}
	validated := o.Scheme != learn.None
	allRows := slice.Indices(s.Table.X.Rows)
	folds := []validate.Fold{{Train: allRows}}
	if validated {
		folds = s.Design.CrossValidation(o.Seed)
	}
	candidates, err := s.trainCandidates(ctx, folds)
	if err != nil {
		return nil, err
	}

	e := &Evaluation{
		Label:   s.label,
		Classes: s.Design.ClassNames,
		Cases:   slice.Pick(s.Table.Cases, s.Table.Used()),
		Columns: s.Table.Set.Columns,
	}
	best := s.choose(candidates...)
	ofFirstFold := candidates[0][best]
	final := ofFirstFold
	if validated {
		s.score(e, folds, candidates)
		final, err = s.retrain(ctx, s.representations[best], allRows)
		if err != nil {
			return nil, err
		}
	} else {
		caveat.WarnNotValidated(&s.Table.Notes)
	}
	domain, err := s.measureDomain(ctx, ofFirstFold, folds[0])
	if err != nil {
		return nil, err
	}
	e.Model = s.newModel(e, final, domain)
	e.Notes = s.Table.Notes
	return e, nil
}

// Package classify predicts a layout column, such as the strain or its resistance, from curves. It
// compares extra trees with support vector machines on embeddings, on whole curves and on simple traits.
//
// Everything that learns, from the scaling to the choice of representation, sees training samples only.
// Just the clock and the logarithm's floor, which no label affects, come from all the curves.
package classify

import (
	"context"
	"slices"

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
	// With Dims, the classifier takes one of those embeddings. Without, it is the trees, unless whole curves,
	// traits or an embedding of 2, 5, 10 or 20 dimensions are clearly better.
	learn.Network
	learn.Validation
	Seed uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

// Fit chooses and trains a classifier on all of a set. It holds nothing out, so the model's answers have no
// stated coverage; those of Evaluate's model do.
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
	e := &Evaluation{
		Label:   s.label,
		Classes: s.Design.ClassNames,
		Cases:   slice.Pick(s.Table.Cases, s.Table.Used()),
		Columns: s.Table.Set.Columns,
	}
	if o.Scheme == learn.None {
		e.Model, err = s.trainUntested(ctx)
	} else {
		e.Model, err = s.testAndTrain(ctx, e)
	}
	if err != nil {
		return nil, err
	}
	e.Notes = s.Table.Notes
	return e, nil
}

// trainUntested returns a model of all the rows, with no evidence.
func (s *study) trainUntested(ctx context.Context) (*Model, error) {
	whole := validate.Fold{Train: slice.Indices(s.Table.X.Rows)}
	candidates, err := s.trainCandidates(ctx, []validate.Fold{whole})
	if err != nil {
		return nil, err
	}
	caveat.WarnNotValidated(&s.Table.Notes)
	final := candidates[0][s.choose(candidates...)]
	domain, err := s.measureDomain(ctx, final, whole)
	return s.newModel(final, domain), err
}

// testAndTrain fills in the evaluation's scores, and returns a model of all the rows.
func (s *study) testAndTrain(ctx context.Context, e *Evaluation) (*Model, error) {
	trials := s.Design.Trials(s.Seed)
	folds := slices.Concat(slice.Map(trials, func(t validate.Trial) []validate.Fold { return t.Parts })...)
	candidates, err := s.trainCandidates(ctx, folds)
	if err != nil {
		return nil, err
	}
	var tests []test
	rest := candidates
	for _, trial := range trials {
		tests = append(tests, test{study: s, Trial: trial, candidates: rest[:trial.Folds]})
		rest = rest[trial.Folds:]
	}
	tests[0].score(e)
	if len(tests) > 1 {
		e.WithinBatches = &Scored{Split: tests[1].Split, Score: tests[1].scoreOf(tests[1].choices())}
	}

	best := s.choose(candidates...)
	final, err := s.retrain(ctx, s.representations[best], slice.Indices(s.Table.X.Rows))
	if err != nil {
		return nil, err
	}
	domain, err := s.measureDomain(ctx, candidates[0][best], folds[0])
	if err != nil {
		return nil, err
	}
	model := s.newModel(final, domain)
	model.parts.Evidence = s.evidenceOf(e)
	if !e.Split.Inflated {
		model.parts.Sets = calibrateSets(tests, best)
	}
	return model, nil
}

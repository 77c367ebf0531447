package genome

import (
	"context"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/shard"
)

// Evaluation is a model, and the evidence for it.
type Evaluation struct {
	Model *Model
	// Comparisons has the Chosen first. It is empty when the Scheme is None.
	Comparisons []*Comparison
	// Ceilings has, for each trait, the ρ between its values and the same with their noise added again, or NaN.
	Ceilings []float64
	// Callings has one for each trait, from the random folds, unless the Scheme is None.
	Callings []*Calling
	Notes    curve.Notes
}

// Find returns the first comparison of a kind, or nil.
func (e *Evaluation) Find(role Role, v Validation) *Comparison {
	for _, c := range e.Comparisons {
		if c.Role == role && c.Validation == v {
			return c
		}
	}
	return nil
}

// CorrectedRho returns a comparison's ρ for a trait as a share of its noise ceiling, or NaN if it has none.
func (e *Evaluation) CorrectedRho(c *Comparison, trait int) float64 {
	return c.Scores[trait].Rho.Value / e.Ceilings[trait]
}

// checkTraits refuses a study of curves, and bad options.
func (s *Study) checkTraits(o Options) error {
	if len(s.Traits) == 0 {
		return curve.Errorf(code.BadOption, "the study has no traits; EvaluateCurves takes one of curves")
	}
	return o.Check()
}

// Fit learns from all the strains.
func Fit(ctx context.Context, s *Study, o Options) (*Model, error) {
	if err := s.checkTraits(o); err != nil {
		return nil, err
	}
	o.Progress.Stage("training", -1)
	method := o.chosenMethod()
	targets, err := s.targets(ctx, s.Traits, s.everyone())
	if err != nil {
		return nil, err
	}
	predictor, err := polygenic.Fit(ctx, s.taught.Data, targets, o.spec(method, o.Workers))
	if err != nil {
		return nil, err
	}
	return newModel(s, predictor, method), nil
}

// Evaluate scores the model and its baselines on held-out strains, and then fits it to all. A held-out strain
// is held out for every trait that shares strength.
func Evaluate(ctx context.Context, s *Study, o Options) (*Evaluation, error) {
	if err := s.checkTraits(o); err != nil {
		return nil, err
	}
	e := &Evaluation{}
	for _, t := range s.Traits {
		if t.SD != nil && t.isNumber() { // A number is scored without its offsets.
			var err error
			if t, err = s.netTrait(ctx, t); err != nil {
				return nil, err
			}
		}
		e.Ceilings = append(e.Ceilings, t.noiseCeiling(o.Seed))
	}
	entries, err := s.entries(ctx, o, &e.Notes)
	if err != nil {
		return nil, err
	}
	for _, next := range entries {
		c, err := s.compare(ctx, next, o)
		if err != nil {
			return nil, err
		}
		e.Comparisons = append(e.Comparisons, c)
	}
	e.Model, err = Fit(ctx, s, o)
	if err != nil {
		return nil, err
	}
	if len(e.Comparisons) == 0 {
		caveat.WarnNotValidated(&e.Notes)
		return e, nil
	}
	e.addCaveats(s)
	if err := e.callResistance(ctx, s, o); err != nil {
		return nil, err
	}
	return e, nil
}

// Tasks lists the training that Evaluate and Explain would do, bar the final model, so that several processes can
// share it. Evaluate and Explain then take the results from the Options' Store, and do any that it lacks.
func Tasks(ctx context.Context, s *Study, o Options) ([]shard.Task, error) {
	if err := s.checkTraits(o); err != nil {
		return nil, err
	}
	entries, err := s.entries(ctx, o, new(curve.Notes))
	if err != nil {
		return nil, err
	}
	var tasks []shard.Task
	for _, e := range entries {
		tasks = append(tasks, s.trainingStage(e, o.Seed).Tasks()...)
	}
	return append(tasks, s.explanationStage(s.explanationSplit(o), o).Tasks()...), nil
}

package forecast

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/sweep"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	// minConditions is the fewest distinct conditions that can be forecast from: one for each fold.
	minConditions = 5
	// defaultNetworks is how many networks are averaged when no dimension is given. A given dimension is a claim
	// about one code, so it gets one network.
	defaultNetworks = 3
	// coverageSlack is how far below BandLevel the coverage's whole interval must lie for a warning.
	coverageSlack = 0.02
)

// How the budget becomes a number of epochs.
const (
	// perceptronCost is about what a curve's pass through the perceptron costs, in time points.
	perceptronCost = 30
	// budgetedDims is the most dimensions that get a whole budget each. A longer sweep shares theirs.
	budgetedDims = 3
	// minEpochs lets a large set learn at all, and maxEpochs keeps a small one from spending the whole budget.
	minEpochs = 10
	maxEpochs = 600
)

// study is a forecast under way.
type study struct {
	autoenc.Trainer
	predictors []predictor
	// features has the predictors of each of the table's rows, as the network takes them.
	features matrix.Matrix
	// caveats are the notes that the model keeps.
	caveats curve.Notes
}

// newStudy turns the curves into rows and their conditions into features, and chooses how to hold samples out.
func newStudy(ctx context.Context, set *curve.Set, o Options) (*study, error) {
	if len(o.From) == 0 {
		return nil, curve.Errorf(code.MissingOption, "name what to forecast from with %v", fromChoices(set))
	}
	o.Encoder = learn.VAE
	o.Transform = cmp.Or(o.Transform, new(curve.Raw))
	if err := o.Check(); err != nil {
		return nil, err
	}
	t, err := frame.Learn(ctx, set, o.Input, "", o.Workers)
	if err != nil {
		return nil, err
	}
	columns, initial, err := resolveFrom(t.Set, o.From)
	if err != nil {
		return nil, err
	}

	s := &study{Trainer: autoenc.Trainer{
		Table:    t,
		Network:  o.Network,
		Seed:     o.Seed,
		Workers:  o.Workers,
		Progress: o.Progress,
	}}
	s.predictors, s.features, err = featuresOf(t, columns, initial)
	if err != nil {
		return nil, err
	}
	if count := len(s.conditions(slice.Indices(t.X.Rows))); count < minConditions {
		return nil, curve.Errorf(code.FewConditions,
			"%v: the samples have %s of %s, and a forecast needs %d; name columns in which they differ",
			fromChoices(t.Set), text.Count(count, "combination"), text.List(o.From), minConditions)
	}
	s.Design, err = validate.ChooseForecast(t.Set, validate.Names(columns), initial, o.Validation)
	if err != nil {
		return nil, err
	}

	s.caveats = s.Design.Notes
	if initial && t.Subtracts() {
		s.caveats.Warnf(code.InitialReadingsCorrected,
			"The first readings had their background subtracted, so those of new conditions must too.")
	}
	descriptions := slice.Map(s.predictors, predictor.describe)
	t.Notes.Assumef(code.ForecastFrom, "The forecast is from %s.", text.List(descriptions))
	return s, nil
}

// conditions groups some rows by their features.
func (s *study) conditions(rows []int) [][]int { return autoenc.Alike(s.features, rows) }

// featuresOfEach returns a row of features for each of some conditions.
func (s *study) featuresOfEach(conditions [][]int) matrix.Matrix {
	return s.features.Take(slice.Map(conditions, func(rows []int) int { return rows[0] }))
}

// train returns a forecaster for each job.
func (s *study) train(ctx context.Context, jobs []autoenc.Job, budget float64) ([]*autoenc.Forecaster, error) {
	networks := 1
	if len(s.Dims) == 0 {
		networks = defaultNetworks
	}
	epochs := cmp.Or(s.Epochs, s.affordableEpochs(jobs, budget))
	return s.Forecasters(ctx, s.features, jobs, networks, epochs)
}

// affordableEpochs shares the budget among one dimension's jobs.
func (s *study) affordableEpochs(jobs []autoenc.Job, budget float64) int {
	dims := map[int]bool{}
	pointsPerEpoch := 0
	for _, job := range jobs {
		dims[job.Dim] = true
		pointsPerEpoch += len(s.conditions(job.Rows)) * (s.Table.Points + perceptronCost)
	}
	epochs := budget * float64(min(budgetedDims, len(dims))) / float64(pointsPerEpoch)
	return int(min(maxEpochs, max(minEpochs, epochs)))
}

// crossValidate fills in the evaluation's split, held-out samples and scores, given each job's forecaster.
func (s *study) crossValidate(
	ctx context.Context, e *Evaluation, plan sweep.Plan, trained []*autoenc.Forecaster,
) error {
	e.Split = s.Design.Split
	e.Split.Folds = len(plan.Folds)
	for _, first := range plan.FirstJobs() {
		held, err := s.holdOut(ctx, plan.Folds, trained[first:])
		if err != nil {
			return err
		}
		e.Held = held
		e.Scores = append(e.Scores, s.score(plan.Jobs[first].Dim, plan.Folds, trained[first:], held)...)
	}
	s.noteUnseenCategories(plan.Folds)
	s.noteScore(e.Scores[len(e.Scores)-1])
	return nil
}

// noteScore keeps what whoever uses the model must know of its validation.
func (s *study) noteScore(score Score) {
	switch {
	case !score.BeatsMeanCurve():
		s.caveats.Warnf(code.NoBetterThanBaseline, "The forecast does no better than the mean curve, "+
			"so this is no evidence that these conditions predict the curves.")
	case score.R2.Value < score.Nearest.Value:
		s.caveats.Warnf(code.NoBetterThanBaseline, "The forecast does worse than copying the nearest training "+
			"condition. It may need more conditions, more %v or a longer %v.", option.Epochs, option.Dim)
	}
	if score.Coverage.High < BandLevel-coverageSlack {
		s.caveats.Warnf(code.NarrowBands,
			"The bands are too narrow: they held %.0f%% of the held-out readings, and not %.0f%%.",
			100*score.Coverage.Value, 100*BandLevel)
	}
}

// noteUnseenCategories warns of categories that a fold was tested on and never trained on.
func (s *study) noteUnseenCategories(folds []validate.Fold) {
	for _, p := range s.predictors {
		values := slice.Map(s.Table.Set.Samples, func(sample curve.Sample) string { return sample.Meta[p.Name] })
		lacksCategory := func(fold validate.Fold) bool {
			return len(curve.Levels(slice.Pick(values, fold.Train))) < len(p.Levels)
		}
		if slices.ContainsFunc(folds, lacksCategory) {
			s.Table.Notes.Warnf(code.UnseenCategory, "Some categories of %q were held out whole. "+
				"A name says nothing of a curve, so those could not be forecast, and they lower the scores.", p.Name)
		}
	}
}

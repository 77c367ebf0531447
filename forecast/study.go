package forecast

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/sweep"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	// minConditions is the fewest distinct conditions that can be forecast from: one for each fold.
	minConditions = 5
	// defaultNetworks is how many networks are averaged when no dimension is given.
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
	setting
	// conditions has each row's value of each predictor, and features has those as the network takes them.
	conditions [][]float64
	features   matrix.Matrix
	// isContaminated marks the rows in which a species grew that was not inoculated.
	isContaminated map[int]bool
	// mechanism is the user's model before it is fitted, or nil.
	mechanism *mechanism
	// jointOnly is set when a Lotka-Volterra model is to forecast alone.
	jointOnly   bool
	isValidated bool
	// caveats are the notes that the model keeps.
	caveats curve.Notes
}

// newStudy turns the curves into rows and their conditions into features, and chooses how to hold samples out.
func newStudy(ctx context.Context, set *curve.Set, o Options, jointOnly bool) (*study, error) {
	if len(o.From) == 0 {
		return nil, curve.Errorf(code.MissingOption, "name what to forecast from with %v", fromChoices(set))
	}
	o.Encoder = learn.VAE
	o.Transform = cmp.Or(o.Transform, new(curve.Raw))
	if err := o.Check(); err != nil {
		return nil, err
	}
	t, err := chooseTable(ctx, set, o, jointOnly)
	if err != nil {
		return nil, err
	}
	columns, initial, err := resolveFrom(t.Set, o.From)
	if err != nil {
		return nil, err
	}

	s := &study{jointOnly: jointOnly, Trainer: autoenc.Trainer{
		Table:    t,
		Network:  o.Network,
		Seed:     o.Seed,
		Workers:  o.Workers,
		Progress: o.Progress,
	}}
	s.Frame = t.Frame
	if s.Predictors, s.conditions, err = predictorsOf(t, columns, initial); err != nil {
		return nil, err
	}
	s.features = featuresOf(s.Predictors, s.conditions)
	if err := s.chooseRoles(o); err != nil {
		return nil, err
	}
	count := len(s.alike(slice.Indices(t.X.Rows)))
	if count < minConditions && !jointOnly {
		return nil, curve.Errorf(code.FewConditions,
			"%v: the samples have %s of %s, and a forecast needs %d; name columns in which they differ%s",
			fromChoices(t.Set), text.Count(count, "combination"), text.List(o.From), minConditions,
			text.If(initial && len(t.Channels) == 1, ", or for communities, head the column of species with channel"))
	}
	if jointOnly && count < minConditions {
		o.Scheme = learn.None
	}
	s.isValidated = o.Scheme != learn.None
	s.Design, err = s.chooseDesign(columns, initial, o.Validation)
	if err != nil {
		return nil, err
	}

	s.caveats = s.Design.Notes
	if initial && t.Subtracts() {
		s.caveats.Warnf(code.InitialReadingsCorrected,
			"The first readings had their background subtracted, so those of new conditions must too.")
	}
	t.Notes.Assumef(code.ForecastFrom, "The forecast is from %s.", describePredictors(s.Predictors))
	s.noteRoles()
	return s, nil
}

// chooseTable returns the curves as rows. A mechanistic model by itself can be fitted to a single sample.
func chooseTable(ctx context.Context, set *curve.Set, o Options, jointOnly bool) (*frame.Table, error) {
	isFromInitial := slices.ContainsFunc(o.From, func(name string) bool { return text.Key(name) == FromInitial })
	areCommunities := isFromInitial && o.Join == "" && (len(o.Species) > 0 || HasDifferingMembers(set))
	if !jointOnly && !areCommunities {
		return frame.Learn(ctx, set, o.Input, "", o.Workers)
	}
	filled, changed := withAbsentAsZero(set, o)
	t, err := frame.ChooseCommunities(ctx, filled, o.Input, o.Workers)
	if err != nil {
		return nil, err
	}
	if changed > 0 {
		t.Notes.Assumef(code.SpeciesRecognised, "A species that has no readings in a sample, or one tiny value "+
			"throughout, was taken to be absent from it (%s).", text.Count(changed, "curve"))
	}
	if jointOnly && t.X.Rows > 0 {
		return t, nil
	}
	return t, t.CheckLearnable(set)
}

// chooseDesign holds out whole communities where their members differ, and otherwise whole conditions.
func (s *study) chooseDesign(columns []validate.Column, initial bool, v learn.Validation) (*validate.Design, error) {
	members := validate.PartitionOf(slice.Map(s.conditions, func(condition []float64) string {
		return fmt.Sprint(membersOf(s.Roles, condition))
	}))
	if !initial || members.Count < minConditions {
		return validate.ChooseForecast(s.Table.Set, validate.Names(columns), initial, v)
	}
	starts := validate.PartitionOf(slice.Map(slice.Indices(s.features.Rows), s.features.Key))
	return validate.ChooseCommunities(s.Table.Set, validate.Names(columns), members, starts, v)
}

// alike groups some rows by their conditions.
func (s *study) alike(rows []int) [][]int { return autoenc.Alike(s.features, rows) }

// conditionOfEach returns the condition of each of some groups of alike rows.
func (s *study) conditionOfEach(alike [][]int) [][]float64 {
	return slice.Map(alike, func(rows []int) []float64 { return s.conditions[rows[0]] })
}

// train returns an ensemble for each job. A given dimension is a claim about one network's code, so it gets that
// network alone, unless the user has given a model too.
func (s *study) train(ctx context.Context, jobs []autoenc.Job, budget float64) ([]*ensemble, error) {
	if s.jointOnly {
		return s.eachJob(ctx, jobs, func(i int) (*ensemble, error) { return s.trainCommunity(ctx, jobs[i].Rows) })
	}
	count := 1
	if len(s.Dims) == 0 {
		count = defaultNetworks
	}
	networks, err := s.Forecasters(ctx, s.features, jobs, count, cmp.Or(s.Epochs, s.affordableEpochs(jobs, budget)))
	if err != nil {
		return nil, err
	}
	if len(s.Dims) > 0 && s.mechanism == nil {
		alone := func(network *autoenc.Forecaster) *ensemble { return &ensemble{setting: s.setting, Network: network} }
		return slice.Map(networks, alone), nil
	}

	rehearsals, err := s.rehearsals(ctx, jobs, networks, budget)
	if err != nil {
		return nil, err
	}
	return s.eachJob(ctx, jobs, func(i int) (*ensemble, error) {
		return s.trainBlend(ctx, networks[i], jobs[i].Rows, rehearsals[i])
	})
}

// eachJob trains an ensemble for the index of each job, several at a time.
func (s *study) eachJob(
	ctx context.Context, jobs []autoenc.Job, train func(int) (*ensemble, error),
) ([]*ensemble, error) {
	advance := s.Progress.Stage("fitting", len(jobs))
	return parallel.Each(ctx, s.Workers, slice.Indices(len(jobs)), func(i, _ int) (*ensemble, error) {
		defer advance(1)
		return train(i)
	})
}

// affordableEpochs shares the budget among one dimension's jobs.
func (s *study) affordableEpochs(jobs []autoenc.Job, budget float64) int {
	dims := map[int]bool{}
	pointsPerEpoch := 0
	for _, job := range jobs {
		dims[job.Dim] = true
		pointsPerEpoch += len(s.alike(job.Rows)) * (s.Table.Points + perceptronCost)
	}
	epochs := budget * float64(min(budgetedDims, len(dims))) / float64(pointsPerEpoch)
	return int(min(maxEpochs, max(minEpochs, epochs)))
}

// crossValidate fills in the evaluation's split, held-out samples and scores, given each job's ensemble.
func (s *study) crossValidate(
	ctx context.Context, e *Evaluation, plan sweep.Plan, trained []*ensemble,
) error {
	e.Split = s.Design.Split
	e.Split.Folds = len(plan.Folds)
	for _, first := range plan.FirstJobs() {
		held, err := s.holdOut(ctx, plan.Folds, trained[first:])
		if err != nil {
			return err
		}
		e.Held = held
		dim := plan.Jobs[first].Dim
		if s.jointOnly {
			dim = 0
		}
		e.Scores = append(e.Scores, s.score(dim, plan.Folds, held)...)
	}
	s.noteUnseenCategories(plan.Folds)
	s.noteScore(e.Scores[len(e.Scores)-1])
	return nil
}

// noteScore keeps what whoever uses the model must know of its validation.
func (s *study) noteScore(score Score) {
	switch {
	case s.jointOnly && !score.BeatsMeanCurve():
		s.caveats.Warnf(code.NoBetterThanBaseline, "The Lotka-Volterra model forecasts held-out communities no better "+
			"than their mean curve does, so its interactions may not be those of these species.")
	case !score.BeatsMeanCurve():
		s.caveats.Warnf(code.NoBetterThanBaseline, "The forecast does no better than the mean curve, "+
			"so this is no evidence that these conditions predict the curves.")
	case s.jointOnly && score.R2.Value < score.MethodR2[Linear]:
		s.caveats.Warnf(code.NoBetterThanBaseline, "The Lotka-Volterra model forecasts held-out communities worse than "+
			"ridge regression does, so its interactions describe these communities only roughly.")
	case score.R2.Value < score.Nearest.Value && !s.jointOnly:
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
	for _, p := range s.Predictors {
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

package genome

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/shard"
)

// Role is why a model was scored.
type Role int

// The roles.
const (
	// Chosen is the model that is kept, and Other another Method.
	Chosen Role = iota
	Other
	// OneSet learns from one of several feature sets.
	OneSet
	// LineageOnly predicts the mean of a strain's lineage, or of all strains if that is new.
	LineageOnly
	// KnownOnly learns from the known resistance genes.
	KnownOnly
	// Reduced learns from principal components.
	Reduced
	// Smaller learns from part of each training set.
	Smaller
)

// Comparison is a model's held-out predictions under one Validation, and their scores.
type Comparison struct {
	Role       Role
	Validation Validation
	// Model and Features say what learnt, and from what.
	Model, Features string
	// Share is how much of each training set it learnt from.
	Share float64
	// Scores has one for each trait.
	Scores []Score
	// Predicted goes by trait and then by strain, as does Fold. That counts from 1, and is 0 where there is no prediction.
	Predicted [][]float64
	Fold      [][]int
}

// Label names what sets the comparison apart.
func (c *Comparison) Label() string {
	switch c.Role {
	case Chosen, Other, Smaller:
		return c.Model
	case KnownOnly:
		return "known genes alone"
	case Reduced:
		return c.Model + " on " + c.Features
	default:
		return filepath.Base(c.Features) + " alone"
	}
}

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
	if i := slices.IndexFunc(e.Comparisons, func(c *Comparison) bool { return c.Role == role && c.Validation == v }); i >= 0 {
		return e.Comparisons[i]
	}
	return nil
}

func (s *Study) checkTraits(o Options) error {
	if len(s.Traits) == 0 {
		return errors.New("the study has no traits; EvaluateCurves takes one of curves")
	}
	return o.Check()
}

// Fit learns from all the strains.
func Fit(ctx context.Context, s *Study, o Options) (*Model, error) {
	if err := s.checkTraits(o); err != nil {
		return nil, err
	}
	o.Progress.Stage("training", -1)
	p, err := polygenic.Fit(ctx, s.all.Data, slice.Map(s.Traits, Trait.target), o.spec(o.methods()[0], o.Workers))
	if err != nil {
		return nil, err
	}
	return newModel(s, p, o.methods()[0]), nil
}

// Evaluate scores the model and its baselines on held-out strains, and then fits it to all. A held-out strain
// is held out for every trait that shares strength.
func Evaluate(ctx context.Context, s *Study, o Options) (*Evaluation, error) {
	if err := s.checkTraits(o); err != nil {
		return nil, err
	}
	e := &Evaluation{Ceilings: slice.Map(s.Traits, func(t Trait) float64 { return t.ceiling(o.Seed) })}
	entries, err := s.entries(ctx, o, &e.Notes)
	if err != nil {
		return nil, err
	}
	for _, t := range entries {
		scored, err := s.compare(ctx, t, o)
		if err != nil {
			return nil, err
		}
		e.Comparisons = append(e.Comparisons, scored)
	}
	if e.Model, err = Fit(ctx, s, o); err != nil {
		return nil, err
	}
	if e.judge(s); len(e.Comparisons) == 0 {
		return e, nil
	}
	e.Callings, e.Model.parts.Callers = make([]*Calling, len(s.Traits)), make([]*caller, len(s.Traits))
	return e, parallel.Do(ctx, o.Workers, len(s.Traits), func(t int) { e.Callings[t], e.Model.parts.Callers[t] = s.call(t, e.Comparisons[0], o.Resistant) })
}

// Tasks lists the training that Evaluate and Explain would do, bar the final model, so that several processes can
// share it. Evaluate and Explain then take the results from the Options' Store.
func Tasks(ctx context.Context, s *Study, o Options) ([]shard.Task, error) {
	if err := s.checkTraits(o); err != nil {
		return nil, err
	}
	entries, err := s.entries(ctx, o, new(curve.Notes))
	if err != nil {
		return nil, err
	}
	var tasks []shard.Task
	for _, t := range entries {
		tasks = append(tasks, s.training(t, o).Tasks()...)
	}
	return append(tasks, s.explainedModels(s.explanationFolds(o), o).Tasks()...), nil
}

// entry is one contender under one validation.
type entry struct {
	// number counts the contenders from 1, since two of them can have one model and one name of features.
	number    int
	contender contender
	split     split
}

func (s *Study) entries(ctx context.Context, o Options, notes *curve.Notes) ([]entry, error) {
	splits := s.splits(o, notes)
	if len(splits) == 0 {
		return nil, nil
	}
	contenders, err := s.contenders(ctx, o)
	if err != nil {
		return nil, err
	}
	var entries []entry
	for i, c := range contenders {
		for _, split := range splits {
			if c.Role < Reduced || split.Validation == Random {
				entries = append(entries, entry{i + 1, c, split})
			}
		}
	}
	return entries, nil
}

// contender is a model to score.
type contender struct {
	Comparison
	// strains are those that it can take.
	strains []int
	learn   learner
}

// learnt is a target's predictions for all the strains, and how it was tuned, if it was.
type learnt struct {
	Predicted []float64
	Tuning    *polygenic.Tuning
}

type learner func(ctx context.Context, train []int, targets []polygenic.Target, workers int) ([]learnt, error)

func (o Options) learner(m Method, data func(train []int) *polygenic.Data) learner {
	return func(ctx context.Context, train []int, targets []polygenic.Target, workers int) ([]learnt, error) {
		d := data(train)
		p, err := polygenic.Fit(ctx, d, targets, o.spec(m, workers))
		if err != nil {
			return nil, err
		}
		predicted := p.Predict(d.Genomes, slice.Indices(d.Features.Width))
		return slice.Map(slice.Indices(len(targets)), func(t int) learnt { return learnt{predicted[t], p.Heads[t].Tuning} }), nil
	}
}

func (s *Study) contenders(ctx context.Context, o Options) ([]contender, error) {
	const all = "all"
	methods, everyone := o.methods(), slice.Indices(len(s.Strains))
	on := func(role Role, m Method, features string, d *design) contender {
		return contender{Comparison{Role: role, Model: m.String(), Features: features, Share: 1}, everyone, o.learner(m, func([]int) *polygenic.Data { return d.Data })}
	}
	list := []contender{on(Chosen, methods[0], all, s.all)}
	for _, m := range methods[1:] {
		list = append(list, on(Other, m, all, s.all))
	}
	if len(o.Components) > 0 && !slices.Contains(methods, Boost) {
		list = append(list, on(Other, Boost, all, s.all))
	}
	for i := 0; i < len(s.Sets) && len(s.Sets) > 1; i++ {
		alone, err := newDesign(ctx, s.Sets[i:i+1], o.Workers)
		if err != nil {
			return nil, err
		}
		list = append(list, on(OneSet, methods[0], s.Sets[i].Name, alone))
	}
	list = append(list, contender{Comparison{Role: LineageOnly, Model: "mean", Features: "lineage", Share: 1}, everyone, s.lineageMeans})
	if s.known != nil {
		known := on(KnownOnly, methods[0], "known", s.known)
		known.strains = s.screened
		list = append(list, known)
	}
	for _, n := range o.Components {
		if most := min(len(s.all.Landmarks)*(foldCount-1)/foldCount-1, s.Patterns()); n > most {
			return nil, fmt.Errorf("--pca: the training strains have at most %d principal components; give fewer", most)
		}
		reduced := on(Reduced, Boost, text.Count(n, "component"), s.all)
		reduced.learn = o.learner(Boost, func(train []int) *polygenic.Data { return s.all.Reduced(train, n) })
		list = append(list, reduced)
	}
	for share := 0.125; share < 1 && o.LearningCurve; share *= 2 {
		smaller := on(Smaller, methods[0], all, s.all)
		smaller.Share = share
		list = append(list, smaller)
	}
	return list, nil
}

// lineageMeans counts the mean of all strains as one more member of each lineage.
func (s *Study) lineageMeans(_ context.Context, _ []int, targets []polygenic.Target, _ int) ([]learnt, error) {
	return slice.Map(targets, func(t polygenic.Target) learnt {
		known := stats.Known(t.Values)
		sums, counts := slices.Repeat([]float64{stats.Mean(slice.Pick(t.Values, known))}, s.lineages.Count), make([]float64, s.lineages.Count)
		for _, i := range known {
			sums[s.lineages.Of[i]] += t.Values[i]
			counts[s.lineages.Of[i]]++
		}
		return learnt{Predicted: slice.Map(s.lineages.Of, func(lineage int) float64 { return sums[lineage] / (1 + counts[lineage]) })}
	}), nil
}

// outcome is what a round gives for one trait.
type outcome struct {
	round
	predicted []float64
	tuning    *polygenic.Tuning
}

// training returns an entry's rounds, as a stage of tasks.
func (s *Study) training(t entry, o Options) shard.Stage[round, []learnt] {
	c, split := t.contender, t.split
	takes := func(i int) bool { _, found := slices.BinarySearch(c.strains, i); return found }
	var tasks []round
	for _, r := range split.rounds {
		r.Train, r.Test = slice.Keep(r.Train, takes), slice.Keep(r.Test, takes)
		order := rand.New(rand.NewPCG(o.Seed, uint64(r.number))).Perm(len(r.Train))
		r.Train = slices.Sorted(slices.Values(slice.Pick(r.Train, order[:int(math.Ceil(c.Share*float64(len(order))))])))
		together := 1
		if c.Model == Ensemble.String() || c.Role == Reduced || c.Role == LineageOnly { // its traits share the work
			together = len(r.traits)
		}
		for traits := range slices.Chunk(r.traits, together) {
			tasks = append(tasks, round{r.Fold, r.number, traits})
		}
	}
	return shard.Stage[round, []learnt]{
		Jobs: tasks,
		Name: func(r round) string {
			return fmt.Sprintf("model %d (%s), %s fold %d, from trait %d", t.number, c.Model, split.Validation, r.number, r.traits[0]+1)
		},
		Run: func(ctx context.Context, r round, workers int) ([]learnt, error) {
			return c.learn(ctx, r.Train, slice.Map(r.traits, func(t int) polygenic.Target { return s.Traits[t].target().Only(r.Train) }), workers)
		},
	}
}

func (s *Study) compare(ctx context.Context, t entry, o Options) (*Comparison, error) {
	c, split := t.contender, t.split
	stage := s.training(t, o)
	tasks := stage.Jobs
	title := fmt.Sprintf("%s on %s, %s folds", c.Model, text.Short(c.Features), split.Validation)
	results, err := stage.Reporting(o.Progress, title).Results(ctx, o.Store, o.Workers)
	if err != nil {
		return nil, err
	}
	byTrait := make([][]outcome, len(s.Traits))
	for i, r := range tasks {
		for k, t := range r.traits {
			byTrait[t] = append(byTrait[t], outcome{r, results[i][k].Predicted, results[i][k].Tuning})
		}
	}
	scored, n := c.Comparison, len(s.Traits)
	scored.Validation, scored.Scores, scored.Predicted, scored.Fold = split.Validation, make([]Score, n), make([][]float64, n), make([][]int, n)
	return &scored, parallel.Do(ctx, o.Workers, n, func(t int) {
		scored.Scores[t], scored.Predicted[t], scored.Fold[t] = scoreOf(s.Traits[t], byTrait[t], split.groups, o.Seed)
	})
}

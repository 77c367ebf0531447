package genome

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/shard"
)

// Role is why a model was scored.
type Role int

// The roles.
const (
	// Chosen is the model that is kept.
	Chosen Role = iota
	// Other is another Method.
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
	// Model says what learnt.
	Model string
	// Features says what it learnt from.
	Features string
	// Share is how much of each training set it learnt from.
	Share float64
	// Scores has one for each trait.
	Scores []Score
	// Predicted goes by trait and then by strain. It is NaN where there is no prediction.
	Predicted [][]float64
	// Fold goes likewise. It counts from 1, and is 0 where there is no prediction.
	Fold [][]int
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

// entry is one contender under one validation. Once it is scored, it is a Comparison.
type entry struct {
	contender
	// number counts the contenders from 1, since two of them can have one model and one name of features.
	number int
	split  split
}

// entries returns what is to be scored, with the chosen model first.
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
		randomOnly := c.role == Reduced || c.role == Smaller
		for _, folds := range splits {
			if folds.validation == Random || !randomOnly {
				entries = append(entries, entry{contender: c, number: i + 1, split: folds})
			}
		}
	}
	return entries, nil
}

// jobs returns the rounds with the strains that the contender takes, cut into those that can be run apart.
func (e entry) jobs(seed uint64) []round {
	var jobs []round
	for _, r := range e.split.rounds {
		r.Test = slice.Keep(r.Test, e.takes)
		r.Train = slice.Keep(r.Train, e.takes)

		order := rand.New(rand.NewPCG(seed, uint64(r.number))).Perm(len(r.Train))
		size := int(math.Ceil(e.share * float64(len(r.Train))))
		r.Train = slice.Pick(r.Train, order[:size])
		slices.Sort(r.Train)

		traitsPerJob := 1
		if e.joint {
			traitsPerJob = len(r.traits)
		}
		for traits := range slices.Chunk(r.traits, traitsPerJob) {
			jobs = append(jobs, round{Fold: r.Fold, number: r.number, traits: traits})
		}
	}
	return jobs
}

// trainingStage returns an entry's training, as a stage of tasks.
func (s *Study) trainingStage(e entry, seed uint64) shard.Stage[round, []learnt] {
	return shard.Stage[round, []learnt]{
		Jobs: e.jobs(seed),
		Name: func(r round) string {
			return fmt.Sprintf("model %d (%s), %s fold %d, from trait %d",
				e.number, e.model, e.split.validation, r.number, r.traits[0]+1)
		},
		Run: func(ctx context.Context, r round, workers int) ([]learnt, error) {
			targets := slice.Map(r.traits, func(t int) polygenic.Target { return s.Traits[t].target().Only(r.Train) })
			return e.learn(ctx, r.Train, targets, workers)
		},
	}
}

// compare trains an entry in each round, and scores it on each trait.
func (s *Study) compare(ctx context.Context, e entry, o Options) (*Comparison, error) {
	stage := s.trainingStage(e, o.Seed)
	title := fmt.Sprintf("%s on %s, %s folds", e.model, text.Short(e.features), e.split.validation)
	results, err := stage.Reporting(o.Progress, title).Results(ctx, o.Store, o.Workers)
	if err != nil {
		return nil, err
	}
	outcomes := make([][]outcome, len(s.Traits))
	for job, r := range stage.Jobs {
		for k, t := range r.traits {
			outcomes[t] = append(outcomes[t], outcome{round: r, learnt: results[job][k]})
		}
	}
	c := &Comparison{
		Role:       e.role,
		Validation: e.split.validation,
		Model:      e.model,
		Features:   e.features,
		Share:      e.share,
		Scores:     make([]Score, len(s.Traits)),
		Predicted:  make([][]float64, len(s.Traits)),
		Fold:       make([][]int, len(s.Traits)),
	}
	err = parallel.Do(ctx, o.Workers, len(s.Traits), func(t int) {
		held := gatherHeldOut(s.Traits[t], outcomes[t])
		c.Scores[t] = held.score(e.split.groups, o.Seed)
		c.Predicted[t] = held.predicted
		c.Fold[t] = held.foldOf
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

package genome

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/auxo-bio/auxo/curve"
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
	// Commonest predicts the commonest MIC or label of the training strains. It says nothing of other traits.
	Commonest
	// CovariatesOnly predicts from the batches and covariates. Unlike the others, it is scored on what those leave in.
	CovariatesOnly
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
	// Offsets goes likewise, and is nil for a trait without covariates. It has what the other strains show those to add,
	// in the trait's units or in dilutions. The predictions leave that out.
	Offsets [][]float64
}

// Label names what sets the comparison apart.
func (c *Comparison) Label() string {
	switch c.Role {
	case Chosen, Other, Smaller:
		return c.Model
	case KnownOnly:
		return "known genes alone"
	case Commonest:
		return "the commonest result"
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
			targets, err := s.targets(ctx, slice.Pick(s.Traits, r.traits), r.Train)
			if err != nil {
				return nil, err
			}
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
		Offsets:    make([][]float64, len(s.Traits)),
	}
	err = parallel.Do(ctx, o.Workers, len(s.Traits), func(t int) {
		trait := s.Traits[t]
		held := gatherHeldOut(trait, outcomes[t])
		if e.role != CovariatesOnly {
			held.rankWithinBatches()
		}
		c.Scores[t] = held.score(e.split.groups, o.Seed)
		c.Predicted[t] = trait.inOwnUnit(held.predicted)
		c.Fold[t] = held.foldOf
		c.Offsets[t] = held.offsets
		c.Scores[t].Agreement = s.standardFor(trait, o.Resistant).agreement(c.Predicted[t], c.Fold[t], e.split.groups)
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

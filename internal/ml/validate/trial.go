package validate

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Trial is one way to score a model: a split, and its folds. Each sample is tested in one fold.
type Trial struct {
	learn.Split
	Parts []Fold
	// designs each give the scores an interval. They differ in what they take for independent.
	designs []*Design
}

// Trials returns the ways to score a classifier. The one that holds out plates or days comes first, if there is one.
func (d *Design) Trials(seed uint64) []Trial {
	trials := []Trial{newTrial(d.Split, d.CrossValidation(seed), d)}
	if d.batches == nil || d.batches.Count < fewestBatches {
		return trials
	}
	folds := d.BatchFolds(slice.Indices(len(d.Groups.Of)), mostFolds, seed)
	if len(folds) == 0 {
		return trials
	}
	byBatch := &Design{Groups: d.batches.Partition, Classes: d.Classes}
	return slices.Insert(trials, 0, newTrial(d.batches.split, folds, byBatch, d))
}

func newTrial(split learn.Split, folds []Fold, designs ...*Design) Trial {
	split.Folds = len(folds)
	return Trial{Split: split, Parts: folds, designs: designs}
}

// Score returns a score with the widest of its intervals, which allows for both the batches and the groups.
func (t Trial) Score(score func(*Design) learn.Estimate) learn.Estimate {
	widest := score(t.designs[0])
	for _, d := range t.designs[1:] {
		e := score(d)
		widest.Low = min(widest.Low, e.Low)
		widest.High = max(widest.High, e.High)
	}
	return widest
}

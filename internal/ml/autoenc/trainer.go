package autoenc

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/shard"
)

// Job is a model to train: its dimension, and the rows of the table that it may see.
type Job struct {
	// Name tells the job from the others in a Store. Without a store it may be empty.
	Name string
	Dim  int
	Rows []int
}

// Trainer trains models of one table.
type Trainer struct {
	Table  *frame.Table
	Design *validate.Design
	learn.Network
	Seed     uint64
	Workers  int
	Progress learn.Progress
	// Store, if set, keeps each trained model, and supplies those that it has already.
	Store *shard.Store
}

// EpochsFor returns the most passes over its rows that each job may make, if together they are to take
// the budget, in time points.
func (t Trainer) EpochsFor(budget float64, jobs ...Job) int {
	const (
		fewest = 3
		most   = 400
	)
	points := 0
	for _, job := range jobs {
		points += len(job.Rows) * t.Table.Points
	}
	return cmp.Or(t.Epochs, int(min(most, max(fewest, budget/float64(points)))))
}

// Train returns an autoencoder for each job.
func (t Trainer) Train(ctx context.Context, jobs []Job, epochs int) ([]*Model, error) {
	total := 0
	for _, job := range jobs {
		total += epochs * len(t.split(job.Rows).Train)
	}
	advance := t.Progress.Stage("training", total)
	return t.stage(jobs, epochs, advance).Results(ctx, t.Store, t.Workers)
}

// Tasks returns the jobs as tasks, whose saved results Train then takes from its Store.
func (t Trainer) Tasks(jobs []Job, epochs int) []shard.Task {
	return t.stage(jobs, epochs, nil).Tasks()
}

func (t Trainer) stage(jobs []Job, epochs int, advance func(samples int)) shard.Stage[Job, *Model] {
	return shard.Stage[Job, *Model]{
		Jobs: jobs,
		Name: func(job Job) string { return job.Name },
		Run: func(ctx context.Context, job Job, workers int) (*Model, error) {
			return t.train(ctx, job, epochs, workers, advance)
		},
	}
}

// split sets aside about an eighth of the groups, on which to check the training. Where the rows are
// all one group, it is an eighth of the rows.
func (t Trainer) split(rows []int) validate.Fold {
	const (
		parts = 8
		// mostChecks keeps the checks after each epoch quick on a large table.
		mostChecks = 2000
	)
	design := validate.Grouped(t.Design.Groups)
	if design.Groups.Among(rows).Count < 2 {
		design = validate.Singly(t.Table.X.Rows)
	}
	folds := design.Folds(rows, max(parts, len(rows)/mostChecks), t.Seed)
	return folds[len(folds)-1]
}

// batchSize returns the user's size, or else one that gives about so many steps in an epoch.
func (t Trainer) batchSize(samples, steps int) int {
	const (
		smallest = 8
		largest  = 32
	)
	return cmp.Or(t.Batch, min(largest, max(smallest, samples/steps)))
}

func (t Trainer) shape(dim int) Shape {
	const (
		defaultChannels = 16
		defaultDepth    = 5
	)
	return Shape{
		Encoder:  t.Encoder,
		Points:   t.Table.Points,
		Inputs:   len(t.Table.Channels),
		Dim:      dim,
		Channels: cmp.Or(t.Channels, defaultChannels),
		Depth:    cmp.Or(t.Depth, defaultDepth),
	}
}

// Dimensions returns the network's, rising, or else those of the defaults that the rows can fill. An
// embedding must be shorter than a row, and than the rows are many.
func (t Trainer) Dimensions(rows int, defaults ...int) ([]int, error) {
	most := max(1, min(t.Table.Width(), rows)-1)
	dims := slices.Clone(t.Dims)
	if len(dims) == 0 {
		dims = slice.Map(defaults, func(dim int) int { return min(dim, max(1, most/2)) })
	}
	slices.Sort(dims)
	longest := dims[len(dims)-1]
	if longest > most {
		return nil, curve.Errorf(code.BadOption,
			"%v is too long for %d training samples of %d numbers each; give at most %d",
			option.Dim.Set(strconv.Itoa(longest)), rows, t.Table.Width(), most)
	}
	const mostWeights = 20_000_000
	if size := t.shape(longest).Build().Size(); size > mostWeights {
		return nil, curve.Errorf(code.PastLimit,
			"the network would have %d million weights, and the limit is %d million; "+
				"give fewer %v, a shorter %v or a longer %v",
			size/1_000_000, mostWeights/1_000_000, option.Channels, option.Dim, option.Interval)
	}
	return slices.Compact(dims), nil
}

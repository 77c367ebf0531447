package analysis

import (
	"context"
	"errors"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/latent"
)

// AnalyzeOptions are the options of Analyze.
type AnalyzeOptions struct {
	Execution  Execution
	Sharing    Sharing `json:"-"`
	Reading    Reading
	Background growth.Correction
	Measuring  Measuring
	Comparing  Comparing
	Scale      Scale
	Clustering Clustering
	Learning   Learning
}

// analyzeBudget is a fifth of Embed's training, which keeps a first look at a few plates to seconds.
const analyzeBudget = latent.DefaultBudget / 5

// The curves of one plate are too few to train a large network. One of this size does as well on them, in a tenth of
// the time.
const (
	largestPlate  = 384
	plateChannels = 4
	plateDepth    = 1
	// budgetPerWell is in time points. It gives about thirty passes over curves of a day.
	budgetPerWell = 25_000
)

// Analyze measures growth traits, compares replicates, and clusters and embeds the curves.
// It fills Growth, and whichever of Replicates, Clusters and Embedding the experiment allows.
func Analyze(ctx context.Context, in Experiment, o AnalyzeOptions) (*Result, error) {
	if err := o.Learning.Check(); err != nil {
		return nil, err
	}
	r, err := begin(ctx, in, o.Execution, o.Reading)
	if err != nil {
		return nil, err
	}
	if err := r.checkClustering(o.Clustering); err != nil {
		return nil, err
	}
	if err := openStore(r, o.Sharing, o); err != nil {
		return nil, err
	}
	if o.Sharing.partial() {
		return r.analyzePart(ctx, o)
	}

	if err := r.measureTraits(ctx, o.Background, o.Measuring, o.Comparing.Design); err != nil {
		return nil, err
	}
	if err := r.compareReplicates(o.Comparing); err != nil {
		return nil, err
	}
	r.summariseGrowth()
	if r.Growth.IsEndpoint() {
		r.Notes.Skipf(code.NeedsCurves, "Clusters and the embedding, which need growth curves.")
		r.detail("An endpoint plate has no curves to cluster or embed.")
		return r.finish(), nil
	}
	if err := r.clusterIfPossible(ctx, o); err != nil {
		return nil, err
	}
	if err := r.embedIfPossible(ctx, o); err != nil {
		return nil, err
	}
	return r.finish(), nil
}

func (r *run) analyzePart(ctx context.Context, o AnalyzeOptions) (*Result, error) {
	tasks, err := r.traitTasks(ctx, o.Background, o.Measuring)
	if err != nil {
		return nil, err
	}
	if r.curves.areEndpoints() {
		return r.doPart(ctx, o.Sharing.Part, tasks)
	}
	// Curves that cannot be embedded give no tasks. The run that gathers the parts meets the same error, and says so.
	embeddingTasks, _ := latent.Tasks(ctx, r.curves.forLearning(), r.analyzeEmbedding(o))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r.doPart(ctx, o.Sharing.Part, append(tasks, embeddingTasks...))
}

// clusterIfPossible only warns if there is nothing to cluster, since the traits stand without clusters.
func (r *run) clusterIfPossible(ctx context.Context, o AnalyzeOptions) error {
	err := r.clusterCurves(ctx, ClusterOptions{
		Reading:    o.Reading,
		Background: o.Background,
		Scale:      o.Scale,
		Clustering: o.Clustering,
	})
	if errors.Is(err, cluster.ErrNothingToCluster) {
		r.Notes.Warnf(code.NotClustered, "%v.", err)
		return nil
	}
	return err
}

// embedIfPossible only warns if the embedding fails, unless the user's options show that it was wanted.
func (r *run) embedIfPossible(ctx context.Context, o AnalyzeOptions) error {
	err := r.embedCurves(ctx, r.analyzeEmbedding(o))
	wanted := len(o.Learning.Network.Dims) > 0 || o.Learning.Validation.Group != "" || o.Learning.Join != ""
	if err == nil || wanted || ctx.Err() != nil {
		return err
	}
	r.Notes.Warnf(code.NotEmbedded, "There is no embedding: %v.", err)
	return nil
}

func (r *run) analyzeEmbedding(o AnalyzeOptions) latent.Options {
	input := learnerInput(o.Reading, o.Background, o.Scale, o.Learning.Join)
	wells := len(r.curves.selected.Samples)
	if wells > largestPlate || o.Learning.Network.IsDescribed() {
		return r.latentOptions(input, o.Learning, analyzeBudget)
	}
	small := o.Learning
	small.Network.Channels = plateChannels
	small.Network.Depth = plateDepth
	return r.latentOptions(input, small, min(analyzeBudget, budgetPerWell*float64(wells)))
}

package analysis

import (
	"context"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/text"
)

// ClusterOptions are the options of Cluster.
type ClusterOptions struct {
	Execution  Execution
	Reading    Reading
	Background growth.Correction
	Scale      Scale
	Clustering Clustering
}

// Clustering says how curves are compared, and how many clusters they form.
type Clustering struct {
	// Label names a layout column to score the clusters against. It also chooses any Alpha or K that is not given.
	Label string
	// Alpha is the weight of the derivatives' distance, from 0 to 1. Nil leaves it to be chosen.
	Alpha *float64
	// K is the number of clusters. Zero leaves it to be chosen.
	K    int
	Cost cluster.Cost
	// Window is the most hours by which warping may shift a curve. Zero means no limit.
	Window float64
	// Landmarks is how many curves are clustered, for the rest to join their clusters. Zero clusters them all, unless
	// they are over cluster.MostExact or would need too much memory.
	Landmarks int
	// Distances asks for distances.csv, with the distance between every two curves. It rules out landmarks.
	Distances bool
	// Gigabytes is the memory that clustering may use. The default is three quarters of the computer's.
	Gigabytes float64
}

func (c Clustering) options() cluster.Options {
	o := cluster.Options{Label: c.Label, Alpha: c.Alpha, K: c.K, Cost: c.Cost, Window: c.Window, Landmarks: c.Landmarks}
	if c.Distances {
		o.Landmarks = cluster.MaxLandmarks
	}
	if c.Gigabytes > 0 {
		// The count of bytes must not round down to zero, which means the default, nor overflow.
		const mostBytes = 1e18
		o.Memory = uint64(min(max(1, c.Gigabytes*1e9), mostBytes))
	}
	return o
}

// Clusters is the section of a Result with the groups of curves.
type Clusters struct {
	*cluster.Result
	// Channel is the one that was clustered, and Transform the scale on which its curves were compared.
	Channel   string
	Transform curve.Transform
	// Axis names the channel's readings, before the Transform.
	Axis string
	// Columns are the layout's.
	Columns []string
}

// Cluster groups the curves of one channel by their shape, and fills Clusters. Blanks are left out.
func Cluster(ctx context.Context, in Experiment, o ClusterOptions) (*Result, error) {
	r, err := beginWithCurves(ctx, in, o.Execution, o.Reading)
	if err != nil {
		return nil, err
	}
	if err := r.checkClustering(o.Clustering); err != nil {
		return nil, err
	}
	if err := r.clusterCurves(ctx, o); err != nil {
		return nil, err
	}
	r.Title = "Shapes of the growth curves of " + r.describeExperiment()
	return r.finish(), nil
}

// checkClustering refuses, before any long work, what would fail after it.
func (r *run) checkClustering(c Clustering) error {
	if err := allowed.Positive(option.Memory, c.Gigabytes); err != nil {
		return err
	}
	if c.Distances && c.Landmarks != 0 {
		return curve.Errorf(code.ConflictingOptions, "%v compares every pair of curves, so give it or %v, not both",
			option.Distances, option.Landmarks)
	}
	if c.Label != "" {
		if _, _, err := r.curves.selected.Column(c.Label); err != nil {
			return curve.Blame(option.Label, err)
		}
	}
	return cluster.CheckMemory(r.curves.selected, c.options())
}

// clusterCurves fills Clusters.
func (r *run) clusterCurves(ctx context.Context, o ClusterOptions) error {
	transform := curve.Log
	if o.Scale.Transform != nil {
		transform = *o.Scale.Transform
	}
	channel, err := r.channelToCluster(ctx, o.Background, transform)
	if err != nil {
		return err
	}

	fitting := o.Clustering.options()
	fitting.Transform = transform
	fitting.Floor = o.Scale.Floor
	fitting.LeastFloor = channel.NoiseFloor()
	fitting.Interval = o.Reading.Interval
	fitting.Seed = r.Seed
	fitting.Workers = r.workers
	fitting.Progress = r.progress
	// The section takes what it needs of the channel first, so that a screen's cultures can be freed during the fit.
	section := &Clusters{
		Channel:   channel.Name,
		Transform: transform,
		Axis:      withSubtracted(r.QuantityOf(channel.Name), channel),
		Columns:   r.curves.selected.Columns,
	}
	fitted, err := cluster.Fit(ctx, channel.Set(section.Columns), fitting)
	if err != nil {
		return r.failed(err)
	}

	section.Result = fitted
	r.Clusters = section
	r.Notes.Add(fitted.Notes...)
	r.summariseClusters(r.Clusters)
	r.describeClusters(fitted)
	r.addClusterTables(r.Clusters, o.Clustering.Distances)
	r.lap("cluster")
	return nil
}

// channelToCluster returns the first channel that measures cells, less the background that its scale needs.
func (r *run) channelToCluster(ctx context.Context, how growth.Correction, t curve.Transform) (*growth.Channel, error) {
	candidates := r.curves.growthChannels()
	if len(candidates) > 1 {
		r.Notes.Assumef(code.ClusteredChannel, "Clustering uses one channel, %s. Choose another with %v.",
			candidates[0], option.Channel.Among(candidates...))
	}
	// Only the logarithm needs to know where zero is, so no other scale takes the risk of an estimate.
	if how.Background == growth.Auto && t != curve.Log {
		how = blanksOnly
	}
	channel, err := r.subtractMedium(ctx, candidates[0], how)
	if err != nil {
		return nil, err
	}
	var lacking []string
	for _, sample := range r.curves.selected.Samples {
		if _, has := sample.Series[channel.Name]; !has {
			lacking = append(lacking, sample.ID)
		}
	}
	if len(lacking) > 0 {
		r.warnAbout(lacking, code.NotClustered,
			"Left out of the clustering: %s without channel %s. "+
				"To cluster files together, give their channels one name.",
			text.Count(len(lacking), "sample"), channel.Name)
	}
	return channel, nil
}

func (r *run) describeClusters(c *cluster.Result) {
	r.describe("Curves were clustered by Ward's linkage of dynamic time warping distances, "+
		"with a weight α of %g on their derivatives, into %d clusters, after %s.", c.Alpha, c.K, clusteringPaper)
	if landmarks := c.Landmarks; landmarks != nil {
		r.describe("The linkage was of %d curves drawn at random. Each other curve joined the cluster of the nearest "+
			"among a spread of those. An exact clustering of another %d agreed with an adjusted Rand index of %.2f.",
			len(landmarks.Exact.Samples), landmarks.Checked, landmarks.ARI)
	}
	r.describeChoices(c.Notes)
	if c.Tuned {
		r.describe("That choice was tuned on the column %s, so its agreement with that column is not held out.",
			c.Label)
	}
}

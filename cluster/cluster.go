// Package cluster groups growth curves by their shape: dynamic time warping of the curves (DTW) and
// of their differences (DDTW), mixed by a weight α, under Ward's linkage.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/learn"
)

// Options are the options of Fit. With the zero value, it chooses everything from the curves.
type Options struct {
	// Channel defaults to the set's first.
	Channel   string
	Transform curve.Transform
	// Floor is what lower readings are raised to before the logarithm. By default it is 2% of a
	// high-yielding curve's peak, rounded to one digit.
	Floor float64
	// LeastFloor is the lowest that the default Floor may be before it is rounded, such as the noise.
	LeastFloor float64
	// Interval is the hours between compared points. By default it is the curves' coarsest.
	Interval float64
	Cost     Cost
	// Window is the most hours by which warping may shift a curve, beyond any difference in length.
	// Zero means no limit.
	Window float64

	// Alpha is the weight of DDTW: the distance is (1-α) DTW + α DDTW. If it is nil, Label chooses it.
	// Without a label, the mix is one that does not depend on the readings' scale.
	Alpha *float64
	// K is the number of clusters. If it is zero, Label chooses it, or else stability under resampling does.
	K int
	// Label is a layout column with which the clusters should agree.
	Label string

	// Landmarks is how many curves are drawn and clustered, for the rest to join their clusters. With as many as there
	// are curves, the clustering is exact. By default it is exact up to MostExact curves, if Memory allows, and has
	// DefaultLandmarks otherwise.
	Landmarks int

	// Seed drives the resampling, and the draw of any landmarks.
	Seed uint64
	// Memory is the bytes that Fit may use. By default it is three quarters of the computer's, or of the limit of
	// the container or the job that it runs in.
	Memory uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

func (o Options) check() error {
	if !o.choosesAlpha() {
		if err := allowed.Between(option.Alpha, *o.Alpha, 0, 1); err != nil {
			return err
		}
	}
	return cmp.Or(
		allowed.OneOf(option.Transform, o.Transform, curve.Transforms()...),
		allowed.Positive(option.Floor, o.Floor),
		allowed.Positive(option.Floor, o.LeastFloor),
		allowed.Positive(option.Interval, o.Interval),
		allowed.OneOf(option.Cost, o.Cost, Absolute, Squared),
		allowed.Positive(option.Window, o.Window),
		allowed.Count(option.K, o.K, minK, MaxK),
		allowed.Count(option.Landmarks, o.Landmarks, FewestLandmarks, MaxLandmarks),
	)
}

func (o Options) choosesAlpha() bool { return o.Alpha == nil }

func (o Options) choosesK() bool { return o.K == 0 }

func (o Options) choosesEither() bool { return o.choosesAlpha() || o.choosesK() }

// ErrNothingToCluster is wrapped by the error for too few curves, or for curves that are all alike.
var ErrNothingToCluster = errors.New("there is nothing to cluster")

// Result is a clustering, and the evidence for it.
type Result struct {
	// Samples are those that were clustered: not blanks, nor curves that are too short.
	Samples []curve.Sample
	// Curves are the samples' curves as they were compared.
	Curves []curve.Series
	// Clusters holds each sample's cluster, from 1 to K, left to right in the Tree.
	Clusters []int
	// Tree is nil if there are Landmarks. See Exact.
	Tree *Tree
	// Landmarks is nil if the clustering is exact. Otherwise the Silhouette, Untuned, Sweep, Stability and AcrossAlpha
	// are those of the landmarks.
	Landmarks *Landmarks
	// Score holds the chosen α and K, and their scores.
	Score
	// Label is the column that the scores are against, if there is one.
	Label string
	// Tuned is set when Label chose α or K, which makes the agreement with it optimistic.
	Tuned bool
	// Untuned is then the score of the scale-free mix at the same K.
	Untuned Score

	// Sweep holds every α and K that was tried, K changing fastest.
	Sweep []Score
	// Stability holds each K's stability at the chosen α. It is empty when α and K were both given.
	Stability []Stability
	// AcrossAlpha is nil when α was given.
	AcrossAlpha *AcrossAlpha
	// Crosstabs has a table for each layout column, those most like the clusters first.
	Crosstabs []Crosstab
	Notes     curve.Notes

	distances distances
}

// Sizes returns the number of samples in each cluster, the first cluster's first.
func (r *Result) Sizes() []int {
	sizes := make([]int, r.K)
	for _, cluster := range r.Clusters {
		sizes[cluster-1]++
	}
	return sizes
}

// Distance returns the mixed distance between two of the Samples. It is NaN if there are Landmarks.
func (r *Result) Distance(i, j int) float64 {
	if r.Landmarks != nil {
		return math.NaN()
	}
	if i == j {
		return 0
	}
	return r.distances.mixed(dtw.Index(len(r.Samples), i, j), r.Alpha)
}

// fitRun is a clustering under way.
type fitRun struct {
	*Result
	options Options
	// set holds the Samples.
	set *curve.Set
	// step is the hours between the points of the Curves.
	step float64
	// classes holds each sample's class by the label, from 0 or noClass. It is nil without a label.
	classes []int
	// isPart is set for the run of a sample of the curves, which has no set.
	isPart bool
}

// Fit clusters the set's curves, from which any background must already be removed.
func Fit(ctx context.Context, set *curve.Set, o Options) (*Result, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if err := CheckMemory(set, o); err != nil {
		return nil, err
	}
	f := fitRun{Result: &Result{}, options: o}
	if err := f.prepareCurves(set); err != nil {
		return nil, err
	}
	if err := f.readLabel(); err != nil {
		return nil, err
	}
	var err error
	if count := o.exactCount(len(f.Curves)); count < len(f.Curves) {
		err = f.clusterByLandmarks(ctx, count)
	} else {
		err = f.clusterExactly(ctx)
	}
	if err != nil {
		return nil, err
	}
	f.crosstabulate()
	f.checkRunLength()
	return f.Result, nil
}

// clusterExactly compares every pair of the curves, and cuts their tree.
func (f *fitRun) clusterExactly(ctx context.Context) error {
	if err := f.measureDistances(ctx); err != nil {
		return err
	}
	if err := f.chooseClusters(ctx); err != nil {
		return err
	}
	f.noteAlpha()
	f.noteStability()
	return nil
}

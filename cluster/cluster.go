// Package cluster groups growth curves by their shape: dynamic time warping of the curves (DTW) and
// of their differences (DDTW), mixed by a weight α, under Ward's linkage.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Cost is the local cost of matching two points.
type Cost int

// The local costs. Under Squared, a distance is the square root of the path's sum.
const (
	Absolute = Cost(kernel.Absolute)
	Squared  = Cost(kernel.Squared)
)

func (c Cost) String() string { return [...]string{"absolute", "squared"}[c] }

// Options are the options of Fit. With the zero value, it chooses everything from the curves.
type Options struct {
	// Channel defaults to the set's first.
	Channel   string
	Transform curve.Transform
	// Floor is what lower readings are raised to before the logarithm. By default it is 2% of a
	// high-yielding curve's peak, and at least LeastFloor, rounded to one digit.
	Floor, LeastFloor float64
	// Interval is the hours between compared points. By default it is the curves' coarsest.
	Interval float64
	Cost     Cost
	// Window is the most hours by which warping may shift a curve, beyond any difference in length.
	// Zero means no limit.
	Window float64

	// Alpha is the weight of DDTW: the distance is (1-α) DTW + α DDTW. K is the number of clusters.
	// Whichever is not set is chosen: by agreement with the Label column, or without one by a
	// scale-free mix and by stability under resampling.
	Alpha *float64
	K     int
	Label string

	// Seed drives the resampling.
	Seed uint64
	// Memory is the bytes that Fit may use. By default it is three quarters of the computer's.
	Memory uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

func (o Options) check() error {
	for _, v := range []float64{o.Floor, o.LeastFloor, o.Interval, o.Window} {
		if !(v >= 0) || math.IsInf(v, 0) {
			return errors.New("the floor, interval and window must be finite, and not negative")
		}
	}
	if o.Alpha != nil && !(*o.Alpha >= 0 && *o.Alpha <= 1) || o.K < 0 || o.K == 1 || o.K > MaxK {
		return fmt.Errorf("alpha must be from 0 to 1, and k from 2 to %d", MaxK)
	}
	return nil
}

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
	Tree     *Tree
	// Score holds the chosen α and K, and their scores.
	Score
	// Label is the column that the scores are against, if there is one.
	Label string
	// Tuned is set when Label chose α or K, which makes the agreement with it optimistic. Untuned is
	// then the score of the scale-free mix at the same K.
	Tuned   bool
	Untuned Score

	// Sweep holds every α and K that was tried, K changing fastest.
	Sweep []Score
	// Stability holds each K's stability at the chosen α. It is empty when α and K were both given.
	Stability []Stability
	// AcrossAlpha is nil when α was given.
	AcrossAlpha *AcrossAlpha
	Crosstabs   []Crosstab
	Notes       curve.Notes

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

// Distance returns the mixed distance between two of the Samples.
func (r *Result) Distance(i, j int) float64 {
	if i == j {
		return 0
	}
	return r.distances.mixed(dtw.Index(len(r.Samples), i, j), r.Alpha)
}

// Fit clusters the set's curves, from which any background must already be removed.
func Fit(ctx context.Context, set *curve.Set, o Options) (*Result, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if err := CheckMemory(set, o); err != nil {
		return nil, err
	}
	f := fit{Options: o, Result: &Result{}}
	set, step, err := f.prepare(set)
	if err != nil {
		return nil, err
	}
	if err := f.readLabels(set); err != nil {
		return nil, err
	}
	if err := f.measure(ctx, step); err != nil {
		return nil, err
	}
	if err := f.choose(ctx); err != nil {
		return nil, err
	}
	f.crosstabulate(set)
	f.checkRunLength()
	return f.Result, nil
}

// fit is a clustering under way.
type fit struct {
	Options Options
	*Result
	// labels holds each sample's class from 0, or -1 for none. It is nil without a label.
	labels []int
}

// distances holds both distances of every pair, in the order of dtw.Index.
type distances struct {
	n            int
	level, slope []float32
}

func (d distances) mixed(pair int, alpha float64) float64 {
	return (1-alpha)*float64(d.level[pair]) + alpha*float64(d.slope[pair])
}

func (f *fit) measure(ctx context.Context, step float64) error {
	o := f.Options
	how := dtw.Options{Cost: kernel.Cost(o.Cost), Window: kernel.NoWindow, ISA: kernel.Best(), Workers: o.Workers}
	if o.Window > 0 {
		how.Window = int(math.Round(min(o.Window/step, maxPoints)))
		f.Notes.Assumef(code.Todo, "Warping was limited to %d points, plus any difference in two curves' lengths.", how.Window)
	}
	f.distances.n = len(f.Curves)
	how.Advance = o.Progress.Stage("distances", 2*dtw.PairCount(len(f.Curves)))
	values := slice.Map(f.Curves, func(s curve.Series) []float64 { return s.Value })
	var levelErr, slopeErr error
	f.distances.level, levelErr = dtw.Pairs(ctx, values, how)
	f.distances.slope, slopeErr = dtw.Pairs(ctx, slice.Map(values, curve.Differences), how)
	return cmp.Or(levelErr, slopeErr)
}

package cluster

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Cost is the local cost of matching two points.
type Cost int

// The local costs. Under Squared, a distance is the square root of the path's sum.
const (
	Absolute = Cost(kernel.Absolute)
	Squared  = Cost(kernel.Squared)
)

func (c Cost) String() string { return [...]string{"absolute", "squared"}[c] }

// slopeShare is DDTW's weight in the default mix, once each distance is divided by its mean.
const slopeShare = 0.8

// distances holds both distances of every pair of curves, in the order of dtw.Index.
type distances struct {
	// n is the number of curves.
	n int
	// level is the DTW distance.
	level []float32
	// slope is the DDTW distance.
	slope []float32
}

// mixed returns (1-α) DTW + α DDTW for one pair.
func (d distances) mixed(pair int, alpha float64) float64 {
	return (1-alpha)*float64(d.level[pair]) + alpha*float64(d.slope[pair])
}

// scaleFreeAlpha returns the α that gives DDTW its slopeShare, to the digits that are reported, so
// that giving it back repeats the result.
func (d distances) scaleFreeAlpha() float64 {
	const fourDecimals = 1e4
	var sumLevel, sumSlope float64
	for pair := range d.level {
		sumLevel += float64(d.level[pair])
		sumSlope += float64(d.slope[pair])
	}
	if sumSlope == 0 {
		return 0
	}
	total := slopeShare*sumLevel + (1-slopeShare)*sumSlope
	return math.Round(fourDecimals*slopeShare*sumLevel/total) / fourDecimals
}

// warping returns how curves are to be warped in a stage of so much work.
func (f *fitRun) warping(stage string, total int) dtw.Options {
	o := f.options
	warping := dtw.Options{
		Cost:    kernel.Cost(o.Cost),
		Window:  kernel.NoWindow,
		ISA:     kernel.Best(),
		Workers: o.Workers,
		Advance: o.Progress.Stage(stage, total),
	}
	if o.Window > 0 {
		warping.Window = int(math.Round(min(o.Window/f.step, maxPoints)))
		f.Notes.Assumef(code.ClusterSettings,
			"Warping was limited to %d points, plus any difference in two curves' lengths.", warping.Window)
	}
	return warping
}

// measureDistances warps every pair of curves, and every pair of their differences.
func (f *fitRun) measureDistances(ctx context.Context) error {
	n := len(f.Curves)
	warping := f.warping("distances", 2*dtw.PairCount(n))
	values := slice.Map(f.Curves, func(s curve.Series) []float64 { return s.Value })
	level, err := dtw.Pairs(ctx, values, warping)
	if err != nil {
		return err
	}
	slope, err := dtw.Pairs(ctx, slice.Map(values, curve.Differences), warping)
	if err != nil {
		return err
	}
	f.distances = distances{n: n, level: level, slope: slope}
	return nil
}

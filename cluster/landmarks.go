package cluster

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// MostExact is the most curves that are all compared with each other unasked. It takes minutes, and 3.2 GB.
	MostExact = 20_000
	// DefaultLandmarks are drawn from more. They take seconds, and hold ten curves of a kind that is 0.5% of the set.
	DefaultLandmarks = 2000
	// FewestLandmarks is the least that can stand for a large set.
	FewestLandmarks = 100
	// MaxLandmarks is more than any set has, and so asks for an exact clustering.
	MaxLandmarks = 1_000_000_000

	// The other curves are compared with a quarter of the landmarks, since that takes most of the time.
	landmarksPerReference = 4
	// A small cluster keeps fewestReferences all the same. A kernel compares that many as fast as one.
	fewestReferences = 32

	// Under doubtfulARI, an exact clustering of other curves gives clearly different clusters.
	doubtfulARI = 0.8
)

// Landmarks is the evidence for a clustering of more curves than could all be compared with each other. Some were
// drawn at random and clustered, and each of the rest joined the cluster of the nearest.
type Landmarks struct {
	// Exact is the clustering of the landmarks alone. It has the tree.
	Exact *Result
	// Checked is the size of a second sample, which was clustered exactly at the same α and K.
	Checked int
	// ARI compares those clusters with the ones that the sample's curves joined. It is 1 if they are the same.
	ARI float64
}

// Exact returns the clustering that has a Tree: the result itself, or that of its landmarks.
func (r *Result) Exact() *Result {
	if r.Landmarks != nil {
		return r.Landmarks.Exact
	}
	return r
}

// clusterByLandmarks clusters so many of the curves, assigns the rest, and checks that on a second sample.
func (f *fitRun) clusterByLandmarks(ctx context.Context, count int) error {
	const stream = resamples // the earlier streams of the seed draw the resamples
	shuffled := rand.New(rand.NewPCG(f.options.Seed, stream)).Perm(len(f.Curves))
	drawn := slices.Sorted(slices.Values(shuffled[:count]))
	rest := shuffled[count:]

	if f.options.Landmarks == 0 && len(f.Curves) <= MostExact {
		f.Notes.Assumef(code.ClusterSettings,
			"Landmarks were drawn because there is too little memory to compare every pair. %v sets how much may be used.",
			option.Memory)
	}
	landmarks := f.part(drawn)
	if err := landmarks.checkLandmarks(); err != nil {
		return err
	}
	if err := landmarks.clusterExactly(ctx); err != nil {
		return err
	}
	f.adopt(landmarks.Result)
	joined, err := f.nearestClusters(ctx, rest, landmarks.Result)
	if err != nil {
		return err
	}
	f.Clusters = make([]int, len(f.Curves))
	clusters := slices.Concat(landmarks.Clusters, joined)
	for i, sample := range slices.Concat(drawn, rest) {
		f.Clusters[sample] = clusters[i]
	}
	if f.classes != nil {
		f.Agreement = new(newScorer(f.classes).score(f.Clusters))
	}
	// The sample takes some landmarks too if the rest are too few.
	return f.checkAssignment(ctx, shuffled[len(shuffled)-count:])
}

// part returns the run of some of the curves.
func (f *fitRun) part(indices []int) *fitRun {
	result := &Result{Samples: slice.Pick(f.Samples, indices), Curves: slice.Pick(f.Curves, indices), Label: f.Label}
	part := &fitRun{Result: result, options: f.options, step: f.step, isPart: true}
	if f.classes != nil {
		part.classes = slice.Pick(f.classes, indices)
	}
	return part
}

// checkLandmarks refuses landmarks that are too few for the clusters, or for the label to score them.
func (f *fitRun) checkLandmarks() error {
	if f.options.K > len(f.Curves) {
		return curve.Errorf(code.BadOption, "%d landmarks cannot make %d clusters; give more %v, or a smaller %v",
			len(f.Curves), f.options.K, option.Landmarks, option.K)
	}
	labelled := slice.Keep(f.classes, func(class int) bool { return class != noClass })
	if f.classes != nil && len(slice.SortedDistinct(labelled)) < 2 {
		return curve.Errorf(code.LabelCannotScore,
			"too few of the %d landmarks have a value of %q to score clusters; give more %v, or leave out %v",
			len(f.Curves), f.Label, option.Landmarks, option.Label)
	}
	return nil
}

// adopt takes over the choices that were made on the landmarks, and the evidence for them.
func (f *fitRun) adopt(exact *Result) {
	f.Landmarks = &Landmarks{Exact: exact}
	f.Score = exact.Score
	f.Tuned = exact.Tuned
	f.Untuned = exact.Untuned
	f.Sweep = exact.Sweep
	f.Stability = exact.Stability
	f.AcrossAlpha = exact.AcrossAlpha
	f.Notes.Add(exact.Notes...)
}

// nearestClusters returns the cluster that each of some curves joins.
func (f *fitRun) nearestClusters(ctx context.Context, curves []int, landmarks *Result) ([]int, error) {
	// The tree's order puts alike curves together, so an even share of it holds every shape of a cluster.
	var references []dtw.Reference
	for _, leaves := range slice.Group(landmarks.Tree.Order, func(leaf int) int { return landmarks.Clusters[leaf] }) {
		for _, leaf := range slice.Spaced(leaves, max(fewestReferences, len(leaves)/landmarksPerReference)) {
			references = append(references, dtw.Reference{
				Values: landmarks.Curves[leaf].Value,
				Group:  landmarks.Clusters[leaf],
			})
		}
	}
	values := slice.Map(curves, func(i int) []float64 { return f.Curves[i].Value })
	return dtw.NearestGroups(ctx, values, references, f.Alpha, f.warping("assigning", len(curves)))
}

// checkAssignment clusters a sample exactly, and compares that with the clusters which its curves were given.
func (f *fitRun) checkAssignment(ctx context.Context, sample []int) error {
	check := f.part(sample)
	check.classes = nil
	if err := check.measureDistances(ctx); err != nil {
		return err
	}
	trials, err := check.runTrials(ctx, []float64{f.Alpha}, []int{f.K})
	if err != nil {
		return err
	}
	f.Landmarks.Checked = len(sample)
	f.Landmarks.ARI = ariOf(slice.Pick(f.Clusters, sample), trials[0].tree.Cut(f.K))
	if f.Landmarks.ARI < doubtfulARI {
		f.Notes.Warnf(code.UnstableClusters,
			"Another sample of the curves gives different clusters (ARI %.2f). "+
				"The curves may form no clear groups, and the borders between these are then arbitrary.",
			f.Landmarks.ARI)
	}
	return nil
}

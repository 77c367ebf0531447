package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// resamples is how many times part of the curves is clustered afresh. Each costs a tree.
	resamples = 30
	// resampleShare is the share of the curves that a resample draws: enough to keep real clusters, and to differ.
	resampleShare = 0.7
	// resampleLimit is the most curves that it draws, which bounds the time.
	resampleLimit = 1500
	// A cut is stable when its weakest cluster has this mean overlap, and so recurs all but whole.
	stableOverlap = 0.95
	// Below this overlap a cluster loses or gains a quarter of its members, and may be no real group.
	doubtfulOverlap = 0.75
)

// Stability says how well the clusters of one cut recur when part of the curves is clustered afresh.
type Stability struct {
	K int
	// Clusters holds each cluster's mean Jaccard overlap with its best match.
	Clusters []float64
	// Weakest is the least of those.
	Weakest float64
}

// measureStability rates a trial's tree at each of the ks that a resample has enough curves for.
func (f *fitRun) measureStability(ctx context.Context, full trial, ks []int) ([]Stability, error) {
	n := f.distances.n
	size := min(int(math.Ceil(resampleShare*float64(n))), resampleLimit)
	ks = slice.Keep(ks, func(k int) bool { return k <= size })
	fullCuts := slice.Map(ks, full.tree.Cut)

	overlaps := make([][resamples][]float64, len(ks)) // by cut, resample and cluster
	advance := f.options.Progress.Stage("resamples", resamples)
	err := parallel.DoWith(ctx, f.options.Workers, resamples, func() func(int) {
		scratch := make([]float64, 0, dtw.PairCount(size))
		return func(resample int) {
			rng := rand.New(rand.NewPCG(f.options.Seed, uint64(resample)))
			drawn := rng.Perm(n)[:size]
			slices.Sort(drawn)
			tree := ward(ctx, f.distances.appendSquares(scratch, drawn, full.alpha), size)
			if tree == nil {
				return
			}
			for cut, k := range ks {
				classes := slice.Map(drawn, func(i int) int { return fullCuts[cut][i] - 1 })
				overlaps[cut][resample] = tabulate(classes, tree.Cut(k)).bestOverlaps(k)
			}
			advance(1)
		}
	})
	if err != nil {
		return nil, err
	}
	all := make([]Stability, len(ks))
	for cut, k := range ks {
		all[cut] = meanOverlaps(k, overlaps[cut][:])
	}
	return all, nil
}

// appendSquares appends the squared distance of each pair of some curves, whose indices must rise.
func (d distances) appendSquares(squares []float64, curves []int, alpha float64) []float64 {
	for place, i := range curves {
		for _, j := range curves[place+1:] {
			distance := d.mixed(dtw.Index(d.n, i, j), alpha)
			squares = append(squares, distance*distance)
		}
	}
	return squares
}

// bestOverlaps returns, for each of k classes, its largest Jaccard overlap with a cluster, or NaN
// if it has no sample.
func (t contingency) bestOverlaps(k int) []float64 {
	best := stats.Unknowns(k)
	for class, size := range t.classSizes {
		if size == 0 {
			continue
		}
		best[class] = 0
		for cluster, row := range t.counts {
			inBoth := row[class]
			inEither := size + t.clusterSizes[cluster] - inBoth
			best[class] = max(best[class], float64(inBoth)/float64(inEither))
		}
	}
	return best
}

// meanOverlaps averages each of k clusters' overlaps over the resamples that drew any of its curves.
// A cluster that none drew scores 0.
func meanOverlaps(k int, byResample [][]float64) Stability {
	means := make([]float64, k)
	for cluster := range means {
		drawn := make([]float64, 0, len(byResample))
		for _, overlaps := range byResample {
			if !math.IsNaN(overlaps[cluster]) {
				drawn = append(drawn, overlaps[cluster])
			}
		}
		if len(drawn) > 0 {
			means[cluster] = stats.Mean(drawn)
		}
	}
	return Stability{K: k, Clusters: means, Weakest: slices.Min(means)}
}

// mostStable returns the largest stable K up to the limit, or else the steadiest. The steadiest
// alone would nearly always be 2, since the top split of nested groups is the surest.
func mostStable(all []Stability, limit int) int {
	best := all[0]
	for _, s := range all {
		if s.K <= limit && (s.Weakest >= stableOverlap || s.Weakest > best.Weakest) {
			best = s
		}
	}
	return best.K
}

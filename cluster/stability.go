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
	resamples = 30
	// A resample draws this share of the curves, up to a limit that bounds the time.
	resampleShare, resampleLimit = 0.7, 1500
	// A cut is stable when its weakest cluster scores at least stable, and doubtful below unstable.
	stable, unstable = 0.95, 0.75
	// alike is the ARI from which two clusterings count as the same.
	alike = 0.9
)

// Stability says how well the clusters of one cut recur when part of the curves is clustered afresh.
type Stability struct {
	K int
	// Clusters holds each cluster's mean Jaccard overlap with its best match, and Weakest the least.
	Clusters []float64
	Weakest  float64
}

// resample rates each of the ks that a resample has enough curves for.
func (f *fit) resample(ctx context.Context, full trial, ks []int) ([]Stability, error) {
	d := f.distances
	size := min(int(math.Ceil(resampleShare*float64(d.n))), resampleLimit)
	ks = slices.DeleteFunc(slices.Clone(ks), func(k int) bool { return k > size })
	cuts := slice.Map(ks, full.tree.Cut)
	overlaps := make([][][]float64, resamples) // by resample, k and cluster
	done := f.Options.Progress.Stage("resamples", resamples)
	err := parallel.DoWith(ctx, f.Options.Workers, resamples, func() func(int) {
		squares := make([]float64, 0, dtw.PairCount(size))
		return func(r int) {
			drawn := rand.New(rand.NewPCG(f.Options.Seed, uint64(r))).Perm(d.n)[:size]
			slices.Sort(drawn)
			squares = squares[:0]
			for a, i := range drawn {
				for _, j := range drawn[a+1:] {
					mixed := d.mixed(dtw.Index(d.n, i, j), full.alpha)
					squares = append(squares, mixed*mixed)
				}
			}
			tree := ward(ctx, squares, size)
			for c := 0; c < len(ks) && tree != nil; c++ {
				original := slice.Map(drawn, func(i int) int { return cuts[c][i] - 1 })
				overlaps[r] = append(overlaps[r], tabulate(original, tree.Cut(ks[c])).bestOverlaps(ks[c]))
			}
			done(1)
		}
	})
	if err != nil {
		return nil, err
	}
	all := make([]Stability, len(ks))
	for c, k := range ks {
		all[c].K = k
		for cluster := range k {
			seen := slices.DeleteFunc(slice.Map(overlaps, func(o [][]float64) float64 { return o[c][cluster] }), math.IsNaN)
			mean := 0.0
			if len(seen) > 0 {
				mean = stats.Mean(seen)
			}
			all[c].Clusters = append(all[c].Clusters, mean)
		}
		all[c].Weakest = slices.Min(all[c].Clusters)
	}
	return all, nil
}

// bestOverlaps returns, for each of k classes, its largest Jaccard overlap with a cluster, or NaN
// if it has no sample.
func (t contingency) bestOverlaps(k int) []float64 {
	best := slices.Repeat([]float64{math.NaN()}, k)
	for class, size := range t.classes {
		for c, row := range t.counts {
			if overlap := float64(row[class]) / float64(size+t.clusters[c]-row[class]); size > 0 && !(best[class] >= overlap) {
				best[class] = overlap
			}
		}
	}
	return best
}

// mostStable returns the largest stable K up to the limit, or else the steadiest. The steadiest
// alone would nearly always be 2, since the top split of nested groups is the surest.
func mostStable(all []Stability, limit int) int {
	best := all[0]
	for _, s := range all {
		if s.K <= limit && (s.Weakest >= stable || s.Weakest > best.Weakest) {
			best = s
		}
	}
	return best.K
}

// AcrossAlpha says how much the chosen clusters owe to α.
type AcrossAlpha struct {
	// ARI compares the clusters with those at each of the Alphas, for the same K.
	Alphas, ARI []float64
	// From and To bound the unbroken run of αs, around the chosen one, at which ARI is at least 0.9.
	From, To float64
	// Share is the fraction of all the Alphas at which it is.
	Share float64
}

func acrossAlpha(trials []trial, clusters []int, alpha float64) *AcrossAlpha {
	classes := slice.Map(clusters, func(c int) int { return c - 1 })
	a := &AcrossAlpha{From: alpha, To: alpha}
	for _, t := range trials {
		ari := tabulate(classes, t.tree.Cut(slices.Max(clusters))).ari()
		a.Alphas, a.ARI = append(a.Alphas, t.alpha), append(a.ARI, ari)
		if ari >= alike {
			a.Share += 1 / float64(len(trials))
		}
	}
	at, _ := slices.BinarySearch(a.Alphas, alpha)
	for i := at; i < len(trials) && a.ARI[i] >= alike; i++ {
		a.To = a.Alphas[i]
	}
	for i := at - 1; i >= 0 && a.ARI[i] >= alike; i-- {
		a.From = a.Alphas[i]
	}
	return a
}

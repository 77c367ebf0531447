package cluster

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/parallel"
)

const (
	// alphaSteps divides α from 0 to 1.
	alphaSteps = 100
	// MaxSweptK is the largest K of the paper's sweep, which starts at 2.
	MaxSweptK = 28
	// MaxK is the largest K that can be given.
	MaxK = 1000
)

// Score rates one cut of one tree.
type Score struct {
	Alpha float64
	K     int
	// Silhouette is the mean silhouette coefficient.
	Silhouette float64
	// Agreement is with the label, and nil without one.
	Agreement *Agreement
}

// trial is the tree at one α, and the score of each cut that was asked for.
type trial struct {
	alpha  float64
	tree   *Tree
	scores []Score
}

// at returns the score at k, which must be among the trial's.
func (t trial) at(k int) Score {
	return t.scores[slices.IndexFunc(t.scores, func(s Score) bool { return s.K == k })]
}

// try builds the tree at each α, and cuts it at each of the ascending ks.
func (f *fit) try(ctx context.Context, alphas []float64, ks []int) ([]trial, error) {
	d, trials := f.distances, make([]trial, len(alphas))
	done := f.Options.stage("trees", len(alphas))
	err := parallel.DoWith(ctx, f.Options.treeWorkers(d.n), len(alphas), func() func(int) {
		squares := make([]float64, len(d.level))
		scorer := newScorer(f.labels)
		return func(a int) {
			t := &trials[a]
			t.alpha = alphas[a]
			for pair := range squares {
				mixed := d.mixed(pair, t.alpha)
				squares[pair] = mixed * mixed
			}
			if t.tree = ward(ctx, squares, d.n); t.tree == nil {
				return
			}
			sums := d.sumByCluster(t.alpha, t.tree.Cut(ks[len(ks)-1]))
			for _, k := range ks {
				clusters := t.tree.Cut(k)
				score := Score{Alpha: t.alpha, K: k, Silhouette: sums.silhouette(clusters)}
				if f.labels != nil {
					score.Agreement = new(scorer.score(clusters))
				}
				t.scores = append(t.scores, score)
			}
			done(1)
		}
	})
	return trials, err
}

// clusterSums holds each sample's summed distance to each cluster of a fine cut. Every coarser
// cut's silhouette follows from it, with no further pass over the pairs.
type clusterSums struct {
	fine []int
	k    int
	sums []float64 // by sample, then by cluster
}

func (d distances) sumByCluster(alpha float64, fine []int) clusterSums {
	k := slices.Max(fine)
	sums, pair := make([]float64, d.n*k), 0
	for i, own := range fine {
		for j := i + 1; j < d.n; j++ {
			mixed := d.mixed(pair, alpha)
			sums[i*k+fine[j]-1] += mixed
			sums[j*k+own-1] += mixed
			pair++
		}
	}
	return clusterSums{fine, k, sums}
}

// silhouette takes clusters that are unions of the fine ones. A sample alone in its cluster scores 0.
func (s clusterSums) silhouette(clusters []int) float64 {
	coarse, sizes := make([]int, s.k), make([]float64, slices.Max(clusters))
	for i, c := range clusters {
		coarse[s.fine[i]-1] = c - 1
		sizes[c-1]++
	}
	total, sums := 0.0, make([]float64, len(sizes))
	for i, c := range clusters {
		clear(sums)
		for f, sum := range s.sums[i*s.k : (i+1)*s.k] {
			sums[coarse[f]] += sum
		}
		own, nearest := sums[c-1]/(sizes[c-1]-1), math.Inf(1)
		for other, sum := range sums {
			if mean := sum / sizes[other]; other != c-1 && mean < nearest {
				nearest = mean
			}
		}
		if sizes[c-1] > 1 && own != nearest {
			total += (nearest - own) / max(own, nearest)
		}
	}
	return total / float64(len(clusters))
}

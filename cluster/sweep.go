package cluster

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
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
	done := f.Options.Progress.Stage("trees", len(alphas))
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
			sums := linkage.Sum(t.tree.Cut(ks[len(ks)-1]), func(pair int) float64 { return d.mixed(pair, t.alpha) })
			for _, k := range ks {
				clusters := t.tree.Cut(k)
				score := Score{Alpha: t.alpha, K: k, Silhouette: sums.Silhouette(clusters)}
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

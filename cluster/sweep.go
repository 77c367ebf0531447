package cluster

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/parallel"
)

const (
	// alphaSteps divides α from 0 to 1, as the paper's sweep does.
	alphaSteps = 100
	// minK is the fewest clusters that divide anything.
	minK = 2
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

// scoreAt returns the score at k, which must be among the trial's.
func (t trial) scoreAt(k int) Score {
	return t.scores[slices.IndexFunc(t.scores, func(s Score) bool { return s.K == k })]
}

// errorsAt returns how many samples are misplaced at k. There must be a label.
func (t trial) errorsAt(k int) int { return t.scoreAt(k).Agreement.Errors }

// candidateKs returns the numbers of clusters to try, in rising order.
func (f *fitRun) candidateKs() []int {
	o := f.options
	var ks []int
	if o.choosesEither() {
		for k := minK; k <= min(MaxSweptK, f.distances.n-1); k++ {
			ks = append(ks, k)
		}
	}
	if !o.choosesK() && !slices.Contains(ks, o.K) {
		ks = append(ks, o.K)
	}
	return ks
}

// candidateAlphas returns the given α, or else the scale-free one followed by those of the sweep.
func (f *fitRun) candidateAlphas() []float64 {
	if !f.options.choosesAlpha() {
		return []float64{*f.options.Alpha}
	}
	alphas := []float64{f.distances.scaleFreeAlpha()}
	for step := range alphaSteps + 1 {
		alphas = append(alphas, float64(step)/alphaSteps)
	}
	return alphas
}

// sweep tries every candidate α at each of the ks, and records the scores. It returns the trial at the given or the
// scale-free α, and the trials that a label may choose from.
func (f *fitRun) sweep(ctx context.Context, ks []int) (untuned trial, swept []trial, err error) {
	trials, err := f.runTrials(ctx, f.candidateAlphas(), ks)
	if err != nil {
		return trial{}, nil, err
	}
	swept = trials
	if f.options.choosesAlpha() {
		swept = trials[1:]
	}
	for _, t := range swept {
		f.Sweep = append(f.Sweep, t.scores...)
	}
	return trials[0], swept, nil
}

// runTrials builds the tree at each α, and cuts it at each of the rising ks.
func (f *fitRun) runTrials(ctx context.Context, alphas []float64, ks []int) ([]trial, error) {
	d := f.distances
	trials := make([]trial, len(alphas))
	advance := f.options.Progress.Stage("trees", len(alphas))
	err := parallel.DoWith(ctx, f.options.treeWorkers(d.n), len(alphas), func() func(int) {
		squares := make([]float64, len(d.level))
		scorer := newScorer(f.classes)
		return func(i int) {
			alpha := alphas[i]
			for pair := range squares {
				distance := d.mixed(pair, alpha)
				squares[pair] = distance * distance
			}
			tree := ward(ctx, squares, d.n)
			if tree == nil {
				return
			}
			trials[i] = trial{alpha: alpha, tree: tree, scores: f.scoreCuts(tree, alpha, ks, scorer)}
			advance(1)
		}
	})
	return trials, err
}

// scoreCuts rates the tree of one α at each of the rising ks.
func (f *fitRun) scoreCuts(tree *Tree, alpha float64, ks []int, scorer *scorer) []Score {
	d := f.distances
	// Every cut merges the clusters of the finest, so its sums of distances serve them all.
	finest := tree.Cut(ks[len(ks)-1])
	sums := linkage.Sum(finest, func(pair int) float64 { return d.mixed(pair, alpha) })
	scores := make([]Score, len(ks))
	for i, k := range ks {
		clusters := tree.Cut(k)
		scores[i] = Score{Alpha: alpha, K: k, Silhouette: sums.Silhouette(clusters)}
		if f.classes != nil {
			scores[i].Agreement = new(scorer.score(clusters))
		}
	}
	return scores
}

// AcrossAlpha says how much the chosen clusters owe to α.
type AcrossAlpha struct {
	// Alphas are those of the sweep, rising.
	Alphas []float64
	// ARI compares the clusters with those at each of the Alphas, for the same K.
	ARI []float64
	// From is the lowest α of the unbroken run, around the chosen one, in which ARI is at least 0.9.
	From float64
	// To is the highest α of that run.
	To float64
	// Share is the fraction of all the Alphas at which ARI is at least 0.9.
	Share float64
}

// compareAcrossAlpha sets the clusters that were chosen at one α against those of each trial.
func compareAcrossAlpha(trials []trial, clusters []int, alpha float64) *AcrossAlpha {
	// alikeARI is the agreement from which two clusterings count as the same.
	const alikeARI = 0.9
	k := slices.Max(clusters)
	across := &AcrossAlpha{From: alpha, To: alpha}
	for _, t := range trials {
		ari := ariOf(clusters, t.tree.Cut(k))
		across.Alphas = append(across.Alphas, t.alpha)
		across.ARI = append(across.ARI, ari)
		if ari >= alikeARI {
			across.Share += 1 / float64(len(trials))
		}
	}
	chosen, _ := slices.BinarySearch(across.Alphas, alpha)
	for i := chosen; i < len(trials) && across.ARI[i] >= alikeARI; i++ {
		across.To = across.Alphas[i]
	}
	for i := chosen - 1; i >= 0 && across.ARI[i] >= alikeARI; i-- {
		across.From = across.Alphas[i]
	}
	return across
}

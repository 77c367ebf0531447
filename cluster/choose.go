package cluster

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// curvesPerCluster is the least mean size of the clusters that stability can vouch for. A curve or two on their own
// always look stable.
const curvesPerCluster = 3

// chooseClusters settles α and K, and fills in the clusters and the evidence.
func (f *fitRun) chooseClusters(ctx context.Context) error {
	o := f.options
	n := f.distances.n
	if o.K > n {
		return curve.Errorf(code.BadOption, "%d curves cannot make %d clusters; give a smaller %v", n, o.K, option.K)
	}
	ks := f.candidateKs()
	untuned, swept, err := f.sweep(ctx, ks)
	if err != nil {
		return err
	}
	if err := checkDistinct(untuned.tree, o.K); err != nil {
		return err
	}

	chosen := untuned
	k := o.K
	f.Tuned = f.classes != nil && o.choosesEither()
	if f.Tuned {
		if k == 0 {
			k = elbow(swept, f.classes)
		}
		chosen = fewestErrors(swept, k)
		f.Untuned = untuned.scoreAt(k)
	}
	if o.choosesEither() {
		f.Stability, err = f.measureStability(ctx, chosen, ks)
		if err != nil {
			return err
		}
	}
	if k == 0 {
		k = mostStable(f.Stability, min(chosen.tree.distinctLeaves(), n/curvesPerCluster))
	}

	f.Score = chosen.scoreAt(k)
	f.Tree = chosen.tree
	f.Clusters = chosen.tree.Cut(k)
	if o.choosesAlpha() {
		f.AcrossAlpha = compareAcrossAlpha(swept, f.Clusters, f.Alpha)
	}
	return nil
}

// checkDistinct returns an error if too few of a tree's curves differ for it to be cut, or cut into k clusters.
func checkDistinct(tree *Tree, k int) error {
	distinct := tree.distinctLeaves()
	if distinct == 1 {
		return curve.Errorf(code.NothingToCluster,
			"%w: the curves are all alike, as they are when none rises above the floor", ErrNothingToCluster)
	}
	if k > distinct {
		return curve.Errorf(code.BadOption,
			"only %d of the curves differ from each other, too few for %d clusters; give a smaller %v",
			distinct, k, option.K)
	}
	return nil
}

// fewestErrors returns the trial that misplaces the fewest samples at k. Among equals it takes the
// middle of the longest run of αs, which is the least likely to be luck.
func fewestErrors(trials []trial, k int) trial {
	errors := slice.Map(trials, func(t trial) int { return t.errorsAt(k) })
	fewest := slices.Min(errors)
	var run, longestRun, middle int
	for i, count := range errors {
		if count != fewest {
			run = 0
			continue
		}
		run++
		if run > longestRun {
			longestRun = run
			middle = i - run/2
		}
	}
	return trials[middle]
}

// elbow is the paper's rule: more clusters never make more errors, so take the K at which the fewest
// errors fall by the largest factor.
func elbow(trials []trial, classes []int) int {
	// Adding this share of the samples to each count keeps a fall from 2 errors to 0 from looking large.
	const slackShare = 0.01
	undivided := tabulate(classes, slices.Repeat([]int{1}, len(classes)))
	slack := slackShare * float64(undivided.total)
	previous := float64(undivided.total-slices.Max(undivided.classSizes)) + slack
	bestK := 0
	largestFall := 0.0
	for _, s := range trials[0].scores {
		errors := float64(fewestErrors(trials, s.K).errorsAt(s.K)) + slack
		if fall := previous / errors; fall > largestFall {
			bestK = s.K
			largestFall = fall
		}
		previous = errors
	}
	return bestK
}

// noteAlpha says what chose α, and warns if the agreement was tuned or the clusters hang on α.
func (f *fitRun) noteAlpha() {
	// Clusters that hold for under this share of the αs are more the mix's than the curves'.
	const leastShare = 0.1
	switch {
	case f.Tuned && f.options.choosesAlpha():
		f.Notes.Warnf(code.TunedOnLabel, "The agreement with %s is tuned on those same labels, "+
			"so it overstates how well new curves would sort. The untuned mix (α = %g) misplaces %d%s at N = %d.",
			f.Label, f.Untuned.Alpha, f.Untuned.Agreement.Errors, text.If(f.isPart, " of the landmarks"), f.K)
	case f.Tuned:
		f.Notes.Warnf(code.TunedOnLabel, "The agreement with %s is tuned on those same labels, which chose N, "+
			"so it overstates how well new curves would sort.", f.Label)
	case f.options.choosesAlpha():
		f.Notes.Assumef(code.ClusterSettings,
			"α = %g gives DDTW a weight of %g once each distance is divided by its mean.", f.Alpha, slopeShare)
	}
	if f.AcrossAlpha != nil && f.AcrossAlpha.Share < leastShare {
		f.Notes.Warnf(code.ClustersHangOnAlpha, "These clusters hang on α: %.0f%% of its values give different ones.",
			100*(1-f.AcrossAlpha.Share))
	}
}

// noteStability says if stability chose K, and warns if it does not vouch for the clusters.
func (f *fitRun) noteStability() {
	// A resample leaves some curves out, so it takes these few more before every cluster can keep its share.
	const spareCurves = 4
	i := slices.IndexFunc(f.Stability, func(s Stability) bool { return s.K == f.K })
	if i < 0 {
		return
	}
	if !f.Tuned && f.options.choosesK() {
		f.Notes.Assumef(code.ClusterSettings, "N = %d is the largest number of clusters that all recur "+
			"when the curves are resampled, or failing that the steadiest.", f.K)
	}
	curves := len(f.Samples)
	weakest := f.Stability[i].Weakest
	if curves < curvesPerCluster*f.K+spareCurves {
		f.Notes.Warnf(code.UnstableClusters, "%d curves are too few to show whether %d clusters are real: "+
			"a curve or two on their own always look stable.", curves, f.K)
	} else if weakest < doubtfulOverlap {
		f.Notes.Warnf(code.UnstableClusters, "The least stable of the %d clusters keeps only %.0f%% of its members "+
			"when the curves are resampled. The curves may form no such groups.", f.K, 100*weakest)
	}
}

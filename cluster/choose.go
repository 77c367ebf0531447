package cluster

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
)

// slopeShare is DDTW's weight in the default mix, once each distance is divided by its mean.
const slopeShare = 0.8

// scaleFreeAlpha returns the α that gives DDTW its slopeShare, to the digits that are reported, so
// that giving it back repeats the result.
func (d distances) scaleFreeAlpha() float64 {
	var level, slope float64
	for pair := range d.level {
		level, slope = level+float64(d.level[pair]), slope+float64(d.slope[pair])
	}
	if slope == 0 {
		return 0
	}
	return math.Round(1e4*slopeShare*level/(slopeShare*level+(1-slopeShare)*slope)) / 1e4
}

// candidates returns the αs and Ks to try. The first α is the given one or the scale-free one, and
// any others are the sweep's.
func (f *fit) candidates() (alphas []float64, ks []int) {
	o := f.Options
	if o.Alpha != nil {
		alphas = []float64{*o.Alpha}
	} else {
		alphas = []float64{f.distances.scaleFreeAlpha()}
		for step := range alphaSteps + 1 {
			alphas = append(alphas, float64(step)/alphaSteps)
		}
	}
	for k := 2; k <= min(MaxSweptK, f.distances.n-1) && (o.Alpha == nil || o.K == 0); k++ {
		ks = append(ks, k)
	}
	if o.K > 0 && !slices.Contains(ks, o.K) {
		ks = append(ks, o.K)
	}
	return alphas, ks
}

// choose settles α and K, and fills in the clusters and the evidence.
func (f *fit) choose(ctx context.Context) error {
	o := f.Options
	if o.K > f.distances.n {
		return fmt.Errorf("%d curves cannot make %d clusters; give a smaller --k", f.distances.n, o.K)
	}
	alphas, ks := f.candidates()
	trials, err := f.try(ctx, alphas, ks)
	if err != nil {
		return err
	}
	chosen, k, swept := trials[0], o.K, trials[min(1, len(trials)-1):]
	if distinct := chosen.tree.distinct(); distinct == 1 {
		return fmt.Errorf("%w: the curves are all alike, as they are when none rises above the floor", ErrNothingToCluster)
	} else if k > distinct {
		return fmt.Errorf("only %d of the curves differ from each other, too few for %d clusters; give a smaller --k", distinct, k)
	}
	for _, t := range swept {
		f.Sweep = append(f.Sweep, t.scores...)
	}
	if f.Tuned = f.labels != nil && (o.Alpha == nil || k == 0); f.Tuned {
		if k == 0 {
			k = elbow(swept, tabulate(f.labels, slices.Repeat([]int{1}, len(f.labels))))
		}
		chosen, f.Untuned = fewestErrors(swept, k), trials[0].at(k)
	}
	if o.Alpha == nil || o.K == 0 {
		if f.Stability, err = f.resample(ctx, chosen, ks); err != nil {
			return err
		}
	}
	if k == 0 {
		k = mostStable(f.Stability, min(chosen.tree.distinct(), f.distances.n/3))
	}
	f.Score, f.Tree, f.Clusters = chosen.at(k), chosen.tree, chosen.tree.Cut(k)
	if o.Alpha == nil {
		f.AcrossAlpha = acrossAlpha(swept, f.Clusters, f.Alpha)
	}
	f.noteChoice()
	return nil
}

// fewestErrors returns the trial that misplaces the fewest samples at k. Among equals it takes the
// middle of the longest run of αs, which is the least likely to be luck.
func fewestErrors(trials []trial, k int) trial {
	errors := slice.Map(trials, func(t trial) int { return t.at(k).Agreement.Errors })
	least, run, longest, best := slices.Min(errors), 0, 0, 0
	for i, e := range errors {
		if run++; e != least {
			run = 0
		}
		if run > longest {
			longest, best = run, i-run/2
		}
	}
	return trials[best]
}

// elbow is the paper's rule: more clusters never make more errors, so take the K at which the fewest
// errors fall by the largest factor. Adding 1% of the samples to each count keeps a fall from 2
// errors to 0 from looking large. The table is that of a single cluster.
func elbow(trials []trial, undivided contingency) int {
	slack := 0.01 * float64(undivided.n)
	before := float64(undivided.n-slices.Max(undivided.classes)) + slack
	best, largest := 0, 0.0
	for _, s := range trials[0].scores {
		now := float64(fewestErrors(trials, s.K).at(s.K).Agreement.Errors) + slack
		if before/now > largest {
			best, largest = s.K, before/now
		}
		before = now
	}
	return best
}

func (f *fit) noteChoice() {
	o := f.Options
	switch {
	case f.Tuned && o.Alpha == nil:
		f.Notes.Warnf(code.Todo, "The agreement with %s is tuned on those same labels, so it overstates how well new curves would sort. The untuned mix (α = %g) misplaces %d at N = %d.",
			f.Label, f.Untuned.Alpha, f.Untuned.Agreement.Errors, f.K)
	case f.Tuned:
		f.Notes.Warnf(code.Todo, "The agreement with %s is tuned on those same labels, which chose N, so it overstates how well new curves would sort.", f.Label)
	case o.Alpha == nil:
		f.Notes.Assumef(code.Todo, "α = %g gives DDTW a weight of %g once each distance is divided by its mean.", f.Alpha, slopeShare)
	}
	if a := f.AcrossAlpha; a != nil && a.Share < 0.1 {
		f.Notes.Warnf(code.Todo, "These clusters hang on α: %.0f%% of its values give different ones.", 100*(1-a.Share))
	}
	i := slices.IndexFunc(f.Stability, func(s Stability) bool { return s.K == f.K })
	if i < 0 {
		return
	}
	if !f.Tuned && o.K == 0 {
		f.Notes.Assumef(code.Todo, "N = %d is the largest number of clusters that all recur when the curves are resampled, or failing that the steadiest.", f.K)
	}
	if n := len(f.Samples); n < 3*f.K+4 {
		f.Notes.Warnf(code.Todo, "%d curves are too few to show whether %d clusters are real: a curve or two on their own always look stable.", n, f.K)
	} else if weakest := f.Stability[i].Weakest; weakest < unstable {
		f.Notes.Warnf(code.Todo, "The least stable of the %d clusters keeps only %.0f%% of its members when the curves are resampled. The curves may form no such groups.", f.K, 100*weakest)
	}
}

package cluster

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// checkRunLength warns when the clusters may only reflect how long each curve was read, which DTW
// is sensitive to: when length alone avoids most of the errors of always guessing the largest cluster.
func (f *fitRun) checkRunLength() {
	lengths := slice.Map(f.Curves, curve.Series.Len)
	if slices.Max(lengths)-slices.Min(lengths) <= 1 { // the common clock alone can cost a curve one point
		return
	}
	errors := errorsByLength(lengths, f.Clusters)
	sameLengths := make([]int, len(lengths))
	if 2*errors >= errorsByLength(sameLengths, f.Clusters) {
		return
	}
	ends := slice.Map(f.Curves, curve.Series.End)
	earliest, latest := slices.Min(ends), slices.Max(ends)
	roundedDown := math.Floor(100*earliest) / 100
	f.Notes.Warnf(code.UnequalRuns, "Run length alone predicts the cluster of all but %s of %d "+
		"(runs end at %.3g to %.3g h), so the clusters may reflect when reading stopped. "+
		"To check, cut all curves to one length with %v.",
		text.Count(errors, "curve"), len(lengths), earliest, latest, option.Until.Set(fmt.Sprintf("%gh", roundedDown)))
}

// errorsByLength counts the curves whose cluster is not the commonest among the other curves of
// their length, or of the nearest length when there are none. There must be at least two curves.
func errorsByLength(lengths, clusters []int) int {
	k := slices.Max(clusters)
	votesByLength := map[int][]int{} // the number of curves in each cluster
	for i, length := range lengths {
		if votesByLength[length] == nil {
			votesByLength[length] = make([]int, k+1)
		}
		votesByLength[length][clusters[i]]++
	}
	distinct := slices.Sorted(maps.Keys(votesByLength))
	errors := 0
	for i, length := range lengths {
		votes := slices.Clone(votesByLength[length])
		votes[clusters[i]]-- // a curve has no say in its own cluster
		if slices.Max(votes) == 0 {
			votes = votesByLength[nearestOther(distinct, length)]
		}
		commonest := slices.Index(votes, slices.Max(votes))
		if commonest != clusters[i] {
			errors++
		}
	}
	return errors
}

// nearestOther returns the nearer of a value's neighbours in a sorted list, or the lower if both are as near.
// The list must hold the value and at least one other.
func nearestOther(sorted []int, value int) int {
	at, _ := slices.BinarySearch(sorted, value)
	switch {
	case at == 0:
		return sorted[1]
	case at == len(sorted)-1 || value-sorted[at-1] <= sorted[at+1]-value:
		return sorted[at-1]
	default:
		return sorted[at+1]
	}
}

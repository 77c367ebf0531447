package classify

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/slice"
)

// leastGain is the fall in the mean log loss that is worth giving up the trees for, which are the better on another
// day's plate. It is about one more sample in a hundred named rightly.
const leastGain = 0.02

// choose returns the index of the representation that did best within the training sides of some folds, given each
// fold's candidates. With Dims, that is one of the embeddings. Without, the trees give way only to whole curves that
// are clearly better, and either only to another that is: the best of several close ones is mostly luck.
func (s *study) choose(folds ...[]*candidate) int {
	var tested []int
	losses := make([][]float64, len(s.representations))
	for _, candidates := range folds {
		tested = append(tested, candidates[trees].tested...)
		for r, c := range candidates {
			losses[r] = append(losses[r], c.losses...)
		}
	}
	byLoss := func(a, b int) int { return cmp.Compare(floats.Sum(losses[a]), floats.Sum(losses[b])) }
	all := slice.Indices(len(s.representations))
	if len(s.Dims) > 0 {
		embeddings := slice.Keep(all, func(r int) bool { return s.representations[r].Source == Embedding })
		return slices.MinFunc(embeddings, byLoss)
	}

	chosen := trees
	for _, rival := range []int{wholeCurves, slices.MinFunc(all, byLoss)} {
		gains := floats.SubTo(make([]float64, len(tested)), losses[chosen], losses[rival])
		if gain := s.Design.Groups.Among(tested).Mean(gains); gain.Low > 0 && gain.Value > leastGain {
			chosen = rival
		}
	}
	return chosen
}

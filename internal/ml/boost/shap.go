package boost

import (
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
)

// Expected returns the mean prediction for the samples that the trees were fitted to.
func (m *Model) Expected() float64 {
	sum := m.Base
	for _, t := range m.Trees {
		for _, n := range t {
			if n.Feature < 0 {
				sum += float64(n.Value) * float64(n.Samples) / float64(t[0].Samples)
			}
		}
	}
	return sum
}

// Shap adds each feature's exact TreeSHAP value for every sample to the slice that into gives for it, unless
// that is nil. A sample's values add up to its prediction less Expected. x has a row for each feature.
//
// A feature that is not yet known sends a sample both ways, in the proportions of the training samples, as
// in the shap package without background data.
func (m *Model) Shap(x bitmat.Matrix, into func(feature int) []float64) {
	for _, t := range m.Trees {
		var descend func(at int32, path []step)
		descend = func(at int32, path []step) {
			n := t[at]
			if n.Feature < 0 {
				shareLeaf(float64(n.Value), path, x.Width)
				return
			}
			for _, child := range []int32{at + 1, n.With} {
				next := step{
					feature: x.Rows[n.Feature],
					with:    child == n.With,
					share:   float64(t[child].Samples) / float64(n.Samples),
					values:  into(int(n.Feature)),
				}
				descend(child, append(path, next))
			}
		}
		descend(0, nil)
	}
}

// step is a split on the way to a leaf. No feature comes twice on a way, since that would leave a side empty.
type step struct {
	feature bitmat.Row
	with    bool
	// share is that of the training samples that went this way.
	share float64
	// values gets the feature's value for each sample, and is nil if they are not wanted.
	values []float64
}

// shareLeaf divides a leaf's value among its steps. That depends only on which of them a sample would take.
func shareLeaf(value float64, path []step, samples int) {
	if !slices.ContainsFunc(path, func(s step) bool { return s.values != nil }) {
		return
	}
	// known holds the Shapley values for each set of steps taken, which has a bit for each step.
	known := make([][]float64, 1<<len(path))
	for i := range samples {
		taken := 0
		for k, s := range path {
			if s.feature.Has(i) == s.with {
				taken |= 1 << k
			}
		}
		if known[taken] == nil {
			known[taken] = shapley(path, taken)
		}
		for k, s := range path {
			if s.values != nil {
				s.values[i] += value * known[taken][k]
			}
		}
	}
}

// shapley returns each step's Shapley value in the game whose worth is the chance of reaching the leaf.
func shapley(path []step, taken int) []float64 {
	n := len(path)
	values := make([]float64, len(path))
	for own := range path {
		// bySize sums the other steps' chances over the coalitions of each size.
		bySize := append(make([]float64, 0, n), 1)
		for k, s := range path {
			if k == own {
				continue
			}
			bySize = append(bySize, 0)
			for size := len(bySize) - 1; size >= 0; size-- {
				bySize[size] *= s.share
				if size > 0 {
					bySize[size] += bySize[size-1] * float64(taken>>k&1)
				}
			}
		}
		weight := 1 / float64(n) // size! (n-size-1)! / n!
		for size, sum := range bySize {
			values[own] += weight * sum * (float64(taken>>own&1) - path[own].share)
			weight *= float64(size+1) / float64(max(1, n-size-1))
		}
	}
	return values
}

package gp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// UsualReach suits a few dozen conditions: the kernel is nearly linear, and bends a little.
const UsualReach = 4

var (
	// sizePowers are the powers of the features' Sizes that are tried as their proportions.
	sizePowers = []float64{0, 0.5, 1}
	// otherReaches are tried after the UsualReach, for as long as each is better than the last.
	otherReaches = []float64{1, 0.25}
)

const (
	// Each feature's proportion is then tried larger and smaller by nudge in its logarithm. That must raise the
	// logarithm of the evidence by nudgeCost.
	nudge     = 0.5
	nudgeCost = 0.5
	// nudgeBudget bounds the sum of the cubes of the sizes of the matrices that those tries decompose. It takes about
	// two seconds. With more conditions than it allows, the proportions matter little.
	nudgeBudget = 3e8
)

// Linear returns the kernel of ridge regression.
func Linear(d Data) Kernel { return NewKernel(d.X, slices.Repeat([]float64{1}, d.X.Width), 0) }

// search is the best kernel so far.
type search struct {
	data        Data
	outputs     []components
	proportions []float64
	reach       float64
	evidence    float64
}

// Search returns the kernel under which the data are likeliest. If ctx ends it returns the best so far.
func Search(ctx context.Context, d Data) Kernel {
	s := search{data: d, outputs: slice.Map(d.Outputs, componentsOf), reach: UsualReach, evidence: math.Inf(-1)}
	for _, power := range sizePowers {
		proportions := slice.Map(d.Sizes, func(size float64) float64 { return math.Pow(size, power) })
		if s.proportions == nil {
			s.proportions = proportions
		} else if slices.Equal(proportions, s.proportions) {
			continue
		}
		s.try(proportions, s.reach, 0)
	}
	for _, reach := range otherReaches {
		if ctx.Err() != nil || !s.try(s.proportions, reach, 0) {
			break
		}
	}

	largestFirst := slice.Indices(d.X.Width)
	slices.SortStableFunc(largestFirst, func(a, b int) int { return cmp.Compare(d.Sizes[b], d.Sizes[a]) })
	for _, feature := range slice.First(largestFirst, int(nudgeBudget/(2*s.cost()))) {
		for _, change := range []float64{-nudge, nudge} {
			proportions := slices.Clone(s.proportions)
			proportions[feature] *= math.Exp(change)
			if ctx.Err() != nil || s.try(proportions, s.reach, nudgeCost) {
				break
			}
		}
	}
	return NewKernel(d.X, s.proportions, s.reach)
}

// try keeps a kernel if it raises the logarithm of the evidence by more than a margin, and reports whether it did.
func (s *search) try(proportions []float64, reach, margin float64) bool {
	_, evidence := fit(s.data.X, s.outputs, NewKernel(s.data.X, proportions, reach))
	if evidence > s.evidence+margin {
		s.proportions = proportions
		s.reach = reach
		s.evidence = evidence
		return true
	}
	return false
}

// cost returns the sum of the cubes of the sizes of the matrices that one try decomposes.
func (s *search) cost() float64 {
	cost := 0.0
	for i, c := range s.outputs {
		if i == 0 || !slices.Equal(c.rows, s.outputs[i-1].rows) {
			cost += math.Pow(float64(len(c.rows)), 3)
		}
	}
	return cost
}

// Package svm trains one-against-rest support vector machines by sequential minimal optimisation,
// chooses their settings, and turns their decisions into probabilities.
//
// It works with gaps, h(x, y) = (k(x, x) + k(y, y))/2 - k(x, y), in place of a kernel's values. Since
// the coefficients sum to zero the machine is the same, but every kernel is then a function of one
// distance, and a gap is the curvature that a step needs.
package svm

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
)

// tolerance is the violation of optimality at which a solver stops, as in LIBSVM.
const tolerance = 1e-3

var infinity = float32(math.Inf(1))

// solver solves one class against the rest. Its decision is bias - Σ coefficient · gap.
type solver struct {
	gaps matrix.Matrix
	// sign is 1 or -1. A coefficient lies between zero and the sign times the cost.
	sign, coefficients []float64
	// wanted is the bias that would put each sample on its margin.
	wanted []float32
	// rise and fall are 0 for a coefficient that may move that way, and otherwise an infinity that keeps
	// it from being chosen.
	rise, fall, scratch []float32
}

func newSolver(gaps matrix.Matrix) *solver {
	n := gaps.Rows
	return &solver{gaps, make([]float64, n), make([]float64, n), kernel.Aligned(n), kernel.Aligned(n), kernel.Aligned(n), kernel.Aligned(n)}
}

func (s *solver) reset(classes []int, class int) {
	for i, c := range classes {
		if s.sign[i] = -1; c == class {
			s.sign[i] = 1
		}
		s.coefficients[i], s.wanted[i] = 0, float32(s.sign[i])
	}
}

// room returns how far a coefficient may rise and fall.
func (s *solver) room(i int, cost float64) (up, down float64) {
	if s.sign[i] > 0 {
		return cost - s.coefficients[i], s.coefficients[i]
	}
	return -s.coefficients[i], cost + s.coefficients[i]
}

func (s *solver) mark(i int, cost float64) {
	up, down := s.room(i, cost)
	if s.rise[i] = 0; up <= 1e-12*cost {
		s.rise[i] = -infinity
	}
	if s.fall[i] = 0; down <= 1e-12*cost {
		s.fall[i] = infinity
	}
}

// solve carries on from the solution for a cost that was no higher, and returns the bias. Each step
// moves the worst violator, and the partner that gains most with it (Fan, Chen and Lin, 2005).
func (s *solver) solve(ctx context.Context, cost float64, steps int) float32 {
	const leastGap = 1e-9
	isa := kernel.Best()
	for i := range s.sign {
		s.mark(i, cost)
	}
	for ; steps > 0 && (steps%1024 > 0 || ctx.Err() == nil); steps-- {
		isa.Add(s.scratch, s.wanted, s.rise)
		i := isa.ArgMax(s.scratch)
		top, gaps := s.scratch[i], s.gaps.Row(i)
		if top == -infinity {
			break
		}
		isa.Shortfall(s.scratch, s.wanted, s.fall, gaps, top, leastGap)
		j := isa.ArgMax(s.scratch)
		violation := top - (s.wanted[j] + s.fall[j])
		if violation < tolerance && s.converged(top) {
			break
		}
		up, _ := s.room(i, cost)
		_, down := s.room(j, cost)
		step := min(float64(violation/(2*max(gaps[j], leastGap))), up, down)
		s.coefficients[i] += step
		s.coefficients[j] -= step
		s.mark(i, cost)
		s.mark(j, cost)
		isa.AddDifference(s.wanted, gaps, s.gaps.Row(j), float32(step))
	}
	return s.bias()
}

func (s *solver) converged(top float32) bool {
	for i, wanted := range s.wanted {
		if wanted+s.fall[i] < top-tolerance {
			return false
		}
	}
	return true
}

// bias is the mean of what the free coefficients want, or else the middle of what the others allow.
func (s *solver) bias() float32 {
	least, most, sum, free := -infinity, infinity, 0.0, 0.0
	for i, wanted := range s.wanted {
		least, most = max(least, wanted+s.rise[i]), min(most, wanted+s.fall[i])
		if s.rise[i] == s.fall[i] {
			sum, free = sum+float64(wanted), free+1
		}
	}
	switch {
	case free > 0:
		return float32(sum / free)
	case least == -infinity || most == infinity: // every sample is on one side
		return float32(s.sign[0])
	}
	return (least + most) / 2
}

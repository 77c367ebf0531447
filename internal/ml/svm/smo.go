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

const (
	// tolerance is the violation of optimality at which a solver stops, as in LIBSVM.
	tolerance = 1e-3
	// minRoom is the share of the cost within which a coefficient is at its bound, but for rounding.
	minRoom = 1e-12
	// minGap keeps a step between two copies of a row from dividing by zero.
	minGap = 1e-9
	// stepsPerPoll is how many steps pass between looks at the context, which cost more than a short step.
	stepsPerPoll = 1024
)

var infinity = float32(math.Inf(1))

// solver solves one class against the rest. Its decision is bias - Σ coefficient · gap.
type solver struct {
	gaps matrix.Matrix
	// sign is 1 or -1. A coefficient lies between zero and the sign times the cost.
	sign         []float64
	coefficients []float64
	// wanted is the bias that would put each sample on its margin.
	wanted []float32
	// rise and fall are 0 for a coefficient that may move that way, and otherwise an infinity that keeps
	// it from being chosen.
	rise    []float32
	fall    []float32
	scratch []float32
}

func newSolver(gaps matrix.Matrix) *solver {
	n := gaps.Rows
	return &solver{
		gaps:         gaps,
		sign:         make([]float64, n),
		coefficients: make([]float64, n),
		wanted:       kernel.Aligned(n),
		rise:         kernel.Aligned(n),
		fall:         kernel.Aligned(n),
		scratch:      kernel.Aligned(n),
	}
}

// reset starts on one class against the rest, with every coefficient at zero.
func (s *solver) reset(classes []int, class int) {
	for i, c := range classes {
		s.sign[i] = -1
		if c == class {
			s.sign[i] = 1
		}
		s.coefficients[i] = 0
		s.wanted[i] = float32(s.sign[i])
	}
}

// room returns how far a coefficient may rise and fall.
func (s *solver) room(i int, cost float64) (up, down float64) {
	if s.sign[i] > 0 {
		return cost - s.coefficients[i], s.coefficients[i]
	}
	return -s.coefficients[i], cost + s.coefficients[i]
}

// mark records which ways a coefficient may move.
func (s *solver) mark(i int, cost float64) {
	up, down := s.room(i, cost)
	s.rise[i] = 0
	if up <= minRoom*cost {
		s.rise[i] = -infinity
	}
	s.fall[i] = 0
	if down <= minRoom*cost {
		s.fall[i] = infinity
	}
}

// solve carries on from the solution for a cost that was no higher, and returns the bias. Each step
// moves the worst violator, and the partner that gains most with it (Fan, Chen and Lin, 2005).
func (s *solver) solve(ctx context.Context, cost float64, steps int) float32 {
	isa := kernel.Best()
	for i := range s.sign {
		s.mark(i, cost)
	}
	for ; steps > 0; steps-- {
		if steps%stepsPerPoll == 0 && ctx.Err() != nil {
			break
		}
		isa.Add(s.scratch, s.wanted, s.rise)
		i := isa.ArgMax(s.scratch)
		top := s.scratch[i]
		gaps := s.gaps.Row(i)
		if top == -infinity {
			break
		}
		isa.Shortfall(s.scratch, s.wanted, s.fall, gaps, top, minGap)
		j := isa.ArgMax(s.scratch)
		violation := top - (s.wanted[j] + s.fall[j])
		if violation < tolerance && s.converged(top) {
			break
		}
		up, _ := s.room(i, cost)
		_, down := s.room(j, cost)
		step := min(float64(violation/(2*max(gaps[j], minGap))), up, down)
		s.coefficients[i] += step
		s.coefficients[j] -= step
		s.mark(i, cost)
		s.mark(j, cost)
		isa.AddDifference(s.wanted, gaps, s.gaps.Row(j), float32(step))
	}
	return s.bias()
}

// converged reports whether no coefficient that may fall wants a bias clearly below top, which is the
// highest that one that may rise wants.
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
	least, most := -infinity, infinity
	var sum, free float64
	for i, wanted := range s.wanted {
		least = max(least, wanted+s.rise[i])
		most = min(most, wanted+s.fall[i])
		if s.rise[i] == s.fall[i] {
			sum += float64(wanted)
			free++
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

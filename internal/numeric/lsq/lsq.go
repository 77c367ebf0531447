// Package lsq solves small bounded nonlinear least-squares problems by Levenberg-Marquardt.
package lsq

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Problem asks for the parameters with the least sum of squared residuals. Parameters should be of
// order one, since derivatives are taken by differences.
type Problem struct {
	// Residuals writes N residuals to dst.
	Residuals func(dst, params []float64)
	N         int
	// Lower and Upper bound each parameter, and may be infinite.
	Lower, Upper []float64
	// Rough is for residuals that are costly and not quite smooth, such as an integration's. It takes
	// longer, one-sided differences that stay within the bounds, and stops once a step gains little.
	Rough bool
	// Steps, if set, is the most that are taken.
	Steps int
}

// Solution is the best point found.
type Solution struct {
	Params []float64
	// SE is each parameter's standard error, from the residuals' own scatter. It is NaN for a
	// parameter at a bound, and for all when the data cannot tell them apart.
	SE []float64
	// RSS is the sum of squared residuals.
	RSS       float64
	Converged bool
	// Jacobian has each parameter's derivatives of the residuals.
	Jacobian [][]float64
}

// Solve descends from start.
func (p Problem) Solve(start []float64) Solution {
	maxIterations, tolerance := 300, 1e-12 // on the relative fall in RSS
	if p.Rough {
		maxIterations, tolerance = 60, 2e-4
	}
	s := solver{Problem: p, residuals: make([]float64, p.N), scratch: make([]float64, p.N)}
	for range start {
		s.Jacobian = append(s.Jacobian, make([]float64, p.N))
	}
	s.Params = p.clamp(slices.Clone(start))
	s.RSS = p.sum(s.residuals, s.Params)
	damping := 1e-3
	for i := 0; i < cmp.Or(p.Steps, maxIterations) && !s.Converged && !math.IsInf(s.RSS, 0); i++ {
		s.linearise()
		before := s.RSS
		for damping < 1e12 && !s.try(damping) {
			damping *= 4
		}
		damping = max(damping/5, 1e-12)
		s.Converged = before-s.RSS <= tolerance*before
	}
	s.linearise()
	s.standardErrors()
	return s.Solution
}

func (p Problem) clamp(params []float64) []float64 {
	for i, v := range params {
		params[i] = min(max(v, p.Lower[i]), p.Upper[i])
	}
	return params
}

// sum returns the RSS, and infinity where the model is undefined.
func (p Problem) sum(dst, params []float64) float64 {
	p.Residuals(dst, params)
	if rss := floats.Dot(dst, dst); !math.IsNaN(rss) {
		return rss
	}
	return math.Inf(1)
}

type solver struct {
	Problem
	Solution
	residuals, scratch []float64
	// The normal equations over the free parameters: those that no bound holds back.
	free     []int
	gradient []float64
}

func (s *solver) linearise() {
	s.free, s.gradient = s.free[:0], s.gradient[:0]
	for i, column := range s.Jacobian {
		at := s.Params[i]
		s.differentiate(column, i)
		slope := floats.Dot(column, s.residuals)
		if held := at <= s.Lower[i] && slope >= 0 || at >= s.Upper[i] && slope <= 0; !held {
			s.free, s.gradient = append(s.free, i), append(s.gradient, slope)
		}
	}
}

func (s *solver) differentiate(column []float64, i int) {
	at, base := s.Params[i], s.residuals
	step := 1e-5 * max(1, math.Abs(at))
	span := 2 * step
	if s.Rough {
		if step *= 10; at+step > s.Upper[i] {
			step = -step
		}
		span = step
	} else {
		s.Params[i], base = at-step, s.scratch
		s.Residuals(base, s.Params)
	}
	s.Params[i] = at + step
	s.Residuals(column, s.Params)
	s.Params[i] = at
	floats.Sub(column, base)
	floats.Scale(1/span, column)
}

// factor returns the Cholesky factor of the damped normal matrix, or nil.
func (s *solver) factor(damping float64) *mat.Cholesky {
	if len(s.free) == 0 {
		return nil
	}
	normal := mat.NewSymDense(len(s.free), nil)
	for a, i := range s.free {
		for b, j := range s.free[:a+1] {
			normal.SetSym(a, b, floats.Dot(s.Jacobian[i], s.Jacobian[j]))
		}
		normal.SetSym(a, a, normal.At(a, a)*(1+damping)+damping*1e-9*s.RSS)
	}
	var factor mat.Cholesky
	if !factor.Factorize(normal) {
		return nil
	}
	return &factor
}

// try takes one damped step if that lowers the RSS.
func (s *solver) try(damping float64) bool {
	var step mat.VecDense
	factor := s.factor(damping)
	if factor == nil || factor.SolveVecTo(&step, mat.NewVecDense(len(s.free), s.gradient)) != nil {
		return false
	}
	next := slices.Clone(s.Params)
	for a, i := range s.free {
		next[i] -= step.AtVec(a)
	}
	rss := s.sum(s.scratch, s.clamp(next))
	if rss >= s.RSS {
		return false
	}
	s.Params, s.RSS, s.residuals, s.scratch = next, rss, s.scratch, s.residuals
	return true
}

func (s *solver) standardErrors() {
	s.SE = slices.Repeat([]float64{math.NaN()}, len(s.Params))
	var inverse mat.SymDense
	spare := s.N - len(s.Params)
	if factor := s.factor(0); spare <= 0 || factor == nil || factor.InverseTo(&inverse) != nil {
		return
	}
	for a, i := range s.free {
		s.SE[i] = math.Sqrt(inverse.At(a, a) * s.RSS / float64(spare))
	}
}

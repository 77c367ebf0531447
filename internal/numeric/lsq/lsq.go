// Package lsq solves small bounded nonlinear least-squares problems by Levenberg-Marquardt.
package lsq

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// The descent ends after so many steps, or once a step lowers the RSS by less than this share of it. A rough problem
// ends sooner, since its steps are costly and its last digits are noise.
const (
	smoothSteps     = 300
	smoothTolerance = 1e-12
	roughSteps      = 60
	roughTolerance  = 2e-4
)

// Damping shortens a step and turns it toward the steepest descent.
const (
	// firstDamping is Marquardt's usual start, which is nearly a Gauss-Newton step.
	firstDamping = 1e-3
	// leastDamping stays above zero, from which no factor could raise it.
	leastDamping = 1e-12
	// mostDamping gives a step too short to matter, so the search ends there.
	mostDamping = 1e12
	// The damping rises after a step that fails, and falls after one that succeeds. The factors differ so that it
	// does not cycle between two values.
	dampingRise = 4
	dampingFall = 5
	// ridge is a share of the RSS. It damps a parameter that has no effect, whose diagonal element is zero.
	ridge = 1e-9
)

const (
	// differenceStep is near the cube root of float64's precision, which is best for a central difference.
	differenceStep = 1e-5
	// roughStepFactor lengthens the step of a rough problem, so that the difference stands above its noise.
	roughStepFactor = 10
)

// Problem asks for the parameters with the least sum of squared residuals. Parameters should be of
// order one, since derivatives are taken by differences.
type Problem struct {
	// Residuals writes N residuals to dst.
	Residuals func(dst, params []float64)
	N         int
	// Lower and Upper bound each parameter, and may be infinite.
	Lower []float64
	Upper []float64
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
	maxSteps, tolerance := p.limits()
	s := solver{Problem: p, residuals: make([]float64, p.N), scratch: make([]float64, p.N)}
	for range start {
		s.Jacobian = append(s.Jacobian, make([]float64, p.N))
	}
	s.Params = slices.Clone(start)
	p.clamp(s.Params)
	s.RSS = p.evaluate(s.residuals, s.Params)

	damping := firstDamping
	for range maxSteps {
		if s.Converged || math.IsInf(s.RSS, 0) {
			break
		}
		s.linearise()
		before := s.RSS
		damping = s.descend(damping)
		s.Converged = before-s.RSS <= tolerance*before
	}
	s.linearise()
	s.SE = s.standardErrors()
	return s.Solution
}

// Cost returns the RSS at a point, which is infinite where the model is undefined.
func (p Problem) Cost(params []float64) float64 { return p.evaluate(make([]float64, p.N), params) }

// limits returns the most steps to take, and the relative fall in RSS at which the descent has converged.
func (p Problem) limits() (steps int, tolerance float64) {
	if p.Rough {
		return cmp.Or(p.Steps, roughSteps), roughTolerance
	}
	return cmp.Or(p.Steps, smoothSteps), smoothTolerance
}

// clamp moves each parameter within its bounds.
func (p Problem) clamp(params []float64) {
	for i, v := range params {
		params[i] = min(max(v, p.Lower[i]), p.Upper[i])
	}
}

// evaluate writes the residuals to dst and returns the RSS, which is infinite where the model is undefined.
func (p Problem) evaluate(dst, params []float64) float64 {
	p.Residuals(dst, params)
	rss := floats.Dot(dst, dst)
	if math.IsNaN(rss) {
		return math.Inf(1)
	}
	return rss
}

// solver is a descent under way. Its Solution is the best point so far.
type solver struct {
	Problem
	Solution
	// residuals are those at Params.
	residuals []float64
	// scratch holds those at a trial point.
	scratch []float64
	// free lists the parameters that no bound holds back.
	free []int
	// gradient is half the slope of the RSS along each free parameter.
	gradient []float64
}

// linearise sets the Jacobian, the free parameters and the gradient at Params.
func (s *solver) linearise() {
	s.free = s.free[:0]
	s.gradient = s.gradient[:0]
	for i, column := range s.Jacobian {
		s.differentiate(column, i)
		slope := floats.Dot(column, s.residuals)
		if !isHeld(s.Params[i], slope, s.Lower[i], s.Upper[i]) {
			s.free = append(s.free, i)
			s.gradient = append(s.gradient, slope)
		}
	}
}

// isHeld reports whether a parameter lies at a bound that keeps it from going downhill.
func isHeld(value, slope, lower, upper float64) bool {
	return value <= lower && slope >= 0 || value >= upper && slope <= 0
}

// differentiate sets column to the derivatives of the residuals by parameter i.
func (s *solver) differentiate(column []float64, i int) {
	at := s.Params[i]
	step := differenceStep * max(1, math.Abs(at))
	// The difference is from base to the residuals one step on, and the two lie span apart.
	var base []float64
	var span float64
	if s.Rough {
		step *= roughStepFactor
		if at+step > s.Upper[i] {
			step = -step
		}
		base = s.residuals
		span = step
	} else {
		base = s.scratch
		span = 2 * step
		s.Params[i] = at - step
		s.Residuals(base, s.Params)
	}
	s.Params[i] = at + step
	s.Residuals(column, s.Params)
	s.Params[i] = at
	floats.Sub(column, base)
	floats.Scale(1/span, column)
}

// descend raises the damping until a step lowers the RSS, if any does. It returns the damping to try next.
func (s *solver) descend(damping float64) float64 {
	for damping < mostDamping {
		if s.tryStep(damping) {
			break
		}
		damping *= dampingRise
	}
	return max(damping/dampingFall, leastDamping)
}

// tryStep takes one damped step if that lowers the RSS, and reports whether it did.
func (s *solver) tryStep(damping float64) bool {
	factor := s.cholesky(damping)
	if factor == nil {
		return false
	}
	var step mat.VecDense
	gradient := mat.NewVecDense(len(s.free), s.gradient)
	if err := factor.SolveVecTo(&step, gradient); err != nil {
		return false
	}
	next := slices.Clone(s.Params)
	for a, i := range s.free {
		next[i] -= step.AtVec(a)
	}
	s.clamp(next)
	rss := s.evaluate(s.scratch, next)
	if rss >= s.RSS {
		return false
	}
	s.Params = next
	s.RSS = rss
	s.residuals, s.scratch = s.scratch, s.residuals
	return true
}

// cholesky returns the factor of the damped normal matrix of the free parameters, or nil if it has none.
func (s *solver) cholesky(damping float64) *mat.Cholesky {
	if len(s.free) == 0 {
		return nil
	}
	normal := mat.NewSymDense(len(s.free), nil)
	for a, i := range s.free {
		for b, j := range s.free[:a+1] {
			normal.SetSym(a, b, floats.Dot(s.Jacobian[i], s.Jacobian[j]))
		}
		normal.SetSym(a, a, normal.At(a, a)*(1+damping)+damping*ridge*s.RSS)
	}
	var factor mat.Cholesky
	if !factor.Factorize(normal) {
		return nil
	}
	return &factor
}

// standardErrors returns the Solution's SE. The solver must be linearised at Params.
func (s *solver) standardErrors() []float64 {
	se := stats.Unknowns(len(s.Params))
	degreesOfFreedom := s.N - len(s.Params)
	factor := s.cholesky(0)
	if degreesOfFreedom <= 0 || factor == nil {
		return se
	}
	var inverse mat.SymDense
	if err := factor.InverseTo(&inverse); err != nil {
		return se
	}
	for a, i := range s.free {
		se[i] = math.Sqrt(inverse.At(a, a) * s.RSS / float64(degreesOfFreedom))
	}
	return se
}

package lsq

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// jointTolerance is roughTolerance for a joint problem. It is smaller, since one block's gain is a small share of all.
const jointTolerance = 1e-5

// Joint is several rough problems that have some of their parameters in common. Its time grows in proportion to the
// number of blocks, since what each has to itself is solved for apart.
type Joint struct {
	Blocks []Block
	// Lower and Upper bound each of the unknowns.
	Lower []float64
	Upper []float64
	// Steps, if set, is the most that are taken.
	Steps int
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers int
}

// Block is one part of a joint problem.
type Block struct {
	// Residuals writes N residuals to dst. Those of different blocks may be asked for at once.
	Residuals func(dst, params []float64)
	N         int
	// Unknowns has the index among all the unknowns of each of its parameters. They must differ.
	Unknowns []int
}

// JointSolution is the best point found.
type JointSolution struct {
	Params []float64
	RSS    float64
	// Residuals has each block's.
	Residuals [][]float64
}

// Evaluate returns the solution that stays at a point. Its RSS is infinite where the model is undefined.
func (j Joint) Evaluate(ctx context.Context, params []float64) JointSolution {
	at := JointSolution{Params: slices.Clone(params), Residuals: make([][]float64, len(j.Blocks))}
	Problem{Lower: j.Lower, Upper: j.Upper}.clamp(at.Params)
	sums := make([]float64, len(j.Blocks))
	err := parallel.Do(ctx, j.Workers, len(j.Blocks), func(b int) {
		block := j.Blocks[b]
		at.Residuals[b] = make([]float64, block.N)
		sums[b] = j.problemOf(block).evaluate(at.Residuals[b], slice.Pick(at.Params, block.Unknowns))
	})
	at.RSS = floats.Sum(sums)
	if err != nil {
		at.RSS = math.Inf(1)
	}
	return at
}

func (j Joint) problemOf(b Block) Problem {
	return Problem{
		Residuals: b.Residuals,
		N:         b.N,
		Lower:     slice.Pick(j.Lower, b.Unknowns),
		Upper:     slice.Pick(j.Upper, b.Unknowns),
		Rough:     true,
	}
}

// Solve descends from start. If ctx ends, it stops early, and the caller must look for that.
func (j Joint) Solve(ctx context.Context, start []float64) JointSolution {
	best := j.Evaluate(ctx, start)
	damping := firstDamping
	for range cmp.Or(j.Steps, roughSteps) {
		if math.IsInf(best.RSS, 0) {
			break
		}
		linear, err := j.linearise(ctx, best)
		if err != nil {
			break
		}
		linear.holdAtBounds(j, best.Params)
		before := best.RSS
		best, damping = j.descend(ctx, best, linear, damping)
		if before-best.RSS <= jointTolerance*before {
			break
		}
	}
	return best
}

// descend raises the damping until a step lowers the RSS, if any does. It also returns the damping to try next.
func (j Joint) descend(
	ctx context.Context, from JointSolution, l linearised, damping float64,
) (JointSolution, float64) {
	for ; damping < mostDamping && ctx.Err() == nil; damping *= dampingRise {
		floor := damping * ridge * from.RSS
		reduced, isSolved := l.reduce(func(_ int, diagonal float64) float64 { return diagonal*(1+damping) + floor })
		if !isSolved {
			continue
		}
		next := slices.Clone(from.Params)
		floats.Sub(next, reduced.step())
		if trial := j.Evaluate(ctx, next); trial.RSS < from.RSS {
			return trial, max(damping/dampingFall, leastDamping)
		}
	}
	return from, damping
}

// StandardErrors returns that of each unknown, given the variance of a residual and the precision of each unknown's
// prior. It is the larger of the usual one, and the one that the disagreement between the blocks gives.
// It also returns how far each would move if no bound held any, and reports false if there are no errors.
func (j Joint) StandardErrors(
	ctx context.Context, at JointSolution, variance float64, priors []float64,
) (standard, moves []float64, isKnown bool) {
	l, err := j.linearise(ctx, at)
	if err != nil {
		return nil, nil, false
	}
	reduced, isSolved := l.reduce(func(unknown int, diagonal float64) float64 {
		return diagonal + variance*priors[unknown]/float64(l.users[unknown])
	})
	if !isSolved {
		return nil, nil, false
	}
	moves = reduced.step()
	floats.Scale(-1, moves)
	return slice.Map(reduced.variances(variance), math.Sqrt), moves, true
}

package infer

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

// minError is a share of the peak. No instrument is better, and the integration's error is no evidence.
const minError = 1e-3

// When enough starts agree on the best fit.
const (
	// confirmations is how many starts must find about the best fit, since one that was found once may well have a
	// better beside it.
	confirmations = 3
	// agreementRatio is the most that the sum of squares of such a fit may be, as a multiple of the best.
	agreementRatio = 1.05
	// slackDivisor allows a hundredth of the least error's variance on top, so that nearly exact fits agree too.
	slackDivisor = 100
)

// refinement is the best fit to one sample.
type refinement struct {
	unknowns []float64
	verdict
	// network has the unknowns of the network's estimate.
	network []float64
}

// refine descends from the best of the network's estimates, and from some of the similar simulations.
func (s *subject) refine(ctx context.Context, from starts) refinement {
	problem := s.leastSquares(ctx)
	network := mostPromising(problem, slice.Map(from.estimates, s.withReadout), networkStarts)
	similar := mostPromising(problem, slice.Map(from.similar, s.withReadout), maxStarts-1)
	if s.model.unknowns() > len(from.asRead) {
		network = append(network, s.fitAsRead(ctx, from))
	}
	fits := descend(problem, slices.Concat(network, similar), s.model.fewestStarts())
	r := refinement{unknowns: fits[0].Params, network: network[0]}
	if s.follows(r.unknowns) {
		r.verdict = s.identifiability(problem, fits)
	} else {
		r.verdict = poorFit(len(r.unknowns))
	}
	return r
}

// fitAsRead returns the best fit with no background, and with a scale of 1 unless another is given. A free readout
// opens further valleys, into which the other starts can all fall.
func (s *subject) fitAsRead(ctx context.Context, from starts) []float64 {
	problem := s.leastSquares(ctx)
	free := len(s.model.free)
	clear(problem.Lower[free:])
	clear(problem.Upper[free:])
	withPlainReadout := func(shares []float64) []float64 { return slices.Concat(shares, problem.Lower[free:]) }
	candidates := slice.Map(slices.Concat([][]float64{from.asRead}, from.similar), withPlainReadout)
	return descend(problem, append(mostPromising(problem, candidates[1:], 1), candidates[0]), confirmations)[0].Params
}

// fewestStarts returns how many are tried even if the first agree. Among many parameters, a second valley that is as
// deep as the best is common, and only a start that falls into it shows it.
func (m *Model) fewestStarts() int {
	if !m.isCurrent() {
		return confirmations
	}
	return max(confirmations, len(m.free)) + networkStarts
}

// mostPromising returns some starts as they are or, if they are too many, those of them that fit best.
func mostPromising(problem lsq.Problem, starts [][]float64, count int) [][]float64 {
	if len(starts) <= count {
		return starts
	}
	costs := slice.Map(starts, problem.Cost)
	order := slice.Indices(len(starts))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
	return slice.Pick(starts, order[:count])
}

// descend returns the fits from as many starts as it takes to confirm the best, with that one first.
func descend(problem lsq.Problem, starts [][]float64, fewest int) []lsq.Solution {
	var fits []lsq.Solution
	for _, start := range starts {
		fits = append(fits, problem.Solve(start))
		slices.SortStableFunc(fits, func(a, b lsq.Solution) int { return cmp.Compare(a.RSS, b.RSS) })
		if len(fits) >= fewest && !unconfirmed(fits, problem.N) {
			break
		}
	}
	return fits
}

// unconfirmed reports whether too few of some fits to so many readings agree with the first, which is the best.
func unconfirmed(fits []lsq.Solution, readings int) bool {
	if len(fits) < confirmations {
		return true
	}
	slack := float64(readings) * minError * minError / slackDivisor
	return fits[confirmations-1].RSS > agreementRatio*fits[0].RSS+slack
}

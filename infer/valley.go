package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
)

// How the 95% interval of an unknown is followed outward.
const (
	// closeEnough is the share of boundErrors from which an end of the interval counts as found.
	closeEnough = 0.9
	// Each try goes up to longestStretch times as far as the last.
	longestStretch = 2
	// wideningSteps is how briefly the other unknowns are refitted. They start where the slopes predict.
	wideningSteps = 8
)

// valley is the neighbourhood of a sample's best fit.
type valley struct {
	problem lsq.Problem
	// fits has the best first.
	fits []lsq.Solution
	// variance is that of a residual, and covariance that of the unknowns, going by the slopes at the best fit.
	variance   float64
	covariance *mat.SymDense
}

// chiSquare returns by how much another fit is worse than the best.
func (v valley) chiSquare(other lsq.Solution) float64 {
	return (other.RSS - v.fits[0].RSS) / v.variance
}

// distance returns how far unknown k of another fit lies from the best fit's.
func (v valley) distance(k int, other lsq.Solution) float64 {
	return math.Abs(other.Params[k] - v.fits[0].Params[k])
}

// isRival reports whether another fit is about as good as the best, with quite another value of unknown k.
func (v valley) isRival(k int, other lsq.Solution) bool {
	return v.chiSquare(other) <= rivalChiSquare && v.distance(k, other) > rivalDistance
}

// hasDistantRival looks for a rival on each side of the best fit. The slopes at that fit do not show a kink nearby,
// beyond which the unknown may do nothing.
func (v valley) hasDistantRival(k int) bool {
	best := v.fits[0].Params
	return v.isRival(k, v.hold(k, best[k]+probeDistance, best, probeSteps)) ||
		v.isRival(k, v.hold(k, best[k]-probeDistance, best, probeSteps))
}

// hold keeps unknown k at a value, or at the bound before it, and briefly refits the others from a start.
func (v valley) hold(k int, value float64, start []float64, steps int) lsq.Solution {
	problem := v.problem
	held := min(problem.Upper[k], max(problem.Lower[k], value))
	problem.Lower = slices.Clone(problem.Lower)
	problem.Upper = slices.Clone(problem.Upper)
	problem.Lower[k] = held
	problem.Upper[k] = held
	problem.Steps = steps
	return problem.Solve(start)
}

// widened returns a standard error of unknown k that is large enough for two of them to reach every value that fits
// about as well. Where the valley is curved or flat, the slopes at its floor give too small a one. The search ends
// once the error is past the largest that is of use.
func (v valley) widened(k int, standardError, largest float64) float64 {
	// The sandwich may have raised the error above the usual one, and the rise in χ² is discounted as much.
	discount := math.Sqrt(v.covariance.At(k, k)) / standardError
	errorsAway := func(other lsq.Solution) float64 { return discount * math.Sqrt(max(0, v.chiSquare(other))) }

	reach := boundErrors * standardError
	for _, other := range v.fits {
		if errorsAway(other) < boundErrors {
			reach = max(reach, v.distance(k, other))
		}
	}
	for _, side := range []float64{1, -1} {
		var lastReach, lastFound float64
		for reach <= longestStretch*boundErrors*largest {
			start := v.along(k, side*reach)
			found := errorsAway(v.hold(k, start[k], start, wideningSteps))
			if lastReach > 0 && found > boundErrors { // the end lies between the last two tries
				reach = lastReach + (reach-lastReach)*(boundErrors-lastFound)/(found-lastFound)
			}
			isPastBound := start[k] <= v.problem.Lower[k] || start[k] >= v.problem.Upper[k]
			if found >= closeEnough*boundErrors || isPastBound {
				break
			}
			lastReach, lastFound = reach, found
			reach *= min(longestStretch, boundErrors/found)
		}
	}
	return reach / boundErrors
}

// along returns where the floor of the valley should lie once unknown k has moved by so much.
func (v valley) along(k int, move float64) []float64 {
	moved := slices.Clone(v.fits[0].Params)
	for other := range moved {
		moved[other] += move * v.covariance.At(other, k) / v.covariance.At(k, k)
	}
	return moved
}

// freeMoves returns how far each unknown would move from the best fit if no range held any, given its residuals.
func (v valley) freeMoves(residuals []float64) []float64 {
	downhill := slice.Map(v.fits[0].Jacobian, func(slopes []float64) float64 {
		return -floats.Dot(slopes, residuals) / v.variance
	})
	var moves mat.VecDense
	moves.MulVec(v.covariance, mat.NewVecDense(len(downhill), downhill))
	return moves.RawVector().Data
}

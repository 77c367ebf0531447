package infer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// jointStarts is how many starts a joint fit has. Each takes screeningSteps, and the best then goes on.
	jointStarts    = 5
	screeningSteps = 15
	finishingSteps = 150
)

// weightFloors are the shares of the peak that are tried for the weights of a joint fit.
// With the last, all weigh alike.
var weightFloors = []float64{weightFloor, 0.3, 1, 3, 100}

// solve finds the joint fit, given each row's own.
func (j *joint) solve(ctx context.Context, own []refinement) {
	for _, s := range j.subjects {
		s.weigh(j.heights, weightFloor)
	}
	j.problem.Steps = screeningSteps
	for start := range jointStarts {
		j.fits = append(j.fits, j.problem.Solve(ctx, j.startFrom(own, start)))
	}
	j.sortFits()
	j.problem.Steps = finishingSteps
	best := j.problem.Solve(ctx, j.rescue(ctx, j.fits[0].Params, own))

	j.reweigh(best.Params)
	for i, fit := range j.fits {
		j.fits[i] = j.problem.Evaluate(ctx, fit.Params)
	}
	j.fits[0] = j.problem.Solve(ctx, best.Params)
	j.sortFits()
}

func (j *joint) sortFits() {
	slices.SortStableFunc(j.fits, func(a, b lsq.JointSolution) int { return cmp.Compare(a.RSS, b.RSS) })
}

// startFrom returns one of the starts. In the first, each unknown has the median of its samples' own fits. In the
// others it has one sample's, since values that fit only together may have medians that do not.
func (j *joint) startFrom(own []refinement, start int) []float64 {
	values := make([][]float64, len(j.kindOf))
	for i, block := range j.problem.Blocks {
		for k, unknown := range block.Unknowns {
			values[unknown] = append(values[unknown], own[j.rows[i]].unknowns[k])
		}
	}
	return slice.Map(values, func(ofSamples []float64) float64 {
		if start == 0 {
			return stats.Median(ofSamples)
		}
		return ofSamples[(2*start-1)*len(ofSamples)/(2*jointStarts-2)]
	})
}

// rescue refits what each sample has to itself from further starts, in case the shared values have drawn it into a
// wrong valley. It returns the best unknowns.
func (j *joint) rescue(ctx context.Context, all []float64, own []refinement) []float64 {
	users := make([]int, len(all))
	for _, block := range j.problem.Blocks {
		for _, unknown := range block.Unknowns {
			users[unknown]++
		}
	}
	rescued := slices.Clone(all)
	// The caller looks for the end of ctx.
	_ = parallel.Do(ctx, j.problem.Workers, len(j.subjects), func(i int) {
		problem := j.subjects[i].leastSquares(ctx)
		unknowns := j.problem.Blocks[i].Unknowns
		for k, unknown := range unknowns {
			if users[unknown] > 1 {
				problem.Lower[k], problem.Upper[k] = all[unknown], all[unknown]
			}
		}
		starts := [][]float64{j.unknownsOf(i, all), own[j.rows[i]].unknowns, own[j.rows[i]].network}
		best := descend(problem, starts, len(starts))[0].Params
		for k, unknown := range unknowns {
			if users[unknown] == 1 {
				rescued[unknown] = best[k]
			}
		}
	})
	return rescued
}

// reweigh chooses the weights under which a fit's residuals are likeliest: how far they grow with the reading, and
// how large they are in each signal. Unlike one sample, many show that well.
func (j *joint) reweigh(all []float64) {
	var misses [][]float64
	for i, s := range j.subjects {
		for c, fitted := range s.predict(j.unknownsOf(i, all)) {
			floats.Sub(fitted, s.curves[c].Value)
			misses = append(misses, fitted)
		}
	}
	costs := slice.Map(weightFloors, func(floor float64) float64 { return j.weighWith(floor, misses) })
	j.weighWith(weightFloors[floats.MinIdx(costs)], misses)
}

// weighWith sets the weights for one floor, so that each signal's misses count alike. It returns the negative of their
// logarithmic likelihood. The misses go by subject, and then by channel.
func (j *joint) weighWith(floor float64, misses [][]float64) float64 {
	var weights [][]float64
	for _, s := range j.subjects {
		s.weigh(j.heights, floor)
		weights = append(weights, s.weights...)
	}
	cost := 0.0
	for signal := range j.model.signals() {
		own := j.model.ofSignal(weights, signal)
		weighted := floats.MulTo(make([]float64, len(own)), own, j.model.ofSignal(misses, signal))
		// The least error is that of the highest reading, which has the least weight.
		sd := max(floats.Norm(weighted, 2)/math.Sqrt(float64(len(own))), minError*j.heights[signal]*slices.Min(own))
		for c := signal; c < len(weights); c += j.model.signals() {
			floats.Scale(1/sd, weights[c])
		}
		for _, weight := range own {
			cost -= math.Log(weight / sd)
		}
	}
	return cost
}

// identifiability returns the verdict on the problem's unknowns.
func (j *joint) identifiability(ctx context.Context) verdict {
	best := j.fits[0]
	// The weights have made the variance 1, unless the readings are better than any instrument's.
	variance := max(1, errorVariance(slices.Concat(best.Residuals...), len(best.Params)))
	standard, moves, isKnown := j.problem.StandardErrors(ctx, best, variance, slice.Pick(j.model.priors(), j.kindOf))
	if !isKnown {
		return poorFit(len(j.kindOf))
	}
	pressed := j.model.allowForPressure(j.kindOf, best.Params, moves, standard)
	statuses := make([]Status, len(standard))
	for unknown, k := range j.kindOf {
		statuses[unknown] = j.model.statusOf(k, best.Params[unknown], standard[unknown])
		isRival := func(other lsq.JointSolution) bool {
			distance := math.Abs(other.Params[unknown] - best.Params[unknown])
			return other.RSS-best.RSS <= rivalChiSquare*variance && distance > rivalDistance
		}
		if pressed[unknown] {
			statuses[unknown] = AtBound
		} else if slices.ContainsFunc(j.fits, isRival) {
			statuses[unknown] = Sloppy
		}
	}

	for k := range j.model.backgroundIndex(0) {
		determined := slice.Keep(slice.Indices(len(statuses)), func(unknown int) bool {
			return j.kindOf[unknown] == k && statuses[unknown] == Determined
		})
		if len(determined) > 0 && j.slides(ctx, determined, standard, variance) {
			for _, unknown := range determined {
				statuses[unknown] = Sloppy
			}
		}
	}
	return verdict{standardErrors: standard, statuses: statuses, pressed: pressed}
}

// slides reports whether some values of one parameter can all move together with hardly a loss of fit, as a
// capacity does against the scale. Their errors then come from the ranges of other parameters, and not from the curves.
func (j *joint) slides(ctx context.Context, unknowns []int, standard []float64, variance float64) bool {
	// Where the curves determine them, a move of one standard error raises χ² by 1 or more.
	const leastRise = 0.25
	best := j.fits[0]
	// One of them is moved and the others may follow, since they need not slide by equal steps.
	moved := slices.MinFunc(unknowns, func(a, b int) int { return cmp.Compare(standard[a], standard[b]) })
	for _, side := range []float64{1, -1} {
		problem := j.problem
		problem.Lower, problem.Upper = slices.Clone(problem.Lower), slices.Clone(problem.Upper)
		problem.Lower[moved] = best.Params[moved] + side*standard[moved]
		problem.Upper[moved] = problem.Lower[moved]
		problem.Steps = screeningSteps
		if problem.Solve(ctx, best.Params).RSS-best.RSS < leastRise*variance {
			return true
		}
	}
	return false
}
